// The boundary of a set of cells, as an SVG path in which a cell is one unit.

import { keyOf } from "./geometry.js";

/** @import {Cell} from "../common/types.js" */
/** @typedef {[x: number, y: number]} Point */

// An edge runs with its cell on the right. For each heading: its step, and where in the cell it starts.
const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
const STARTS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/**
 * Loops of corners: clockwise, except round a hole.
 * @param {Cell[]} cells
 */
export function loopsOf(cells) {
  const inside = new Set(cells.map(keyOf));
  /** @type {Map<number, [x: number, y: number, heading: number]>} */
  const edges = new Map();
  for (const [row, column] of cells) {
    STEPS.forEach(([dx, dy], heading) => {
      if (inside.has(keyOf([row - dx, column + dy]))) return;
      const [x, y] = [column + STARTS[heading][0], row + STARTS[heading][1]];
      edges.set(edgeKey(x, y, heading), [x, y, heading]);
    });
  }
  const seen = new Set();
  /** @type {Point[][]} */
  const loops = [];
  for (let [x, y, heading] of edges.values()) {
    /** @type {Point[]} */
    const corners = [];
    while (!seen.has(edgeKey(x, y, heading))) {
      seen.add(edgeKey(x, y, heading));
      [x, y] = [x + STEPS[heading][0], y + STEPS[heading][1]];
      // Turning right first keeps apart two cells that touch only at a corner.
      const turn = [1, 0, 3].find((by) => edges.has(edgeKey(x, y, (heading + by) % 4))) ?? 0;
      if (turn) corners.push([x, y]);
      heading = (heading + turn) % 4;
    }
    if (corners.length) loops.push(corners);
  }
  return loops;
}

/** @type {(x: number, y: number, heading: number) => number} */
const edgeKey = (x, y, heading) => keyOf([y, x]) * 4 + heading;

/** @param {Point[]} loop */
export function isClockwise(loop) {
  const next = (/** @type {number} */ index) => loop[(index + 1) % loop.length];
  return (
    loop.reduce((area, [x, y], index) => area + x * next(index)[1] - next(index)[0] * y, 0) > 0
  );
}

/**
 * @param {Point[][]} loops
 * @param {number} inset How far inside the cells the line runs; it may be negative.
 * @param {number} radius Of outer corners.
 */
export function pathOf(loops, inset = 0, radius = 0) {
  /** @type {(from: Point, to: Point) => Point} */
  const heading = (from, to) => [Math.sign(to[0] - from[0]), Math.sign(to[1] - from[1])];
  const at = (/** @type {number} */ x, /** @type {number} */ y) =>
    `${+x.toFixed(3)} ${+y.toFixed(3)}`;
  const corner = (
    /** @type {Point} */ point,
    /** @type {number} */ index,
    /** @type {Point[]} */ loop,
  ) => {
    const [ax, ay] = heading(loop[(index + loop.length - 1) % loop.length], point);
    const [bx, by] = heading(point, loop[(index + 1) % loop.length]);
    const [x, y] = [point[0] - inset * (ay + by), point[1] + inset * (ax + bx)];
    // An inner corner follows the outer corner of the neighbour that sits in it.
    const r = ax * by > ay * bx ? radius : Math.max(radius + 2 * inset, 0);
    return `${index ? "L" : "M"}${at(x - r * ax, y - r * ay)}Q${at(x, y)} ${at(x + r * bx, y + r * by)}`;
  };
  return loops.map((loop) => `${loop.map(corner).join("")}Z`).join("");
}

/** @param {Cell[]} cells The lines between neighbouring cells. */
export function seamsOf(cells) {
  const inside = new Set(cells.map(keyOf));
  const seams = cells.map(
    ([row, column]) =>
      (inside.has(keyOf([row - 1, column])) ? `M${column} ${row}h1` : "") +
      (inside.has(keyOf([row, column - 1])) ? `M${column} ${row}v1` : ""),
  );
  return seams.join("");
}
