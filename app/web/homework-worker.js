// Marks one question, with Python and the judge side by side. A program may change its Python, so no worker marks two.

import { systemOf } from "./homework-system.js";
import { instantiate } from "./wasm.js";

/** @typedef {import("./types").Parts} Parts */

const [WORK, TASKS, CODE] = ["/work", "/tasks", "/check.zip"];

/** Gives a `Consult`, as check/judge.py describes it. @param {ArrayBuffer} bytes */
async function judgeOf(bytes) {
  const [decoder, encoder] = [new TextDecoder(), new TextEncoder()];
  /** @type {string[]} */
  const words = [];
  /** @type {(line: string) => string | undefined} */
  let reply;
  let next = new Uint8Array();
  const bytesAt = (/** @type {number} */ start, /** @type {number} */ length) =>
    new Uint8Array(/** @type {WebAssembly.Memory} */ (judge.memory).buffer, start, length);
  const judge = await instantiate(bytes, {
    milliseconds: () => performance.now(),
    random_bits: () => crypto.getRandomValues(new BigUint64Array(1))[0],
    bytes_in_use: () => 0,
    wants_progress: () => false,
    /** @param {number} start @param {number} length */
    add_part: (start, length) => words.push(decoder.decode(bytesAt(start, length))),
    send_parts() {
      const [kind, line] = words.splice(0);
      if (kind === "line") next = encoder.encode(reply(line) ?? "");
    },
    answer: () => next.length,
    /** @param {number} start */
    copy_text_to: (start) => bytesAt(start, next.length).set(next),
  });
  return (/** @type {string} */ order, /** @type {typeof reply} */ replier) => {
    [next, reply] = [encoder.encode(order), replier];
    /** @type {() => void} */ (judge.impish_judge)();
  };
}

/** Starting Python takes seconds, and copying the memory of one that has started takes a tenth of that.
 * @param {Parts} parts @param {Blob | undefined} snapshot */
async function pythonOf(parts, snapshot) {
  const imported = (/** @type {string} */ name) =>
    import(URL.createObjectURL(new Blob([parts[name]], { type: "text/javascript" })));
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (address) => new Response(parts[String(address).replace(/.*\//, "")], { headers });
  const [{ loadPyodide }, emscripten] = await Promise.all([imported("pyodide.mjs"), imported("pyodide.asm.mjs")]);
  const pyodide = await loadPyodide({
    indexURL: "file:///",
    createPyodideModule: emscripten.default,
    lockFileContents: await parts["pyodide-lock.json"].text(),
    jsglobals: Object.create(null),
    stdin: () => null,
    stdout: () => {},
    stderr: () => {},
    _makeSnapshot: !snapshot,
    _loadSnapshot: snapshot?.arrayBuffer(),
  });
  pyodide.FS.writeFile(CODE, new Uint8Array(await parts["check.zip"].arrayBuffer()));
  pyodide.FS.writeFile(TASKS, new Uint8Array(await parts.tasks.arrayBuffer()));
  if (!snapshot) {
    pyodide.runPython(`import sys; sys.path.append("${CODE}"); from impish_lab.check.in_page import mark`);
    postMessage({ snapshot: new Blob([pyodide.makeMemorySnapshot()]) });
  }
  if (parts["numpy.zip"]) {
    pyodide.unpackArchive(await parts["numpy.zip"].arrayBuffer(), "zip", { extractDir: pyodide._api.sitePackages });
  }
  return pyodide;
}

/** @param {Parts} parts @param {Blob | undefined} snapshot */
async function start(parts, snapshot) {
  const [pyodide, consult] = await Promise.all([
    pythonOf(parts, snapshot),
    parts["judge.wasm"].arrayBuffer().then(judgeOf),
  ]);
  // After a crash, Pyodide reports it to the console, and then prints Python's stack.
  let stack = "";
  console.error = () => pyodide.setStdout({ batched: (/** @type {string} */ line) => (stack += line) });
  pyodide._api.on_fatal = (/** @type {unknown} */ error) => postMessage({ ended: crash(error, stack) });
  return (/** @type {import("./types").Job} */ { files, ...job }) => {
    pyodide.FS.mkdir(WORK);
    for (const { name, bytes } of files) pyodide.FS.writeFile(`${WORK}/${name}`, bytes);
    const system = { ...systemOf(pyodide), consult };
    return JSON.parse(pyodide.globals.get("mark")(system, WORK, TASKS, JSON.stringify(job)));
  };
}

/** @param {unknown} error @param {string} stack @returns {import("./types").Trouble} */
function crash(error, stack = "") {
  const place = /File "<hand-in>([^"]*)", line (\d+)/.exec(stack);
  const isDeep = /stack size|too much recursion/i.test(String(error));
  const why = isDeep ? "its calls go deeper than a browser allows" : "it ended Python abruptly";
  return [place ? `on line ${place[2]}${place[1]}, ${why}` : why, false];
}

/** @type {Awaited<ReturnType<typeof start>>} */
let mark;

/** @param {MessageEvent<{parts: Parts, snapshot?: Blob} | import("./types").Job>} event */
self.onmessage = async ({ data }) => {
  try {
    if ("parts" in data) mark = await start(data.parts, data.snapshot);
    postMessage("parts" in data ? { isReady: true } : { result: mark(data) });
  } catch (error) {
    postMessage("parts" in data ? { failure: String(error) } : { ended: crash(error) });
  }
};
