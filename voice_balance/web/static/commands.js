// Sends a command with the revision that its user saw, so that it can't land in a later game.

import { announce, complain, isFrozen } from "./follow.js";
import { once } from "./pace.js";
import { PATIENCE_MS, post } from "./requests.js";

/** A usual answer comes sooner, and words that flash at each press would only distract. */
const WORDS_AFTER_MS = 250;
const TELL_AFTER_MS = 1000;

const waiting = document.getElementById("waiting");

export const revision = () => document.querySelector("main").dataset.revision;

/** Two of one kind in a moment are one press. A typed line is never typed twice by a slip. */
function kindOf(address, { intent }) {
  if (address === "/choose" || intent === "number") return "answer";
  return address === "/press" && intent;
}

/** Resolves to whether the command was taken. `button` is the one that was pressed, if any. */
export async function send(address, fields = {}, button = null, seen = revision()) {
  if (isFrozen()) return false;
  const body = new URLSearchParams(fields);
  body.set("seen", seen);
  return once(kindOf(address, fields), Boolean(button), async () => {
    const stopWaiting = showWaiting(button);
    document.dispatchEvent(new CustomEvent("sending", { detail: { address } }));
    const { response, problem } = await post(address, body, PATIENCE_MS);
    // During a lesson, "Go to the game" leads to another page.
    const onward = response?.headers.get("Location");
    if (onward && onward !== location.pathname) location.assign(onward);
    if ((response?.headers.get("X-Revision") ?? seen) !== seen) await movedOnFrom(seen);
    stopWaiting();
    complain(problem ?? "");
    return !problem;
  });
}

/** Returns how to stop showing it. */
function showWaiting(button) {
  const timers = [
    setTimeout(() => waiting.toggleAttribute("hidden", false), WORDS_AFTER_MS),
    setTimeout(() => announce(waiting.textContent), TELL_AFTER_MS),
  ];
  button?.toggleAttribute("data-pressed", true);
  return () => {
    timers.forEach(clearTimeout);
    waiting.hidden = true;
    button?.removeAttribute("data-pressed");
  };
}

/** The answer comes by the stream, and the next press must be made with it in sight. */
function movedOnFrom(seen) {
  return new Promise((resolve) => {
    const look = () => revision() !== seen && stop();
    const timer = setTimeout(stop, PATIENCE_MS);
    function stop() {
      clearTimeout(timer);
      document.removeEventListener("shown", look);
      resolve();
    }
    document.addEventListener("shown", look);
    look();
  });
}
