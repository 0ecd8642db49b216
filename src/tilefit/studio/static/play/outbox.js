// Entries that wait in the browser's storage to be sent to the server.

import { listOf, Stored } from "../common/stored.js";

/** @import {Check} from "../common/stored.js" */

const MOST_UNSENT = 2000;

/**
 * The latest comes first. This tab holds its own in memory too, in case storage is off.
 * @template Entry
 */
export class Outbox {
  /** @type {Entry[]} */
  #own = [];

  /**
   * @param {string} name
   * @param {string} what For messages.
   * @param {Check} isEntry
   * @param {(entry: Entry) => string} subjectOf An entry replaces any about the same subject.
   */
  constructor(name, what, isEntry, subjectOf) {
    /** @type {Stored<Entry[]>} */
    this.stored = new Stored(name, what, listOf(isEntry));
    this.subjectOf = subjectOf;
  }

  get entries() {
    return [...this.#own, ...without(this.stored.read() ?? [], this.#own)];
  }

  /** @param {Entry} entry */
  add(entry) {
    const withIt = (/** @type {Entry[]} */ entries) =>
      [entry, ...entries.filter((each) => this.subjectOf(each) !== this.subjectOf(entry))].slice(
        0,
        MOST_UNSENT,
      );
    this.#own = withIt(this.#own);
    this.stored.write(withIt(this.stored.read() ?? []));
  }

  /** @param {Entry[]} sent */
  remove(sent) {
    this.#own = without(this.#own, sent);
    const stored = this.stored.read();
    if (stored && sent.length) this.stored.write(without(stored, sent));
  }
}

/** @type {<Entry>(entries: Entry[], others: Entry[]) => Entry[]} */
function without(entries, others) {
  const texts = new Set(others.map((each) => JSON.stringify(each)));
  return entries.filter((each) => !texts.has(JSON.stringify(each)));
}
