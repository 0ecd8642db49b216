// A page's state in its address. The tab remembers it, for a return by the page's bare link.

import { isText, Stored } from "./stored.js";

// Safari throws after 100 changes of the address in 30 s. These allow at most 80.
const AT_ONCE = 50;
const MILLISECONDS_EACH = 1000;

let paidUntil = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let waiting;
addEventListener("hashchange", () => clearTimeout(waiting));

export const addressed = () => location.hash.slice(1);

/**
 * After many changes in a row, the latest waits for a moment.
 * @param {string} link
 * @param {() => void} afterWaiting
 */
export function showAddress(link, afterWaiting = () => {}) {
  clearTimeout(waiting);
  if (link === addressed()) return;
  const show = () => {
    paidUntil = Math.max(paidUntil, performance.now()) + MILLISECONDS_EACH;
    history.replaceState(null, "", link ? `#${link}` : location.pathname);
  };
  const wait = paidUntil - AT_ONCE * MILLISECONDS_EACH - performance.now();
  if (wait <= 0) return show();
  waiting = setTimeout(() => {
    show();
    afterWaiting();
  }, wait);
}

export class Address {
  /** @type {Stored<string>} */
  #last;
  /** After a reload, the address may be a moment behind what the tab remembers. */
  #isReloaded = performance
    .getEntriesByType("navigation")
    .some((each) => Object(each).type === "reload");

  /** @param {string} page */
  constructor(page) {
    this.#last = new Stored(`address.${page}`, "page", isText, "sessionStorage");
  }

  read() {
    const last = this.#isReloaded || !addressed() ? this.#last.read() : null;
    this.#isReloaded = false;
    return new URLSearchParams(last ?? addressed());
  }

  /** @param {URLSearchParams} fields */
  write(fields) {
    showAddress(String(fields));
    this.#last.write(String(fields));
  }
}
