// The server's set of all of a search's solutions. It is built when it is first needed.

import { Outage, patiently, statusesOf, Trouble, wasAborted } from "../common/api.js";

const TOO_LARGE =
  "the set of all the solutions does not fit in memory. " +
  "A few placed pieces would help, as would a narrower board";

export class SolutionSet {
  /** @type {{fraction: number, milliseconds: number} | null} While it is being built. */
  progress = null;
  /** Why there will be no set. */
  fault = "";
  #path;
  #onNews;
  #controller = new AbortController();
  /** @type {Promise<boolean> | null} */
  #built = null;

  /**
   * @param {string} path
   * @param {() => void} onNews
   */
  constructor(path, onNews) {
    this.#path = path;
    this.#onNews = onNews;
  }

  get isWorthRetrying() {
    return Boolean(this.fault) && this.fault !== TOO_LARGE;
  }

  /** Whether it could be built. It throws if the server has lost the search. */
  built() {
    return (this.#built ??= this.#build());
  }

  stop() {
    this.#controller.abort();
  }

  async #build() {
    try {
      await patiently(() => this.#follow(), this.#controller.signal);
    } catch (error) {
      if (wasAborted(error)) this.fault = "numbering all the solutions was stopped";
      else if (error instanceof Trouble && error.status !== 404) this.fault = error.message;
      else throw error;
    } finally {
      this.progress = null;
      this.#onNews();
    }
    return !this.fault;
  }

  async #follow() {
    const started = performance.now();
    const asking = { method: "POST", signal: this.#controller.signal };
    for await (const status of statusesOf(this.#path, asking)) {
      const { running, fraction, ready, too_large, error } = status;
      if (too_large) this.fault = TOO_LARGE;
      else if (error) throw new Trouble(error);
      else if (!running && !ready) throw new Outage(); // the server is shutting down
      this.progress = { fraction, milliseconds: performance.now() - started };
      this.#onNews();
    }
  }
}
