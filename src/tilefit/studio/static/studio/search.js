// One search on the server, and the solutions fetched from it.

import { ask, lines, request } from "../common/api.js";
import { guarded } from "../common/notices.js";

/** @import {Design, Solution, Status} from "../common/types.js" */

const MOST_PAGES_HELD = 40;

export class Search {
  /** @type {Status | null} */
  status = null;
  trouble = "";
  #controller = new AbortController();
  /** @type {Map<string, Promise<Solution[]>>} */
  #pages = new Map();

  /**
   * @param {Design} design
   * @param {boolean} every
   * @param {() => void} onNews Never called once the search is dropped.
   */
  constructor(design, every, onNews) {
    this.every = every;
    const { signal } = this.#controller;
    const follow = async () => {
      const response = await request("searches", { body: design, query: { every }, signal });
      for await (const status of lines(response)) {
        signal.throwIfAborted();
        this.status = status;
        onNews();
      }
    };
    guarded(follow, (trouble) => {
      this.trouble = trouble;
      if (!signal.aborted) onNews();
    })();
  }

  get running() {
    return !this.trouble && (this.status?.running ?? true);
  }

  get path() {
    return `searches/${this.status?.id}`;
  }

  async stop() {
    if (this.status) await request(`${this.path}/stop`, { method: "POST" });
  }

  /** The server stops a search whose answer is no longer read, and forgets it when told to. */
  drop() {
    this.#controller.abort();
    if (this.status) request(this.path, { method: "DELETE", keepalive: true }).catch(() => {});
  }

  /**
   * @param {number} start
   * @param {number} count
   */
  solutions(start, count) {
    const key = `${start}+${count} at ${this.status?.score}`; // a better packing takes the first place
    let page = this.#pages.get(key);
    if (!page) {
      const asking = { query: { start, count }, signal: this.#controller.signal };
      page = ask(`${this.path}/solutions`, asking).then(({ solutions }) => solutions);
      page.catch(() => this.#pages.delete(key));
      this.#pages.set(key, page);
      const [oldest] = this.#pages.keys();
      if (this.#pages.size > MOST_PAGES_HELD) this.#pages.delete(oldest);
    }
    return page;
  }
}
