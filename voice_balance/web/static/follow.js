// Keeps the page in step with the game, and finds the game again after a restart or a closed lid.

import { copyAttributes, morph } from "./morph.js";
import { parse, PATIENCE_MS } from "./requests.js";

const RETRY_MS = 500;
const CHECK_EVERY_MS = 4000;
const announcer = document.getElementById("announcer");
const trouble = document.getElementById("trouble");
let stream, retry;

export const isFrozen = () => trouble.textContent === document.body.dataset.frozen;

/** Tells a screen reader. A new element each time, so that the same words twice are read twice. */
export function announce(text) {
  announcer.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
}

/** Shows what the page itself has to say. An empty text clears it. */
export function complain(text) {
  if (text && text !== trouble.textContent) announce(text);
  trouble.textContent = text;
  trouble.hidden = !text;
}

const reply = () => document.querySelector("main").dataset;

function show(page) {
  const serial = reply().serial;
  const focused = document.activeElement;
  document.title = page.title;
  copyAttributes(document.documentElement, page.documentElement);
  morph(document.body, page.body);
  const isNews = reply().serial !== serial;
  if (isNews || trouble.textContent === document.body.dataset.offline) complain("");
  if (isNews && reply().say && !("voiceOn" in document.body.dataset)) announce(reply().say);
  document.dispatchEvent(new CustomEvent("shown", { bubbles: true, detail: { isNews, focused } }));
}

function disconnect() {
  stream?.close();
  clearTimeout(retry);
}

function connect() {
  disconnect();
  stream = new EventSource(`/events?page=${reply().page}`);
  stream.onmessage = (event) => show(parse(JSON.parse(event.data)));
  // The browser's own retry is slow, and gives up for good after any refusal.
  stream.onerror = () => {
    disconnect();
    complain(document.body.dataset.offline);
    retry = setTimeout(connect, RETRY_MS);
  };
}

/** A frozen program, or a network that has gone quiet, closes no stream: it has to be asked. */
async function checkAlive() {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const serial = reply().serial;
  const response = document.hidden ? null : await fetch("/alive", { signal: giveUp.signal }).catch(() => null);
  clearTimeout(timer);
  if (giveUp.signal.aborted) complain(document.body.dataset.frozen);
  if (response?.ok && isFrozen()) complain("");
  const isBehind = response?.ok && reply().serial === serial && response.headers.get("X-Serial") !== serial;
  if (isBehind && !document.hidden) connect();
  setTimeout(checkAlive, CHECK_EVERY_MS);
}

// A browser opens only six connections to one site, so tabs that nobody sees must let theirs go.
document.addEventListener("visibilitychange", () => (document.hidden ? disconnect() : connect()));
if (!document.hidden) connect();
setTimeout(checkAlive, CHECK_EVERY_MS);
