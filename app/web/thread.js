// Where worker.js runs: in a worker, or on the page's own thread if the site's policy forbids workers.

export class Thread {
  /** @type {((event: MessageEvent) => void) | null} */
  onmessage = null;
  /** @type {Worker | MessagePort} */
  #other;
  /** What a worker has been sent, until it has shown that it started. @type {import("./types").Order[] | null} */
  #orders = [];

  /** @param {string} script @param {{crashed: (reason: string) => void, blocked: () => void}} news */
  constructor(script, news) {
    const fallBack = () => {
      news.blocked();
      this.#other = inThePage(script);
      this.#other.onmessage = (event) => this.onmessage?.(event);
      for (const order of this.#orders ?? []) this.#other.postMessage(order);
      this.#orders = null;
      return this.#other;
    };
    try {
      const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
      const worker = new Worker(address);
      worker.onmessage = (event) => {
        this.#orders = null;
        this.onmessage?.(event);
      };
      // A worker that was never loaded has no message.
      worker.onerror = (event) => (event.message ? news.crashed(event.message) : fallBack());
      this.#other = worker;
    } catch {
      this.#other = fallBack();
    }
  }

  /** @param {import("./types").Order} order */
  postMessage(order) {
    this.#orders?.push(order);
    this.#other.postMessage(order);
  }

  terminate() {
    this.onmessage = null;
    if (this.#other instanceof MessagePort) this.#other.close();
    else Object.assign(this.#other, { onerror: null }).terminate();
  }
}

/** The script meets one end of a channel as its `self`. @param {string} script */
function inThePage(script) {
  const { port1, port2 } = new MessageChannel();
  const holder = Object.assign(document.createElement("script"), { port: port2 });
  holder.textContent = `((self, postMessage = self.postMessage.bind(self)) => {${script}\n})(document.currentScript.port)`;
  document.head.appendChild(holder).remove();
  return port1;
}
