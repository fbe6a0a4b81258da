// A homework's page: its buttons, and each question's result.

import { element } from "./element.js";
import { Checker } from "./homework-checker.js";
import { byId, Work } from "./homework-work.js";
import { unpacked } from "./wasm.js";

const VERDICTS = {
  pass: "✓ It passes.",
  fail: "✗ It is not right yet.",
  undecided: "? The check could not tell whether it is right.",
};
const questions = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".question"))];

async function partsInPage() {
  const scripts = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-part]"));
  const unpack = async (/** @type {HTMLElement} */ it) => [it.dataset.part, new Blob([await unpacked(it.textContent)])];
  return Object.fromEntries(await Promise.all([...scripts].map(unpack)));
}

/** @param {HTMLElement} question @param {string} verdict @param {Node[]} contents */
function fill(question, verdict, ...contents) {
  question.dataset.verdict = verdict;
  question.querySelector(".output")?.replaceChildren(...contents);
}

/** @param {HTMLElement} question @param {import("./types").Result} result @param {boolean} namesFile */
function show(question, { verdict, mistake, lines, charts, file }, namesFile) {
  const picture = (/** @type {{png: string, words: string}} */ { png, words }) =>
    element(
      "div",
      { tabIndex: 0 },
      element("img", { src: `data:image/png;base64,${png}`, alt: words, width: 760, className: "whole" }),
    );
  fill(
    question,
    verdict,
    element("p", { className: "verdict" }, VERDICTS[verdict], namesFile && file ? ` (${file})` : ""),
    ...(mistake ? [element("p", {}, element("b", {}, "Likely mistake: "), mistake)] : []),
    element("ul", {}, ...lines.map((line) => element("li", {}, line))),
    ...charts.map(picture),
  );
}

/** @param {string} words @param {boolean} isTrouble */
function tell(words, isTrouble = false) {
  Object.assign(byId("status"), { textContent: words, className: isTrouble ? "trouble" : "" });
}

function summary() {
  const having = (/** @type {string} */ verdict) => questions.filter((it) => it.dataset.verdict === verdict);
  const points = (/** @type {HTMLElement[]} */ some) =>
    Number(some.reduce((sum, it) => sum + Number(it.dataset.points), 0).toPrecision(12));
  const [most, undecided] = [points(questions), having("undecided").length];
  const doubt = undecided ? ` ${undecided} question${undecided === 1 ? " is" : "s are"} undecided.` : "";
  return `You have ${points(having("pass"))} of ${most} point${most === 1 ? "" : "s"}.${doubt}`;
}

/** @param {unknown} error */
function cannotStart(error) {
  const advice =
    "If this page is shown inside a course site, download it, and open your copy in an up-to-date browser.";
  tell(`Python can't start here (${error instanceof Error ? error.message : error}). ${advice}`, true);
}

const checker = new Checker(JSON.parse(byId("worker").textContent), partsInPage());
/** @type {AbortController | null} */
let running = null;
const work = new Work((trouble) => {
  const isOutOfDate = questions.some((it) => it.dataset.verdict);
  if (!trouble) running?.abort("changed");
  document.body.classList.toggle("out-of-date", isOutOfDate);
  tell(trouble ?? (isOutOfDate ? "Your code has changed. Press Check again." : ""), Boolean(trouble));
});

/** @param {AbortController | null} now */
function setRunning(now) {
  if (!now && document.activeElement === byId("stop")) byId("check").focus();
  running = now;
  byId("stop").hidden = !now;
  // A button that is truly disabled would lose the keyboard's place.
  byId("check").setAttribute("aria-disabled", String(Boolean(now)));
}

async function check() {
  if (running) return;
  if (work.files.length === 0) return tell("First choose a file, or paste your code.", true);
  const stop = new AbortController();
  setRunning(stop);
  document.body.classList.remove("out-of-date");
  for (const question of questions) fill(question, "");
  try {
    for (const [place, question] of questions.entries()) {
      tell(`Checking ${question.querySelector(".name")?.textContent}…`);
      show(question, await checker.mark(place, work.files, stop.signal), work.files.length > 1);
    }
    tell(summary());
  } catch (error) {
    if (!stop.signal.aborted) cannotStart(error);
    else if (error !== "changed") tell("Stopped.");
  } finally {
    setRunning(null);
  }
}

byId("work").onsubmit = (event) => {
  event.preventDefault();
  check();
};
byId("stop").onclick = () => running?.abort();
document.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) check();
  if (key === "Escape") running?.abort();
});
byId("work").hidden = false;
checker.warm().then(() => (document.body.dataset.python = "ready"), cannotStart);
