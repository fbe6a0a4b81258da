// The page's side of the workers that mark a homework.

/** @typedef {import("./types").Job} Job */
/** @typedef {import("./types").Result} Result */
/** @typedef {import("./types").Trouble} Trouble */

const RANKS = ["fail", "undecided", "pass"];
const MOST_RESTARTS = 12;
// The guest stops itself first, and can then say on which line. This is for code that never returns to Python.
const GRACE_SECONDS = 5;
const TICK_MS = 250;

export class Checker {
  /** @type {Blob | undefined} */
  #snapshot;
  /** The next worker, which starts while the student reads or types. @type {Promise<Worker> | null} */
  #spare = null;

  /** @param {string} script @param {Promise<import("./types").Parts>} parts */
  constructor(script, parts) {
    this.address = `data:text/javascript,${encodeURIComponent(script)}`;
    this.parts = parts;
  }

  /** @returns {Promise<Worker>} */
  warm() {
    this.#spare ??= this.parts.then(
      (parts) =>
        new Promise((resolve, reject) => {
          const worker = new Worker(this.address, { type: "module" });
          worker.onerror = (event) => reject(new Error(event.message || "it may not work in the background"));
          worker.onmessage = ({ data }) => {
            this.#snapshot ??= data.snapshot;
            if (data.isReady) resolve(worker);
            if (data.failure) reject(new Error(data.failure));
          };
          worker.postMessage({ parts, snapshot: this.#snapshot });
        }),
    );
    return this.#spare;
  }

  /** @param {Job} job @param {AbortSignal} stop @returns {Promise<{result: Result} | {step: string, ended: Trouble}>} */
  async #run(job, stop) {
    const stopped = new Promise((_, reject) => stop.addEventListener("abort", () => reject(stop.reason)));
    stop.throwIfAborted();
    await Promise.race([this.warm(), stopped]);
    const worker = await this.warm();
    this.#spare = null;
    this.warm().catch(() => {});
    let [step, seconds, waited, watch] = ["", 0, 0, 0];
    const ending = new Promise((resolve) => {
      worker.onmessage = ({ data }) => {
        if (!("seconds" in data)) return resolve({ step, ...data });
        [step, seconds, waited] = [data.step ?? step, data.seconds, 0];
      };
      // Ticks are counted, and not the clock's time, so that a phone that sleeps fails nobody.
      watch = setInterval(() => {
        waited += TICK_MS / 1000;
        const isStuck = seconds > 0 && waited > seconds + GRACE_SECONDS;
        if (isStuck) resolve({ step, ended: [`it was still running after ${seconds} s`, false] });
      }, TICK_MS);
    });
    worker.postMessage(job);
    try {
      return await Promise.race([ending, stopped]);
    } finally {
      clearInterval(watch);
      worker.terminate();
    }
  }

  /** @param {Omit<Job, "endings">} job @param {AbortSignal} stop @returns {Promise<Result>} */
  async #attempt(job, stop) {
    /** @type {Record<string, Trouble>} */
    const endings = {};
    for (;;) {
      const news = await this.#run({ ...job, endings }, stop);
      if ("result" in news) return news.result;
      if (news.step in endings || Object.keys(endings).length === MOST_RESTARTS) {
        const lines = [`The check could not be run: ${news.ended[0]}.`];
        return { verdict: "undecided", mistake: "", lines, charts: [], file: "", attempts: 1 };
      }
      endings[news.step] = news.ended;
    }
  }

  /** If several files answer the question, the best counts.
   * @param {number} question @param {Job["files"]} files @param {AbortSignal} stop */
  async mark(question, files, stop) {
    let best = await this.#attempt({ question, files, attempt: 0 }, stop);
    for (let [attempt, attempts] = [1, best.attempts]; attempt < attempts && best.verdict !== "pass"; attempt++) {
      const other = await this.#attempt({ question, files, attempt }, stop);
      if (RANKS.indexOf(other.verdict) > RANKS.indexOf(best.verdict)) best = other;
    }
    return best;
  }
}
