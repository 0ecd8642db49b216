// One search that is being watched: the steps that are to come, and where it stands.

import { ask } from "../common/api.js";
import { guarded } from "../common/notices.js";

/** @import {Cell, Design, Placement} from "../common/types.js" */

/**
 * @typedef {object} Step
 * @property {"try" | "dead end" | "solution" | "back"} kind
 * @property {string} words
 * @property {Placement} [move] Of a try. Its piece is "" if it leaves a cell empty.
 * @property {Cell[]} cells Those to mark.
 * @property {string[]} pieces Likewise.
 */

const FEW_STEPS = 700; // with no more in hand, the next are fetched

export class WatchedSearch {
  /** @type {Step | null} The latest. */
  step = null;
  /** @type {Placement[]} */
  laid = [];
  /** @type {Placement | undefined} By the latest step. */
  lifted;
  counts = { try: 0, "dead end": 0, solution: 0, back: 0 };
  /** @type {number | null} */
  triesToFirst = null;
  /** @type {{copies: [string, number][], score: number | null} | null} */
  setup = null;
  fault = "";
  isOver = false;
  /** @type {Step[]} The next is last. */
  #coming = [];
  /** @type {object | null} What to ask for next, or null if there is no more. */
  #rest = {};
  #isFetching = false;
  #fetch;

  /**
   * @param {Design} design
   * @param {string} order
   * @param {AbortSignal} signal
   * @param {() => void} onNews
   */
  constructor(design, order, signal, onNews) {
    /** @param {string} fault */
    const fail = (fault) => {
      [this.fault, this.isOver] = [fault, true];
      onNews();
    };
    this.#fetch = guarded(async () => {
      this.#isFetching = true;
      const answer = await ask("watch", { body: { design, order, rest: this.#rest }, signal });
      signal.throwIfAborted();
      if (answer.fault) return fail(answer.fault);
      this.setup ??= { copies: answer.copies, score: answer.score };
      this.#coming = [...answer.steps.reverse(), ...this.#coming];
      [this.#rest, this.#isFetching] = [answer.rest, false];
      onNews();
    }, fail);
    this.#fetch();
  }

  get isReady() {
    return this.#coming.length > 0 || !this.#rest;
  }

  advance() {
    const step = (this.step = this.#coming.pop() ?? null);
    this.lifted = step?.kind === "back" ? this.laid.pop() : undefined;
    this.isOver = !step;
    if (!step) return;
    this.counts[step.kind] += 1;
    if (step.move) this.laid.push(step.move);
    if (step.kind === "solution") this.triesToFirst ??= this.counts.try;
    if (this.#rest && !this.#isFetching && this.#coming.length <= FEW_STEPS) this.#fetch();
  }
}
