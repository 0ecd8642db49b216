// What the browser keeps between visits, as {"format": 1, "value": ...} under each key.
// A later format is only for a value that an older tilefit would misread.

import { notify } from "./notices.js";

/** @typedef {(value: any) => boolean} Check */

/** @template Value */
export class Stored {
  #key;
  #what;
  #place;
  #isSound;
  #newest;
  #writable = true;

  /**
   * @param {string} name
   * @param {string} what Such as "game", for messages.
   * @param {Check} isSound
   * @param {"localStorage" | "sessionStorage"} place The second is one tab's own.
   * @param {number} newest The last of the formats that this key has had.
   */
  constructor(name, what, isSound, place = "localStorage", newest = 1) {
    this.#newest = newest;
    this.#place = place;
    this.#key = `tilefit.${name}`;
    this.#what = what;
    this.#isSound = isSound;
  }

  /** @returns {Value | null} */
  read() {
    const text = this.#using((storage) => storage.getItem(this.#key));
    if (text === null) return null;
    const { format, value } = parsed(text) ?? {};
    if (format >= 1 && format <= this.#newest && this.#isSound(value)) return value;
    if (Number.isInteger(format) && format > this.#newest) {
      this.#giveUp(`a newer tilefit saved your ${this.#what}, which this one leaves untouched`);
    } else {
      this.setAside();
    }
    return null;
  }

  /** @param {Value} value */
  write(value, format = 1) {
    if (!this.#writable) return;
    this.#using((storage) => storage.setItem(this.#key, JSON.stringify({ format, value })));
  }

  /** @param {() => void} listener Called when another tab has written. */
  onChangeElsewhere(listener) {
    addEventListener("storage", ({ key }) => key === this.#key && listener());
  }

  /** @param {Value} [value] By default, all that is stored. */
  setAside(value) {
    const aside = `${this.#key}.damaged.${Date.now()}`;
    this.#using((storage) => {
      const text = value ? JSON.stringify({ format: 1, value }) : storage.getItem(this.#key);
      storage.setItem(aside, text ?? "");
      if (!value) storage.removeItem(this.#key);
      const where = `under “${aside}” in this browser’s storage`;
      notify(
        `the saved ${this.#what} could not be read. The data is set aside ${where}`,
        "lasting",
      );
    });
  }

  /**
   * @template Result
   * @param {(storage: Storage) => Result} action
   */
  #using(action) {
    try {
      return action(window[this.#place]);
    } catch {
      this.#giveUp("this browser’s storage is full or turned off, so changes will not be kept");
      return null;
    }
  }

  /** @param {string} why */
  #giveUp(why) {
    if (this.#writable) notify(why, "lasting");
    this.#writable = false;
  }
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** @type {Check} */
export const isText = (value) => typeof value === "string";
/** @type {Check} */
export const isFlag = (value) => typeof value === "boolean";
/** @type {Check} */
export const isAmount = (value) => Number.isFinite(value) && value >= 0;
/** @type {Check} */
export const isWhole = (value) => Number.isInteger(value) && value >= 0;
/** @type {Check} */
export const isColour = (value) => isText(value) && /^#[0-9a-f]{6}$/.test(value);
/** @type {(...values: unknown[]) => Check} */
export const oneOf =
  (...values) =>
  (value) =>
    values.includes(value);
/** @type {(check: Check) => Check} */
export const orNull = (check) => (value) => value === null || check(value);
/** @type {(check: Check) => Check} */
export const optional = (check) => (value) => value === undefined || check(value);
/** @type {(check: Check) => Check} */
export const listOf = (check) => (value) => Array.isArray(value) && value.every(check);
/** @type {(checks: Record<string, Check>) => Check} */
export const having = (checks) => (value) =>
  value instanceof Object && Object.entries(checks).every(([key, check]) => check(value[key]));
/** @type {Check} */
export const isCell = (value) => listOf(isWhole)(value) && [2, 3].includes(value.length);
/** @type {Check} */
export const areCells = (value) => listOf(isCell)(value) && value.length > 0;
