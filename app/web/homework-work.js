// The student's work: files that were chosen or dropped, or code in the box.

const LARGEST_MEGABYTES = 100;
const PASTED = "pasted.py";

/** @param {string} id */
export const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

export class Work {
  /** A script is checked as it was saved, until it is edited here. @type {import("./types").Job["files"]} */
  #files = [];
  #hint = byId("names").textContent;
  #label = byId("label").textContent;

  /** @param {(trouble?: string) => void} changed */
  constructor(changed) {
    const [code, picker] = [byId("code"), byId("files")];
    this.changed = changed;
    byId("choose").onclick = () => picker.click();
    // Emptied, it notices when the same file is chosen again.
    picker.onchange = () => this.#take([...(picker.files ?? [])]).then(() => (picker.value = ""));
    byId("remove").onclick = () => {
      this.#show([]);
      byId("choose").focus();
    };
    code.oninput = () => {
      this.#files = code.value.trim() ? [{ name: PASTED, bytes: new TextEncoder().encode(code.value) }] : [];
      this.#numberLines();
      changed();
    };
    code.onscroll = () => (byId("numbers").scrollTop = code.scrollTop);
    for (const kind of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
      document.addEventListener(kind, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        document.body.classList.toggle("dropping", kind === "dragover");
        if (kind === "drop") this.#take([...event.dataTransfer.files]);
      });
    }
    this.#numberLines();
  }

  get files() {
    return this.#files;
  }

  #numberLines() {
    const lines = byId("code").value.split("\n");
    byId("numbers").textContent = `${lines.map((_, place) => place + 1).join("\n")}\n\n\n`;
  }

  /** @param {File[]} files */
  async #take(files) {
    if (files.reduce((size, file) => size + file.size, 0) > LARGEST_MEGABYTES * 1e6) {
      return this.changed(`That is more than ${LARGEST_MEGABYTES} MB. Choose only your code.`);
    }
    try {
      const read = async (/** @type {File} */ it) => ({ name: it.name, bytes: new Uint8Array(await it.arrayBuffer()) });
      if (files.length > 0) this.#show(await Promise.all(files.map(read)));
    } catch {
      this.changed("That can't be read. If it is a folder, choose the files that are in it.");
    }
  }

  /** @param {import("./types").Job["files"]} files */
  #show(files) {
    const isScript = files.length === 1 && /\.py$/i.test(files[0].name) && files[0].bytes.length < 1e6;
    this.#files = files;
    byId("code").value = isScript ? new TextDecoder().decode(files[0].bytes) : "";
    byId("names").textContent = files.map((file) => file.name).join(", ") || this.#hint;
    byId("label").textContent = isScript ? "You can try changes here. They are not saved in your file." : this.#label;
    byId("remove").hidden = files.length === 0;
    byId("typing").hidden = files.length > 0 && !isScript;
    this.#numberLines();
    this.changed();
  }
}
