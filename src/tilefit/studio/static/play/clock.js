// A stopwatch.

export class Clock {
  #banked;
  /** @type {number | null} */
  #since = null;

  /** @param {number} milliseconds */
  constructor(milliseconds) {
    this.#banked = milliseconds;
  }

  get milliseconds() {
    return this.#banked + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  start() {
    this.#since ??= performance.now();
  }

  /** @param {number} reading Another clock's, which this one takes if it is behind. */
  catchUp(reading) {
    this.#banked += Math.max(reading - this.milliseconds, 0);
  }

  /** @param {number} at The reading to keep; by default, the present one. */
  stop(at = this.milliseconds) {
    [this.#banked, this.#since] = [at, null];
  }
}
