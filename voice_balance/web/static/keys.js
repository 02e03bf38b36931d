// Arrows on the board, digits for the die, and the keys that a presentation clicker sends.

import { send } from "./commands.js";
import { byId, isShown } from "./press.js";
import { PATIENCE_MS, post } from "./requests.js";
import { dropTool, focusBoard, takeTool } from "./tools.js";

const WIDTH = 5;
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], Home: [-WIDTH, 0], End: [WIDTH, 0] };
/** The intents that a key looks for among the scene's choices. A clicker's third button is known by its place,
    since a Russian layout turns its B and full stop into «и» and «ю». */
const CLICKER = { PageDown: ["next", "more"], PageUp: ["back"], KeyB: ["wait", "resume"], Period: ["wait", "resume"] };

const cells = () => [...document.querySelectorAll("[data-cell]")];
const scene = () => byId("main").dataset;
const within = (number) => Math.max(0, Math.min(WIDTH - 1, number));

function moveOnBoard({ key, target }) {
  if (!STEPS[key] || !target.dataset.cell) return null;
  const [right, down] = STEPS[key];
  const index = cells().indexOf(target);
  return () => cells()[within(Math.floor(index / WIDTH) + down) * WIDTH + within((index % WIDTH) + right)].focus();
}

/** In a close-up, the arrows go round the cells that are offered. */
function moveAmongLegal({ key, target }) {
  if (!STEPS[key] || !isShown(byId("legal")) || target.id === "caption") return null;
  const buttons = [...byId("legal").querySelectorAll("button")].filter(isShown);
  const step = Math.sign(STEPS[key][0] + STEPS[key][1]);
  const from = buttons.includes(target) ? buttons.indexOf(target) : Math.min(0, -step);
  return () => buttons[(from + step + buttons.length) % buttons.length].focus();
}

function pressDigit({ key }) {
  if (!/^\d$/.test(key) || !("digitKeys" in scene())) return null;
  if (scene().digits === "roll") {
    return () => {
      takeTool(null);
      focusBoard();
      send("/press", { intent: "roll", roll: key, replaces: true });
    };
  }
  if (scene().digits === "number") return () => send("/press", { intent: "number", number: key });
  // It may begin a longer number, so it goes into the command box, to be sent with Enter.
  document.dispatchEvent(new CustomEvent("typing"));
  byId("command")?.focus();
  return null;
}

function pressClicker({ key, code }) {
  const intents = CLICKER[key] ?? (scene().kind === "lesson" && CLICKER[code]);
  const choice = intents && document.querySelector(intents.map((intent) => `[data-means="${intent}"]`).join());
  if (choice) return () => send("/choose", { choice: choice.id });
  if (key !== "PageDown") return null;
  if ("talkKey" in scene()) return () => send("/talk");
  return scene().kind === "game" ? () => send("/press", { intent: "next" }) : null;
}

function pressEscape({ key }) {
  if (key !== "Escape") return null;
  if (byId("tool")?.hidden === false) return dropTool;
  return "voiceOn" in document.body.dataset ? () => post("/press", new URLSearchParams({ intent: "hush" }), PATIENCE_MS) : null;
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.altKey || event.metaKey) return;
  const isTyping = event.target.matches("input, select, textarea") && !/^(Page|Escape)/.test(event.key);
  if (isTyping) return;
  const move = moveOnBoard(event) ?? moveAmongLegal(event);
  const act = move ?? pressDigit(event) ?? pressClicker(event) ?? pressEscape(event);
  // A key held a little too long must not play twice.
  const isHeld = event.repeat && !move;
  if (act || (isHeld && event.key === "Enter")) event.preventDefault();
  if (!isHeld) act?.();
});

// The board is one stop for the Tab key.
document.addEventListener("focusin", ({ target }) => {
  if (target.dataset.cell) for (const cell of cells()) cell.tabIndex = cell === target ? 0 : -1;
});
