// Settings that all tabs share. Each writes only what it changes, and follows the others.

/** @import {Stored} from "./stored.js" */

/**
 * Fires "change" when this tab or another changes something.
 * @template {object} Values
 */
export class Preferences extends EventTarget {
  #stored;

  /**
   * @param {Stored<Values>} stored
   * @param {Values} defaults
   */
  constructor(stored, defaults) {
    super();
    this.#stored = stored;
    /** Always the same object. */
    this.values = stored.read() ?? defaults;
    stored.onChangeElsewhere(() => this.#refresh({}));
    addEventListener("pageshow", (event) => event.persisted && this.#refresh({}));
  }

  /** @param {Partial<Values>} change */
  change(change) {
    this.#refresh(change);
    this.#stored.write(this.values);
  }

  /** @param {Partial<Values>} change */
  #refresh(change) {
    Object.assign(this.values, this.#stored.read(), change);
    this.dispatchEvent(new Event("change"));
  }
}
