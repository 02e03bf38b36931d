// Keeps a tablet awake, and its page in step with its right to a table.

const EVERY_MS = 3000;
const FORBIDDEN = 403;
const NO_TABLE = 503;
const isAtATable = Boolean(document.getElementById("extra"));
let lock = null;

async function stayAwake() {
  // The browser lets the lock go whenever the page is hidden, and may refuse it on a low battery.
  if (!document.hidden && (!lock || lock.released)) lock = await navigator.wakeLock?.request("screen").catch(() => null);
}

async function checkSeat() {
  // A request that hung on would hold one of the browser's six connections, which the sound needs.
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), EVERY_MS);
  const response = await fetch("/alive", { signal: giveUp.signal }).catch(() => null);
  if (response?.status === FORBIDDEN) location.replace("/join");
  else if (isAtATable ? response?.status === NO_TABLE : response?.ok) location.replace("/");
}

setInterval(() => [stayAwake(), checkSeat()], EVERY_MS);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
