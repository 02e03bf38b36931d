// A press counts once. None is taken while another waits for its answer, and for a moment afterwards the same
// spot, or the same kind of press, is an unsteady hand's second tap. `data-press` on the root tells which holds.

export const SETTLE_MS = 800;
/** How far such a tap strays: about a centimetre, at any zoom. */
const STRAY_PX = 48;

const root = document.documentElement;
/** The `kind` of the last command and the last `tap`, until the hand has settled. */
let last = {};
let timer;

export const isWaiting = () => root.dataset.press === "waiting";
export const isSettled = () => !root.dataset.press;

function settle() {
  clearTimeout(timer);
  root.dataset.press = "settling";
  timer = setTimeout(() => {
    last = {};
    delete root.dataset.press;
  }, SETTLE_MS);
}

/** Whether to pass a click over. One by a key has no spot. */
export function isSecondTap({ detail, screenX: x, screenY: y }, button) {
  if (isWaiting()) return true;
  const { tap } = last;
  const isAgain = detail > 1 || tap?.button === button || (detail > 0 && Math.hypot(x - tap?.x, y - tap?.y) < STRAY_PX);
  last.tap = detail ? { button, x, y } : { button };
  settle();
  return isAgain;
}

/** Runs `request` and resolves to its result, or to nothing if the press is passed over. */
export async function once(kind, isByButton, request) {
  if (isWaiting()) return undefined;
  if (kind && kind === last.kind) return settle();
  last = { kind, tap: isByButton ? last.tap : undefined };
  clearTimeout(timer);
  root.dataset.press = "waiting";
  try {
    return await request();
  } finally {
    settle();
  }
}
