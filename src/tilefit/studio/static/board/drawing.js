// Boards, pieces and marks as SVG, for the studio and the game alike. css/board.css styles them.

import { svg } from "../common/dom.js";
import { boxOf, byNearness, cellsMarked } from "./geometry.js";
import { isClockwise, loopsOf, pathOf, seamsOf } from "./outline.js";

/** @import {Cell, Label, Mark, Picture, Placement} from "../common/types.js" */

export const MARGIN = 0.2;
const TEXT_SCALE = 32; // browsers round tiny fonts, so text is set large and scaled down
const MOST_LETTERS = 1500;
const SHADES = 50;
const UNKNOWN_COLOUR = "#8fa3b8";

/** @param {Cell[]} cells */
export const tilePath = (cells) => pathOf(loopsOf(cells), 0.035, 0.14);

/** @param {string[]} rows */
export function drawBoard(rows) {
  const cells = cellsMarked(rows, ".?");
  const loops = loopsOf(cells);
  return svg(
    "g",
    {},
    // The outer loops alone, beneath the cells, leave the enclosed holes dark.
    svg("path", { class: "holes", d: pathOf(loops.filter(isClockwise), 0.1) }),
    svg("path", { class: "cells", d: pathOf(loops, -0.05, 0.22) }),
    svg("path", { class: "seams", d: seamsOf(cells) }),
    svg("path", { class: "optional", d: squares(cellsMarked(rows, "?"), 0.16, 0.14) }),
  );
}

/**
 * @param {Placement[]} placements
 * @param {Map<string, string>} colours
 * @param {{letters?: boolean, seams?: boolean, kind?: string}} how
 */
export function drawPieces(
  placements,
  colours,
  { letters = false, seams = false, kind = "" } = {},
) {
  const group = svg("g", { class: `pieces ${kind}` });
  const names = textLayer("letters");
  // One path for all the copies of a piece keeps thousands of them quick.
  for (const [name, copies] of Map.groupBy(placements, ({ piece }) => piece)) {
    const colour = colours.get(name) ?? UNKNOWN_COLOUR;
    const d = copies.map(({ cells }) => tilePath(cells)).join("");
    group.append(svg("path", { class: "tile", "data-piece": name, d, color: colour }));
    if (seams) {
      group.append(
        svg("path", { class: "tile-seams", d: copies.map(({ cells }) => seamsOf(cells)).join("") }),
      );
    }
    if (letters && placements.length <= MOST_LETTERS) {
      names.append(...copies.map(({ cells }) => textAt(byNearness(cells)[0], name, inkOn(colour))));
    }
  }
  group.append(names);
  return group;
}

/**
 * The calendar's months and days.
 * @param {Label[]} labels
 * @param {string[]} rows
 */
export function drawLabels(labels, rows) {
  const layer = textLayer("labels");
  const uncovered = labels.filter(({ cell: [row, column] }) => rows[row]?.[column] === "#");
  for (const label of labels) {
    const text = textAt(label.cell, label.text);
    text.classList.toggle("today", uncovered.includes(label));
    layer.append(text);
  }
  const d = squares(
    uncovered.map(({ cell }) => cell),
    0.07,
    0.15,
  );
  return svg("g", {}, svg("path", { class: "date", d }), layer);
}

/** @param {Mark[]} marks The cells that a reason speaks of. */
export function drawMarks(marks) {
  const group = svg("g", { class: "marks" });
  const numbers = textLayer("weights");
  const heaviest = marks.reduce((most, { weight }) => Math.max(most, Math.abs(weight)), 1);
  for (const [weight, alike] of Map.groupBy(marks, (mark) => mark.weight)) {
    const { kind } = alike[0];
    const cells = alike.map(({ cell }) => cell);
    const strength = kind === "number" ? 0.15 + (0.5 * Math.abs(weight)) / heaviest : 0.55;
    const look = kind !== "number" ? kind : weight < 0 ? "negative" : "shade";
    group.append(svg("path", { class: look, d: pathOf(loopsOf(cells), 0.015), opacity: strength }));
    if (kind === "number" && marks.length <= MOST_LETTERS) {
      numbers.append(...cells.map((cell) => textAt(cell, String(weight))));
    }
  }
  group.append(numbers);
  return group;
}

/**
 * The largest share has the strongest shade, so that small ones can still be told apart.
 * @param {{cell: Cell, share: number, text: string}[]} cells
 */
export function drawHeat(cells) {
  const most = cells.reduce((largest, { share }) => Math.max(largest, share), 0) || 1;
  const strengthOf = (/** @type {{share: number}} */ { share }) =>
    Math.ceil((SHADES * share) / most) / SHADES;
  const [group, figures] = [svg("g", { class: "heat" }), textLayer("figures")];
  for (const [strength, alike] of Map.groupBy(cells, strengthOf)) {
    const d = squares(
      alike.map(({ cell }) => cell),
      0.03,
      0.1,
    );
    group.append(svg("path", { d, opacity: strength }));
    if (cells.length <= MOST_LETTERS) {
      figures.append(...alike.map(({ cell, text }) => textAt(cell, text)));
    }
  }
  group.append(figures);
  return group;
}

/**
 * A whole picture that scales to its box.
 * @param {Picture} picture
 * @param {{letters?: boolean}} how
 */
export function drawPicture({ board, placements, colours, labels = [] }, how = {}) {
  const rows = board.split("\n");
  return svg(
    "svg",
    { class: "picture", viewBox: viewBoxOf(rows[0].length, rows.length), "aria-hidden": true },
    drawBoard(rows),
    drawLabels(labels, rows),
    drawPieces(placements, new Map(colours), how),
  );
}

/**
 * Pieces without a board, centred in a square of at least `side` cells.
 * @param {Placement[]} placements
 * @param {Map<string, string>} colours
 * @param {number} side
 * @param {{letters?: boolean, seams?: boolean}} how
 */
export function drawLoose(placements, colours, side, how = {}) {
  const { top, left, width, height } = boxOf(placements.flatMap(({ cells }) => cells));
  const size = Math.max(side, width, height);
  const viewBox = `${left - (size - width) / 2} ${top - (size - height) / 2} ${size} ${size}`;
  return svg(
    "svg",
    { class: "picture loose", viewBox, "aria-hidden": true },
    drawPieces(placements, colours, how),
  );
}

/** @type {(width: number, height: number) => string} */
export const viewBoxOf = (width, height) =>
  `${-MARGIN} ${-MARGIN} ${width + 2 * MARGIN} ${height + 2 * MARGIN}`;

/** @type {(cells: Cell[], inset: number, radius: number) => string} Each cell on its own. */
export const squares = (cells, inset, radius) =>
  cells.map((cell) => pathOf(loopsOf([cell]), inset, radius)).join("");

/** @param {string} name */
const textLayer = (name) =>
  svg("g", { class: `text ${name}`, transform: `scale(${1 / TEXT_SCALE})` });

/**
 * @param {Cell} cell
 * @param {string} text
 * @param {string} [fill]
 */
function textAt([row, column], text, fill) {
  const [x, y] = [(column + 0.5) * TEXT_SCALE, (row + 0.5) * TEXT_SCALE];
  return svg("text", { x, y, fill, "font-size": Math.min(11, 31 / [...text].length) }, text);
}

/** @param {string} colour Black or white, whichever has more contrast on it. */
function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map(
    (at) => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff";
}
