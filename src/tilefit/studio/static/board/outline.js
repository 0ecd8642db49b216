// The boundary of a set of cells, as an SVG path in which a cell is about one unit across.

/** @import {Cell, Plane, Point} from "../common/types.js" */
/** @typedef {{from: Point, to: Point}} Edge It runs with its cell on the right. */

/** @type {(x: number, y: number) => number} The same for points that differ only by rounding. */
const pointKey = (x, y) => Math.round(16 * x) * 2 ** 20 + Math.round(16 * y);

/** @type {(x: number, y: number) => string} */
export const at = (x, y) => `${Math.round(1000 * x) / 1000} ${Math.round(1000 * y) / 1000}`;

/** @type {(from: Point, to: Point) => Point} */
function heading([x, y], [toX, toY]) {
  const length = Math.sqrt((toX - x) ** 2 + (toY - y) ** 2);
  return [(toX - x) / length, (toY - y) / length];
}

/**
 * The edges that two of the cells share, and all the others.
 * @param {Plane} plane
 * @param {Cell[]} cells
 */
function edgesOf(plane, cells) {
  /** @type {Map<number, Edge>} */
  const outer = new Map();
  /** @type {Edge[]} */
  const shared = [];
  for (const cell of cells) {
    plane.polygon(cell).forEach((from, index, polygon) => {
      const to = polygon[(index + 1) % polygon.length];
      const middle = pointKey(from[0] + to[0], from[1] + to[1]);
      if (outer.delete(middle)) shared.push({ from, to });
      else outer.set(middle, { from, to });
    });
  }
  return { outer: [...outer.values()], shared };
}

/** @type {(edge: Edge, next: Edge) => number} In radians, to the right. */
function turnBetween(edge, next) {
  const [[ax, ay], [bx, by]] = [heading(edge.from, edge.to), heading(next.from, next.to)];
  return Math.atan2(ax * by - ay * bx, ax * bx + ay * by);
}

/**
 * Loops of corners: clockwise, except round a hole.
 * @param {Plane} plane
 * @param {Cell[]} cells
 */
export function loopsOf(plane, cells) {
  const { outer } = edgesOf(plane, cells);
  const leaving = Map.groupBy(outer, ({ from: [x, y] }) => pointKey(x, y));
  const seen = new Set();
  /** @type {Point[][]} */
  const loops = [];
  for (const first of outer) {
    /** @type {Point[]} */
    const corners = [];
    for (let edge = first; !seen.has(edge);) {
      seen.add(edge);
      // Turning right first keeps apart two cells that touch only at a corner.
      const [next] = (leaving.get(pointKey(edge.to[0], edge.to[1])) ?? [first]).toSorted(
        (a, b) => turnBetween(edge, b) - turnBetween(edge, a),
      );
      if (Math.abs(turnBetween(edge, next)) > 0.01) corners.push(edge.to);
      edge = next;
    }
    if (corners.length) loops.push(corners);
  }
  return loops;
}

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
  /** @type {(point: Point, index: number, loop: Point[]) => string} */
  const corner = (point, index, loop) => {
    const [ax, ay] = heading(loop[(index + loop.length - 1) % loop.length], point);
    const [bx, by] = heading(point, loop[(index + 1) % loop.length]);
    const [sine, cosine] = [ax * by - ay * bx, ax * bx + ay * by];
    const mitre = inset / (1 + cosine);
    const [x, y] = [point[0] - mitre * (ay + by), point[1] + mitre * (ax + bx)];
    // An inner corner follows the outer corner of the neighbour that sits in it.
    const curve = sine > 0 ? radius : Math.max(radius + 2 * inset, 0);
    const r = (curve * Math.abs(sine)) / (1 + cosine);
    return `${index ? "L" : "M"}${at(x - r * ax, y - r * ay)}Q${at(x, y)} ${at(x + r * bx, y + r * by)}`;
  };
  return loops.map((loop) => `${loop.map(corner).join("")}Z`).join("");
}

/** @type {(centre: Point, radius: number) => string} */
export const disc = ([x, y], radius) => `M${at(x - radius, y)}a${at(radius, radius)} 0 1 1 0 .001Z`;

/** @type {(plane: Plane, cells: Cell[], inset: number, radius: number) => string} Each by itself. */
export const spots = (plane, cells, inset, radius) =>
  cells
    .map((cell) =>
      plane.isRound
        ? disc(plane.centre(cell), 0.5 - inset)
        : pathOf([plane.polygon(cell)], inset, radius),
    )
    .join("");

/** @type {(plane: Plane, cells: Cell[], inset: number, radius?: number) => string} All as one. */
export const region = (plane, cells, inset, radius = 0) =>
  plane.isRound
    ? spots(plane, cells, Math.max(inset, 0.01), 0)
    : pathOf(loopsOf(plane, cells), inset, radius);

/**
 * The lines between neighbouring cells.
 * @param {Plane} plane
 * @param {Cell[]} cells
 * @param {number} trim How much is left off each end.
 */
export function seamsOf(plane, cells, trim = 0) {
  const line = (/** @type {Edge} */ { from, to }) => {
    const [x, y] = heading(from, to).map((each) => each * trim);
    return `M${at(from[0] + x, from[1] + y)}L${at(to[0] - x, to[1] - y)}`;
  };
  return plane.isRound ? "" : edgesOf(plane, cells).shared.map(line).join("");
}
