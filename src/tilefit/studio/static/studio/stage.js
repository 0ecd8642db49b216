// The board at the centre: it shows a solution, and takes holes, optional cells and pieces.

import { drawBoard, drawLabels, drawMarks, drawPieces, squares } from "../board/drawing.js";
import { byNearness, covers, keyOf } from "../board/geometry.js";
import { Surface } from "../board/surface.js";
import { chosen, element, setText, svg } from "../common/dom.js";
import { notify } from "../common/notices.js";
import { Hand } from "./hand.js";
import { settings } from "./settings.js";
import { painted, watchStrokes } from "./strokes.js";

/** @import {Cell, Placement, Solution} from "../common/types.js" */
/** @import {Work} from "./work.js" */

/** @type {Record<string, string>} */
const ADVICE = {
  "#": "Click or drag on the board to make holes, and again to fill them in.",
  "?": "Click or drag to mark cells that may stay empty.",
  place: "Choose a piece and click the board, or click a piece there to pin or lift it.",
};
/** @type {Record<string, string>} */
const CELL_WORDS = { ".": "empty", "#": "hole", "?": "optional" };
const MOST_DOTS = 10_000;

export class Stage {
  /** @type {Solution | null} */
  #solution = null;
  /** @type {Cell | null} */
  #pointedAt = null;
  #ground = { board: "", layer: svg("g") };
  #work;
  #hand;
  #surface = new Surface(element("board"), {
    onCursor: (cell) => this.#pointAt(cell, true),
    onPress: (cell) => this.#apply([cell]),
  });

  /** @param {Work} work */
  constructor(work) {
    this.#work = work;
    this.#hand = new Hand(work, () => this.draw());
    const surface = this.#surface;
    watchStrokes(
      surface,
      (cells) => this.#placing || this.draw(cells),
      (cells) => this.#apply(cells),
    );
    surface.svg.addEventListener("pointermove", (event) => this.#pointAt(surface.cellAt(event)));
    surface.svg.addEventListener("pointerleave", () => this.#pointAt(null));
    surface.svg.addEventListener("contextmenu", (event) => {
      if (!this.#hand.held) return;
      event.preventDefault();
      this.#hand.turn();
    });
    surface.element.addEventListener("focus", () => this.#pointAt(surface.cursor, true));
    surface.element.addEventListener("blur", () => this.#pointAt(null));
    element("tools").addEventListener("change", () => this.#hand.take(null));
    work.addEventListener("design", () => this.draw());
  }

  get #placing() {
    return chosen("tool") === "place";
  }

  get #rows() {
    return this.#work.design.board.split("\n");
  }

  /** @param {Solution | null} solution */
  show(solution) {
    this.#solution = solution;
    this.draw();
  }

  /** @param {Cell[]} stroke One that is not finished yet. */
  draw(stroke = []) {
    const { design, colours, facts, search } = this.#work;
    const rows = stroke.length ? painted(this.#rows, stroke, chosen("tool")) : this.#rows;
    const pinned = new Set(design.placed.map(({ cells }) => keyOf(cells[0])));
    const found = stroke.length ? [] : (this.#solution?.placements ?? []);
    const solvers = found.filter(({ cells }) => !cells.some((cell) => pinned.has(keyOf(cell))));
    const whyNot = stroke.length ? null : search?.status?.why_not;
    const isTiny = settings.fit ? Math.max(rows.length, rows[0].length) > 50 : settings.cell < 12;
    const letters = settings.letters && !isTiny;
    this.#surface.show(
      rows,
      this.#groundOf(rows),
      drawLabels(facts?.labels ?? [], rows),
      drawPieces(solvers, colours, {
        letters: letters && !(this.#placing && facts?.labels.length), // the labels show through
        seams: true,
        kind: this.#placing ? "found faint" : "found",
      }),
      drawPieces(design.placed, colours, { letters, seams: true, kind: "pinned" }),
      drawPins(design.placed),
      drawMarks(whyNot?.marks ?? []),
    );
    element("board").classList.toggle("impossible", Boolean(whyNot));
    element("placing").hidden = !this.#placing;
    setText("advice", ADVICE[chosen("tool")]);
    if (this.#placing) this.#hand.show();
    this.#drawGhost();
  }

  /** @param {string[]} rows */
  #groundOf(rows) {
    const board = rows.join("\n");
    if (board !== this.#ground.board) {
      this.#ground = { board, layer: svg("g", {}, drawFrame(rows), drawBoard(rows)) };
    }
    return this.#ground.layer;
  }

  /** @param {Cell[]} cells */
  #apply(cells) {
    if (this.#placing) this.#placeAt(cells[cells.length - 1]);
    else this.#work.edit({ board: painted(this.#rows, cells, chosen("tool")).join("\n") });
    this.#say(cells[cells.length - 1]);
  }

  /** @param {Cell} cell */
  #placeAt(cell) {
    const { placed } = this.#work.design;
    const beneath = at(cell, placed);
    const aim = this.#hand.aimedAt(cell);
    const shown = at(cell, this.#solution?.placements);
    if (beneath) this.#work.edit({ placed: placed.filter((each) => each !== beneath) });
    else if (aim?.fits) this.#work.edit({ placed: [...placed, aim.placement] });
    else if (aim) notify(`${aim.placement.piece} does not fit there`);
    else if (shown) this.#work.edit({ placed: [...placed, shown] });
  }

  /**
   * @param {Cell | null} cell
   * @param {boolean} aloud
   */
  #pointAt(cell, aloud = false) {
    if (cell && aloud) this.#say(cell);
    if (String(cell) === String(this.#pointedAt)) return;
    this.#pointedAt = cell && this.#surface.has(cell) ? cell : null;
    this.#drawGhost();
  }

  #drawGhost() {
    const cell = this.#pointedAt;
    if (!cell) return this.#surface.showOver();
    const aim = at(cell, this.#work.design.placed) ? null : this.#hand.aimedAt(cell);
    this.#surface.showOver(
      aim
        ? drawPieces([aim.placement], this.#work.colours, {
            kind: aim.fits ? "ghost" : "ghost blocked",
          })
        : svg("path", { class: "pointed", d: squares([cell], 0.08, 0.14) }),
    );
  }

  /** @param {Cell} cell */
  #say(cell) {
    const [pinned, shown] = [
      at(cell, this.#work.design.placed),
      at(cell, this.#solution?.placements),
    ];
    const mark = CELL_WORDS[this.#rows[cell[0]]?.[cell[1]] ?? "#"];
    const what = pinned ? `${pinned.piece}, pinned` : (shown?.piece ?? mark);
    setText("board-voice", `Row ${cell[0]}, column ${cell[1]}: ${what}`);
  }
}

/** @type {(cell: Cell, placements?: Placement[]) => Placement | undefined} */
const at = (cell, placements) => placements?.find(({ cells }) => covers(cells, cell));

/** @param {string[]} rows A dot in each hole shows that it can be filled in again. */
function drawFrame(rows) {
  const dots = (/** @type {string} */ text, /** @type {number} */ row) =>
    [...text]
      .map((mark, column) => (mark === "#" ? `M${column + 0.5} ${row + 0.5}h0` : ""))
      .join("");
  const d = rows.length * rows[0].length <= MOST_DOTS ? rows.map(dots).join("") : "";
  return svg("path", { class: "frame", d });
}

/** @param {Placement[]} placed A pin goes in each, away from its letter. */
function drawPins(placed) {
  const pins = placed.map(({ cells }) => {
    const [row, column] = byNearness(cells)[cells.length - 1];
    const offset = cells.length > 1 ? 0.5 : 0.25;
    return svg("circle", { cx: column + offset, cy: row + offset, r: 0.11 });
  });
  return svg("g", { class: "pins" }, ...pins);
}
