// Picking pieces up, carrying them, turning them and putting them down, by whatever device.

import { drawPieces, tilePath } from "../board/drawing.js";
import { atOrigin, byNearness, carried, covers, shifted } from "../board/geometry.js";
import { element, setText, svg } from "../common/dom.js";
import { arrive, shake, spin } from "./motion.js";
import { settings } from "./settings.js";

/** @import {Cell} from "../common/types.js" */
/** @import {Game, Laid, Twist} from "./game.js" */
/** @import {Table} from "./table.js" */
/**
 * A piece, and the spot by which it is taken.
 * @typedef {object} Grip
 * @property {number} slot
 * @property {Laid | null} from Where it lies on the target, unless it is in the tray.
 * @property {Cell[]} cells
 * @property {number} index Of the grabbed cell.
 * @property {[down: number, across: number]} offset Of the spot, from that cell's centre.
 */

const OVERLAP = "That would overlap another piece.";

export class Hand {
  /** @type {Grip | null} */
  held = null;
  /** The slot of the piece that was touched last, which the Flip button acts on. */
  lastSlot = 0;
  #point = new DOMPoint();
  #floating = svg("svg", { id: "held", class: "picture", "aria-hidden": true });
  #aimShown = "";
  #table;
  #current;
  #say;

  /**
   * @param {Table} table
   * @param {() => Game} current
   * @param {(text: string, passing?: boolean) => void} say
   */
  constructor(table, current, say) {
    this.#table = table;
    this.#current = current;
    this.#say = say;
    document.body.append(this.#floating);
  }

  get game() {
    return this.#current();
  }

  /**
   * @param {number} slot
   * @param {DOMPoint} [point] On the screen; by default, the piece's middle.
   */
  gripInTray(slot, point) {
    if (!this.game.isOpen || !(this.game.slots[slot] && this.game.left(slot))) return null;
    const local = point?.matrixTransform(
      this.#table.inTray[slot].ownerSVGElement?.getScreenCTM()?.inverse(),
    );
    return gripOf(slot, null, this.game.shapes[slot], local);
  }

  /** @param {DOMPoint} point On the screen. */
  gripOnTarget(point) {
    const local = point.matrixTransform(this.#table.surface.matrix.inverse());
    const laid = this.game.laid.find(({ cells }) =>
      covers(cells, [Math.floor(local.y), Math.floor(local.x)]),
    );
    return laid && this.game.isOpen ? gripOf(laid.slot, laid, laid.cells, local) : null;
  }

  gripOfLast() {
    const from = this.game.laid.findLast(({ slot }) => slot === this.lastSlot);
    const onTarget = from && this.game.isOpen ? gripOf(from.slot, from, from.cells) : null;
    return this.gripInTray(this.lastSlot) ?? onTarget;
  }

  /** Marks the piece that the Flip button would act on, and names it there. */
  showLast() {
    const grip = element("flip").hidden ? null : this.gripOfLast();
    element("table").querySelector(".last")?.classList.remove("last");
    if (grip) this.#elementOf(grip)?.classList.add("last");
    setText("flip-label", grip ? `Flip ${this.game.slots[grip.slot].name}` : "Flip");
  }

  /** @type {(grip: Grip, point: DOMPoint) => void} */
  pickUp(grip, point) {
    this.#touch(grip);
    this.held = { ...grip, cells: atOrigin(grip.cells) };
    const stays = !grip.from && this.game.left(grip.slot) > 1;
    if (!stays) this.#elementOf(grip)?.classList.add("lifted");
    element("table").classList.add("carrying");
    this.moveTo(point);
  }

  /** @param {DOMPoint} point */
  moveTo(point = this.#point) {
    this.#point = point;
    const { held, aim } = this;
    if (!held || !aim) return;
    this.#floating.style.translate = `${point.x}px ${point.y}px`;
    const look = JSON.stringify([
      held.cells,
      aim.inside && aim.cells,
      this.#table.surface.matrix.a,
    ]);
    if (look === this.#aimShown) return;
    this.#aimShown = look;
    const isBlocked = aim.inside && !aim.fits;
    const shadow = svg("path", {
      class: isBlocked ? "landing blocked" : "landing",
      d: tilePath(aim.cells),
    });
    this.#table.surface.showOver(...(aim.inside ? [shadow] : []));
    this.#drawFloating(held, aim.clashing);
    this.#say(isBlocked ? OVERLAP : "", true);
  }

  /** Where the held piece would land: on the nearest cells. */
  get aim() {
    if (!this.held) return null;
    const { x, y } = this.#point.matrixTransform(this.#table.surface.matrix.inverse());
    const [row, column] = spotOf(this.held);
    const cells = shifted(this.held.cells, Math.round(y - row), Math.round(x - column));
    return this.game.tryOut(cells, this.held.from);
  }

  /** @param {Twist} twist It moves about the spot that is held. */
  twistHeld(twist) {
    const { held } = this;
    const cells = held && this.game.twisted(held.slot, held.cells, twist);
    if (!held || !cells) return;
    const quarters = this.game.slots[held.slot].turn;
    const [down, across] = held.offset;
    /** @type {Grip["offset"]} */
    const offset =
      twist === "flip" ? [down, -across] : quarters === 1 ? [across, -down] : [-down, -across];
    this.held = { ...held, cells, offset };
    this.moveTo();
    spin(this.#floating, twist, quarters);
  }

  /**
   * Turns or flips a piece where it lies.
   * @type {(grip: Grip, twist: Twist) => void}
   */
  twistInPlace(grip, twist) {
    const { game } = this;
    const { slot, from, index } = grip;
    this.#touch(grip);
    const cells = game.twisted(slot, grip.cells, twist);
    if (!cells) return this.#refuse(grip, `This piece may not ${twist}.`);
    let result = null;
    if (from) {
      // It pivots on the grabbed cell if there is room, and otherwise moves as little as it can.
      const spots = byNearness(from.cells, from.cells[index]).flatMap((pivot) =>
        byNearness(cells, cells[index]).map((cell) => carried(cells, cell, pivot)),
      );
      const spot = spots.find((each) => game.tryOut(each, from).fits);
      if (!spot)
        return this.#refuse(grip, `There is no room to ${twist} it here. Pick it up first.`);
      game.put((result = { slot, cells: spot }), from);
    } else {
      game.toTray(slot, cells, null);
    }
    spin(this.#elementOf({ slot, from: result }), twist, game.slots[slot].turn);
  }

  /** Onto the target if it fits there; back where it came from if it overlaps; else to its slot. */
  drop() {
    const { aim } = this;
    if (aim && !aim.fits && aim.inside) {
      this.putBack();
      this.#say("It would have overlapped another piece.");
    } else {
      this.#release(aim?.fits ? aim.cells : null);
    }
  }

  putBack() {
    this.#release(this.held?.from?.cells ?? null);
  }

  toTray() {
    this.#release(null);
  }

  /** Lets go without a move, as when the game changes under the hand. */
  empty() {
    [this.held, this.#aimShown] = [null, ""];
    this.#floating.replaceChildren();
    this.#table.surface.showOver();
    element("table").classList.remove("carrying");
    this.#say("", true);
  }

  /** @param {Cell[] | null} cells Where it goes on the target; null for its slot. */
  #release(cells) {
    const { held, game } = this;
    if (!held) return;
    const start = this.#floating.firstElementChild?.getBoundingClientRect();
    this.empty();
    const landed = cells && { slot: held.slot, cells };
    if (landed) game.put(landed, held.from);
    else game.toTray(held.slot, held.cells, held.from);
    const lying = landed && (game.laid.includes(landed) ? landed : held.from);
    arrive(this.#elementOf({ slot: held.slot, from: lying }), start);
  }

  /** @type {(held: Grip, clashing: boolean[]) => void} */
  #drawFloating(held, clashing) {
    const [row, column] = spotOf(held);
    const how = { seams: true, letters: settings.letters };
    const piece = drawPieces([this.game.placementOf(held)], this.#table.colours, how);
    const crosses = held.cells
      .filter((_, index) => clashing[index])
      .map(([r, c]) => `M${c + 0.32} ${r + 0.32}l.36 .36m0 -.36l-.36 .36`)
      .join("");
    const transform = `scale(${this.#table.surface.matrix.a}) translate(${-column} ${-row})`;
    const marks = ["cross-rim", "cross"].map((name) => svg("path", { class: name, d: crosses }));
    this.#floating.replaceChildren(
      svg("g", { transform, class: crosses ? "blocked" : null }, piece, ...marks),
    );
  }

  /** @param {Grip} grip */
  #touch({ slot }) {
    this.lastSlot = slot;
    this.showLast();
    this.game.clock.start();
  }

  /** @type {(grip: Grip, why: string) => void} */
  #refuse(grip, why) {
    shake(this.#elementOf(grip));
    this.#say(why);
  }

  /** @param {{slot: number, from: Laid | null}} piece */
  #elementOf({ slot, from }) {
    return from ? this.#table.onTarget.get(from) : this.#table.inTray[slot];
  }
}

/** @type {(slot: number, from: Laid | null, cells: Cell[], point?: DOMPoint) => Grip} */
function gripOf(slot, from, cells, point) {
  const [cell] = byNearness(cells, point && [point.y - 0.5, point.x - 0.5]);
  const within = (/** @type {number} */ distance) =>
    Math.max(Math.min(distance - 0.5, 0.45), -0.45);
  /** @type {Grip["offset"]} */
  const offset = point ? [within(point.y - cell[0]), within(point.x - cell[1])] : [0, 0];
  return { slot, from, cells, index: cells.indexOf(cell), offset };
}

/** @param {Grip} grip The spot that is held, from the piece's top left corner. */
function spotOf({ cells, index, offset }) {
  return [cells[index][0] + 0.5 + offset[0], cells[index][1] + 0.5 + offset[1]];
}
