// Posts forms without leaving the page, so that a refusal loses nothing that was typed or chosen.

import { SETTLE_MS } from "./pace.js";
import { fieldsOf, parse, post } from "./requests.js";

function showProblem(form, text) {
  const problem = Object.assign(document.createElement("p"), { className: "problem", textContent: text });
  problem.setAttribute("role", "alert");
  form.append(problem);
  problem.scrollIntoView({ block: "nearest" });
}

function go(address) {
  const target = new URL(address, location.href);
  const samePage = target.pathname === location.pathname && target.search === location.search;
  location.assign(target);
  if (samePage && target.hash) location.reload();
}

function showPage(html) {
  const page = parse(html);
  document.title = page.title;
  document.querySelector("main").replaceWith(page.querySelector("main"));
  document.querySelector("main").focus();
}

/** The first tap may have brought a new page by the time of the second, so the note outlives the page. */
function isSecondTap(press) {
  const last = JSON.parse(sessionStorage.getItem("press"));
  sessionStorage.setItem("press", JSON.stringify({ press, at: Date.now() }));
  return last?.press === press && Math.abs(Date.now() - last.at) < SETTLE_MS;
}

async function submit(form, submitter) {
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const fields = fieldsOf(form, submitter);
  const isOnlyButtons = !form.querySelector("input:not([type=hidden]), select, textarea");
  if (isOnlyButtons && isSecondTap(`${address}?${new URLSearchParams(fields)}`)) return;
  const body = form.querySelector("[type=file]") ? fields : new URLSearchParams(fields);
  form.querySelector(".problem[role=alert]")?.remove();
  form.setAttribute("aria-busy", "true");
  const { response, problem } = await post(address, body);
  if (response?.headers.has("Location")) return go(response.headers.get("Location"));
  if (problem) showProblem(form, problem);
  else if (response.status !== 204) showPage(await response.text());
  form.removeAttribute("aria-busy");
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (event.submitter?.hasAttribute("data-download")) return; // Only the browser itself can save a file.
  event.preventDefault();
  if (!form.hasAttribute("aria-busy")) submit(form, event.submitter);
});

// What was typed at length must outlast a click on a link, so the request outlives the page.
document.addEventListener("change", ({ target: { form } }) => {
  if (!form?.hasAttribute("data-keeps-itself")) return;
  const body = new URLSearchParams([...new FormData(form), ["quietly", "true"]]);
  fetch(form.getAttribute("action"), { method: "POST", body, keepalive: true }).catch(() => {});
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) print();
});

// The Back button may bring a page back just as it was left.
addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("form[aria-busy]")) form.removeAttribute("aria-busy");
});
