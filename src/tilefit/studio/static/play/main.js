// Tetrofit's page: it holds the present game, and joins the parts to it.

import "../common/page.js";
import { Surface } from "../board/surface.js";
import {
  dialog,
  dropFocus,
  element,
  input,
  isTyping,
  setAvailable,
  setText,
} from "../common/dom.js";
import { onUndoRedo, showUndoRedo } from "../common/history.js";
import { clearTrouble, guarded, notify } from "../common/notices.js";
import { clockFace } from "../common/words.js";
import { say, sayInPassing, showCaption, showClock } from "./caption.js";
import { giveUp, hint, judge, moveOn } from "./coaching.js";
import { gameAt } from "./dealing.js";
import { Game } from "./game.js";
import { Hand } from "./hand.js";
import { Keyboard } from "./keyboard.js";
import { keepProgress, lastLink, solvedPuzzles } from "./memory.js";
import { watchPointer } from "./pointer.js";
import { builtInPuzzles, mountPuzzleList } from "./puzzle-list.js";
import { mountSettings, settings } from "./settings.js";
import { Table } from "./table.js";

const FIRST = "puzzle=1";

/** @type {Game} */
let game;
const surface = new Surface(element("target"), {
  onCursor: () => keyboard.follow(),
  onPress: () => keyboard.press(),
});
const table = new Table(surface);
const hand = new Hand(
  table,
  () => game,
  (text, passing) => (passing ? sayInPassing(text) : say(text, "warning")),
);
/** @type {ReturnType<typeof watchPointer>} */
let pointer;
/** @type {Keyboard} */
let keyboard;

const keep = () => keepProgress(game.deal.link, game.progress);

function draw() {
  hand.empty();
  pointer.forget();
  table.draw(game);
  showUndoRedo(game.isOpen ? game.history : null);
  for (const name of ["hint", "give-up", "flip"]) setAvailable(element(name), game.isOpen);
  element("onward").hidden = !game.over;
  setText("onward", game.over === "won" && game.deal.letters ? "Next puzzle" : "Play again");
  showClock(game);
}

function sayHowItStands() {
  const { deal, over, laid, clock } = game;
  if (deal.reason) say(`No solution: ${deal.reason}`, "warning");
  else if (over === "won") say(`Solved in ${clockFace(clock.milliseconds)}!`, "success");
  else if (over) say("Here is a solution.");
  else if (laid.length) say("");
  else
    say(
      `${deal.task} Drag a piece to move it, and ${matchMedia("(pointer: coarse)").matches ? "tap" : "right-click"} to turn it.`,
    );
}

/** @param {Game} next */
function begin(next) {
  if (game) keep();
  moveOn();
  clearTrouble();
  game = next;
  game.addEventListener("move", () => {
    moveOn();
    sayHowItStands();
    judge(game, table);
  });
  game.addEventListener("change", () => {
    if (game.over) sayHowItStands();
    draw();
    keep();
  });
  hand.lastSlot = 0;
  surface.moveCursor([0, 0]);
  history.replaceState(null, "", `#${game.deal.link}`);
  input("entry").value = String(game.deal.number ?? game.deal.letters);
  input("entry").removeAttribute("aria-invalid");
  element("flip").hidden = !game.slots.some(({ flip }) => flip);
  showCaption(game);
  sayHowItStands();
  table.resize(game);
  draw();
  keep();
  runClock();
  judge(game, table);
}

/** The clock runs from the first move, while the page is in view. */
function runClock() {
  if (document.hidden) game.clock.stop();
  else if (game.isOpen && game.clock.milliseconds > 0) game.clock.start();
}

const restart = () => begin(new Game(game.deal));

/** @param {string} link A finished game starts afresh, and an unfinished one goes on. */
async function play(link) {
  const next = await gameAt(link);
  begin(next.over ? new Game(next.deal) : next);
}

async function playNext() {
  const puzzles = await builtInPuzzles();
  const solved = solvedPuzzles();
  const firstUnsolved = puzzles.find(({ link }) => !solved.has(link)) ?? puzzles[0];
  const { number } = game.deal;
  await play((number ? puzzles[number % puzzles.length] : firstUnsolved).link);
}

async function playRandom() {
  const others = (await builtInPuzzles()).filter(({ link }) => link !== game.deal.link);
  await play(others[Math.floor(Math.random() * others.length)].link);
}

async function playEntry() {
  const puzzle = input("entry").value.trim();
  if (!puzzle) return restart();
  const next = await gameAt(String(new URLSearchParams({ puzzle, nine: settings.nine })));
  begin(next.over || next.deal.link === game.deal.link ? new Game(next.deal) : next);
  dropFocus(); // the keys are for the game again, and a phone's keyboard goes away
}

/** @param {string} trouble */
function refuseEntry(trouble) {
  input("entry").setAttribute("aria-invalid", "true");
  say(trouble, "warning");
}

function mountControls() {
  /** @type {Record<string, () => unknown>} */
  const actions = {
    random: playRandom,
    next: playNext,
    restart,
    onward: () => (game.over === "won" && game.deal.letters ? playNext() : restart()),
    hint: () => hint(game, table),
    "give-up": () => giveUp(game, table),
    flip: () => keyboard.twist("flip"),
    "open-help": () => dialog("help-dialog").showModal(),
  };
  for (const [id, action] of Object.entries(actions))
    element(id).addEventListener("click", guarded(action));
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
    if (event.key === "Enter" && event.target === document.body) restart();
    if (event.key.toLowerCase() === "h") hint(game, table);
  });
  onUndoRedo((steps) => game.go(steps));
  mountPuzzleList(guarded(play));
  mountSettings(
    () => game.deal,
    () => {
      table.resize(game);
      draw();
      sayHowItStands();
      judge(game, table);
    },
  );
}

async function firstGame() {
  const links = [location.hash.slice(1), lastLink()].filter(
    (link) => link !== undefined && link !== "",
  );
  /** @type {Game | undefined} */
  let found;
  for (const link of links) {
    const tryIt = async () => (found ??= await gameAt(String(link)));
    await guarded(tryIt, (trouble) => notify(trouble, "lasting"))();
  }
  return found ?? gameAt(FIRST);
}

async function start() {
  const first = await firstGame();
  pointer = watchPointer(hand);
  keyboard = new Keyboard(hand, surface, pointer);
  begin(first);
  mountControls();
  setInterval(() => showClock(game), 200);
  addEventListener("resize", () => table.resize(game));
  addEventListener(
    "hashchange",
    guarded(() => play(location.hash.slice(1) || FIRST)),
  );
  addEventListener("pagehide", keep);
  document.addEventListener("visibilitychange", () => {
    runClock();
    keep();
  });
}

guarded(start)();
