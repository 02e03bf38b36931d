// Where the whole page can't fit the screen, shows only what matters now, and leaves the rest under "Menu".
// The room is measured in lines of the chosen text size, which a media query can't do.

import { toolAwaits } from "./tools.js";

const WHOLE_PAGE = { width: 41, height: 24 };
const LEAST_BOARD = 14;
/** What a close-up needs beside the board, or above and below it. */
const BESIDE_BOARD = 15;
const ROUND_BOARD = 16.5;
/** With fewer lines than this either way, there is no room for the scores. */
const TIGHT = 10;
const FITS = [1, 0.9, 0.8, 0.72, 0.65, 0.58, 0.52, 0.46, 0.4];

const root = document.documentElement;
const main = document.querySelector("main");
const byId = (id) => document.getElementById(id);
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

function chooseView() {
  root.dataset.view ||= "cells"; // A close-up has a limit of its own on the size of a line.
  const line = parseFloat(getComputedStyle(root).fontSize);
  const [width, height] = [innerWidth / line, innerHeight / line];
  const board = width > height ? Math.min(height, width - BESIDE_BOARD) : Math.min(width, height - ROUND_BOARD);
  const allFits = width >= WHOLE_PAGE.width && height >= WHOLE_PAGE.height;
  if (allFits) root.removeAttribute("data-more");
  if (!allFits && toolAwaits()) root.dataset.view = `pick-${toolAwaits()}`;
  else if (allFits || "more" in root.dataset) delete root.dataset.view;
  else root.dataset.view = board >= LEAST_BOARD ? "board" : "cells";
  root.toggleAttribute("data-tight", Math.min(width, height) < TIGHT);
}

/** Text shrinks only as far as it must. */
function fit(box) {
  const fits = FITS.some((share) => {
    box.style.setProperty("--fit", share);
    return !overflows(box);
  });
  if (!fits) box.style.overflowWrap = "anywhere";
  return fits;
}

/** The words have whatever room the rest leaves. Returns whether that is enough. */
function fitAll(boxes) {
  for (const box of boxes) box.removeAttribute("style");
  for (const box of boxes) if (box.id !== "caption") fit(box);
  return fit(byId("caption"));
}

function layOut() {
  const boxes = [...main.querySelectorAll("[data-fit]")];
  for (const box of boxes) box.removeAttribute("style");
  main.removeAttribute("data-crowded");
  if (!root.dataset.view) return;
  main.style.setProperty("--width", `${main.clientWidth}px`);
  main.style.setProperty("--height", `${main.clientHeight}px`);
  if (fitAll(boxes)) return;
  main.toggleAttribute("data-crowded", true);
  // What is too long even now can be scrolled, by keys too.
  if (!fitAll(boxes)) byId("caption").tabIndex = 0;
}

function refresh() {
  chooseView();
  layOut();
}

function showMore(isOn) {
  root.toggleAttribute("data-more", isOn);
  refresh();
  scrollTo(0, 0);
  byId(isOn ? "less" : "more").focus();
}

function openLevel(level) {
  for (const part of byId("legal").children) part.hidden = part.dataset.level !== level;
  byId("legal").focus();
}

document.addEventListener("click", ({ target }) => {
  const { more, openLevel: level } = target.closest("button")?.dataset ?? {};
  if (more) showMore(more === "on");
  if (level !== undefined) openLevel(level);
});

// A command's answer is in the close-up. Whoever is typing or turning the board is not done yet.
document.addEventListener("sending", ({ detail }) => {
  if ("more" in root.dataset && ["/press", "/choose", "/play"].includes(detail.address)) showMore(false);
});
document.addEventListener("typing", () => root.dataset.view && showMore(true));
document.addEventListener("shown", refresh);
document.addEventListener("tool", refresh);
addEventListener("resize", refresh);
new ResizeObserver(layOut).observe(main);
new MutationObserver(refresh).observe(root, { attributeFilter: ["data-size"] });
refresh();
