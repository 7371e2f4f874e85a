// A card of the page. Each has a worker of its own, so that long work in one never holds up another.
import { button, element, make } from "./draw.mjs";

/** @typedef {{ message: string, code?: string, field?: string }} Fault */

/** @type {Fault} */
const NOT_LOADED = {
  message: "The solver could not be loaded. Check your connection, and reload the page.",
  code: "NOT_LOADED",
};

export class Card {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {string | undefined} The request that the card shows or works on, as JSON. */
  #asked;
  /** The number of the newest job. The end of an earlier one may still be on its way. */
  #id = 0;
  #progress = make("progress", { ariaLabel: "Work done" });
  #work = make(
    "div",
    { className: "work", hidden: true },
    this.#progress,
    button("Stop", () => this.#stop()),
  );

  /**
   * @param {string} name The id of the card's section, and the name of its job in jobs.mjs.
   * @param {(part: any) => void} onPart
   * @param {(fault: Fault) => void} onFault
   */
  constructor(name, onPart, onFault) {
    this.name = name;
    this.onPart = onPart;
    this.onFault = onFault;
    this.section = /** @type {HTMLElement} */ (element(name));
    this.result = /** @type {HTMLElement} */ (this.section.querySelector(".result"));
    this.section.querySelector("h2")?.after(this.#work);
  }

  /**
   * Takes the result away unless it is that of `request`. Its room stays, so that the page does not jump.
   * @param {object} [request]
   */
  expect(request) {
    if (request && JSON.stringify(request) === this.#asked) return;
    if (!this.#work.hidden) this.#endWorker();
    this.#asked = undefined;
    this.result.style.minHeight = `${this.result.offsetHeight}px`;
    this.result.replaceChildren();
    this.section.ariaBusy = "true";
  }

  /**
   * Starts the job, unless it is the one that the card has.
   * @param {object} request
   * @param {string} job
   */
  ask(request, job = this.name) {
    if (JSON.stringify(request) === this.#asked) return;
    this.expect();
    this.#asked = JSON.stringify(request);
    this.#work.hidden = false;
    this.#progress.removeAttribute("value");
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage({ id: ++this.#id, job, request });
  }

  /** @param {...(Node | string)} content */
  add(...content) {
    this.result.append(...content);
  }

  /** Says that nothing more will come. */
  settle() {
    this.#work.hidden = true;
    this.section.ariaBusy = "false";
    this.result.style.minHeight = "";
  }

  #startWorker() {
    const worker = new Worker(new URL("worker.mjs", import.meta.url), { type: "module" });
    /** @param {Fault} fault */
    const fail = (fault) => {
      if (fault === NOT_LOADED) this.#endWorker();
      this.settle();
      this.onFault(fault);
    };
    worker.onerror = () => fail(NOT_LOADED);
    worker.onmessage = ({ data }) => {
      if ("progress" in data) this.#progress.value = data.progress;
      else if (data.id !== this.#id) return;
      else if ("part" in data) this.onPart(data.part);
      else if ("fault" in data) fail(data.fault ?? NOT_LOADED);
      else this.settle();
    };
    return worker;
  }

  /** A call is synchronous, so the only way to stop it is to end its worker. */
  #endWorker() {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#work.hidden = true;
  }

  #stop() {
    const request = JSON.parse(this.#asked ?? "{}");
    this.#endWorker();
    this.settle();
    this.onFault({ message: "Stopped.", code: "STOPPED" });
    const again = button("Run again", () => {
      this.expect();
      this.ask(request);
    });
    this.add(again);
    again.focus();
  }
}
