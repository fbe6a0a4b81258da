// Stands in for the operating system, inside a homework's worker. check/guest/system_in_page.py calls this.

const SIGPROF = 27;
const EFBIG = 22;
const MEGABYTES_OF_DISK = 200;
// A longer gap between looks at the clock may be a phone that was put to sleep.
const LONGEST_GAP_MS = 1000;

/** @param {any} pyodide */
export function systemOf(pyodide) {
  let [used, lastLook, due, interval] = [0, performance.now(), Infinity, 0];
  const clock = () => {
    const now = performance.now();
    used += Math.min(now - lastLook, LONGEST_GAP_MS) / 1000;
    lastLook = now;
    return used;
  };
  // Python looks here for a signal every few microseconds. No timer of JavaScript's could interrupt it.
  const signals = {
    get 0() {
      if (clock() < due) return 0;
      due = interval ? used + interval : Infinity;
      return SIGPROF;
    },
    set 0(_) {},
  };
  pyodide.setInterruptBuffer(signals);

  /** It never returns, since a program could catch an exception. @param {string} trouble */
  const end = (trouble) => {
    postMessage({ ended: JSON.parse(trouble) });
    for (;;);
  };

  /** @param {number} megabytesInAFile */
  const limitFiles = (megabytesInAFile) => {
    const { FS } = pyodide;
    const [write, sizes] = [FS.write, new Map()];
    let total = 0;
    FS.write = (/** @type {any} */ stream, /** @type {any[]} */ ...rest) => {
      const { path, node } = stream;
      if (node.usedBytes + rest[2] > megabytesInAFile * 1e6) throw new FS.ErrnoError(EFBIG);
      const written = write(stream, ...rest);
      total += (node.usedBytes ?? 0) - (sizes.get(path) ?? 0);
      sizes.set(path, node.usedBytes ?? 0);
      if (total > MEGABYTES_OF_DISK * 1e6) end(JSON.stringify([`it wrote more than ${MEGABYTES_OF_DISK} MB`, false]));
      return written;
    };
  };

  /** @param {number} megabytes */
  const limitMemory = (megabytes) => {
    const { grow } = WebAssembly.Memory.prototype;
    WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
      if (this.buffer.byteLength + 65_536 * pages > megabytes * 1e6) throw new RangeError("out of memory");
      return grow.call(this, pages);
    };
  };

  return {
    clock,
    end,
    megabytes: () => pyodide._module.HEAP8.length / 1e6,
    /** @param {string | null} step @param {number} seconds How long the page should wait for more news. */
    watch: (step, seconds) => postMessage({ step, seconds }),
    /** Gives what was left of the last. @param {number} seconds @param {number} every */
    setTimer(seconds, every) {
      const left = due === Infinity ? 0 : Math.max(due - clock(), 1e-6);
      [due, interval] = [seconds ? clock() + seconds : Infinity, every];
      return left;
    },
    /** @param {number} megabytes @param {number} megabytesInAFile */
    setLimits(megabytes, megabytesInAFile) {
      limitMemory(megabytes);
      limitFiles(megabytesInAFile);
    },
  };
}
