// A grid that can be pointed at, and that has a cursor for the keyboard.

import { svg } from "../common/dom.js";
import { ARROWS } from "../common/roving.js";
import { MARGIN, viewBoxOf } from "./drawing.js";

/** @import {Cell} from "../common/types.js" */

export class Surface {
  /** @type {Cell} */
  cursor = [0, 0];
  width = 1;
  height = 1;
  #content = svg("g");
  #overlay = svg("g", { class: "overlay" });
  #cursorMark = svg("rect", { class: "cursor", width: 0.9, height: 0.9, rx: 0.16 });
  svg = svg("svg", { "aria-hidden": true }, this.#content, this.#overlay, this.#cursorMark);

  /**
   * @param {HTMLElement} element It takes the focus.
   * @param {{onCursor: (cell: Cell) => void, onPress: (cell: Cell) => void}} keys
   */
  constructor(element, { onCursor, onPress }) {
    this.element = element;
    element.append(this.svg);
    element.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key in ARROWS) {
        const [down, across] = ARROWS[event.key];
        this.moveCursor([this.cursor[0] + down, this.cursor[1] + across]);
        this.#cursorMark.scrollIntoView({ block: "nearest", inline: "nearest" });
        onCursor(this.cursor);
      } else if (event.key === " " || event.key === "Enter") {
        if (!event.repeat) onPress(this.cursor);
      } else {
        return;
      }
      event.preventDefault();
    });
  }

  /**
   * @param {string[]} rows
   * @param {Node[]} layers
   */
  show(rows, ...layers) {
    [this.width, this.height] = [rows[0].length, rows.length];
    this.svg.setAttribute("viewBox", viewBoxOf(this.width, this.height));
    this.element.style.setProperty("--across", String(this.width + 2 * MARGIN));
    this.element.style.setProperty("--down", String(this.height + 2 * MARGIN));
    this.element.style.setProperty("--longer", String(Math.max(this.width, 1.3 * this.height)));
    this.#content.replaceChildren(...layers);
    this.moveCursor(this.cursor);
  }

  /** @param {Node[]} layers What follows the pointer, and so changes far more often. */
  showOver(...layers) {
    this.#overlay.replaceChildren(...layers);
  }

  /** @param {Cell} cell */
  moveCursor([row, column]) {
    const within = (/** @type {number} */ at, /** @type {number} */ size) =>
      Math.max(Math.min(at, size - 1), 0);
    this.cursor = [within(row, this.height), within(column, this.width)];
    this.#cursorMark.setAttribute("y", String(this.cursor[0] + 0.05));
    this.#cursorMark.setAttribute("x", String(this.cursor[1] + 0.05));
  }

  /** From the grid's units to the window's pixels. */
  get matrix() {
    return this.svg.getScreenCTM() ?? new DOMMatrix();
  }

  /** @type {(event: MouseEvent) => Cell} It may lie outside the grid. */
  cellAt(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      this.matrix.inverse(),
    );
    return [Math.floor(y), Math.floor(x)];
  }

  /** @param {Cell} cell */
  has([row, column]) {
    return row >= 0 && row < this.height && column >= 0 && column < this.width;
  }
}
