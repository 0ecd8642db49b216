// Tetrofit's page: choosing a puzzle, and the buttons and keys around the table.

import "../common/page.js";
import { dialog, dropFocus, element, input, isTyping } from "../common/dom.js";
import { onUndoRedo } from "../common/history.js";
import { guarded, notify } from "../common/notices.js";
import { say } from "./caption.js";
import { giveUp, hint, judge } from "./coaching.js";
import { gameAt } from "./dealing.js";
import { Game } from "./game.js";
import { lastLink, solvedPuzzles } from "./memory.js";
import { builtInPuzzles, mountPuzzleList } from "./puzzle-list.js";
import { mountSettings, settings } from "./settings.js";
import { Sitting } from "./sitting.js";

const FIRST = "puzzle=1";

/** @type {Sitting} */
let sitting;

/** @param {Game} next An unfinished game goes on, and a finished one starts afresh. */
const takeUp = (next) => sitting.begin(next.over ? new Game(next.deal) : next);

/** @param {string} link */
const play = async (link) => takeUp(await gameAt(link));

async function playNext() {
  const puzzles = await builtInPuzzles();
  const solved = solvedPuzzles();
  const firstUnsolved = puzzles.find(({ link }) => !solved.has(link)) ?? puzzles[0];
  const { number } = sitting.game.deal;
  await play((number ? puzzles[number % puzzles.length] : firstUnsolved).link);
}

async function playRandom() {
  const others = (await builtInPuzzles()).filter(({ link }) => link !== sitting.game.deal.link);
  await play(others[Math.floor(Math.random() * others.length)].link);
}

async function playEntry() {
  const puzzle = input("entry").value.trim();
  const next =
    puzzle && (await gameAt(String(new URLSearchParams({ puzzle, nine: settings.nine }))));
  if (next && next.deal.link !== sitting.game.deal.link) takeUp(next);
  else sitting.restart();
  dropFocus(); // the keys are for the game again, and a phone's keyboard goes away
}

/** @param {string} trouble */
function refuseEntry(trouble) {
  input("entry").setAttribute("aria-invalid", "true");
  say(trouble, "warning");
}

function mountControls() {
  const { table, keyboard } = sitting;
  /** @type {Record<string, () => unknown>} */
  const actions = {
    random: playRandom,
    next: playNext,
    restart: () => sitting.restart(),
    onward: () =>
      sitting.game.over === "won" && sitting.game.deal.letters ? playNext() : sitting.restart(),
    hint: () => hint(sitting.game, table),
    "give-up": () => giveUp(sitting.game, table),
    flip: () => keyboard.twist("flip"),
    "open-help": () => dialog("help-dialog").showModal(),
  };
  for (const [id, action] of Object.entries(actions)) {
    element(id).addEventListener("click", guarded(action));
  }
  // After a click, Enter is to restart, not to press that button again.
  document.querySelector("main")?.addEventListener("click", (event) => {
    if (event.detail && document.activeElement instanceof HTMLButtonElement) dropFocus();
  });
  element("entry").addEventListener("focus", () => input("entry").select());
  element("entry-form").addEventListener("submit", (event) => {
    event.preventDefault();
    guarded(playEntry, refuseEntry)();
  });
  addEventListener("keydown", (event) => {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (event.key === "Enter" && event.target === document.body) sitting.restart();
    if (event.key.toLowerCase() === "h") hint(sitting.game, table);
  });
  addEventListener(
    "hashchange",
    guarded(() => play(location.hash.slice(1) || FIRST)),
  );
  onUndoRedo((steps) => sitting.go(steps));
  mountPuzzleList(guarded(play));
  mountSettings(
    () => sitting.game.deal,
    () => {
      sitting.showAfresh();
      judge(sitting.game, table);
    },
  );
}

async function firstGame() {
  /** @type {Game | undefined} */
  let found;
  for (const link of [location.hash.slice(1), lastLink()]) {
    const tryIt = async () => link && (found ??= await gameAt(link));
    await guarded(tryIt, (trouble) => notify(trouble, "lasting"))();
  }
  return found ?? gameAt(FIRST);
}

async function start() {
  sitting = new Sitting(await firstGame());
  mountControls();
}

guarded(start)();
