// The rules that show on a board: patterns, labels, open groups, required cells and zones.

import { svg } from "../common/dom.js";
import { groupColours, letterColours } from "./grid-data.js";
import { disc, region, spots } from "./outline.js";
import { inkOn, MOST_TEXTS, textAt, textLayer } from "./text.js";

/** @import {Cell, Label, Markup, Plane} from "../common/types.js" */
/** @import {Frame} from "./frame.js" */

/** @param {number} number */
const groupColour = (number) => groupColours[number % groupColours.length];

/** @param {string} letter */
export const letterColour = (letter) =>
  letterColours[letter] ?? groupColour(letter.codePointAt(0) ?? 0);

/**
 * @param {Plane} plane
 * @param {Label[]} letters
 * @param {"ground" | "blocks"} kind On the board, or on pieces.
 */
export function drawPattern(plane, letters, kind) {
  const [group, texts] = [svg("g", { class: `pattern ${kind}` }), textLayer("")];
  for (const [letter, alike] of Map.groupBy(letters, ({ text }) => text)) {
    const [cells, fill] = [alike.map(({ cell }) => cell), letterColour(letter)];
    const centres = cells.map((cell) => plane.centre(cell));
    const isGround = kind === "ground";
    const d = isGround
      ? spots(plane, cells, 0.04, 0.08)
      : centres.map((centre) => disc(centre, 0.28)).join("");
    group.append(svg("path", { d, fill, "data-letter": letter }));
    if (letters.length > MOST_TEXTS) continue;
    // On the board it keeps to the top, out of a label's way.
    texts.append(
      ...centres.map(([x, y]) =>
        isGround ? textAt([x, y - 0.29], letter, 6.5) : textAt([x, y], letter, 9, inkOn(fill)),
      ),
    );
  }
  group.append(texts);
  return group;
}

/**
 * All that is printed on a board, and so lies beneath the pieces.
 * @param {Frame} frame
 * @param {Markup} markup
 */
export function drawMarkup(frame, { pattern = [], labels = [], required = [], open = [] }) {
  const onBoard = (/** @type {Cell} */ cell) => frame.isOnBoard(cell);
  const letters = pattern.filter(({ cell }) => onBoard(cell));
  const groups = open.map(({ cells }, number) => {
    const inFrame = cells.filter((cell) => frame.has(cell));
    const d = region(frame, inFrame, 0.045, 0.12);
    return svg("path", { class: "open-group", d, color: groupColour(number) });
  });
  const texts = textLayer("labels");
  const words = labels.filter(({ cell }) => frame.has(cell));
  for (const { cell, text } of words.length <= MOST_TEXTS ? words : []) {
    const word = texts.appendChild(textAt(frame.centre(cell), text));
    word.classList.toggle("today", !onBoard(cell));
  }
  const places = [...words.map(({ cell }) => cell), ...open.flatMap(({ cells }) => cells)];
  const chosen = places.filter((cell) => frame.has(cell) && !onBoard(cell));
  return svg(
    "g",
    {},
    letters.length > 0 && drawPattern(frame, letters, "ground"),
    ...groups,
    svg("path", { class: "required", d: spots(frame, required.filter(onBoard), 0.13, 0.12) }),
    svg("path", { class: "date", d: spots(frame, chosen, 0.07, 0.15) }),
    texts,
  );
}

/**
 * Where a piece must lie, and the cells of which it must cover one.
 * @param {Frame} frame
 * @param {{within?: Cell[] | null, covers?: Cell[] | null}} piece
 * @param {string} [color]
 */
export function drawZones(frame, { within, covers }, color) {
  const [inside, targets] = [within, covers].map((cells) =>
    (cells ?? []).filter((cell) => frame.isOnBoard(cell)),
  );
  const rings = targets.flatMap((cell) => [0.3, 0.12].map((r) => disc(frame.centre(cell), r)));
  return svg(
    "g",
    { class: "zones", color },
    svg("path", { class: "within", d: region(frame, inside, 0.06, 0.14) }),
    svg("path", { class: "covers", d: rings.join("") }),
  );
}
