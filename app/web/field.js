// A number or a string in a cell, which the reader can change.

import { element } from "./element.js";

const WHOLE = /^([+-]?)(\d+|0x[\da-f]+|0o[0-7]+|0b[01]+)$/i;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const THOUSANDS = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const NAMES = {
  whole: "Whole number",
  decimal: "Number",
  switch: "Switch",
  text: "Text",
  letter: "Character",
  seed: "Seed",
};
const NEEDS = {
  whole: "a whole number, such as 12",
  decimal: "a number, such as 2.5",
  switch: "true or false",
  text: "text",
  letter: "one character",
  seed: "a game's seed, such as 7. The rest of the code can be changed only in JupyterLab",
};

/** @param {string} text */
function bareNumber(text) {
  const number = text.trim().replaceAll("_", "").replace("−", "-");
  return THOUSANDS.test(number) ? number.replaceAll(",", "") : number;
}

/**
 * The text as Rust's `parse` reads it, or null if it is nonsense.
 * @param {import("./types").FieldPlan["kind"]} kind @param {string} text @returns {string | null}
 */
function understood(kind, text) {
  if (kind === "seed") return understood("whole", text.trim().replace(/^\.?play(?:_yourself)?_seed\((.*)\)$/, "$1"));
  if (kind === "whole") {
    const [, sign, digits] = WHOLE.exec(bareNumber(text)) ?? [];
    return digits ? String(sign === "-" ? -BigInt(digits) : BigInt(digits)) : null;
  }
  if (kind === "decimal") return DECIMAL.test(bareNumber(text)) ? bareNumber(text) : null;
  if (kind === "letter") return [...text].length === 1 ? text : null;
  return kind === "text" || text === "true" || text === "false" ? text : null;
}

/** @param {import("./types").FieldPlan} plan */
function controlFor({ kind, written }) {
  if (kind === "switch") return element("select", {}, new Option("false"), new Option("true"));
  const control = written.includes("\n") ? element("textarea") : element("input", { enterKeyHint: "go" });
  control.setAttribute("autocorrect", "off");
  return Object.assign(control, { spellcheck: false, autocomplete: "off", autocapitalize: "off" });
}

export class Field {
  /** @param {import("./types").FieldPlan} plan @param {Element} place @param {() => void} onEdit */
  constructor(plan, place, onEdit) {
    this.plan = plan;
    this.control = controlFor(plan);
    this.control.className = `field ${plan.kind}`;
    this.control.setAttribute("aria-label", `${NAMES[plan.kind]} on line ${plan.line}: ${plan.context}`);
    this.control.value = plan.written;
    // A control drops some characters, and that is no edit.
    this.written = this.control.value;
    this.control.addEventListener("input", () => {
      this.set(this.control.value);
      onEdit();
    });
    this.control.addEventListener("keydown", (event) => {
      if (/** @type {KeyboardEvent} */ (event).key !== "Escape") return;
      this.set(this.written);
      onEdit();
    });
    place.replaceChildren(this.control);
    this.set(this.written);
  }

  /** @param {string} text */
  set(text) {
    if (this.control.value !== text) this.control.value = text;
    const lines = this.control.value.split("\n");
    this.control.style.setProperty("--columns", String(lines.reduce((most, line) => Math.max(most, line.length), 1)));
    this.control.style.setProperty("--rows", String(lines.length));
    this.control.classList.toggle("edited", this.isEdited);
    this.control.title = this.isEdited ? `It was ${this.written}. Escape puts that back.` : "";
    this.mark(this.problem !== null);
  }

  /** @param {boolean} isWrong */
  mark(isWrong) {
    this.control.setAttribute("aria-invalid", String(isWrong));
  }

  get isEdited() {
    return this.control.value !== this.written;
  }

  /** What the program gets, or null for the value that was written. */
  get edit() {
    return this.isEdited ? (understood(this.plan.kind, this.control.value) ?? this.control.value) : null;
  }

  get problem() {
    if (!this.isEdited || understood(this.plan.kind, this.control.value) !== null) return null;
    return `${this.description}, but it needs ${NEEDS[this.plan.kind]}.`;
  }

  get description() {
    const text = this.control.value;
    const holds = text ? `holds “${text.length > 45 ? `${text.slice(0, 45)}…` : text}”` : "is empty";
    return `A field on line ${this.plan.line} of cell ${this.plan.cell} ${holds}`;
  }
}
