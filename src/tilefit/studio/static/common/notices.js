// Short messages that come and go.

import { Trouble, wasAborted } from "./api.js";
import { button, element, html, icon } from "./dom.js";
import { sentence } from "./words.js";

const SHOWN_MILLISECONDS = 7000;
const MOST_AT_ONCE = 3;

/**
 * @param {string} text
 * @param {"news" | "trouble" | "lasting"} kind News fades, and trouble goes with the next edit.
 */
export function notify(text, kind = "news") {
  const notices = element("notices");
  const close = button(
    { class: "quiet", "aria-label": "Dismiss" },
    () => notice.remove(),
    icon("close"),
  );
  const notice = html("div", { class: `notice ${kind}` }, html("p", {}, sentence(text)), close);
  const others = [...notices.children].filter((each) => each.textContent !== notice.textContent);
  notices.replaceChildren(...others.slice(1 - MOST_AT_ONCE), notice);
  if (kind === "news") setTimeout(() => notice.remove(), SHOWN_MILLISECONDS);
}

export function clearTrouble() {
  for (const notice of document.querySelectorAll(".notice.trouble")) notice.remove();
}

/** @param {string} text Shown in the open dialog if there is one, as it hides the page. */
export function complain(text) {
  const place = [...document.querySelectorAll("dialog[open] .complaint")].at(-1);
  if (place) place.textContent = sentence(text);
  else notify(text, "trouble");
}

/**
 * An action whose trouble is shown to the user.
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => unknown} action
 * @param {(text: string) => void} show
 * @returns {(...values: Arguments) => Promise<void>}
 */
export function guarded(action, show = complain) {
  return async (...values) => {
    try {
      await action(...values);
    } catch (error) {
      if (error instanceof Trouble) show(error.message);
      else if (!wasAborted(error)) throw error;
    }
  };
}
