// The piece that the user is about to place, and the strip to choose it from.

import { drawLoose } from "../board/drawing.js";
import { byNearness, carried, cellsOfShape, flipped, turned, vacancy } from "../board/geometry.js";
import { button, element, isTyping, setAvailable } from "../common/dom.js";
import { roving } from "../common/roving.js";
import { sideFor } from "./pieces-panel.js";

/** @import {Cell, Placement} from "../common/types.js" */
/** @import {Work} from "./work.js" */

export class Hand {
  /** @type {Placement | null} */
  held = null;
  #heldAs = "";
  #work;
  #onChange;
  #fill = roving(element("strip"));

  /**
   * @param {Work} work
   * @param {() => void} onChange
   */
  constructor(work, onChange) {
    this.#work = work;
    this.#onChange = onChange;
    element("turn").addEventListener("click", () => this.turn());
    element("mirror").addEventListener("click", () => this.flip());
    element("lift-all").addEventListener("click", () => work.edit({ placed: [] }));
    addEventListener("keydown", (event) => {
      if (isTyping(event) || event.ctrlKey || event.metaKey || !this.held) return;
      if (event.key.toLowerCase() === "r") this.turn();
      if (event.key.toLowerCase() === "f") this.flip();
      if (event.key === "Escape") this.take(null);
    });
  }

  get #handling() {
    return this.held && this.#work.handling.get(this.held.piece);
  }

  /** The held piece's shape and moves. Once they change, the way that it is held may not be allowed. */
  get #definition() {
    const { pieces, moves } = this.#work.design;
    const piece = pieces.find(({ name }) => name === this.held?.piece);
    return `${piece?.shape} ${piece?.moves ?? moves}`;
  }

  /** @param {Placement | null} piece */
  take(piece) {
    this.held = piece;
    this.#heldAs = this.#definition;
    this.#onChange();
  }

  turn() {
    const { held } = this;
    if (held) this.take({ ...held, cells: turned(held.cells, this.#handling?.turn ?? 0) });
  }

  flip() {
    const { held } = this;
    if (held && this.#handling?.flip) this.take({ ...held, cells: flipped(held.cells) });
  }

  /**
   * Where the piece would go for a click on a cell: centred on it, or as nearly so as fits.
   * @param {Cell} cell
   */
  aimedAt(cell) {
    if (!this.held) return null;
    const { piece, cells } = this.held;
    const isVacant = vacancy(this.#work.design.board.split("\n"), this.#work.design.placed);
    const spots = byNearness(cells).map((grip) => carried(cells, grip, cell));
    const fitting = spots.find((spot) => spot.every(isVacant));
    return { placement: { piece, cells: fitting ?? spots[0] }, fits: Boolean(fitting) };
  }

  show() {
    const { design, colours } = this.#work;
    const down = Map.groupBy(design.placed, ({ piece }) => piece);
    const pieces = design.pieces.filter(({ off }) => !off);
    const spare = pieces.filter(
      ({ name, max }) => max === "any" || (down.get(name)?.length ?? 0) < max,
    );
    const inHand = spare.find(({ name }) => name === this.held?.piece);
    if (!inHand) this.held = null;
    else if (this.#definition !== this.#heldAs) {
      this.held = { piece: inHand.name, cells: cellsOfShape(inHand.shape) };
      this.#heldAs = this.#definition;
    }
    const side = sideFor(pieces);
    const choices = spare.map(({ name, shape }) => {
      const isHeld = name === this.held?.piece;
      const piece = (isHeld && this.held) || { piece: name, cells: cellsOfShape(shape) };
      const attributes = { "aria-pressed": isHeld, "aria-label": `Place ${name}`, title: name };
      return button(
        attributes,
        () => this.take(isHeld ? null : piece),
        drawLoose([piece], colours, side),
      );
    });
    this.#fill(choices);
    setAvailable(element("turn"), Boolean(this.#handling?.turn));
    setAvailable(element("mirror"), Boolean(this.#handling?.flip));
    setAvailable(element("lift-all"), design.placed.length > 0);
  }
}
