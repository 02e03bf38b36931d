// What is printed must be what the form says, so a changed form is shown first.

const form = document.querySelector("#period");
const button = document.querySelector("#print-report");
const fields = () => new URLSearchParams(new FormData(form)).toString();
// Not the form as it loads: a browser may put back what was typed before.
const shown = form.dataset.shown;

button.addEventListener("click", () => {
  if (fields() === shown) print();
  else if (form.reportValidity()) location.assign(`?${fields()}#print`);
});

if (location.hash === "#print") {
  history.replaceState(null, "", location.search);
  if (!button.hidden) print();
}
