// A list whose choice has large effects. Keys that step through it must not choose all they pass.

import { notify } from "./notices.js";

const STEP_MILLISECONDS = 150; // a key that steps changes a closed list at once
const STEPPING = /^(Arrow|Page|Home|End|\S$)/;

/**
 * A choice that was stepped to is made by Enter or by leaving the list. Escape takes it back.
 * @param {HTMLElement} list
 * @param {() => void} make
 * @param {() => void} takeBack
 */
export function onConfirmed(list, make, takeBack) {
  let [steppedAt, isPending] = [-Infinity, false];
  const settle = (/** @type {() => void} */ action) => {
    [steppedAt, isPending] = [-Infinity, false];
    action();
  };
  list.addEventListener("keydown", (event) => {
    if (STEPPING.test(event.key)) steppedAt = performance.now();
    if (!isPending || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    settle(event.key === "Enter" ? make : takeBack);
  });
  list.addEventListener("change", () => {
    if (performance.now() - steppedAt > STEP_MILLISECONDS) return settle(make);
    if (!isPending) notify("press Enter to take that choice, or Escape to keep the last");
    isPending = true;
  });
  list.addEventListener("blur", () => isPending && settle(make));
}
