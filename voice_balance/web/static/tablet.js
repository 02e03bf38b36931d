// Keeps a tablet's page in step with its right to a table.

const EVERY_MS = 3000;
const FORBIDDEN = 403;
const NO_TABLE = 503;
const isAtATable = Boolean(document.getElementById("extra"));

async function checkSeat() {
  // A request that hung on would hold one of the browser's six connections, which the sound needs.
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), EVERY_MS);
  const response = await fetch("/alive", { signal: giveUp.signal }).catch(() => null);
  if (response?.status === FORBIDDEN) location.replace("/join");
  else if (isAtATable ? response?.status === NO_TABLE : response?.ok) location.replace("/");
}

setInterval(checkSeat, EVERY_MS);
