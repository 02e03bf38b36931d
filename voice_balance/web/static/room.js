// Keeps the teacher's view of a lesson up to date, by asking for the page again.

import { morph } from "./morph.js";
import { parse } from "./requests.js";

const EVERY_MS = 1000;
const PATIENCE_MS = 8000;

async function refresh(live) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const response = await fetch(location.pathname, { signal: giveUp.signal });
    const fresh = parse(await response.text()).getElementById("live");
    // A form on its way will lead on by itself.
    if (document.querySelector("[aria-busy]")) return;
    // The lesson has ended, or the program has been started anew.
    if (!fresh) return location.assign("/room");
    morph(live, fresh);
    document.getElementById("out-of-touch").hidden = true;
  } catch {
    document.getElementById("out-of-touch").hidden = false;
  } finally {
    clearTimeout(timer);
  }
}

async function follow(live) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
    if (!document.hidden) await refresh(live);
  }
}

const live = document.getElementById("live");
if (live) follow(live);
// A refusal is put outside what is refreshed, or it would be gone within a second.
new MutationObserver(() => {
  const refusal = live?.querySelector("form > .problem[role=alert]");
  if (!refusal) return;
  document.getElementById("refusal")?.remove();
  live.before(Object.assign(refusal, { id: "refusal" }));
  refusal.scrollIntoView({ block: "nearest" });
}).observe(document.body, { childList: true, subtree: true });
