// The page's side of the worker.

import { Thread } from "./thread.js";

/** @typedef {import("./types").Run} Run */
/** @typedef {import("./types").Ending} Ending */

export class Engine {
  /** @type {Thread | null} */
  #worker = null;
  /** @type {(ending: Ending) => void} */
  #end = () => {};
  /** @type {((line: string | null) => void) | null} */
  #answer = null;

  /** @param {string} script @param {string} program @param {() => void} blocked For when there can be no worker. */
  constructor(script, program, blocked) {
    this.script = script;
    this.blocked = blocked;
    this.program = program;
  }

  /** Starts a worker, if there is none, so that the next run needn't wait. */
  warm() {
    if (!this.#worker) {
      const crashed = (/** @type {string} */ reason) => {
        this.#discard();
        this.#end({ kind: "crashed", reason: `can't start: ${reason}` });
      };
      this.#worker = new Thread(this.script, { crashed, blocked: this.blocked });
      this.#worker.postMessage({ program: this.program });
    }
    return this.#worker;
  }

  /**
   * The reader's answers are added to `run`. Unless it ends as "done", every variable is lost.
   * @param {Run} run
   * @param {Run[]} before What must be repeated first.
   * @param {Run[]} again The same, for each time that `run` itself has to be repeated.
   * @param {(message: import("./types").Message) => void} show
   * @returns {Promise<Ending>}
   */
  async run(run, before, again, show) {
    const worker = this.warm();
    /** @type {Promise<unknown>} */
    let answered = Promise.resolve();
    worker.onmessage = ({ data }) => {
      if (data.ending) return this.#end(data.ending);
      if (data.kind === "question") {
        answered = new Promise((resolve) => (this.#answer = resolve)).then((answer) => {
          run.answers.push(answer);
          worker.postMessage({ answer });
        });
      }
      show(data);
    };
    for (let repeated = before; ; repeated = again) {
      /** @type {Ending} */
      const ending = await new Promise((resolve) => {
        this.#end = resolve;
        worker.postMessage({ run, before: repeated });
      });
      if (ending.kind === "unanswered") {
        await answered;
        continue;
      }
      if (ending.kind !== "done") this.#discard();
      return ending;
    }
  }

  #discard() {
    this.#worker?.terminate();
    this.#worker = null;
  }

  /** @param {string | null} line */
  answer(line) {
    this.#answer?.(line);
    this.#answer = null;
  }

  /** A game that is waiting ends by itself, and so the variables are kept. */
  stop() {
    if (this.#answer) this.answer(null);
    else this.#end({ kind: "stopped" });
  }
}
