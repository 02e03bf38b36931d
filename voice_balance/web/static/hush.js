// Any key or touch stops the voice.

import { isSettled } from "./pace.js";
import { PATIENCE_MS, post } from "./requests.js";

let waiting = false;

async function hush(event) {
  // A second tap must not cut short the answer to the first.
  if (waiting || event.repeat || !isSettled() || !("voiceOn" in document.body.dataset)) return;
  waiting = true;
  await post("/hush", undefined, PATIENCE_MS);
  waiting = false;
}

// While capturing, so that it goes before the command of the same press, and spares that command's answer.
addEventListener("keydown", hush, true);
addEventListener("pointerdown", hush, true);
