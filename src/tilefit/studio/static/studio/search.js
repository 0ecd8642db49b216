// One search on the server, and the solutions fetched from it. If the server loses the search,
// by a restart or to make room, it is run again.

import { ask, Outage, patiently, request, Trouble, wholeLines } from "../common/api.js";
import { guarded } from "../common/notices.js";

/** @import {Design, Solution, Status} from "../common/types.js" */

const MOST_PAGES_HELD = 40;

export class Search {
  /** @type {Status | null} */
  status = null;
  trouble = "";
  #design;
  #onNews;
  #controller = new AbortController();
  #wasStopped = false;
  #isFollowed = false;
  /** @type {(() => void)[]} Those who wait for a search that is run again to have solutions. */
  #waiting = [];
  /** @type {Map<string, Promise<Solution[]>>} */
  #pages = new Map();

  /**
   * @param {Design} design
   * @param {boolean} every
   * @param {() => void} onNews Never called once the search is dropped.
   */
  constructor(design, every, onNews) {
    this.#design = design;
    this.every = every;
    this.#onNews = () => this.#controller.signal.aborted || onNews();
    this.#run();
  }

  get running() {
    return !this.trouble && (this.status?.running ?? true);
  }

  get #path() {
    return `searches/${this.status?.id}`;
  }

  async stop() {
    this.#wasStopped = true;
    if (this.status) await request(`${this.#path}/stop`, { method: "POST" });
  }

  /** The server stops a search whose answer is no longer read, and forgets it when told to. */
  drop() {
    this.#controller.abort();
    this.#release();
    if (this.status) request(this.#path, { method: "DELETE", keepalive: true }).catch(() => {});
  }

  /**
   * None, if the search has to be run again first; news of that follows.
   * @param {number} start
   * @param {number} count
   */
  solutions(start, count) {
    // A better packing takes the first place.
    const key = JSON.stringify([this.status?.id, this.status?.score, start, count]);
    let page = this.#pages.get(key);
    if (!page) {
      const path = this.#path;
      const asking = { query: { start, count }, signal: this.#controller.signal };
      page = ask(`${path}/solutions`, asking).then(
        ({ solutions }) => solutions,
        (error) => {
          this.#pages.delete(key);
          if (!isForgotten(error)) throw error;
          if (path === this.#path) this.#run();
          return [];
        },
      );
      this.#pages.set(key, page);
      const [oldest] = this.#pages.keys();
      if (this.#pages.size > MOST_PAGES_HELD) this.#pages.delete(oldest);
    }
    return page;
  }

  /**
   * The response that has the solutions as lines of text.
   * @param {number | null} count Null for all of them.
   * @param {AbortSignal} signal
   */
  async lines(count, signal) {
    const attempt = () => request(`${this.#path}/lines`, { query: count ? { count } : {}, signal });
    try {
      return await attempt();
    } catch (error) {
      if (!isForgotten(error)) throw error;
    }
    await new Promise((resolve) => {
      this.#waiting.push(() => resolve(null));
      signal.addEventListener("abort", resolve);
      this.#run();
    });
    return attempt();
  }

  async #run() {
    if (this.#isFollowed) return;
    [this.#isFollowed, this.#wasStopped, this.trouble] = [true, false, ""];
    const follow = () => patiently(() => this.#follow(), this.#controller.signal);
    await guarded(follow, (trouble) => {
      this.trouble = trouble;
      this.#onNews();
    })();
    this.#isFollowed = false;
    this.#release();
  }

  async #follow() {
    const { signal } = this.#controller;
    const asking = { body: this.#design, query: { every: this.every }, signal };
    for await (const lines of wholeLines(await request("searches", asking))) {
      signal.throwIfAborted();
      /** @type {Status} */
      const status = JSON.parse(lines[lines.length - 1]);
      // A server that is shutting down stops its searches.
      if (status.stopped === "cancelled" && !this.#wasStopped) throw new Outage();
      this.status = status;
      this.#onNews();
      if (status.total !== "0") this.#release();
    }
  }

  #release() {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}

/** @param {unknown} error */
const isForgotten = (error) => error instanceof Trouble && error.status === 404;
