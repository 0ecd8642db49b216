// The grid on which a piece is drawn, with its own undo.

import { drawBoard, drawPieces } from "../board/drawing.js";
import { atOrigin, boxOf, cellsMarked, cellsOfShape, covers, shifted } from "../board/geometry.js";
import { Surface } from "../board/surface.js";
import { element, input, isInField, setText } from "../common/dom.js";
import { History, showUndoRedo, stepsFor } from "../common/history.js";
import { plural } from "../common/words.js";
import { painted, watchStrokes } from "./strokes.js";

/** @import {Cell} from "../common/types.js" */

const LEAST_SIDE = 7;

export class Sketch {
  /** @type {History<string[]>} */
  #history = new History(["."]);
  #onChange;
  #surface = new Surface(element("piece-grid"), {
    onCursor: ([row, column]) => {
      const what = this.#history.now[row][column] === "#" ? "block" : "empty";
      setText("piece-size", `Row ${row}, column ${column}: ${what}`);
    },
    onPress: (cell) => this.#paint([cell]),
  });

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    watchStrokes(
      this.#surface,
      (cells) => this.#draw(painted(this.#history.now, cells, "#")),
      (cells) => this.#paint(cells),
    );
    input("piece-colour").addEventListener("input", () => this.#draw());
    element("piece-undo").addEventListener("click", () => this.#go(-1));
    element("piece-redo").addEventListener("click", () => this.#go(1));
    addEventListener("keydown", (event) => {
      if (!stepsFor(event) || isInField(event) || !this.#surface.element.checkVisibility()) return;
      event.preventDefault();
      this.#go(stepsFor(event));
    });
  }

  /** Such as "##/#."; empty if nothing is drawn. */
  get shape() {
    const cells = cellsMarked(this.#history.now, "#");
    if (!cells.length) return "";
    const { width, height } = boxOf(cells);
    return drawingOf(atOrigin(cells), width, height).join("/");
  }

  /** @param {string} shape */
  begin(shape) {
    const cells = cellsOfShape(shape);
    const side = Math.max(LEAST_SIDE, ...cells.flat().map((at) => at + 3));
    this.#history = new History(drawingOf(shifted(cells, 1, 1), side, side));
    this.#draw();
  }

  /** @param {Cell[]} stroke The grid grows when the drawing reaches its right or bottom edge. */
  #paint(stroke) {
    const blocks = cellsMarked(painted(this.#history.now, stroke, "#"), "#");
    const side = Math.max(this.#history.now.length, Math.max(...blocks.flat()) + 2);
    this.#history.add(drawingOf(blocks, side, side));
    this.#draw();
    this.#onChange();
  }

  /** @param {number} steps */
  #go(steps) {
    this.#history.go(steps);
    this.#draw();
    this.#onChange();
  }

  #draw(rows = this.#history.now) {
    const cells = cellsMarked(rows, "#");
    const blank = drawBoard(rows.map((row) => row.replaceAll("#", ".")));
    const colours = new Map([["", input("piece-colour").value]]);
    this.#surface.show(rows, blank, drawPieces([{ piece: "", cells }], colours, { seams: true }));
    setText("piece-size", cells.length ? plural(cells.length, "cell") : "Click or drag to draw.");
    showUndoRedo(this.#history, "piece-");
  }
}

/** @type {(cells: Cell[], width: number, height: number) => string[]} */
const drawingOf = (cells, width, height) =>
  Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, column) => (covers(cells, [row, column]) ? "#" : ".")).join(
      "",
    ),
  );
