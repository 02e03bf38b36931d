// Turns presses into commands. The page knows no rule: it sends what was pressed, and shows the answer.

import { revision, send } from "./commands.js";
import { isSecondTap, isWaiting } from "./pace.js";
import { fieldsOf } from "./requests.js";
import { dropTool, pickCell, pickPiece, takeTool, toolInHand } from "./tools.js";

/** Where to put the focus back when the button that has it goes away. */
let anchor = null;
let awaitsAnswer = false;
/** The game may move on under a finger that is slow to lift. */
let seenWhenTouched;

export const byId = (id) => document.getElementById(id);
export const isShown = (element) => Boolean(element?.getClientRects().length);

addEventListener("pointerdown", () => {
  seenWhenTouched = revision();
}, true);

// Before anything else hears of it. Enter in the command box clicks its button, and typing has its own pace.
addEventListener("click", (event) => {
  const button = event.target.closest("main :is(button, summary)");
  if (!button || button.closest("#typing") || !isSecondTap(event, button)) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

document.addEventListener("click", (event) => {
  const button = event.target.closest("main button");
  if (!button) return;
  const { cell, place, piece, intent, choice, post: address, tool } = button.dataset;
  const seen = (event.detail && seenWhenTouched) || revision();
  const sendThis = (to, fields) => send(to, fields, button, seen);
  seenWhenTouched = undefined;
  if (cell && toolInHand()) return pickCell(cell, sendThis);
  if (cell || place) return sendThis("/press", { intent: "move", cell: cell ?? place });
  if (piece) return pickPiece(button);
  if (tool) return takeTool(button === toolInHand() ? null : button);
  if ("dropTool" in button.dataset) return dropTool();
  if (!(intent || choice || address)) return;
  takeTool(null);
  if (choice) sendThis("/choose", { choice });
  else sendThis(address ?? "/press", button.dataset);
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!("command" in form.dataset)) return;
  event.preventDefault();
  if (isWaiting()) return;
  takeTool(null);
  const fields = fieldsOf(form, event.submitter);
  const box = form.elements.text;
  if (box) box.value = "";
  const isTaken = await send(form.getAttribute("action"), fields, event.submitter);
  if (box && !isTaken) box.value ||= fields.get("text");
  if (!box && isTaken) form.reset();
}, true);

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("main button") && !target.closest("#choices, #tool")) anchor = target;
});

document.addEventListener("sending", () => {
  awaitsAnswer = true;
});

// After the close-up has been laid out, which decides what can take the focus.
addEventListener("shown", ({ detail }) => {
  const isOurs = detail.isNews && awaitsAnswer;
  const asks = isOurs && byId("choices")?.hasAttribute("data-question");
  if (detail.isNews) awaitsAnswer = false;
  if (asks && !detail.focused.closest("#choices, input")) byId("choices").focus();
  else if (!isShown(detail.focused)) [byId("choices"), byId("legal"), anchor, byId("dice"), byId("main")].find(isShown).focus();
  // A move shows on the board, but an answer in words is of no use out of sight.
  if (isOurs && "inWords" in byId("main").dataset) byId("caption")?.scrollIntoView({ block: "nearest" });
});

document.querySelector("[data-full-screen]")?.addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
