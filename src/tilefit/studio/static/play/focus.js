// After a click, Enter is to restart the game, not to press that button again.

import { dropFocus } from "../common/dom.js";

export function keepFocusOffButtons() {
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
