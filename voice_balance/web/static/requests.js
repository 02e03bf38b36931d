// Requests go one at a time, so that a roll and its move arrive in the order in which they were pressed.

let latest = Promise.resolve();

/** Resolves to `{ response }`, or to `{ problem }`, a sentence that says why there is none. */
export function post(address, body = new URLSearchParams()) {
  return inTurn(() => postNow(address, body));
}

/** Runs `request` once all before it have been answered. */
export function inTurn(request) {
  latest = latest.then(request);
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

export async function postNow(address, body) {
  try {
    const response = await fetch(address, { method: "POST", body, headers: { "X-Sent-By-Script": "1" } });
    if (response.ok) return { response };
    const text = await response.text();
    return { problem: parse(text).getElementById("problem")?.textContent ?? text };
  } catch {
    return { problem: document.body.dataset.offline };
  }
}
