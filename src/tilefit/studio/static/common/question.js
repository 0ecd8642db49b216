// Asking the user to choose.

import { button, html } from "./dom.js";

/**
 * @param {string} text
 * @param {string[]} choices
 * @param {string[]} drawings In plain text, of what each choice would give.
 * @returns {Promise<string | null>} Null if the user cancels.
 */
export function question(text, choices, drawings = []) {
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
    const cancel = button({ autofocus: "" }, () => box.close(), "Cancel");
    const words = html("p", { id: "question" }, text);
    const body = html("div", {}, words, html("div", { class: "row end" }, cancel, ...buttons));
    const box = html("dialog", { "aria-labelledby": "question" }, body);
    words.after(...drawings.map((drawing, at) => html("pre", {}, `${choices[at]}:\n\n${drawing}`)));
    box.addEventListener("close", () => {
      box.remove();
      resolve(answer);
    });
    document.body.append(box);
    box.showModal();
  });
}
