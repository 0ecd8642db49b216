// Sets of cells: reading them from drawings, and moving them about.

/** @import {Cell} from "../common/types.js" */

/** @param {Cell} cell One number for a cell, also for one a little outside the board. */
export const keyOf = ([row, column]) => (row + 2048) * 4096 + column + 2048;

/**
 * @param {string[]} rows
 * @param {string} marks
 */
export function cellsMarked(rows, marks) {
  /** @type {Cell[]} */
  const cells = [];
  rows.forEach((text, row) => {
    for (let column = 0; column < text.length; column++) {
      if (marks.includes(text[column])) cells.push([row, column]);
    }
  });
  return cells;
}

/** @param {string} shape Such as "##/#.". */
export const cellsOfShape = (shape) => cellsMarked(shape.split("/"), "#");

/** @param {Cell[]} cells */
export function boxOf(cells) {
  const [rows, columns] = [cells.map(([row]) => row), cells.map(([, column]) => column)];
  const [top, left] = [Math.min(...rows), Math.min(...columns)];
  return { top, left, height: Math.max(...rows) - top + 1, width: Math.max(...columns) - left + 1 };
}

/** @type {(cells: Cell[], down: number, across: number) => Cell[]} */
export const shifted = (cells, down, across) => cells.map(([r, c]) => [r + down, c + across]);

/** @type {(cells: Cell[], from: Cell, to: Cell) => Cell[]} */
export const carried = (cells, from, to) => shifted(cells, to[0] - from[0], to[1] - from[1]);

/** @param {Cell[]} cells */
export function atOrigin(cells) {
  const { top, left } = boxOf(cells);
  return shifted(cells, -top, -left);
}

// Turning and flipping keep the cells in order, so a grabbed cell can be followed by its index.

/** @type {(cells: Cell[], quarters: number) => Cell[]} Clockwise. */
export const turned = (cells, quarters) =>
  quarters
    ? turned(
        cells.map(([row, column]) => [column, -row]),
        quarters - 1,
      )
    : atOrigin(cells);

/** @param {Cell[]} cells */
export const flipped = (cells) => atOrigin(cells.map(([row, column]) => [row, -column]));

/**
 * The cells, from the nearest to a point to the farthest.
 * @param {Cell[]} cells
 * @param {Cell} point By default, their centre of mass.
 */
export function byNearness(cells, point = centreOf(cells)) {
  const distance = (/** @type {Cell} */ [r, c]) => (r - point[0]) ** 2 + (c - point[1]) ** 2;
  return cells.toSorted((a, b) => distance(a) - distance(b));
}

/** @type {(cells: Cell[]) => Cell} */
function centreOf(cells) {
  const mean = (/** @type {0 | 1} */ axis) =>
    cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length;
  return [mean(0), mean(1)];
}

/** @type {(cells: Cell[], cell: Cell) => boolean} */
export const covers = (cells, [row, column]) => cells.some(([r, c]) => r === row && c === column);

/** @type {(a: Cell[], b: Cell[]) => boolean} */
export const sameCells = (a, b) => a.length === b.length && a.every((cell) => covers(b, cell));

/** @type {(rows: string[], cell: Cell) => boolean} */
export const isOnBoard = (rows, [row, column]) => (rows[row]?.[column] ?? "#") !== "#";

/**
 * A test of whether a cell is on the board and empty.
 * @param {string[]} rows
 * @param {{cells: Cell[]}[]} placements
 * @returns {(cell: Cell) => boolean}
 */
export function vacancy(rows, placements) {
  const taken = new Set(placements.flatMap(({ cells }) => cells.map(keyOf)));
  return (cell) => isOnBoard(rows, cell) && !taken.has(keyOf(cell));
}
