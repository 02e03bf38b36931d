// Sends a command with the revision that the page was showing, so that it can't land in a later game.

import { complain, isFrozen } from "./follow.js";
import { inTurn, postNow } from "./requests.js";

/** The run of this page's own presses: the revisions that it went `from` and `ledTo`, and its last `words`. */
let last = null;

/** Resolves to whether the command was taken. */
export async function send(address, fields) {
  if (isFrozen()) return false;
  const shown = document.querySelector("main").dataset.revision;
  const body = new URLSearchParams(fields);
  document.dispatchEvent(new CustomEvent("sending", { detail: { address } }));
  const { problem } = await inTurn(() => sendAsSeen(address, body, shown));
  complain(problem ?? "");
  return !problem;
}

async function sendAsSeen(address, body, shown) {
  const words = `${body}`;
  // A quick hand may be ahead of the page, by its own presses. But the same press twice is one that seemed
  // lost, and an answer is only for the question that was read.
  const followsOn = last && Number(shown) >= last.from && Number(shown) < last.ledTo && words !== last.words && address !== "/choose";
  const seen = followsOn ? last.ledTo : Number(shown);
  body.set("seen", seen);
  const result = await postNow(address, body);
  const ledTo = Number(result.response?.headers.get("X-Revision") ?? seen);
  if (ledTo !== seen) last = { from: followsOn ? last.from : seen, ledTo, words };
  return result;
}
