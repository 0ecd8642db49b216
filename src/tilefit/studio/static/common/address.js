// A page's state in its address. The tab remembers it, for a return by the page's bare link.

import { isText, Stored } from "./stored.js";

export class Address {
  /** @type {Stored<string>} */
  #last;

  /** @param {string} page */
  constructor(page) {
    this.#last = new Stored(`address.${page}`, "page", isText, "sessionStorage");
  }

  read() {
    return new URLSearchParams(location.hash.slice(1) || (this.#last.read() ?? ""));
  }

  /** @param {URLSearchParams} fields */
  write(fields) {
    history.replaceState(null, "", `#${fields}`);
    this.#last.write(String(fields));
  }
}
