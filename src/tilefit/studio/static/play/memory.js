// Games in progress, solved puzzles and best times. Each is read afresh, as another tab may play too.

import * as is from "../common/stored.js";

/** @import {Progress} from "./game.js" */
/** @typedef {{link: string, best: number | null}} Solved A null best: solved only with help. */

const MOST_GAMES = 30;

const isProgress = is.having({
  laid: is.listOf(is.having({ slot: is.isWhole, cells: is.areCells })),
  shapes: is.listOf(is.areCells),
  milliseconds: is.isAmount,
  helped: is.isFlag,
  over: is.oneOf("won", "shown", null),
});

/** @type {is.Stored<{link: string, progress: Progress}[]>} The one played last comes first. */
const games = new is.Stored(
  "games",
  "games",
  is.listOf(is.having({ link: is.isText, progress: isProgress })),
);

/** @type {is.Stored<Solved[]>} */
const solved = new is.Stored(
  "solved",
  "best times",
  is.listOf(is.having({ link: is.isText, best: is.orNull(is.isAmount) })),
);

/** @param {() => void} listener */
export const onOtherTabsMove = (listener) => games.onChangeElsewhere(listener);

export const lastLink = () => games.read()?.[0]?.link;

/** @param {string} link */
export const progressOf = (link) =>
  games.read()?.find((game) => game.link === link)?.progress ?? null;

/** @type {(link: string, progress: Progress) => void} */
export function keepProgress(link, progress) {
  // Only the present game is worth keeping if it is over, or was never begun.
  const others = (games.read() ?? []).filter(
    (game) => game.link !== link && !game.progress.over && game.progress.milliseconds > 0,
  );
  games.write([{ link, progress }, ...others].slice(0, MOST_GAMES));
}

/** @param {string} link Its progress does not fit its puzzle. The other games stay. */
export function setProgressAside(link) {
  const others = (games.read() ?? []).filter((game) => game.link !== link);
  games.setAside();
  games.write(others);
}

export const solvedPuzzles = () =>
  new Map((solved.read() ?? []).map(({ link, best }) => [link, best]));

/**
 * @param {string} link
 * @param {number | null} milliseconds Null for a game with help.
 * @returns {boolean} Whether it beats an earlier best time.
 */
export function recordWin(link, milliseconds) {
  const all = solvedPuzzles();
  const before = all.get(link) ?? null;
  const isBest = milliseconds !== null && (before === null || milliseconds < before);
  all.set(link, isBest ? milliseconds : before);
  solved.write([...all].map(([each, best]) => ({ link: each, best })));
  return isBest && before !== null;
}
