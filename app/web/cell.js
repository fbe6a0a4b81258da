// One code cell: its buttons, what it says of its state, and its output.

import { element } from "./element.js";
import { Output } from "./output.js";

const NEEDS_CODE = "Here you can change only the values in boxes. To change the code, open the notebook in JupyterLab.";
const USIZE = " If the number is a usize, that has only 32 bits in a page.";

/** Why the program ended at once. @param {string} reason */
function explainCrash(reason) {
  if (/^can't start.*(content.security|CSP)/is.test(reason)) {
    return "this site doesn't let the page run. Download this file, and open your copy.";
  }
  if (reason.startsWith("can't start")) {
    return `this browser can't run the page. It needs Chrome or Edge 105, Firefox 113 or Safari 16.4. (${reason})`;
  }
  if (/call stack|recursion|out of bounds/i.test(reason)) {
    return "the cell ran out of stack. Does a function call itself without end, or is an array very large?";
  }
  return `the cell's program broke down. (${reason})`;
}

export class Cell {
  /** The edits that its output was made with. The saved output had none. */
  shownWith = "";
  /** Whether a cell that it takes a variable from has had new luck since. */
  isOvertaken = false;
  /** @type {"saved" | "running" | "asking" | "done" | "failed" | "stopped"} */
  state = "saved";
  /** @type {import("./types").Run | null} */
  lastRun = null;
  isQueued = false;
  failure = "";
  #started = 0;
  #seconds = 0;
  #progress = "";
  #unread = "";
  #wasTyping = false;

  /**
   * @param {import("./types").CellPlan} plan
   * @param {import("./field.js").Field[]} fields All the notebook's.
   * @param {{run: () => void, stop: () => void, reset: () => void}} actions
   */
  constructor(plan, fields, actions) {
    this.plan = plan;
    this.fields = fields;
    this.ownFields = fields.filter((field) => field.plan.cell === plan.number);
    this.box = /** @type {HTMLElement} */ (document.getElementById(`cell-${plan.number}`));
    this.output = new Output(/** @type {HTMLElement} */ (this.box.lastElementChild));
    this.shownWith = this.edits;

    // A second run would wait its turn, and then wipe out the game that the first had played.
    const run = () => (this.isBusy && this.edits === this.shownWith) || actions.run();
    const button = (/** @type {string} */ name, /** @type {(event: MouseEvent) => void} */ onclick) =>
      element("button", { className: name.toLowerCase(), ariaLabel: `${name} cell ${plan.number}`, onclick }, name);
    this.runButton = button("Run", (event) => event.detail > 1 || run());
    this.stopButton = button("Stop", actions.stop);
    this.resetButton = button("Reset", actions.reset);
    this.status = element("span", { className: "state" });
    this.problems = element("div", { className: "problems", role: "alert" });
    const tools = /** @type {HTMLElement} */ (this.box.querySelector(".tools"));
    tools.prepend(this.runButton, this.stopButton, this.resetButton, this.status);
    tools.after(this.problems);

    this.box.tabIndex = -1;
    this.box.addEventListener("keydown", (event) => {
      const isInField = event.target instanceof HTMLInputElement && event.target.classList.contains("field");
      const asksToRun = event.shiftKey || event.ctrlKey || event.metaKey || isInField;
      if (event.key !== "Enter" || event.isComposing || !asksToRun) return;
      event.preventDefault();
      run();
    });
  }

  get edits() {
    return JSON.stringify(this.plan.reads.map((field) => this.fields[field].edit));
  }

  get isBusy() {
    return this.state === "running" || this.state === "asking";
  }

  /** Whether its last run still stands for it. */
  get isCurrent() {
    return this.state === "done" && !this.isOvertaken && this.edits === this.shownWith;
  }

  get isOutOfDate() {
    const hasOutput = this.output.box.hasChildNodes();
    return !this.isBusy && hasOutput && (this.isOvertaken || this.edits !== this.shownWith);
  }

