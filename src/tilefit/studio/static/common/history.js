// Undo and redo: a list of values, and an index into it.

import { element, isTyping, setAvailable } from "./dom.js";

const MOST_STEPS = 500;

/** @template Value */
export class History {
  #values;
  #index = 0;

  /** @param {Value} first */
  constructor(first) {
    this.#values = [first];
  }

  get now() {
    return this.#values[this.#index];
  }

  /** @param {Value} value */
  add(value) {
    if (alike(value, this.now)) return;
    this.#values = [...this.past, value].slice(-MOST_STEPS);
    this.#index = this.#values.length - 1;
  }

  /** @param {Value} value Takes the place of the present one. */
  amend(value) {
    this.#values[this.#index] = value;
    if (this.can(-1) && alike(value, this.#values[this.#index - 1])) {
      this.#values.splice(this.#index--, 1);
    }
  }

  forgetAhead() {
    this.#values.length = this.#index + 1;
  }

  /** The present value and those before it. */
  get past() {
    return this.#values.slice(0, this.#index + 1);
  }

  /** @param {number} steps -1 to undo, 1 to redo. */
  can(steps) {
    return this.#index + steps >= 0 && this.#index + steps < this.#values.length;
  }

  /** @param {number} steps */
  go(steps) {
    const possible = this.can(steps);
    if (possible) this.#index += steps;
    return possible;
  }
}

/** @type {(a: unknown, b: unknown) => boolean} */
const alike = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {(steps: number) => void} go Called for the page's two buttons and the usual keys. */
export function onUndoRedo(go) {
  element("undo").addEventListener("click", () => go(-1));
  element("redo").addEventListener("click", () => go(1));
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    const inNumber =
      event.target instanceof Element && event.target.matches("main :is([type=number], select)");
    if (isTyping(event) && !inNumber) return;
    event.preventDefault();
    go(key === "y" || event.shiftKey ? 1 : -1);
  });
}

/** @param {{can(steps: number): boolean}} history */
export function showUndoRedo(history) {
  setAvailable(element("undo"), history.can(-1));
  setAvailable(element("redo"), history.can(1));
}
