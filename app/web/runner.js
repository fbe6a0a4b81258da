// Runs cells one at a time, each after those whose variables it needs.

import { Variables } from "./variables.js";

/** @typedef {import("./cell.js").Cell} Cell */

export class Runner {
  /** @type {Cell[]} */
  #queue = [];
  /** @type {Cell | null} */
  current = null;
  #variables = new Variables();
  /** Those that have failed since the queue was last empty. A game that was left must not start again. */
  #failed = new Set();
  #isStopping = false;

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {Map<number, Cell>} cells
   * @param {import("./types").Manifest["lines"]} lines
   * @param {{draw: () => void, announce: (text: string) => void}} page
   */
  constructor(engine, cells, lines, page) {
    this.engine = engine;
    this.cells = cells;
    this.lines = lines;
    this.page = page;
  }

  /** @param {Iterable<Cell>} cells */
  async add(cells) {
    for (const cell of cells) {
      if (!cell.isQueued) this.#queue.push(cell);
      cell.isQueued = true;
    }
    this.page.draw();
    if (this.current) return;
    for (this.current = this.#queue.shift() ?? null; this.current; this.current = this.#queue.shift() ?? null) {
      this.current.isQueued = false;
      this.#isStopping = false;
      await this.#runWithItsNeeds(this.current);
    }
    this.#failed.clear();
    this.page.draw();
    this.engine.warm();
  }

  stop() {
    for (const cell of this.#queue.splice(0)) cell.isQueued = false;
    this.#isStopping = true;
    this.engine.stop();
  }

  /** @param {number} number */
  #cell(number) {
    return /** @type {Cell} */ (this.cells.get(number));
  }

  /** @param {Cell} cell */
  async #runWithItsNeeds(cell) {
    const problem = cell.plan.reads.map((field) => cell.fields[field].problem).find(Boolean);
    if (problem) return this.#refuse(cell, problem);
    for (const need of cell.plan.needs.map((number) => this.#cell(number))) {
      if (!need.isCurrent && !this.#failed.has(need)) await this.#run(need);
      if (this.#isStopping) return;
      if (need.state !== "done") {
        return this.#refuse(cell, `it needs a variable from cell ${need.plan.number}, which did not finish.`);
      }
    }
    await this.#run(cell);
    // Those that an edit here has outdated follow.
    const isFollowing = (/** @type {Cell} */ other) =>
      other.isOutOfDate && !other.plan.asks && other.plan.reads.some((it) => cell.ownFields.includes(cell.fields[it]));
    if (cell.state === "done" && !this.#isStopping) {
      this.add([...this.cells.values()].filter((it) => it !== cell && it.edits !== it.shownWith && isFollowing(it)));
    }
  }

  /** @param {Cell} cell @param {string} why */
  #refuse(cell, why) {
    cell.begin();
    cell.fail(why);
    cell.end({ kind: "done" });
    this.page.announce(`Cell ${cell.plan.number} failed: ${why}`);
  }

  /** @param {Cell} cell */
  async #run(cell) {
    const { number, touches } = cell.plan;
    const seed = crypto.getRandomValues(new BigUint64Array(1))[0];
    const run = { cell: number, edits: cell.fields.map((field) => field.edit), seed, answers: [] };
    const needs = cell.plan.needs.map((need) => this.#cell(need).plan);
    const repeated = this.#variables.toRepeat(needs);
    const repeatedAtEachAnswer = touches.length > 0 ? needs : [];
    // With their own seeds and answers, they give what their outputs already show.
    const [before, again] = [repeated, repeatedAtEachAnswer].map((plans) =>
      plans.flatMap((plan) => this.#cell(plan.number).lastRun ?? []),
    );
    cell.lastRun = run;
    cell.begin();
    this.page.draw();
    const clock = setInterval(() => cell.draw(number), 250);
    const ending = await this.engine.run(run, before, again, (message) => {
      if (message.kind !== "question") return cell.show(message, this.lines);
      cell.ask(message.parts, (line) => this.engine.answer(line));
      this.page.draw();
      this.page.announce(cell.takeUnread());
    });
    clearInterval(clock);
    cell.end(ending);

    for (const plan of [...repeated, ...(run.answers.length > 0 ? repeatedAtEachAnswer : [])]) {
      this.#variables.noteRun(plan, true);
    }
    this.#variables.noteRun(cell.plan, cell.state === "done");
    if (ending.kind !== "done") this.#variables.clear();
    if (cell.state === "done") this.#failed.delete(cell);
    else this.#failed.add(cell);
    for (const other of this.cells.values()) {
      other.isOvertaken ||= (ending.usedLuck || run.answers.length > 0) && other.plan.needs.includes(number);
    }
    const news = { done: "has run.", stopped: "was stopped." }[/** @type {string} */ (cell.state)] ?? "failed:";
    this.page.announce(`Cell ${number} ${news} ${cell.failure || cell.takeUnread()}`);
  }
}
