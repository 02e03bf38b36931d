// Turns presses into commands. The page knows no rule: it sends what was pressed, and shows the answer.

import { send } from "./commands.js";
import { fieldsOf } from "./requests.js";
import { dropTool, pickCell, pickPiece, takeTool, toolInHand } from "./tools.js";

/** Where to put the focus back when the button that has it goes away. */
let anchor = null;
let awaitsAnswer = false;

export const byId = (id) => document.getElementById(id);
export const isShown = (element) => Boolean(element?.getClientRects().length);

document.addEventListener("click", (event) => {
  const button = event.target.closest("main button");
  if (!button) return;
  const { cell, place, piece, intent, choice, post: address, tool } = button.dataset;
  // A double click must not place two pieces, skip a step, or answer the question that it brought up.
  if (event.detail > 1) return event.preventDefault();
  if (cell && toolInHand()) return pickCell(cell);
  if (cell || place) return send("/press", { intent: "move", cell: cell ?? place });
  if (piece) return pickPiece(button);
  if (tool) return takeTool(button === toolInHand() ? null : button);
  if ("dropTool" in button.dataset) return dropTool();
  if (!(intent || choice || address)) return;
  takeTool(null);
  if (choice) send("/choose", { choice });
  else send(address ?? "/press", button.dataset);
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!("command" in form.dataset)) return;
  event.preventDefault();
  takeTool(null);
  const fields = fieldsOf(form, event.submitter);
  const box = form.elements.text;
  if (box) box.value = "";
  const isTaken = await send(form.getAttribute("action"), fields);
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
