// The title, the board's size, the moves and the goal.

import { covers } from "../board/geometry.js";
import { connection } from "../common/connection.js";
import { element, input, setAvailable, setText } from "../common/dom.js";

/** @import {Work} from "./work.js" */

const MOST_SIDE = 1000;

/** @type {Record<string, string>} */
const GOALS = {
  fill: "Every cell is covered, but for optional ones. Pieces may be left over.",
  fit: "Every piece goes on the board. Gaps are fine.",
  most: "As many cells are covered as can be.",
  "most-pieces": "As many pieces are placed as can be.",
};

/** @param {Work} work */
export function mountRulesPanel(work) {
  const [title, width, height] = ["title", "width", "height"].map(input);
  const [rotate, flip, goal] = ["rotate", "flip", "goal"].map(input);
  const rows = () => work.design.board.split("\n");

  title.addEventListener("change", () => work.edit({ title: title.value.trim() }));
  addEventListener("pagehide", () => {
    if (title.value.trim() !== work.design.title.trim() && title.matches(":focus"))
      work.edit({ title: title.value.trim() });
  });
  goal.addEventListener("change", () => work.edit({ goal: goal.value }));
  for (const control of [rotate, flip]) {
    control.addEventListener("change", () => {
      const turning = flip.checked ? "free" : "rotate";
      work.edit({ moves: rotate.checked ? turning : flip.checked ? "flip" : "fixed" });
    });
  }
  // Not on each key: the "1" on the way to "12" would cut the holes off.
  // And while only the size changes, what was cut off comes back.
  let lastResize = { from: [""], to: "" };
  for (const side of [width, height]) {
    side.addEventListener("change", () => {
      const [across, down] = [sideIn(width) ?? rows()[0].length, sideIn(height) ?? rows().length];
      [width.valueAsNumber, height.valueAsNumber] = [across, down];
      const from = lastResize.to === work.design.board ? lastResize.from : rows();
      const resized = Array.from({ length: down }, (_, row) =>
        (from[row] ?? "").slice(0, across).padEnd(across, "."),
      );
      lastResize = { from, to: resized.join("\n") };
      work.edit({ board: lastResize.to });
    });
  }
  element("clear-board").addEventListener("click", () =>
    work.edit({ board: cleared(work), placed: [] }),
  );

  /** @type {Work["design"] | null} */
  let shown = null;
  work.addEventListener("design", () => {
    const { design, facts } = work;
    const isStale = !work.described && connection.isLost;
    setText("area", isStale ? "" : (facts?.area ?? ""));
    element("area").classList.toggle("warning", facts?.areas_agree === false);
    setAvailable(
      element("clear-board"),
      cleared(work) !== design.board || design.placed.length > 0,
    );
    if (design === shown) return; // the user may be typing by now
    shown = design;
    document.title = design.title ? `${design.title} · tilefit` : "tilefit studio";
    title.value = design.title;
    [width.valueAsNumber, height.valueAsNumber] = [rows()[0].length, rows().length];
    rotate.checked = design.moves === "free" || design.moves === "rotate";
    flip.checked = design.moves === "free" || design.moves === "flip";
    goal.value = design.goal;
    setText("goal-meaning", GOALS[design.goal]);

    const chosen = design.pieces.filter((piece) => !piece.off);
    const own = chosen.filter((piece) => piece.moves).length;
    const all = own > 0 && own === chosen.length;
    element("moves").hidden = all;
    const note = all
      ? "These pieces bring their own moves."
      : "Some pieces keep moves of their own.";
    setText("moves-note", own ? note : "");
  });
}

/** @param {Work} work On a board with labels, the holes that have none are its frame, and stay. */
function cleared({ design, facts }) {
  const labelled = facts?.labels.map(({ cell }) => cell) ?? [];
  if (!labelled.length) return design.board.replace(/[#?]/g, ".");
  const clear = (/** @type {string} */ text, /** @type {number} */ row) =>
    text.replace(/[#?]/g, (mark, column) => (covers(labelled, [row, column]) ? "." : mark));
  return design.board.split("\n").map(clear).join("\n");
}

/** @param {HTMLInputElement} box */
function sideIn({ valueAsNumber }) {
  if (Number.isNaN(valueAsNumber)) return null;
  return Math.min(Math.max(Math.round(valueAsNumber), 1), MOST_SIDE);
}
