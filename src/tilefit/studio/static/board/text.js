// Words on a board.

import { svg } from "../common/dom.js";

/** @import {Point} from "../common/types.js" */

export const MOST_TEXTS = 1500;
const TEXT_SCALE = 32; // browsers round tiny fonts, so text is set large and scaled down

/** @param {string} name */
export const textLayer = (name) =>
  svg("g", { class: `text ${name}`, transform: `scale(${1 / TEXT_SCALE})` });

/**
 * @param {Point} point
 * @param {string} text
 * @param {number} size By default, one at which it fits in a cell.
 * @param {string} [fill]
 */
export function textAt([x, y], text, size = Math.min(11, 34 / [...text].length), fill = undefined) {
  return svg("text", { x: x * TEXT_SCALE, y: y * TEXT_SCALE, fill, "font-size": size }, text);
}

/** @param {string} colour Black or white, whichever has more contrast on it. */
export function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map(
    (at) => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff";
}
