// The words around the table: the puzzle's name and counts, the clock, and one line of news.

import { element, setText } from "../common/dom.js";
import { clockFace, grouped, plural, sentence } from "../common/words.js";
import { solvedPuzzles } from "./memory.js";

/** @import {Game} from "./game.js" */
/** @typedef {"plain" | "warning" | "success"} Tone */

/** @type {[string, Tone]} */
let lasting = ["", "plain"];

/**
 * @param {string} text
 * @param {Tone} tone
 */
export function say(text, tone = "plain") {
  lasting = [text, tone];
  show(text, tone);
}

/** @param {string} text A warning that gives way again to the line before it, when it is "". */
export function sayInPassing(text) {
  if (text) show(text, "warning");
  else show(...lasting);
}

/** @type {(text: string, tone: Tone) => void} */
function show(text, tone) {
  setText("message", text && sentence(text));
  element("message").className = tone;
}

/** @param {Game} game */
export function showCaption({ deal, rows }) {
  const name = deal.number
    ? `Puzzle ${deal.number}`
    : deal.letters || deal.title || "Your own puzzle";
  setText("name", name);
  document.title = `${name} · Tetrofit`;
  const facts = [`${rows[0].length}×${rows.length}`];
  if (deal.total && deal.labelled && deal.total !== "0") {
    facts.push(
      deal.letters || deal.total !== deal.labelled
        ? `${plural(deal.labelled, "solution")}, of which ${grouped(deal.total)} ${deal.total === "1" ? "looks" : "look"} different`
        : plural(deal.total, "solution"),
    );
  }
  setText("facts", facts.join(" · "));
  element("facts").title = "The first figure tells the copies of a piece apart.";
  const best = solvedPuzzles().get(deal.link);
  setText("record", best === undefined ? "" : best === null ? "Solved" : `Best ${clockFace(best)}`);
}

/** @param {Game} game */
export function showClock({ clock, over }) {
  setText("clock", clockFace(clock.milliseconds));
  element("clock").classList.toggle("won", over === "won");
}
