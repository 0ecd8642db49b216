// Following a pointer that paints over a surface.

import { dropFocus } from "../common/dom.js";

/** @import {Cell} from "../common/types.js" */
/** @import {Surface} from "../board/surface.js" */

/**
 * @param {Surface} surface
 * @param {(cells: Cell[]) => void} onDraft The cells so far; none if the stroke is called off.
 * @param {(cells: Cell[]) => void} onStroke
 */
export function watchStrokes(surface, onDraft, onStroke) {
  /** @type {{pointer: number, last: Cell, cells: Cell[]} | null} */
  let stroke = null;
  const { svg } = surface;

  svg.addEventListener("pointerdown", (event) => {
    const cell = surface.cellAt(event);
    if (stroke || event.button !== 0 || !surface.has(cell)) return;
    event.preventDefault();
    dropFocus(); // so that the arrow keys go on browsing solutions
    svg.setPointerCapture(event.pointerId);
    stroke = { pointer: event.pointerId, last: cell, cells: [cell] };
    onDraft(stroke.cells);
  });
  svg.addEventListener("pointermove", (event) => {
    if (event.pointerId !== stroke?.pointer) return;
    const passed = between(stroke.last, (stroke.last = surface.cellAt(event)));
    stroke.cells.push(...passed.filter((cell) => surface.has(cell)));
    if (passed.length) onDraft(stroke.cells);
  });
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
    svg.addEventListener(ending, (event) => {
      if (event.pointerId !== stroke?.pointer) return;
      const { cells } = stroke;
      stroke = null;
      if (ending === "pointerup") onStroke(cells);
      else onDraft([]);
    });
  }
}

/** @type {(from: Cell, to: Cell) => Cell[]} A quick pointer skips cells. */
function between([row, column], [toRow, toColumn]) {
  const steps = Math.max(Math.abs(toRow - row), Math.abs(toColumn - column));
  return Array.from({ length: steps }, (_, step) => [
    Math.round(row + ((toRow - row) * (step + 1)) / steps),
    Math.round(column + ((toColumn - column) * (step + 1)) / steps),
  ]);
}

/**
 * A drawing after a stroke: the mark goes on, or comes off if the first cell had it.
 * @param {string[]} rows
 * @param {Cell[]} stroke
 * @param {string} mark
 */
export function painted(rows, stroke, mark) {
  const cells = stroke.filter(([row, column]) => rows[row]?.[column]); // an undo may shrink it
  const grid = rows.map((row) => [...row]);
  const erasing = cells.length > 0 && grid[cells[0][0]][cells[0][1]] === mark;
  for (const [row, column] of cells) {
    if (!erasing || grid[row][column] === mark) grid[row][column] = erasing ? "." : mark;
  }
  return grid.map((row) => row.join(""));
}
