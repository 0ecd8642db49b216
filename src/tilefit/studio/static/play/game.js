// One game: the pieces in the tray and on the target, and how it stands. It draws nothing.

import { Frame } from "../board/frame.js";
import { carried, covers, keyOf, rangeOf, sameCells } from "../board/geometry.js";
import { gridNamed } from "../board/grid.js";
import { History } from "../common/history.js";
import { BallFrame } from "./ball-frame.js";
import { Clock } from "./clock.js";

/** @import {Cell, Handling, Label, Mark, Motion, OpenGroup, Placement, Twist} from "../common/types.js" */
/**
 * @typedef {Handling & Kind} Slot
 * @typedef {object} Kind
 * @property {Cell[]} cells
 * @property {string[] | null} letters Of its pattern, one for each cell.
 * @property {number} copies
 * @property {number} needed
 * @property {boolean} named The rules speak of it by name.
 * @property {number} score What a copy adds, under the "most" goals.
 * @property {Cell[] | null} within
 * @property {Cell[] | null} covers
 *
 * @typedef {object} Laid A piece on the target.
 * @property {number} slot
 * @property {Cell[]} cells In the order of its slot's letters. They may run past a joined edge.
 *
 * @typedef {object} Progress
 * @property {Laid[]} laid
 * @property {Cell[][]} shapes
 * @property {number} milliseconds
 * @property {boolean} helped In this attempt.
 * @property {"won" | "shown" | null} over
 * @property {number} [restarted] When this attempt was begun, if it is not the first.
 * @property {number} [moved] When it last changed. Of two tabs, the later one is right.
 *
 * @typedef {object} Verdict The server's, on a position.
 * @property {boolean | null} won
 * @property {boolean} [dead_end]
 * @property {{placements: Placement[], why: string}} [broken]
 * @property {string[]} [unmet] What a win still needs, in words.
 * @property {boolean} [finished] It looks as if nothing were left to do.
 *
 * @typedef {object} Deal
 * @property {string} link What its game is kept under.
 * @property {string} record What its best time and help are kept under.
 * @property {string | null} roll The link of a new roll, if it is the dice puzzle.
 * @property {string} address What the page's address holds.
 * @property {number | null} number
 * @property {string} letters
 * @property {string} goal
 * @property {string} task The goal in words.
 * @property {number | null} best The score of a best packing, if that is known.
 * @property {string} board
 * @property {string} grid
 * @property {string | null} wrap
 * @property {Label[]} labels
 * @property {Label[]} pattern
 * @property {Cell[]} required
 * @property {OpenGroup[]} open
 * @property {(number | null)[]} rows
 * @property {(number | null)[]} columns
 * @property {string[]} rules In words.
 * @property {boolean} refereed It has rules that the page cannot check, so the server judges each move.
 * @property {Placement[]} fixed
 * @property {Slot[]} pieces
 * @property {string | null} reason
 * @property {Mark[]} marks
 * @property {string | null} total
 * @property {string | null} unique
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
    this.frame = gridNamed(deal.grid).isRound ? new BallFrame(deal) : new Frame(deal);
    this.grid = this.frame.grid;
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
    /** @type {Laid[]} Those that must come off, until the next move. */
    this.marked = [];
    /** The rule that they break; none if a hint marked them. */
    this.whyMarked = "";
    /** @type {Verdict | null} Until the next move. */
    this.verdict = null;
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
    Object.assign(this, { shapes, helped, over, moved, marked: [], verdict: null });
    if (over) this.clock.stop(other.clock.milliseconds);
    return true;
  }

  get laid() {
    return this.history.now;
  }

  get isOpen() {
    return !this.over && !this.deal.reason;
  }

  /** Null unless the goal is one of the "most" ones. */
  get score() {
    if (!this.deal.goal.startsWith("most")) return null;
    const scores = new Map(this.deal.pieces.map(({ name, score }) => [name, score]));
    const pieces = [...this.deal.fixed, ...this.position.placements];
    return pieces.reduce((sum, { piece }) => sum + (scores.get(piece) ?? 0), 0);
  }

  /** Null if only the server can tell: there are rules, or it has yet to find the best packing. */
  get isWon() {
    const { pieces, fixed, goal, best, refereed } = this.deal;
    if (refereed) return null;
    const down = Map.groupBy(this.laid, ({ slot }) => this.slots[slot].name);
    if (pieces.some(({ name, needed }) => (down.get(name)?.length ?? 0) < needed)) return false;
    if (this.score !== null) return best === null ? null : this.score === best;
    const isVacant = this.frame.vacancy([...fixed, ...this.laid]);
    return goal === "fit" || !this.frame.marked(".").some(isVacant);
  }

  /** @returns {Progress} */
  get progress() {
    const { laid, shapes, helped, over, restarted, moved } = this;
    return { laid, shapes, helped, over, restarted, moved, milliseconds: this.clock.milliseconds };
  }

  /** As the server's routes take it. */
  get position() {
    const placements = this.laid.map(({ slot, cells }) => ({
      piece: this.slots[slot].name,
      cells,
    }));
    return { link: this.deal.link, placements };
  }

  /** Whether restored progress belongs to this puzzle. The server checks the placements. */
  get isCoherent() {
    return (
      this.shapes.length === this.slots.length &&
      this.laid.every(({ slot }) => slot < this.slots.length) &&
      this.shapes.every(
        (shape, slot) =>
          this.left(slot) >= 0 && this.poses(slot).some((cells) => sameCells(cells, shape)),
      )
    );
  }

  /** @type {(laid: Laid) => Placement} In one part, as it is off the target. */
  placementOf({ slot, cells }) {
    return { piece: this.slots[slot].name, cells, letters: this.slots[slot].letters ?? undefined };
  }

  /** The pieces on the target, as they are drawn there. */
  get onTarget() {
    return this.laid.map(({ slot, cells }) =>
      this.placementOf({ slot, cells: this.frame.wrapped(cells) }),
    );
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
    const others = this.laid.filter((each) => each !== moving);
    const isVacant = this.frame.vacancy([...this.deal.fixed, ...others]);
    const beneath = this.frame.wrapped(cells);
    const inside = beneath.every((cell) => this.frame.isOnBoard(cell));
    const keys = beneath.map(keyOf); // a wrapped piece may meet itself
    const clashes = (/** @type {Cell} */ cell, /** @type {number} */ index) =>
      !isVacant(cell) || keys.indexOf(keys[index]) < index;
    const clashing = inside ? beneath.map(clashes) : [];
    return { cells, beneath, inside, clashing, fits: inside && !clashing.includes(true) };
  }

  /** @param {Laid} laid Whether it suits its pattern and its zones there. */
  suits({ slot, cells }) {
    const [piece, beneath] = [this.slots[slot], this.frame.wrapped(cells)];
    const ground = new Map(this.deal.pattern.map(({ cell, text }) => [keyOf(cell), text]));
    const matches = (/** @type {string} */ letter, /** @type {number} */ index) =>
      letter === "#" || letter === (ground.get(keyOf(beneath[index])) ?? letter);
    return (
      (piece.letters?.every(matches) ?? true) &&
      beneath.every((cell) => !piece.within || covers(piece.within, cell)) &&
      (piece.covers?.some((cell) => covers(beneath, cell)) ?? true)
    );
  }

  /** @type {(slot: number, twist: Twist) => Motion | undefined} None if it may not move so. */
  motion(slot, twist) {
    return this.grid.motion(this.slots[slot].moves, twist);
  }

  /** @param {number} slot Every way that its piece may lie. */
  poses(slot) {
    const { cells, moves } = this.slots[slot];
    const poses = new Map([[String(cells), cells]]);
    for (const pose of poses.values()) {
      for (const motion of Object.values(this.grid.data.moves[moves])) {
        const next = this.grid.moved(pose, motion);
        poses.set(String(next), next);
      }
    }
    return [...poses.values()];
  }

  /** @param {Twist} twist Whether any piece may move so. */
  allows(twist) {
    return this.slots.some((_, slot) => this.motion(slot, twist));
  }

  /** @type {(piece: Laid, instead: Laid | null) => Laid} The piece as it then lies. */
  put({ slot, cells }, instead) {
    const { least } = rangeOf(cells);
    const [corner] = this.frame.wrapped([least]);
    const piece = { slot, cells: carried(cells, least, corner) };
    if (instead && this.#lookOf(piece) === this.#lookOf(instead)) {
      this.#fire("change");
      return instead;
    }
    this.#moveTo([...this.laid.filter((each) => each !== instead), piece]);
    return piece;
  }

  /** @type {(slot: number, cells: Cell[], from: Laid | null) => void} */
  toTray(slot, cells, from) {
    this.shapes = this.shapes.with(slot, this.grid.atOrigin(cells));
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

  /**
   * @param {Placement[]} placements They must come off.
   * @param {string} why
   */
  mark(placements, why = "") {
    this.marked = this.laid.filter((laid) =>
      placements.some(({ cells }) => sameCells(cells, this.frame.wrapped(laid.cells))),
    );
    this.whyMarked = why;
    this.dispatchEvent(new Event("change")); // it is no move, so other tabs need not follow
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

  /** @param {Laid} laid The same for two that cannot be told apart. */
  #lookOf({ slot, cells }) {
    const { letters } = this.slots[slot];
    return String(
      this.frame
        .wrapped(cells)
        .map((cell, at) => `${cell} ${letters?.[at]}`)
        .sort(),
    );
  }

  /** @param {string[]} kinds */
  #fire(...kinds) {
    this.supersede();
    if (kinds.includes("move")) [this.marked, this.verdict] = [[], null];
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
