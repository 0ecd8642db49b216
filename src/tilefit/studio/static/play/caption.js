// The words around the table: the puzzle's name and counts, the clock, and one line of news.

import { element, setText } from "../common/dom.js";
import { clockFace, grouped, plural, scoreInWords, sentence } from "../common/words.js";
import { solvedPuzzles } from "./memory.js";

/** @import {Deal, Game} from "./game.js" */
/** @typedef {"plain" | "warning" | "success"} Tone */

const MOST_DIGITS = 15;
const REFUSAL_MILLISECONDS = 4000;

/** @type {[string, Tone]} */
let lasting = ["", "plain"];
let passing = "";
let fading = 0;

/**
 * @param {string} text
 * @param {Tone} tone
 */
export function say(text, tone = "plain") {
  lasting = [text, tone];
  if (!passing) show(text, tone);
}

/** @param {string} text A warning that hides how the game stands, until it is "". */
export function sayInPassing(text) {
  clearTimeout(fading);
  passing = text;
  if (text) show(text, "warning");
  else show(...lasting);
}

/** @param {string} why Something was not done. It goes by itself, if nothing else happens first. */
export function refuse(why) {
  sayInPassing(why);
  fading = setTimeout(() => sayInPassing(""), REFUSAL_MILLISECONDS);
}

/** @type {(text: string, tone: Tone) => void} */
function show(text, tone) {
  setText("message", text && sentence(text));
  element("message").className = tone;
}

/** @param {Game} game */
export function sayHowItStands(game) {
  const { deal, over, laid, marked, helped } = game;
  const time = clockFace(game.clock.milliseconds);
  if (deal.reason) say(`No solution: ${pointOf(deal.reason)}`, "warning");
  else if (over === "won") say(`Solved in ${time}${helped ? ", with help." : "!"}`, "success");
  else if (over) say("Here is a solution.");
  else if (marked.length && game.whyMarked) say(game.whyMarked, "warning");
  else if (marked.length > 1) say("The marked pieces have to come off.", "warning");
  else if (marked.length) {
    say(`The marked ${game.placementOf(marked[0]).piece} has to come off.`, "warning");
  } else if (laid.length) sayProgress(game);
  else say(instructionsFor(game));
}

/** @param {Game} game */
function sayProgress(game) {
  const { deal, score, verdict } = game;
  const { won, dead_end, unmet = [], finished } = verdict ?? {};
  const seemsWon = finished || (score !== null && score >= (deal.best ?? Infinity));
  const isMisleading = seemsWon && unmet.length > 0;
  // In a packing, or among optional pieces, nothing else shows that the end is near.
  const isOpenEnded =
    score !== null || (deal.goal === "fit" && deal.pieces.some(({ named }) => named));
  const parts = [
    scoreOf(game),
    isMisleading && "Not solved yet",
    ...(isMisleading || isOpenEnded ? unmet : []),
    dead_end && !isMisleading && "A dead end: no solution goes on from here",
    won === null && "It is too hard to tell quickly whether this packing is the best",
  ];
  const text = parts.flatMap((part) => (part ? [sentence(part)] : [])).join(" ");
  say(text, isMisleading || dead_end ? "warning" : "plain");
}

/** @param {string} reason Its first sentence makes the point, and the rest is the proof. */
export const pointOf = (reason) => reason.split(". ")[0];

/** @param {Game} game */
function instructionsFor(game) {
  const { deal, frame } = game;
  const bare = deal.labels.filter(({ cell }) => !frame.isOnBoard(cell)).map(({ text }) => text);
  const task =
    bare.length && deal.goal === "fill" ? `Cover all but ${bare.join(" ")}.` : `${deal.task}.`;
  if (deal.roll && bare.length < deal.open.length) return "Tap the cells that your dice show.";
  if (game.grid.isSolid) return `${task} Tap a piece, then its cells.`;
  const isTouch = matchMedia("(pointer: coarse)").matches;
  const ways = [
    "Drag a piece to move it",
    game.allows("turn") && `${isTouch ? "tap" : "right-click"} to turn it`,
    game.allows("flip") && `${isTouch ? "press Flip" : "Shift-click"} to flip it`,
  ];
  return `${task} ${new Intl.ListFormat("en").format(ways.filter((way) => way !== false))}.`;
}

/** @param {Game} game Under the "most" goals. Only a win is said to reach the best. */
function scoreOf({ deal: { goal, best }, score }) {
  if (score === null) return "";
  const aim = best === null || score >= best ? "so far" : `of a possible ${grouped(best)}`;
  return `${scoreInWords(score, goal)} ${aim}`;
}

/** @param {Deal} deal */
function countsOf({ total, unique, labelled }) {
  if (!total || total === "0") return "";
  if (total.length > MOST_DIGITS) return `a ${total.length}-digit number of solutions`;
  if (!labelled) {
    if (!unique || unique === total) return plural(total, "solution");
    return `${plural(unique, "unique solution")}, ${grouped(total)} in all`;
  }
  const look = total === "1" ? "looks" : "look";
  return `${plural(labelled, "solution")}, of which ${grouped(total)} ${look} different`;
}

/** @param {string} link */
export function nameOf(link) {
  const { puzzle, title } = Object.fromEntries(new URLSearchParams(link));
  return Number(puzzle) ? `Puzzle ${puzzle}` : puzzle || title || "Your own puzzle";
}

/** @param {Game} game */
export function showCaption(game) {
  const { deal, frame } = game;
  const name = nameOf(deal.link);
  setText("name", name);
  document.title = `${name} · Tetrofit`;
  const size =
    deal.grid === "square"
      ? frame.size.toReversed().join("×")
      : `${frame.cells.length} ${frame.grid.data.noun}`;
  setText("facts", [size, countsOf(deal)].filter(Boolean).join(" · "));
  setText("rules", deal.rules.join(" "));
  element("facts").title = deal.labelled
    ? "The first figure tells the copies of a piece apart."
    : "";
  showRecord(game);
}

/** @param {Game} game */
export function showRecord({ deal }) {
  const best = solvedPuzzles().get(deal.record);
  setText("record", best === undefined ? "" : best === null ? "Solved" : `Best ${clockFace(best)}`);
  element("forget").hidden = best === undefined;
}

/** @param {Game} game */
export function showClock({ clock, over }) {
  setText("clock", clockFace(clock.milliseconds));
  element("clock").classList.toggle("won", over === "won");
}
