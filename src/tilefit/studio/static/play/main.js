// Tetrofit's page: choosing a puzzle, and the buttons and keys around the table.

import "../common/page.js";
import { dialog, dropFocus, element, input, isTyping } from "../common/dom.js";
import { onUndoRedo } from "../common/history.js";
import { guarded, notify } from "../common/notices.js";
import { question } from "../common/question.js";
import { sentence } from "../common/words.js";
import { sayInPassing } from "./caption.js";
import { giveUp, hint, judge } from "./coaching.js";
import { gameAt } from "./dealing.js";
import { restartOnEnter } from "./focus.js";
import { forgetRecord, lastLink, solvedPuzzles, synchronise } from "./memory.js";
import { builtInPuzzles, galleryPuzzles, mountPuzzleList } from "./puzzle-list.js";
import { nextInSeries } from "./series.js";
import { mountSettings, settings } from "./settings.js";
import { Sitting } from "./sitting.js";

/** @import {Game} from "./game.js" */

const FIRST = "puzzle=1";

/** @type {Sitting} */
let sitting;

/** @param {Game} next An unfinished game goes on, and a finished one starts afresh. */
const takeUp = (next) => sitting.begin(next.over ? next.afresh() : next);

/** @param {string} link */
const play = async (link) => takeUp(await gameAt(link));

/** The puzzle after this one, in whichever list it belongs to. */
async function linkAfter() {
  const { link, address, record, letters, roll } = sitting.game.deal;
  if (!letters) {
    const gallery = (await galleryPuzzles()).flat();
    const at = gallery.findIndex(
      (card) => card.link === link || address.startsWith(`builtin=${card.name}&`),
    );
    return (
      nextInSeries(link) ?? (at < 0 ? roll : `builtin=${gallery[(at + 1) % gallery.length].name}`)
    );
  }
  const [puzzles, solved] = [await builtInPuzzles(), solvedPuzzles()];
  const number = puzzles.find((each) => each.link === record)?.number;
  const firstUnsolved = puzzles.find((each) => !solved.has(each.link)) ?? puzzles[0];
  return (number ? puzzles[number % puzzles.length] : firstUnsolved).link;
}

async function playNext() {
  const link = await linkAfter();
  if (link) await play(link);
  else element("open-puzzles").click();
}

function goOnward() {
  const { roll } = sitting.game.deal;
  if (sitting.onward === "Play again") return sitting.restart();
  return roll ? play(roll) : playNext();
}

async function playRandom() {
  const others = (await builtInPuzzles()).filter(({ link }) => link !== sitting.game.deal.link);
  await play(others[Math.floor(Math.random() * others.length)].link);
}

/** @param {string} puzzle A number or letters. If it is the present game, that just goes on. */
async function playTyped(puzzle) {
  const next = await gameAt(String(new URLSearchParams({ puzzle, nine: settings.nine })));
  if (next.deal.link !== sitting.game.deal.link || next.over) takeUp(next);
  else sitting.showAfresh();
}

async function playEntry() {
  await playTyped(input("entry").value);
  input("entry").removeAttribute("aria-invalid");
  input("entry").value = ""; // which shows again what may be typed
  dropFocus(); // the keys are for the game again, and a phone's keyboard goes away
}

function changeGrid() {
  const { number, letters } = sitting.game.deal;
  return !number && letters.length === 9 && playTyped(letters);
}

async function clearRecord() {
  const asked = "Clear your record for this puzzle? Its best time and any help are forgotten.";
  if (await question(asked, ["Clear"])) await forgetRecord(sitting.game.deal.record);
}

/** After midnight, an address may stand for another puzzle. A game under way is not cut short. */
async function greetNewDay() {
  const { game } = sitting;
  if (game.deal.address === game.deal.link) return;
  const next = await gameAt(game.deal.address);
  if (next.deal.link === game.deal.link) return;
  if (!game.isOpen || !game.clock.milliseconds) return takeUp(next);
  history.replaceState(null, "", `#${(game.deal.address = game.deal.link)}`);
  notify("a new day has begun, and its puzzle is under Puzzles");
}

/** @param {string} trouble */
function refuseEntry(trouble) {
  input("entry").setAttribute("aria-invalid", "true");
  sayInPassing(trouble);
}

function mountControls() {
  const { table, keyboard } = sitting;
  /** @type {Record<string, () => unknown>} */
  const actions = {
    random: playRandom,
    next: playNext,
    restart: () => sitting.restart(),
    onward: goOnward,
    hint: () => hint(sitting.game, table),
    "give-up": () => giveUp(sitting.game, table),
    flip: () => keyboard.twist("flip"),
    forget: clearRecord,
    why: () => question(sentence(sitting.game.deal.reason ?? ""), []),
    "open-help": () => dialog("help-dialog").showModal(),
  };
  for (const [id, action] of Object.entries(actions)) {
    element(id).addEventListener("click", guarded(action));
  }
  restartOnEnter(
    () => sitting.hand.held !== null,
    () => sitting.restart(),
  );
  element("entry").addEventListener("focus", () => input("entry").select());
  element("entry").addEventListener("input", () => {
    element("entry").removeAttribute("aria-invalid");
    sayInPassing("");
  });
  element("entry-form").addEventListener("submit", (event) => {
    event.preventDefault();
    guarded(playEntry, refuseEntry)();
  });
  addEventListener("keydown", (event) => {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (event.key.toLowerCase() === "h") hint(sitting.game, table);
  });
  addEventListener(
    "hashchange",
    guarded(() => play(location.hash.slice(1) || FIRST)),
  );
  onUndoRedo((steps) => sitting.go(steps));
  mountPuzzleList(guarded(play), () => sitting.game.deal.link);
  mountSettings(
    () => sitting.game.deal,
    () => {
      sitting.showAfresh();
      judge(sitting.game, table);
    },
    guarded(changeGrid),
  );
  let today = new Date().toDateString();
  setInterval(() => {
    if (today !== (today = new Date().toDateString())) guarded(greetNewDay)();
  }, 1000);
}

async function firstGame() {
  /** @type {Game | undefined} */
  let found;
  await synchronise();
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
