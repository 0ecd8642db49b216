// One game: the pieces in the tray and on the target, and how it stands. It draws nothing.

import {
  atOrigin,
  cellsMarked,
  flipped,
  isOnBoard,
  sameCells,
  turned,
  vacancy,
} from "../board/geometry.js";
import { History } from "../common/history.js";
import { Clock } from "./clock.js";

/** @import {Cell, Handling, Label, Mark, Placement} from "../common/types.js" */
/**
 * @typedef {Handling & {cells: Cell[], copies: number, needed: number}} Slot
 * @typedef {{slot: number, cells: Cell[]}} Laid A piece on the target.
 * @typedef {"turn" | "flip"} Twist
 *
 * @typedef {object} Progress
 * @property {Laid[]} laid
 * @property {Cell[][]} shapes
 * @property {number} milliseconds
 * @property {boolean} helped
 * @property {"won" | "shown" | null} over
 * @property {number} [restarted] When this attempt was begun, if it is not the first.
 * @property {number} [moved] When it last changed. Of two tabs, the later one is right.
 *
 * @typedef {object} Deal
 * @property {string} link What its games and best time are kept under.
 * @property {string} address What the page's address holds.
 * @property {number | null} number
 * @property {string} letters
 * @property {string} title
 * @property {string} goal
 * @property {number | null} best The cells or pieces in a best packing, if that is known.
 * @property {string} board
 * @property {Label[]} labels
 * @property {Placement[]} fixed
 * @property {Slot[]} pieces
 * @property {string | null} reason
 * @property {Mark[]} marks
 * @property {string | null} total
 * @property {string | null} labelled
 */

const MOST_SINGLE_SLOTS = 24;

/** Fires "move" when the pieces on the target change, and "change" when anything does. */
export class Game extends EventTarget {
  /**
   * @param {Deal} deal
   * @param {Progress | null} progress
   */
  constructor(deal, progress = null) {
    super();
    this.deal = deal;
    this.rows = deal.board.split("\n");
    this.slots = slotsFor(deal.pieces);
    /** How each piece lies in the tray. */
    this.shapes = progress?.shapes ?? this.slots.map(({ cells }) => cells);
    /** @type {History<Laid[]>} */
    this.history = new History(progress?.laid ?? []);
    this.clock = new Clock(progress?.milliseconds ?? 0);
    this.helped = progress?.helped ?? false;
    this.over = progress?.over ?? null;
    this.restarted = progress?.restarted ?? 0;
    this.moved = progress?.moved ?? 0;
    /** @type {Laid[]} Those that a hint says must come off, until the next move. */
    this.marked = [];
  }

  /** A new attempt at the same puzzle. */
  afresh() {
    const game = new Game(this.deal);
    game.supersede(this);
    game.restarted = game.moved;
    return game;
  }

  /** @param {Game} other This one counts as the later, even if the machine's clock went back. */
  supersede(other = this) {
    this.moved = Math.max(Date.now(), other.moved + 1);
  }

  /**
   * Takes in what another tab has done in the same attempt. Its move becomes a step to undo.
   * @param {Game} other
   * @returns {boolean} Whether it had moved.
   */
  follow(other) {
    this.clock.catchUp(other.clock.milliseconds);
    if (other.moved <= this.moved) return false;
    this.history.add(other.laid);
    const { shapes, helped, over, moved } = other;
    Object.assign(this, { shapes, helped, over, moved, marked: [] });
    if (over) this.clock.stop(other.clock.milliseconds);
    return true;
  }

  get laid() {
    return this.history.now;
  }

  get isOpen() {
    return !this.over && !this.deal.reason;
  }

  /** Cells or pieces, as the two "most" goals count; null under the others. */
  get score() {
    const pieces = [...this.deal.fixed, ...this.laid];
    if (this.deal.goal === "most") return pieces.reduce((sum, { cells }) => sum + cells.length, 0);
    return this.deal.goal === "most-pieces" ? pieces.length : null;
  }

  /** Null if only the server can tell, as when it had no time to find the best packing. */
  get isWon() {
    const { pieces, fixed, goal, best } = this.deal;
    const down = Map.groupBy(this.laid, ({ slot }) => this.slots[slot].name);
    if (pieces.some(({ name, needed }) => (down.get(name)?.length ?? 0) < needed)) return false;
    if (this.score !== null) return best === null ? null : this.score === best;
    const isVacant = vacancy(this.rows, [...fixed, ...this.laid]);
    return goal === "fit" || !cellsMarked(this.rows, ".").some(isVacant);
  }

  /** @returns {Progress} */
  get progress() {
    const { laid, shapes, helped, over, restarted, moved } = this;
    return { laid, shapes, helped, over, restarted, moved, milliseconds: this.clock.milliseconds };
  }

