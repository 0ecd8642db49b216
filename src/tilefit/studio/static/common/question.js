// Asking the user to choose.

import { button, html } from "./dom.js";

/**
 * @param {string} text
 * @param {string[]} choices
 * @returns {Promise<string | null>} Null if the user cancels.
 */
export function question(text, choices) {
  return new Promise((resolve) => {
    /** @type {string | null} */
    let answer = null;
    const buttons = choices.map((choice) =>
      button(
        { class: "primary" },
        () => {
          answer = choice;
          box.close();
        },
        choice.trim() || "(blank)",
      ),
    );
    const cancel = button(
      { autofocus: "" },
      () => box.close(),
      choices.length ? "Cancel" : "Close",
    );
    const words = html("p", { id: "question" }, text);
    const body = html("div", {}, words, html("div", { class: "row end" }, cancel, ...buttons));
    const box = html("dialog", { "aria-labelledby": "question" }, body);
    box.addEventListener("close", () => {
      box.remove();
      resolve(answer);
    });
    document.body.append(box);
    box.showModal();
  });
}
