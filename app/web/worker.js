// Runs the notebook's program off the page's thread. app/crates/page/src/page.rs makes the calls to `host`.

import { instantiate, unpacked } from "./wasm.js";

/** @typedef {import("./types").Run} Run */
/** @typedef {import("./types").Message} Message */

// A loop that prints must not swamp the page, or Stop couldn't be pressed.
const MOST_CHARACTERS = 500_000;
const MOST_OUTPUTS = 500;
const LINES_AT_ONCE = 200;
const PAUSE_MS = 100;
const [END_OF_INPUT, NO_ANSWER_YET] = [-1, -2];
const FAILURES = ["error", "panic", "bad edit", "out of memory"];

// Where a browser can pause a program, a game waits for its answer. Elsewhere it is played again from the start.
const { Suspending, promising } = /** @type {any} */ (WebAssembly);
const [decoder, encoder] = [new TextDecoder("utf-8", { ignoreBOM: true }), new TextEncoder()];

/** @type {WebAssembly.Memory} */
let memory;
/** @type {Promise<(cell: number) => unknown>} */
let program;
/** @type {(line: string | null) => void} */
let resume = () => {};
/** @type {Uint8Array<ArrayBuffer>[]} */
const parts = [];
let text = new Uint8Array();
let now = begin({ cell: 0, edits: [], seed: 0n, answers: [] }, true);

/** @param {Run} run @param {boolean} isSilent */
function begin(run, isSilent) {
  const counts = { characters: 0, outputs: 0, prints: 0, printedAt: 0, progressAt: performance.now() };
  const flags = { isSilent, isCut: false, usedLuck: false, isUnanswered: false, hasInputEnded: false };
  return { ...run, ...counts, ...flags, answers: [...run.answers], stream: "", printed: "" };
}

/** @param {Message} message */
function show(message) {
  flush();
  if (!now.isCut && ++now.outputs > MOST_OUTPUTS) cut(`${MOST_OUTPUTS} outputs`);
  if (!now.isCut) postMessage(message);
}

/** @param {string} limit */
function cut(limit) {
  now.isCut = true;
  postMessage({ kind: "note", parts: [`The rest is left out, because a cell in a page shows at most ${limit}.`] });
}

function flush() {
  if (now.printed) postMessage({ kind: now.stream, parts: [now.printed] });
  now.printed = "";
  now.printedAt = performance.now();
}

/** @param {string} stream @param {string} more */
function print(stream, more) {
  if (now.isCut) return;
  if (stream !== now.stream) {
    flush();
    if (++now.outputs > MOST_OUTPUTS) return cut(`${MOST_OUTPUTS} outputs`);
  }
  now.stream = stream;
  now.printed += more.slice(0, MOST_CHARACTERS - now.characters);
  now.characters += more.length;
  const isFull = now.characters > MOST_CHARACTERS;
  if (isFull || ++now.prints < LINES_AT_ONCE || performance.now() > now.printedAt + PAUSE_MS) flush();
  if (isFull) cut(`${MOST_CHARACTERS.toLocaleString("en")} printed characters`);
}

function sendParts() {
  const file = decoder.decode(parts[0]) === "file" ? parts.pop() : undefined;
  const [kind, ...words] = parts.splice(0).map((part) => decoder.decode(part));
  const message = { kind, parts: words, file };
  if (kind === "progress" && !now.isUnanswered) {
    flush();
    return postMessage(message);
  }
  // What came before the last answer is on the page already.
  if (now.isSilent || now.answers.length > 0 || (kind === "question" && now.hasInputEnded)) return;
  if (kind === "stdout" || kind === "stderr") {
    print(kind, words[0]);
  } else if (kind === "question" || FAILURES.includes(kind)) {
    flush();
    postMessage(message);
    // The rules may go on from a value that they never got.
    now.isSilent = kind === "bad edit";
    if (kind === "question") Object.assign(now, { characters: 0, outputs: 0, prints: 0, isCut: false });
  } else {
    show(message);
  }
}

/** @param {string | null} line */
function offer(line) {
  text = encoder.encode(line ?? "");
  return line === null ? END_OF_INPUT : text.length;
}

/** @param {string | null} line */
function offerAnswer(line) {
  now.hasInputEnded = line === null;
  return offer(line);
}

function answer() {
  if (now.answers.length > 0 || now.hasInputEnded || now.isSilent) return offerAnswer(now.answers.shift() ?? null);
  if (Suspending) return new Promise((resolve) => (resume = resolve)).then(offerAnswer);
  now.isUnanswered = true;
  now.isSilent = true;
  return NO_ANSWER_YET;
}

/** SplitMix64, so that a run can be repeated from its seed. */
function randomBits() {
  now.usedLuck = true;
  now.seed = BigInt.asUintN(64, now.seed + 0x9e3779b97f4a7c15n);
  const once = BigInt.asUintN(64, (now.seed ^ (now.seed >> 30n)) * 0xbf58476d1ce4e5b9n);
  const twice = BigInt.asUintN(64, (once ^ (once >> 27n)) * 0x94d049bb133111ebn);
  return twice ^ (twice >> 31n);
}

function wantsProgress() {
  const isDue = performance.now() > now.progressAt + 3 * PAUSE_MS;
  if (isDue) now.progressAt = performance.now();
  return isDue;
}

/** An address past 2 GB arrives as a negative number. @param {number} start @param {number} length */
const bytesAt = (start, length) => new Uint8Array(memory.buffer, start >>> 0, length >>> 0);

const host = {
  milliseconds: () => performance.now(),
  random_bits: randomBits,
  bytes_in_use: () => Math.min(memory.buffer.byteLength, 2 ** 32 - 1),
  wants_progress: wantsProgress,
  /** @param {number} start @param {number} length */
  add_part: (start, length) => parts.push(bytesAt(start, length).slice()),
  send_parts: sendParts,
  /** @param {number} field */
  edit_of: (field) => offer(now.edits[field]),
  answer: Suspending ? new Suspending(answer) : answer,
  /** @param {number} start */
  copy_text_to: (start) => bytesAt(start, text.length).set(text),
};

/** @param {string} packed */
async function load(packed) {
  const exports = await instantiate(await unpacked(packed), host);
  memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  return promising ? promising(exports.impish_run) : exports.impish_run;
}

/** @param {Run} run @param {Run[]} before @returns {Promise<import("./types").Ending>} */
async function play(run, before) {
  try {
    const runCell = await program;
    for (const each of [...before, run]) {
      now = begin(each, each !== run);
      await runCell(each.cell);
    }
    return { kind: now.isUnanswered ? "unanswered" : "done", usedLuck: now.usedLuck };
  } catch (error) {
    return { kind: "crashed", reason: memory ? String(error) : `can't start: ${error}` };
  } finally {
    flush();
  }
}

/** @param {MessageEvent<import("./types").Order>} event */
self.onmessage = async ({ data }) => {
  if ("program" in data) program = load(data.program);
  else if ("answer" in data) resume(data.answer);
  else postMessage({ ending: await play(data.run, data.before) });
};
