// Any key or touch stops the voice.

import { post } from "./requests.js";

let waiting = false;

async function hush(event) {
  if (waiting || event.repeat || !("voiceOn" in document.body.dataset)) return;
  waiting = true;
  await post("/hush");
  waiting = false;
}

// While capturing, so that it goes before the command of the same press, and spares that command's answer.
addEventListener("keydown", hush, true);
addEventListener("pointerdown", hush, true);
