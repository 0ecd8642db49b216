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
    if (stroke || event.button !== 0 || !surface.frame.has(cell)) return;
    event.preventDefault();
    dropFocus(); // so that the arrow keys go on browsing solutions
    svg.setPointerCapture(event.pointerId);
    stroke = { pointer: event.pointerId, last: cell, cells: [cell] };
    onDraft(stroke.cells);
  });
  svg.addEventListener("pointermove", (event) => {
    if (event.pointerId !== stroke?.pointer) return;
    const passed = between(stroke.last, (stroke.last = surface.cellAt(event)));
    stroke.cells.push(...passed.filter((cell) => surface.frame.has(cell)));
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
function between(from, to) {
  if (from.at(-3) !== to.at(-3)) return [to]; // it has crossed to another layer
  const steps = Math.max(...to.map((at, axis) => Math.abs(at - from[axis])));
  return Array.from({ length: steps }, (_, step) =>
    from.map((at, axis) => Math.round(at + ((to[axis] - at) * (step + 1)) / steps)),
  );
}
