// Noticing that the server has gone, and that it is back.

import { isAnswering } from "./host.js";

const RETRY_MILLISECONDS = 400;

/** Fires "lost" and "back". */
class Connection extends EventTarget {
  isLost = false;
  /** @type {Promise<void> | null} */
  #watching = null;

  /** To be called when a request gets no answer. It resolves once the server answers again. */
  regained() {
    return (this.#watching ??= this.#watch());
  }

  async #watch() {
    // Leaving a page cuts its requests off too, so one failure proves nothing.
    while (!(await answersAfterAPause())) {
      if (!this.isLost) this.#become("lost");
    }
    this.#watching = null;
    this.#become("back");
  }

  /** @param {"lost" | "back"} state */
  #become(state) {
    this.isLost = state === "lost";
    this.dispatchEvent(new Event(state));
  }
}

export const connection = new Connection();

async function answersAfterAPause() {
  await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  return isAnswering();
}
