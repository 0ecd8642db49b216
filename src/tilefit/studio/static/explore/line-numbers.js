// Numbers beside the lines of a text box, with the line of a fault marked.

import { html } from "../common/dom.js";

export class LineNumbers {
  #box;
  #gutter;
  /** @type {number | null} */
  #fault = null;

  /**
   * @param {HTMLInputElement} box It must not wrap its lines.
   * @param {HTMLElement} gutter
   */
  constructor(box, gutter) {
    this.#box = box;
    this.#gutter = gutter;
    box.addEventListener("scroll", () => this.#follow());
  }

  /** @param {number | null} fault A line, from 1. */
  show(fault) {
    this.#fault = fault;
    const numbers = this.#box.value.split("\n").map((_, index) => `${index + 1}\n`);
    const at = fault ? fault - 1 : numbers.length;
    this.#gutter.replaceChildren(
      numbers.slice(0, at).join(""),
      html("mark", {}, numbers[at] ?? ""),
      numbers.slice(at + 1).join(""),
    );
    this.#follow();
  }

  scrollToFault() {
    if (!this.#fault) return;
    const lineHeight = parseFloat(getComputedStyle(this.#box).lineHeight);
    this.#box.scrollTop = this.#fault * lineHeight - this.#box.clientHeight / 2;
  }

  selectFault() {
    if (!this.#fault) return;
    const lines = this.#box.value.split("\n").slice(0, this.#fault);
    const end = lines.join("\n").length;
    this.#box.focus();
    this.#box.setSelectionRange(end - lines[lines.length - 1].length, end);
    this.scrollToFault();
  }

  #follow() {
    this.#gutter.style.translate = `0 ${-this.#box.scrollTop}px`;
  }
}
