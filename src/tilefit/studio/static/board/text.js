// Words on a board.

import { svg } from "../common/dom.js";

/** @import {Point} from "../common/types.js" */

export const MOST_TEXTS = 1500;
const TEXT_SCALE = 32; // browsers round tiny fonts, so text is set large and scaled down

/** @param {string} name */
export const textLayer = (name) =>
  svg("g", { class: `text ${name}`, transform: `scale(${1 / TEXT_SCALE})` });

/**
 * A size at which a text fits, from a guess at each character's width.
 * @param {string} text
 * @param {number} cells How wide it may be.
 */
export function sizeToFit(text, cells = 1) {
  const widths = [...text].map((each) => (/[a-ln-vx-z\d]/.test(each) ? 0.58 : 0.95));
  return Math.min(11, ((cells - 0.15) * TEXT_SCALE) / widths.reduce((a, b) => a + b, 0));
}

/** @type {(point: Point, text: string, size?: number, fill?: string) => SVGTextElement} */
export function textAt([x, y], text, size = sizeToFit(text), fill = undefined) {
  return svg("text", { x: x * TEXT_SCALE, y: y * TEXT_SCALE, fill, "font-size": size }, text);
}

/** @param {string} colour Black or white, whichever has more contrast on it. */
export function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map(
    (at) => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff";
}
