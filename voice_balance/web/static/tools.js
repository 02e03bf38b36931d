// A tool is a command that needs cells pointed out on the board, and for a stack, which of its pieces.

import { announce } from "./follow.js";

/** `{ button, cell, piece }`: the tool's button, the first cell pressed, and the button of its piece. */
let tool = null;

const all = (selector) => [...document.querySelectorAll(selector)];
const stackToPickFrom = () => (tool?.piece ? null : document.getElementById(`stack-${tool?.cell}`));

export const toolInHand = () => tool?.button;

/** What is to be pressed next, if a tool is in hand. */
export const toolAwaits = () => tool && (stackToPickFrom() ? "piece" : "cell");

export function takeTool(button) {
  tool = button && { button };
  showTool();
  if (tool) focusBoard();
}

export function dropTool() {
  const button = toolInHand();
  takeTool(null);
  button?.focus();
}

/** On the cell that had the focus last. */
export function focusBoard() {
  document.querySelector("[data-cell][tabindex='0']")?.focus();
}

export function pickCell(cell, send) {
  const { tool: intent, then, colour = "" } = tool.button.dataset;
  if (then && (!tool.cell || stackToPickFrom())) {
    tool.cell = cell;
    showTool();
    return stackToPickFrom()?.querySelector("button").focus();
  }
  const piece = tool.piece?.dataset;
  const cells = then ? { cell: tool.cell, to: cell } : { cell };
  takeTool(null);
  send("/press", { intent, ...cells, colour: piece?.colour ?? colour, number: piece?.piece ?? "" });
}

export function pickPiece(button) {
  tool.piece = button;
  showTool();
  focusBoard();
}

function showTool() {
  const bar = document.getElementById("tool");
  const stack = stackToPickFrom();
  const prompt = tool?.button.dataset[stack ? "which" : tool.cell ? "then" : "first"] ?? "";
  for (const button of all("[data-tool]")) button.setAttribute("aria-pressed", button === tool?.button);
  for (const cell of all("[data-cell]")) cell.toggleAttribute("data-picked", cell.dataset.cell === tool?.cell);
  for (const pieces of all("[data-stack]")) pieces.hidden = pieces !== stack;
  if (!bar) return;
  bar.hidden = !tool;
  document.getElementById("tool-prompt").textContent = prompt;
  document.dispatchEvent(new CustomEvent("tool"));
  if (!tool) return;
  announce(prompt);
  bar.scrollIntoView({ block: "nearest" });
}

document.addEventListener("shown", () => {
  if (tool && !tool.button.isConnected) takeTool(null);
});
