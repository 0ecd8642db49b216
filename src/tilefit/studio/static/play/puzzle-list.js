// The dialog of all the puzzles, with those that are solved marked.

import { gridNamed } from "../board/grid.js";
import { drawPicture } from "../board/pictures.js";
import { ask } from "../common/api.js";
import { button, dialog, element, html, setText } from "../common/dom.js";
import { guarded } from "../common/notices.js";
import { roving } from "../common/roving.js";
import { clockFace } from "../common/words.js";
import { solvedPuzzles } from "./memory.js";

/** @import {Card} from "../common/types.js" */
/** @typedef {{number: number, board: string, link: string}} Entry */

/** @type {Promise<{puzzles: Entry[]}> | null} */
let fetched = null;

export async function builtInPuzzles() {
  fetched ??= ask("game/puzzles");
  fetched.catch(() => (fetched = null));
  return (await fetched).puzzles;
}

/** @param {(link: string) => void} play */
export function mountPuzzleList(play) {
  const box = dialog("puzzles-dialog");
  const fillNumbers = roving(element("numbers"));
  const opener = (/** @type {string} */ link) => () => {
    box.close();
    play(link);
  };

  const showNumbers = async () => {
    const [puzzles, solved] = [await builtInPuzzles(), solvedPuzzles()];
    const numberButton = (/** @type {Entry} */ { number, link }) => {
      const best = solved.get(link);
      const state =
        best === undefined ? "" : `, solved${best === null ? "" : ` in ${clockFace(best)}`}`;
      const label = `Puzzle ${number}${state}`;
      return button(
        { class: state && "solved", "aria-label": label, title: label },
        opener(link),
        String(number),
      );
    };
    const groups = [...Map.groupBy(puzzles, ({ board }) => board)].flatMap(([board, alike]) => [
      html("h3", {}, board.replace("x", "×")),
      html("div", {}, ...alike.map(numberButton)),
    ]);
    fillNumbers(groups);
    const count = puzzles.filter(({ link }) => solved.has(link)).length;
    setText(
      "solved-count",
      `${count} of ${puzzles.length} solved. Each size runs from easiest to hardest.`,
    );
  };
  const showOthers = async () => {
    /** @type {{puzzles: Card[]}} */
    const { puzzles: all } = await ask("gallery");
    const puzzles = all.filter(({ design }) => !gridNamed(design.grid).isSolid);
    // An empty board gives nothing away.
    const cards = puzzles.map(({ name, picture, design }) =>
      button(
        { class: "card" },
        opener(`builtin=${name}`),
        drawPicture({ ...picture, placements: [] }),
        html("span", {}, design.title),
      ),
    );
    const calendar = puzzles.findIndex(({ name }) => name === "calendar");
    element("others").replaceChildren(...cards.splice(calendar, 1), ...cards);
  };
  element("open-puzzles").addEventListener(
    "click",
    guarded(() => {
      box.showModal();
      return Promise.all([showNumbers(), showOthers()]);
    }),
  );
}