  /** As the server's routes take it. */
  get position() {
    return { link: this.deal.link, placements: this.laid.map((each) => this.placementOf(each)) };
  }

  /** Whether restored progress belongs to this puzzle. The server checks the placements. */
  get isCoherent() {
    return (
      this.shapes.length === this.slots.length &&
      this.laid.every(({ slot }) => slot < this.slots.length) &&
      this.shapes.every((shape, slot) => this.left(slot) >= 0 && this.#canLie(slot, shape))
    );
  }

  /** @type {(laid: Laid) => Placement} */
  placementOf({ slot, cells }) {
    return { piece: this.slots[slot].name, cells };
  }

  /** @param {number} slot The copies that are still in it. */
  left(slot) {
    return this.slots[slot].copies - this.laid.filter((each) => each.slot === slot).length;
  }

  /**
   * What would come of a drop.
   * @param {Cell[]} cells
   * @param {Laid | null} moving A piece that is not in its own way.
   */
  tryOut(cells, moving) {
    const isVacant = vacancy(this.rows, [
      ...this.deal.fixed,
      ...this.laid.filter((each) => each !== moving),
    ]);
    const inside = cells.every((cell) => isOnBoard(this.rows, cell));
    const clashing = inside ? cells.map((cell) => !isVacant(cell)) : [];
    return { cells, inside, clashing, fits: inside && !clashing.includes(true) };
  }

  /**
   * The cells after a turn or a flip, in the same order; null if the piece may not move so.
   * @type {(slot: number, cells: Cell[], twist: Twist) => Cell[] | null}
   */
  twisted(slot, cells, twist) {
    if (!this.slots[slot][twist]) return null;
    return twist === "turn" ? turned(cells, this.slots[slot].turn) : flipped(cells);
  }

  /** @type {(piece: Laid, instead: Laid | null) => void} */
  put(piece, instead) {
    if (instead && sameCells(piece.cells, instead.cells)) return this.#fire("change");
    this.#moveTo([...this.laid.filter((each) => each !== instead), piece]);
  }

  /** @type {(slot: number, cells: Cell[], from: Laid | null) => void} */
  toTray(slot, cells, from) {
    this.shapes = this.shapes.with(slot, atOrigin(cells));
    if (from) this.#moveTo(this.laid.filter((each) => each !== from));
    else this.#fire("change");
  }

  /** @param {number} steps -1 to undo, 1 to redo. Giving up can be undone, but not a win. */
  can(steps) {
    return this.over !== "won" && this.history.can(steps);
  }

  /** @param {number} steps */
  go(steps) {
    this.history.go(steps);
    if (this.over) this.history.forgetAhead();
    this.over = null;
    this.#fire("move", "change");
  }

  /**
   * Placements from the server, each with a slot that can supply it.
   * @param {Placement[]} placements
   * @param {Laid[]} besides
   */
  withSlots(placements, besides) {
    const supply = this.slots.map(({ copies }) => copies);
    for (const { slot } of besides) supply[slot]--;
    return placements.map(({ piece, cells }) => {
      const slot = this.slots.findIndex(({ name }, index) => name === piece && supply[index] > 0);
      supply[slot]--;
      return { slot, cells };
    });
  }

  /** @param {Placement[]} placements A hint says that they must come off. */
  mark(placements) {
    this.marked = this.laid.filter((laid) =>
      placements.some(({ cells }) => sameCells(cells, laid.cells)),
    );
    this.#fire("change");
  }

  /** @type {(how: "won" | "shown", laid?: Laid[]) => void} */
  end(how, laid = this.laid) {
    this.history.add(laid);
    [this.over, this.marked] = [how, []];
    this.helped ||= how === "shown";
    this.#fire("change");
  }

  /** @param {Laid[]} laid */
  #moveTo(laid) {
    this.history.add(laid);
    this.#fire("move", "change");
  }

  /** @type {(slot: number, shape: Cell[]) => boolean} */
  #canLie(slot, shape) {
    const { cells, turn, flip } = this.slots[slot];
    const sides = flip ? [cells, flipped(cells)] : [cells];
    return sides.some((side) =>
      [0, 1, 2, 3].some((turns) => sameCells(turned(side, turns * turn), shape)),
    );
  }

  /** @param {string[]} kinds */
  #fire(...kinds) {
    this.supersede();
    if (kinds.includes("move")) this.marked = [];
    for (const kind of kinds) this.dispatchEvent(new Event(kind));
  }
}

/** @param {Slot[]} pieces Each copy has its own slot, unless there are too many. */
function slotsFor(pieces) {
  const all = pieces.reduce((sum, { copies }) => sum + copies, 0);
  if (all > MOST_SINGLE_SLOTS) return pieces.filter(({ copies }) => copies > 0);
  return pieces.flatMap((piece) =>
    Array.from({ length: piece.copies }, () => ({ ...piece, copies: 1 })),
  );
}
