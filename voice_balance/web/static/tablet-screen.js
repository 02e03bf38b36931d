// Keeps a tablet's screen on. Safari allows that only after a tap, and forgets the tap with each page.

const EVERY_MS = 3000;
const button = document.getElementById("stay-awake");
const advice = document.getElementById("may-sleep");
let lock = null, isTapped = false;

const isAwake = () => Boolean(lock && !lock.released);

export const needsTap = () => !button.hidden;

async function stayAwake() {
  // The browser lets the lock go whenever the page is hidden, and may refuse it on a low battery.
  if (document.hidden) return;
  if (!isAwake()) lock = await navigator.wakeLock?.request("screen").catch(() => lock);
  button.hidden = isAwake() || isTapped;
}

/** Any tap will do. If that doesn't help, no second one would, so it says once what else to do. */
async function tapped() {
  const isFirst = !isTapped;
  isTapped = true;
  await stayAwake();
  advice.hidden = isAwake() || !isFirst;
  // Early versions of Safari forget the tap with the lock, so the button may be needed again.
  if (isAwake()) isTapped = false;
}

document.addEventListener("click", tapped, true);
document.addEventListener("visibilitychange", stayAwake);
setInterval(stayAwake, EVERY_MS);
stayAwake();
