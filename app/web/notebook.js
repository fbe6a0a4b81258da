// Brings the page to life: its fields, its cells, the bar above them, and the edits in its address.

import { Cell } from "./cell.js";
import { Engine } from "./engine.js";
import { Field } from "./field.js";
import { LINK_OPENING, readLink, writeLink } from "./link.js";
import { Runner } from "./runner.js";

// A screen reader is told this much of an output. The rest is in the page.
const MOST_SPOKEN = 400;
// Safari refuses to change the address more often than three times a second, or so.
const ADDRESS_PAUSE_MS = 400;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const data = (/** @type {string} */ name) => JSON.parse(byId(`impish-${name}`).textContent ?? "");
const counted = (/** @type {number} */ count, /** @type {string} */ noun) =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;

const engine = new Engine(data("worker"), data("program"), () => (byId("impish-blocked").hidden = false));
engine.warm();

/** @type {import("./types").Manifest} */
const manifest = data("notebook");
const fields = manifest.fields.map((plan, number) => new Field(plan, byId(`field-${number}`), afterEdit));
/** @type {Map<number, Cell>} */
const cells = new Map();
const runner = new Runner(engine, cells, manifest.lines, { draw, announce });
for (const plan of manifest.cells) {
  const actions = { run: () => runner.add([cell]), stop: () => runner.stop(), reset: () => reset(cell.ownFields) };
  /** @type {Cell} */
  const cell = new Cell(plan, fields, actions);
  cells.set(plan.number, cell);
}
let addressTimer = 0;

function outOfDate() {
  return [...cells.values()].filter((cell) => cell.isOutOfDate && !cell.isQueued);
}

function draw() {
  const busy = [...cells.values()].find((cell) => cell.isBusy);
  for (const cell of cells.values()) cell.draw(busy?.plan.number);
  const hadFocus = document.activeElement?.closest("#impish-bar button");
  byId("impish-stop").hidden = !runner.current;
  const toUpdate = outOfDate().length;
  byId("impish-update").hidden = toUpdate === 0 || Boolean(runner.current);
  byId("impish-update").textContent = `Update ${counted(toUpdate, "cell")}`;
  byId("impish-reset").hidden = byId("impish-share").hidden = !fields.some((field) => field.isEdited);
  if (hadFocus?.hasAttribute("hidden")) byId("impish-run").focus({ preventScroll: true });
}

/** @param {string} text */
function announce(text) {
  const half = MOST_SPOKEN / 2;
  byId("impish-spoken").textContent =
    text.length > MOST_SPOKEN ? `${text.slice(0, half)} … ${text.slice(-half)}` : text;
}

/** @param {string} text */
function tell(text) {
  byId("impish-notice").textContent = text;
}

function writeAddress() {
  clearTimeout(addressTimer);
  const edits = new Map(fields.filter((it) => it.isEdited).map((it) => [it.plan.key, it.control.value]));
  if (edits.size > 0) history.replaceState(null, "", writeLink(edits));
  else if (location.hash.startsWith(LINK_OPENING)) history.replaceState(null, "", location.href.split("#")[0]);
}

function afterEdit() {
  tell("");
  draw();
  clearTimeout(addressTimer);
  addressTimer = setTimeout(writeAddress, ADDRESS_PAUSE_MS);
}

/** @param {Field[]} some */
function reset(some) {
  for (const field of some) field.set(field.written);
  afterEdit();
}

function readAddress() {
  // A link to a heading has done its work by now, and must not cost the edits.
  if (!location.hash.startsWith(LINK_OPENING)) return writeAddress();
  const edits = readLink(location.hash);
  if (typeof edits === "string") return tell(edits);
  let used = 0;
  for (const field of fields) {
    const text = edits.get(field.plan.key);
    field.set(text ?? field.written);
    if (field.control.value === text) used += 1;
    else field.set(field.written);
  }
  const lost = `The notebook has changed since this link was made, so the page left out ${counted(edits.size - used, "edit")}.`;
  const next = used > 0 ? `Press ${outOfDate().length > 0 ? "Update" : "Run all"} to see the new results.` : "";
  tell(`This link changes ${counted(used, "value")}. ${used < edits.size ? lost : ""} ${next}`);
  draw();
}

async function share() {
  writeAddress();
  const where = location.protocol === "file:" ? " It works for anyone who has this file in the same place." : "";
  try {
    await navigator.clipboard.writeText(location.href);
    tell(`A link with your edits has been copied.${where}`);
  } catch {
    tell(`The page's address holds your edits. Copy it from your browser's address bar.${where}`);
  }
}

byId("impish-run").onclick = (event) => event.detail > 1 || runner.add(cells.values());
byId("impish-update").onclick = () => {
  tell("");
  runner.add(outOfDate());
};
byId("impish-stop").onclick = () => runner.stop();
byId("impish-reset").onclick = () => reset(fields);
byId("impish-share").onclick = share;
// By then the keyboard has left the field.
document.addEventListener("focusout", (event) => event.target instanceof HTMLInputElement && setTimeout(draw));
window.addEventListener("hashchange", readAddress);
byId("impish-bar").hidden = byId("impish-hint").hidden = false;
readAddress();
runner.add([...cells.values()].filter(({ plan }) => plan.isUnproven && !plan.asks));