  /** @param {number | undefined} busy */
  #stateInWords(busy) {
    if (this.state === "asking") return "Your turn";
    if (this.state === "running") {
      const seconds = Math.floor((performance.now() - this.#started) / 1000);
      return this.#progress.replace(/\. Press Stop to give up/g, "") || `Running${seconds ? `, ${seconds} s` : ""}…`;
    }
    if (this.isQueued) return busy ? `Waiting for cell ${busy} to finish` : "Waiting to run";
    if (this.isOutOfDate) return "Out of date: run it again";
    if (this.state === "done") return `Ran in ${Math.max(this.#seconds, 0.01).toFixed(this.#seconds < 10 ? 2 : 0)} s`;
    if (this.state === "saved") return this.output.box.hasChildNodes() ? "Saved output" : "";
    return this.state === "failed" ? "Failed" : "Stopped";
  }

  /** @param {number | undefined} busy The cell that is running. */
  draw(busy) {
    const hadFocus = [this.stopButton, this.resetButton].find((button) => button === document.activeElement);
    this.box.dataset.state = this.isQueued && !this.isBusy ? "queued" : this.state;
    this.box.classList.toggle("out-of-date", this.isOutOfDate);
    this.output.box.ariaBusy = String(this.state === "running");
    this.status.textContent = this.#stateInWords(busy);
    this.stopButton.hidden = !this.isBusy;
    this.resetButton.hidden = !this.ownFields.some((field) => field.isEdited);
    if (hadFocus?.hidden) this.runButton.focus({ preventScroll: true });
    // Half of a number is no mistake while it is being typed.
    const finished = this.ownFields.filter((field) => field.control !== document.activeElement);
    const problems = finished.flatMap((field) => field.problem ?? []).join("\n");
    if (this.problems.textContent !== problems) this.problems.textContent = problems;
  }

  begin() {
    Object.assign(this, { state: "running", shownWith: this.edits, isOvertaken: false, failure: "" });
    this.#started = performance.now();
    this.#progress = this.#unread = "";
    this.output.begin();
  }

  /** @param {string} why */
  fail(why) {
    this.failure = why;
    this.output.error(why);
  }

  /** @param {import("./types").Message} message @param {import("./types").Manifest["lines"]} lines */
  show({ kind, parts, file }, lines) {
    const [first, second] = parts;
    if (kind === "progress") {
      this.#progress = first;
    } else if (kind === "stdout" || kind === "stderr") {
      this.#unread += first;
      this.output.print(kind, first);
    } else if (kind === "result" || kind === "refusal") {
      this.#unread += first;
      this.output.result(first, second);
      if (kind === "refusal") this.failure = first;
      if (kind === "refusal" && /\.(patiently|simulate|limits)\(/.test(first)) this.output.note(NEEDS_CODE);
    } else if (kind === "file" && file) {
      this.output.file(first, file);
    } else if (kind === "panic") {
      const [cell, line] = lines[Number(second) - 1] ?? [];
      const where = line ? ` on line ${line} of cell ${cell}` : "";
      const hint = /overflow|TryFromInt/.test(first) ? USIZE : "";
      this.fail(`the code panicked${where}: ${first.replace(/\.$/, "")}.${hint}`);
    } else if (kind === "bad edit") {
      const field = this.fields[Number(first)];
      field.mark(true);
      this.fail(`${field.description}, which doesn't fit. ${second}.`);
    } else if (kind === "out of memory") {
      this.fail("the cell needs more memory than this page can have. Try smaller numbers.");
    } else if (kind === "error") {
      this.fail(first);
    } else {
      this.output.note(first);
    }
  }

  /** What a screen reader hasn't yet been told. */
  takeUnread() {
    const text = this.#unread;
    this.#unread = "";
    return text;
  }

  /** @param {string[]} buttons @param {(line: string) => void} reply */
  ask(buttons, reply) {
    this.state = "asking";
    const form = this.output.ask(buttons, (line) => {
      this.state = "running";
      this.#started = performance.now();
      this.#wasTyping = !/^[#/]/.test(line);
      reply(line);
    });
    if (this.box.contains(document.activeElement)) {
      const control = /** @type {HTMLElement} */ (form.querySelector(this.#wasTyping ? "input" : "button"));
      control.focus({ preventScroll: true });
      form.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {import("./types").Ending} ending */
  end({ kind, reason = "" }) {
    if (kind === "crashed" && !this.failure) this.fail(explainCrash(reason));
    if (kind === "stopped") this.output.note("Stopped before it had finished.");
    this.state = kind === "stopped" ? "stopped" : this.failure ? "failed" : "done";
    this.#seconds = (performance.now() - this.#started) / 1000;
    this.output.end();
  }
}
