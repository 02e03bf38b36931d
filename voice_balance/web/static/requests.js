// Requests go one at a time, so that a hush arrives before the command of the same press.

/** How long the program may take over anything but a form, which may carry a large file. */
export const PATIENCE_MS = 10000;

let latest = Promise.resolve();

/** Resolves to `{ response }`, or to `{ problem }`, a sentence that says why there is none. */
export function post(address, body = new URLSearchParams(), patienceMs = 0) {
  const giveUp = new AbortController();
  const timer = patienceMs && setTimeout(() => giveUp.abort(), patienceMs);
  latest = latest.then(() => postNow(address, body, giveUp.signal)).finally(() => clearTimeout(timer));
  return latest;
}

export function fieldsOf(form, submitter) {
  const fields = new FormData(form);
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  return fields;
}

export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

async function postNow(address, body, signal) {
  try {
    const response = await fetch(address, { method: "POST", body, signal, headers: { "X-Sent-By-Script": "1" } });
    if (response.ok) return { response };
    const text = await response.text();
    return { problem: parse(text).getElementById("problem")?.textContent ?? text };
  } catch {
    return { problem: document.body.dataset[signal.aborted ? "noAnswer" : "offline"] };
  }
}
