// Getting a game for a link, with any progress that was made in it.

import { ask, Latest, Trouble } from "../common/api.js";
import { Game } from "./game.js";
import { progressOf, recall, setProgressAside } from "./memory.js";

/** @import {Deal} from "./game.js" */

const latest = new Latest();

/** @param {string} link */
export async function gameAt(link) {
  const signal = latest.next();
  /** @type {Deal} */
  const deal = await ask("game/deal", { body: { link }, signal });
  await recall();
  const game = new Game(deal, progressOf(deal.link));
  const isSound = game.isCoherent && (await isLegal(game, signal));
  signal.throwIfAborted();
  if (isSound) return game;
  setProgressAside(deal.link);
  return game.afresh();
}

/** @type {(game: Game, signal: AbortSignal) => Promise<boolean>} */
async function isLegal(game, signal) {
  try {
    if (game.laid.length) await ask("game/judge", { body: game.position, signal });
    return true;
  } catch (error) {
    if (error instanceof Trouble && error.status === 400) return false;
    throw error;
  }
}
