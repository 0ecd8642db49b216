// Drawing a piece, and setting its name, colour, copies and moves.

import { drawBoard, drawPieces } from "../board/drawing.js";
import { atOrigin, boxOf, cellsMarked, cellsOfShape, covers, shifted } from "../board/geometry.js";
import { Surface } from "../board/surface.js";
import { ask, Trouble } from "../common/api.js";
import { dialog, element, input, setText } from "../common/dom.js";
import { guarded } from "../common/notices.js";
import { plural } from "../common/words.js";
import { painted, watchStrokes } from "./strokes.js";

/** @import {Cell, Moves, Piece} from "../common/types.js" */
/** @import {Work} from "./work.js" */

const LEAST_SIDE = 7;
const NEW_COLOURS = ["#4f9d8f", "#d9825b", "#7d7fd6", "#c9a53f", "#c96a9a", "#6aa3d6"];

/**
 * @param {Work} work
 * @returns {(index: number | null) => void} Opens it for a piece, or for a new one.
 */
export function mountPieceDialog(work) {
  const box = dialog("piece-dialog");
  const [name, colour, least, most, any, moves] = [
    "name",
    "colour",
    "min",
    "max",
    "any",
    "moves",
  ].map((field) => input(`piece-${field}`));
  /** @type {number | null} */
  let editing = null;
  /** @type {string[]} */
  let rows = [];

  const draw = (drawing = rows) => {
    const cells = cellsMarked(drawing, "#");
    const blank = drawBoard(drawing.map((row) => row.replaceAll("#", ".")));
    const piece = drawPieces([{ piece: "", cells }], new Map([["", colour.value]]), {
      seams: true,
    });
    surface.show(drawing, blank, piece);
    setText("piece-size", cells.length ? plural(cells.length, "cell") : "Click or drag to draw.");
  };
  const paint = (/** @type {Cell[]} */ cells) => {
    const blocks = cellsMarked((rows = painted(rows, cells, "#")), "#");
    // The grid grows when the drawing reaches its right or bottom edge.
    const reach = Math.max(...blocks.flat()) + 2;
    draw((rows = drawingOf(blocks, Math.max(rows.length, reach), Math.max(rows.length, reach))));
  };
  const surface = new Surface(element("piece-grid"), {
    onCursor: ([row, column]) =>
      setText(
        "piece-size",
        `Row ${row}, column ${column}: ${rows[row][column] === "#" ? "block" : "empty"}`,
      ),
    onPress: (cell) => paint([cell]),
  });
  watchStrokes(surface, (cells) => draw(painted(rows, cells, "#")), paint);
  colour.addEventListener("input", () => draw());
  any.addEventListener("change", () => (most.disabled = any.checked));

  /** @returns {Piece} */
  const described = () => {
    const cells = cellsMarked(rows, "#");
    if (!cells.length) throw new Trouble("draw at least one cell");
    const { width, height } = boxOf(cells);
    const before = editing === null ? null : work.design.pieces[editing];
    const sameColour = before && colour.value === work.colours.get(before.name);
    return {
      name: name.value.trim(),
      shape: drawingOf(atOrigin(cells), width, height).join("/"),
      min: least.value ? least.valueAsNumber : null,
      max: any.checked ? "any" : most.valueAsNumber,
      moves: /** @type {Moves} */ (moves.value) || null,
      colour: sameColour ? before.colour : colour.value,
      off: false,
    };
  };
  box.addEventListener(
    "submit",
    guarded(async (event) => {
      event.preventDefault();
      const piece = described();
      const oldName = editing === null ? null : work.design.pieces[editing].name;
      const pieces = work.design.pieces.toSpliced(editing ?? Infinity, 1, piece);
      const placed = work.design.placed.map((each) =>
        each.piece === oldName ? { ...each, piece: piece.name } : each,
      );
      await ask("describe", { body: { ...work.design, pieces, placed } }); // it refuses a bad piece
      work.edit({ pieces, placed });
      box.close();
    }),
  );
  element("piece-remove").addEventListener("click", () => {
    work.edit({ pieces: work.design.pieces.filter((_, index) => index !== editing) });
    box.close();
  });

  return (index) => {
    editing = index;
    const { pieces } = work.design;
    const piece = index === null ? null : pieces[index];
    const cells = piece ? cellsOfShape(piece.shape) : [];
    const side = Math.max(LEAST_SIDE, ...cells.flat().map((at) => at + 3));
    rows = drawingOf(shifted(cells, 1, 1), side, side);
    name.value = piece?.name ?? unusedName(pieces);
    colour.value =
      (piece && work.colours.get(piece.name)) ?? NEW_COLOURS[pieces.length % NEW_COLOURS.length];
    least.value = String(piece?.min ?? "");
    most.disabled = any.checked = piece?.max === "any";
    most.value = String(piece && piece.max !== "any" ? piece.max : 1);
    moves.value = piece?.moves ?? "";
    element("piece-remove").hidden = !piece;
    setText("piece-heading", piece ? `Piece ${piece.name}` : "Draw a piece");
    draw();
    box.showModal();
  };
}

/** @type {(cells: Cell[], width: number, height: number) => string[]} */
const drawingOf = (cells, width, height) =>
  Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, column) => (covers(cells, [row, column]) ? "#" : ".")).join(
      "",
    ),
  );

/** @param {Piece[]} pieces "B" is left out, as it marks a hole in the one-line form. */
function unusedName(pieces) {
  const taken = new Set(pieces.map(({ name }) => name));
  const numbered = Array.from({ length: taken.size + 1 }, (_, number) => `A${number + 1}`);
  return [..."ACDEGHJKMOQRS", ...numbered].find((name) => !taken.has(name)) ?? "";
}
