// A board in the box of places that holds it. The layers of a solid lie side by side, so that
// whatever points at a flat board, or draws on one, serves a solid too.

import { boxAround, drawingOf, keyOf, marksIn, shifted } from "./geometry.js";
import { gridNamed } from "./grid.js";

/** @import {Cell, Point} from "../common/types.js" */
/** @typedef {{board: string, grid?: string, wrap?: string | null}} Drawn */

const LAYER_GAP = 0.9;
const isNarrow = matchMedia("(max-width: 720px)");

export class Frame {
  #layers;
  #layerBox;
  #layersAcross;
  /** @type {Map<string, Cell[]>} */
  #marked = new Map();

  /**
   * @param {Drawn} drawn In its board, "." is a cell, "#" a hole and "?" an optional cell.
   * @param {number} aspect How much wider than high the layers should lie.
   */
  constructor({ board, grid, wrap = null }, aspect = isNarrow.matches ? 1.6 : 5) {
    this.board = board;
    this.grid = gridNamed(grid);
    this.wrap = wrap;
    this.isRound = this.grid.isRound;
    this.#layers = board.split("\n\n").map((layer) => layer.split("\n"));
    const [layers, rows, columns] = [this.#layers, this.#layers[0], this.#layers[0][0]];
    /** The number of places on each axis. */
    this.size = [layers.length, rows.length, columns.length].slice(-this.grid.axes);

    const corners = [0, rows.length - 1].flatMap((row) =>
      [0, columns.length - 1].map((column) => [0, row, column].slice(-this.grid.axes)),
    );
    const { left, top, width, height } = (this.#layerBox = this.grid.boxOf(corners));
    const [wide, high] = [width + LAYER_GAP, height + LAYER_GAP];
    const most = Math.min(
      Math.ceil(Math.sqrt((layers.length * aspect * high) / wide)),
      layers.length,
    );
    const down = Math.ceil(layers.length / most);
    this.#layersAcross = Math.ceil(layers.length / down);
    const caption = this.grid.isSolid ? LAYER_GAP / 2 : 0;
    /** All the places, holes included. */
    this.box = {
      left,
      top: top - caption,
      width: this.#layersAcross * wide - LAYER_GAP,
      height: down * high - LAYER_GAP + caption,
    };
  }

  /** The cells that pieces may cover. */
  get cells() {
    return this.marked(".?");
  }

  /** @param {string} marks The places that have one of these. */
  marked(marks) {
    const cells =
      this.#marked.get(marks) ??
      marksIn(this.board, "\n", this.grid.axes, (mark) => marks.includes(mark))
        .map(({ cell }) => cell)
        .filter((cell) => this.grid.kindOf(cell) !== null);
    this.#marked.set(marks, cells);
    return cells;
  }

  /** @type {(cell: Cell) => string | undefined} */
  markAt(cell) {
    const [layer, row, column] = [0, ...cell].slice(-3);
    return this.#layers[layer]?.[row]?.[column];
  }

  /** @param {Cell} cell Whether it is a cell or a hole. */
  has(cell) {
    return this.markAt(cell) !== undefined && this.grid.kindOf(cell) !== null;
  }

  /** @param {Cell} cell */
  isOnBoard(cell) {
    return (this.markAt(cell) ?? "#") !== "#";
  }

  /**
   * A test of whether a cell is on the board and empty.
   * @param {{cells: Cell[]}[]} placements
   * @returns {(cell: Cell) => boolean}
   */
  vacancy(placements) {
    const taken = new Set(placements.flatMap(({ cells }) => this.wrapped(cells).map(keyOf)));
    return (cell) => this.isOnBoard(cell) && !taken.has(keyOf(cell));
  }

  /** Whether the board's ends are joined, for rows and for columns. */
  get joins() {
    return ["top-bottom", "left-right"].map((way) => this.wrap === way || this.wrap === "both");
  }

  /** @param {Cell[]} cells Those past a joined edge come in again at the other side. */
  wrapped(cells) {
    if (!this.wrap) return cells;
    const { joins, size } = this;
    return cells.map((cell) =>
      cell.map((at, axis) => (joins[axis] ? ((at % size[axis]) + size[axis]) % size[axis] : at)),
    );
  }

  /** @type {(markAt: (cell: Cell) => string, size?: number[]) => string} Another drawing. */
  redrawn(markAt, size = this.size) {
    return drawingOf(size, "\n", (cell) => (this.grid.kindOf(cell) === null ? "#" : markAt(cell)));
  }

  /** @type {(cell: Cell) => Point[]} */
  polygon(cell) {
    const polygon = this.grid.polygon(cell);
    return this.grid.isSolid ? shifted(polygon, this.#offset(cell[0])) : polygon;
  }

  /** @type {(cell: Cell) => Point} */
  centre(cell) {
    const centre = this.grid.centre(cell);
    return this.grid.isSolid ? shifted([centre], this.#offset(cell[0]))[0] : centre;
  }

  /** @param {Cell[]} others The box round the cells and these, without a margin of holes. */
  snugBox(others = []) {
    const cells = [...this.cells, ...others.filter((cell) => this.has(cell))];
    if (this.grid.isSolid || this.wrap || !cells.length) return this.box;
    return boxAround(cells.flatMap((cell) => this.polygon(cell)));
  }

  /** Each layer's name, as in the library's pictures, and where it goes. A flat board has none. */
  get headings() {
    const { left, top, width } = this.#layerBox;
    const layers = this.grid.isSolid ? this.#layers : [];
    return layers.map((_, at) => ({
      point: shifted([[left + width / 2, top - 0.35]], this.#offset(at))[0],
      text: this.#layerName(at),
    }));
  }

  /** @param {Cell} cell Such as "Row 2, column 3", or "Top, row 2, column 3". */
  inWords(cell) {
    const place = `${cell.at(-2)}, column ${cell.at(-1)}`;
    return this.grid.isSolid ? `${this.#layerName(cell[0])}, row ${place}` : `Row ${place}`;
  }

  /** @param {Point} point It may lie outside the frame, and then so does the cell. */
  cellAt([x, y]) {
    const { left, top, width, height } = this.#layerBox;
    const across = Math.floor((x - left + LAYER_GAP / 2) / (width + LAYER_GAP));
    const down = Math.floor((y - top + LAYER_GAP / 2) / (height + LAYER_GAP));
    const isBeside = !this.grid.isSolid || across < 0 || across >= this.#layersAcross;
    const layer = isBeside ? 0 : down * this.#layersAcross + across;
    const [dx, dy] = this.#offset(layer);
    return this.grid.nearest([x - dx, y - dy], { layer });
  }

  /**
   * The place that a step leads to, or one beside that if it is no cell. None at the edge.
   * @param {Cell} cell
   * @param {number[]} step In layers, rows and columns.
   */
  stepFrom(cell, step) {
    const [layers, rows, columns] = step;
    const tries = (columns ? [columns, 2 * columns] : [0, 1, -1]).map((by) => [layers, rows, by]);
    const places = tries.map((by) => shifted([cell], by.slice(-this.grid.axes))[0]);
    return places.find((each) => this.has(each));
  }

  /** @param {number} layer */
  #layerName(layer) {
    if (layer === 0) return "Bottom";
    return layer === this.#layers.length - 1 ? "Top" : `Layer ${layer + 1}`;
  }

  /** @param {number} layer */
  #offset(layer) {
    const { width, height } = this.#layerBox;
    const [across, down] = [layer % this.#layersAcross, Math.floor(layer / this.#layersAcross)];
    return [across * (width + LAYER_GAP), down * (height + LAYER_GAP)];
  }
}

let latest = { look: "", frame: new Frame({ board: "." }) };

/** @param {Drawn} drawn The same board gives the same frame, which keeps its lists of cells. */
export function frameOf(drawn) {
  const look = `${drawn.grid} ${drawn.wrap} ${isNarrow.matches} ${drawn.board}`;
  if (look !== latest.look) latest = { look, frame: new Frame(drawn) };
  return latest.frame;
}
