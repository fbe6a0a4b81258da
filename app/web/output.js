// Shows what a cell gives. Only impish's own displays are put in as HTML, since they escape all that they quote.

const MOST_BUTTONS = 100;
// A second tap within this time is half of a double tap, and not an answer to the next question.
const DOUBLE_TAP_MS = 400;

import { element } from "./element.js";

// How a type of the notebook's own asks evcxr for a display.
const CONTENT = /^EVCXR_BEGIN_CONTENT (\S+)\n([\s\S]*?)\n?^EVCXR_END_CONTENT$\n?/gm;

/** A link can put any text in a field, and so into such a display. Therefore it runs no script. */
function ownDisplay(/** @type {Map<string, string>} */ forms) {
  const markup = forms.get("text/html") ?? forms.get("image/svg+xml");
  if (markup !== undefined) {
    const frame = element("iframe", { title: "The cell's output" });
    frame.sandbox.add("allow-same-origin");
    frame.srcdoc = `<!DOCTYPE html><body style="font:16px/1.5 system-ui,sans-serif">${markup}`;
    frame.onload = () => frame.style.setProperty("height", `${frame.contentDocument?.documentElement.offsetHeight}px`);
    return frame;
  }
  const plain = forms.get("text/plain");
  for (const [kind, contents] of forms) {
    if (kind.startsWith("image/"))
      return element("img", { src: `data:${kind};base64,${contents}`, alt: plain ?? "A picture" });
  }
  return element("pre", {}, plain ?? [...forms.values()].join("\n"));
}

/** As `make_room` does for a saved output, in outputs.py. @param {HTMLElement} block @param {string} text */
function makeRoom(block, text) {
  const known = Number(block.style.getPropertyValue("--letters"));
  const letters = (text.match(/\S+/g) ?? []).reduce((most, word) => Math.max(most, word.length + 5), known);
  if (letters > 0) block.style.setProperty("--letters", String(letters));
}

export class Output {
  /** The old output stays until there is a new one, so that the page doesn't jump. */
  #isOld = false;
  /** @type {string[]} */
  #downloads = [];
  /** @type {HTMLFormElement | null} */
  #question = null;
  #deafUntil = 0;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.box = box;
  }

  begin() {
    this.#isOld = true;
  }

  /** @param {Node[]} nodes */
  add(...nodes) {
    if (this.#isOld) {
      this.#isOld = false;
      for (const address of this.#downloads.splice(0)) URL.revokeObjectURL(address);
      this.box.style.minHeight = `${this.box.offsetHeight}px`;
      this.box.replaceChildren();
    }
    this.box.append(...nodes);
  }

  async end() {
    this.add();
    this.#question?.remove();
    this.#showOwnDisplays();
    await Promise.allSettled(Array.from(this.box.querySelectorAll("img:not([loading])"), decoded));
    this.box.style.minHeight = "";
  }

  #showOwnDisplays() {
    for (const printed of this.box.querySelectorAll("pre.stdout")) {
      const text = printed.textContent ?? "";
      const forms = new Map(Array.from(text.matchAll(CONTENT), ([, kind, contents]) => [kind, contents]));
      if (forms.size === 0) continue;
      printed.after(ownDisplay(forms));
      printed.textContent = text.replace(CONTENT, "");
      printed.removeAttribute("style");
      if (!printed.textContent) printed.remove();
    }
  }

  /** @param {string} stream @param {string} text */
  print(stream, text) {
    this.add();
    const last = this.box.lastElementChild;
    if (last?.className === stream) last.append(text);
    else this.add(element("pre", { className: stream }, text));
    makeRoom(/** @type {HTMLElement} */ (this.box.lastElementChild), text);
  }

  /** @param {string} plain @param {string} html */
  result(plain, html) {
    // Unlike `innerHTML`, this lets a slider's script run.
    const shown = html
      ? element("div", {}, document.createRange().createContextualFragment(html))
      : element("pre", {}, plain);
    shown.dataset.plain = plain.replace(/\n$/, "");
    for (const text of html ? shown.querySelectorAll("pre") : [shown]) makeRoom(text, text.textContent ?? "");
    this.add(shown);
  }

  /** @param {string} text */
  error(text) {
    this.add(element("div", { className: "error" }, element("strong", {}, "Error: "), text));
  }

  /** @param {string} text */
  note(text) {
    this.add(element("p", { className: "note" }, text));
  }

  /** @param {string} name @param {Uint8Array<ArrayBuffer>} contents */
  file(name, contents) {
    this.add();
    const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
    this.#downloads.push(href);
    this.add(element("a", { className: "download", download: name, href }, `Download ${name}`));
  }

  /**
   * @param {string[]} parts Each button's label, and then its line. A choice's line starts with #.
   * @param {(line: string) => void} reply
   */
  ask(parts, reply) {
    const answer = (/** @type {string} */ label, /** @type {string} */ line) => {
      // The keyboard must not fall back to the top of the page.
      if (form.contains(document.activeElement)) this.box.parentElement?.focus({ preventScroll: true });
      form.remove();
      this.print("stdout", `Your choice> ${label}\n`);
      reply(line);
    };
    /** @type {Record<"choice" | "command", HTMLButtonElement[]>} */
    const buttons = { choice: [], command: [] };
    for (let place = 0; place < parts.length; place += 2) {
      const [label, line] = parts.slice(place, place + 2);
      const className = line.startsWith("#") ? "choice" : "command";
      const onclick = (/** @type {MouseEvent} */ event) => {
        if (button.ariaDisabled) return;
        // A key's click has no count.
        if (event.detail > 0) this.#deafUntil = performance.now() + DOUBLE_TAP_MS;
        answer(label, line);
      };
      /** @type {HTMLButtonElement} */
      const button = element("button", { type: "button", className, onclick }, label);
      if (this.#deafUntil > performance.now()) {
        button.ariaDisabled = "true";
        setTimeout(() => (button.ariaDisabled = null), this.#deafUntil - performance.now());
      }
      buttons[className].push(button);
    }
    const box = element("input", { autocomplete: "off", autocapitalize: "off", size: 10 });
    const invitation =
      buttons.choice.length > MOST_BUTTONS ? `Only the first ${MOST_BUTTONS} have buttons. Type any: ` : "Or type: ";
    const form = element(
      "form",
      { className: "question", ariaLabel: "Your choice" },
      element("div", {}, ...buttons.choice.slice(0, MOST_BUTTONS)),
      element("div", {}, ...buttons.command, element("label", {}, invitation, box)),
    );
    // Shift+Enter here must not start the game again.
    form.onkeydown = (event) => event.stopPropagation();
    box.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      if (box.value.trim()) answer(box.value.trim(), box.value.trim());
    };
    this.#question = form;
    this.add(form);
    this.box.style.minHeight = "";
    return form;
  }
}

/** @param {Element} picture */
function decoded(picture) {
  return /** @type {HTMLImageElement} */ (picture).decode();
}
