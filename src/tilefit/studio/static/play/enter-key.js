// Enter restarts the game, unless it is meant for something else.

import { dropFocus, element, isShortcut } from "../common/dom.js";

/**
 * @param {() => boolean} isHolding Enter then puts the piece down.
 * @param {() => void} restart
 */
export function restartOnEnter(isHolding, restart) {
  keepFocusOffButtons();
  // A second Enter is a slip: it must not wipe what the first one opened or put down.
  let followsEnter = false;
  addEventListener("pointerdown", () => (followsEnter = false), true);
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const isSecond = followsEnter;
    followsEnter = event.key === "Enter";
    const isForGame = event.target === document.body || event.target === element("target");
    if (!followsEnter || !isForGame || isHolding() || document.querySelector("dialog[open]"))
      return;
    event.stopPropagation();
    if (!isSecond && !isShortcut(event)) restart();
  };
  addEventListener("keydown", onKey, true);
}

/** After a click, Enter is not to press that button again. */
function keepFocusOffButtons() {
  let byPointer = false;
  const drop = () => {
    const { activeElement } = document;
    if (byPointer && activeElement?.matches("button:not(dialog[open] *)")) dropFocus();
  };
  addEventListener("pointerdown", () => (byPointer = true), true);
  addEventListener("keydown", () => (byPointer = false), true);
  // Before a dialog opens, so that it has no focus to give back; and after one closes.
  addEventListener("click", drop, true);
  addEventListener("click", drop);
  addEventListener("close", drop, true);
}
