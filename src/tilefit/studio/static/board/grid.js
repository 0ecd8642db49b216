// A grid, as the server's tables describe it: where its cells lie, and how pieces turn on it.

import { boxAround, marksIn, meanOf, rangeOf, shifted } from "./geometry.js";
import { grids } from "./grid-data.js";

/** @import {Cell, GridData, Motion, Moves, Piece, Placement, Point, Twist} from "../common/types.js" */

const NEARBY = [0, -1, 1, -2, 2];

/** It lays the layers of a solid on top of each other; a `Frame` sets them side by side. */
export class Grid {
  #centres;

  /**
   * @param {string} name
   * @param {GridData} data
   */
  constructor(name, data) {
    this.name = name;
    this.data = data;
    this.axes = data.axes;
    this.isRound = data.round;
    this.isSolid = data.axes > 2;
    this.#centres = data.polygons.map(meanOf);
  }

  /** @param {Cell} cell A piece slides only between cells of one kind. Null if it is no cell. */
  kindOf(cell) {
    return this.data.kinds[cell.reduce((parities, at) => 2 * parities + (at & 1), 0)];
  }

  /** @type {(cell: Cell) => Point[]} Clockwise. */
  polygon(cell) {
    const [x, y] = this.#anchor(cell);
    return this.data.polygons[this.kindOf(cell) ?? 0].map(([dx, dy]) => [x + dx, y + dy]);
  }

  /** @type {(cell: Cell) => Point} */
  centre(cell) {
    const [[x, y], [dx, dy]] = [this.#anchor(cell), this.#centres[this.kindOf(cell) ?? 0]];
    return [x + dx, y + dy];
  }

  /** @param {Cell[]} cells */
  boxOf(cells) {
    return boxAround(cells.flatMap((cell) => this.polygon(cell)));
  }

  /**
   * The cell that is nearest to a point.
   * @param {Point} point
   * @param {{layer?: number, like?: Cell}} among Only cells of the same kind as `like` count.
   */
  nearest([x, y], { layer = 0, like } = {}) {
    const [[downX, downY], [acrossX]] = this.data.steps;
    const row = Math.floor(y / downY);
    const column = Math.floor((x - row * downX) / acrossX);
    let best = { cell: [layer, row, column].slice(-this.axes), distance: Infinity };
    for (const down of NEARBY) {
      for (const across of NEARBY) {
        const cell = [layer, row + down, column + across].slice(-this.axes);
        const kind = this.kindOf(cell);
        if (kind === null || (like && kind !== this.kindOf(like))) continue;
        const centre = this.centre(cell);
        const distance = Math.hypot(centre[0] - x, centre[1] - y);
        if (distance < best.distance - 1e-9) best = { cell, distance };
      }
    }
    return best.cell;
  }

  /**
   * The cells, slid as near to a corner as their kinds allow.
   * @param {Cell[]} cells
   * @param {number} corner Its coordinate on every axis.
   */
  atOrigin(cells, corner = 0) {
    const by = rangeOf(cells).least.map((at) => corner - at);
    if (this.kindOf(shifted([cells[0]], by)[0]) !== this.kindOf(cells[0])) by[this.axes - 1]++;
    return shifted(cells, by);
  }

  /** @type {(moves: Moves, twist: Twist) => Motion | undefined} None if it is not allowed. */
  motion(moves, twist) {
    return this.data.moves[moves]?.[twist];
  }

  /**
   * The cells stay in their order, so that a grabbed cell or a letter can be followed by its index.
   * @param {Cell[]} cells
   * @param {Motion} motion
   */
  moved(cells, { matrix, shifts }) {
    const image = (/** @type {Cell} */ cell) =>
      matrix.map((weights, axis) =>
        weights.reduce(
          (sum, each, at) => sum + each * cell[at],
          shifts[this.kindOf(cell) ?? 0][axis],
        ),
      );
    return this.atOrigin(cells.map(image));
  }

  /** @type {(piece: Pick<Piece, "name" | "shape" | "pattern">) => Placement} As it was drawn. */
  placementOf({ name, shape, pattern }) {
    const blocks = marksIn(pattern ?? shape, "/", this.axes, (mark) => mark !== ".");
    const cells = blocks.map(({ cell }) => cell);
    return { piece: name, cells, letters: pattern ? blocks.map(({ text }) => text) : undefined };
  }

  /** @param {Cell} cell */
  #anchor(cell) {
    const [[downX, downY], [acrossX, acrossY]] = this.data.steps;
    const [row, column] = [cell[this.axes - 2], cell[this.axes - 1]];
    return [row * downX + column * acrossX, row * downY + column * acrossY];
  }
}

export const GRIDS = new Map(
  Object.entries(grids).map(([name, data]) => [name, new Grid(name, data)]),
);

export const gridNamed = (name = "square") => /** @type {Grid} */ (GRIDS.get(name));
