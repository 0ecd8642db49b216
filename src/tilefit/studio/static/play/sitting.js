// The present game, joined to the table, the hand and the browser's memory.

import { Surface } from "../board/surface.js";
import { element, setAvailable, setText } from "../common/dom.js";
import { showUndoRedo } from "../common/history.js";
import { clearTrouble } from "../common/notices.js";
import { say, sayHowItStands, sayInPassing, showCaption, showClock } from "./caption.js";
import { judge, moveOn } from "./coaching.js";
import { Game } from "./game.js";
import { Hand } from "./hand.js";
import { Keyboard } from "./keyboard.js";
import { keepProgress, onOtherTabsMove, progressOf } from "./memory.js";
import { watchPointer } from "./pointer.js";
import { Table } from "./table.js";

export class Sitting {
  /** @type {Game | null} The one that a restart ended, which undo brings back. */
  #abandoned = null;
  #surface = new Surface(element("target"), {
    onCursor: () => this.keyboard.follow(),
    onPress: () => this.keyboard.press(),
  });
  table = new Table(this.#surface);
  #hand = new Hand(
    this.table,
    () => this.game,
    (text, passing) => (passing ? sayInPassing(text) : say(text, "warning")),
  );
  #pointer = watchPointer(this.#hand);
  /** @type {Keyboard} */
  keyboard = new Keyboard(this.#hand, this.#surface, this.#pointer);

  /** @param {Game} first */
  constructor(first) {
    this.game = first;
    this.begin(first);
    setInterval(() => showClock(this.game), 200);
    addEventListener("resize", () => this.table.resize(this.game));
    addEventListener("pagehide", () => this.#keep());
    document.addEventListener("visibilitychange", () => {
      this.#runClock();
      this.#keep();
    });
    // A tab that fell behind would later write its old position over the new one.
    onOtherTabsMove(() => {
      const { deal, progress } = this.game;
      const theirs = new Game(deal, progressOf(deal.link) ?? progress);
      if (theirs.isCoherent && JSON.stringify(theirs.progress) !== JSON.stringify(progress)) {
        this.#show(theirs);
      }
    });
  }

  /**
   * @param {Game} next
   * @param {Game | null} abandoned
   */
  begin(next, abandoned = null) {
    this.game.clock.stop();
    this.#keep();
    clearTrouble();
    this.#show(next, abandoned);
    this.#keep();
    this.#runClock();
    judge(next, this.table);
  }

  restart() {
    const { game } = this;
    const fresh = new Game(game.deal);
    fresh.helped = game.helped && game.over !== "won"; // what was shown is not forgotten
    this.begin(fresh, game.laid.length ? (game.over ? null : game) : this.#abandoned);
  }

  /** @param {number} steps -1 to undo, 1 to redo. */
  go(steps) {
    if (this.game.can(steps)) return this.game.go(steps);
    if (steps > 0 || !this.#abandoned || !this.game.isOpen) return;
    this.#abandoned.helped ||= this.game.helped;
    this.begin(this.#abandoned);
  }

  showAfresh() {
    showCaption(this.game);
    sayHowItStands(this.game);
    this.table.resize(this.game);
    this.#draw();
  }

  /**
   * @param {Game} game
   * @param {Game | null} abandoned
   */
  #show(game, abandoned = null) {
    moveOn();
    [this.game, this.#abandoned] = [game, abandoned];
    game.addEventListener("move", this.#onMove);
    game.addEventListener("change", this.#onChange);
    this.#hand.lastSlot = 0;
    this.#surface.moveCursor([0, 0]);
    history.replaceState(null, "", `#${game.deal.link}`);
    element("flip").hidden = !game.slots.some(({ flip }) => flip);
    this.showAfresh();
  }

  #onMove = () => {
    moveOn();
    sayHowItStands(this.game);
    this.#runClock();
    judge(this.game, this.table);
  };

  #onChange = () => {
    if (this.game.over) sayHowItStands(this.game);
    this.#draw();
    this.#keep();
  };

  #draw() {
    const { game } = this;
    this.#hand.empty();
    this.#pointer.forget();
    this.table.draw(game);
    const canGoBack = this.#abandoned !== null && game.isOpen;
    showUndoRedo({ can: (steps) => game.can(steps) || (steps < 0 && canGoBack) });
    for (const name of ["hint", "give-up", "flip"]) setAvailable(element(name), game.isOpen);
    if (!game.over && element("onward").matches(":focus-visible")) element("target").focus();
    element("onward").hidden = !game.over;
    setText("onward", game.over === "won" && game.deal.letters ? "Next puzzle" : "Play again");
    showClock(game);
  }

  #keep() {
    keepProgress(this.game.deal.link, this.game.progress);
  }

  /** The clock runs from the first move, while the page is in view. */
  #runClock() {
    const { clock, isOpen } = this.game;
    if (document.hidden) clock.stop();
    else if (isOpen && clock.milliseconds > 0) clock.start();
  }
}
