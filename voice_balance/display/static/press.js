// Turns presses into commands. The page knows no rule: it sends what was pressed, and shows the answer.

import { announce, complain } from "./follow.js";
import { fieldsOf, post } from "./requests.js";

/** A question that needs cells pointed out: `{ button, cells }`. */
let tool = null;
/** Where to put the focus back when the button that has it goes away. */
let anchor = null;
let awaitsAnswer = false;

export const byId = (id) => document.getElementById(id);

export async function send(address, fields) {
  awaitsAnswer = true;
  const { problem } = await post(address, new URLSearchParams(fields));
  complain(problem ?? "");
  return !problem;
}

export function takeTool(button) {
  tool = button && { button, cells: [] };
  showTool();
  if (tool) focusBoard();
}

export function dropTool() {
  tool?.button.focus();
  takeTool(null);
}

/** On the cell that had the focus last. */
export function focusBoard() {
  document.querySelector("[data-cell][tabindex='0']")?.focus();
}

function showTool() {
  const prompt = tool ? tool.button.dataset[tool.cells.length ? "then" : "first"] : "";
  for (const button of document.querySelectorAll("[data-tool]")) {
    button.setAttribute("aria-pressed", button === tool?.button);
  }
  for (const cell of document.querySelectorAll("[data-cell]")) {
    cell.toggleAttribute("data-picked", Boolean(tool?.cells.includes(cell.dataset.cell)));
  }
  if (!byId("tool")) return;
  byId("tool").hidden = !tool;
  byId("tool-prompt").textContent = prompt;
  if (tool) announce(prompt);
}

function pressCell(cell) {
  if (!tool) return send("/press", { intent: "move", cell });
  const { button, cells } = tool;
  cells.push(cell);
  if (button.dataset.then && cells.length < 2) return showTool();
  takeTool(null);
  send("/press", { intent: button.dataset.tool, cell: cells[0], to: cells[1] ?? "", colour: button.dataset.colour ?? "" });
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const { cell, intent, choice, post: address, tool: toolName } = button.dataset;
  // A double click must not place two pieces, or answer the question that its first half brought up.
  if (event.detail > 1 && button.closest("[data-once]")) return event.preventDefault();
  if (cell) return pressCell(cell);
  if (toolName) return takeTool(button === tool?.button ? null : button);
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
  if (!(await send(form.getAttribute("action"), fields)) && box) box.value ||= fields.get("text");
}, true);

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("main button") && !target.closest("#choices, #tool")) anchor = target;
});

document.addEventListener("shown", ({ detail }) => {
  if (tool && !tool.button.isConnected) takeTool(null);
  const focused = document.activeElement;
  const isOurs = detail.isNews && awaitsAnswer;
  const asks = isOurs && byId("choices")?.hasAttribute("data-question");
  if (detail.isNews) awaitsAnswer = false;
  if (asks && !focused.closest("#choices, input")) byId("choices").focus();
  else if (detail.lostFocus) (byId("choices") ?? (anchor?.isConnected ? anchor : byId("main"))).focus();
  // A move shows on the board, but an answer in words is of no use out of sight.
  if (isOurs && "inWords" in byId("main").dataset) byId("caption")?.scrollIntoView({ block: "nearest" });
});

document.querySelector("[data-full-screen]")?.addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
