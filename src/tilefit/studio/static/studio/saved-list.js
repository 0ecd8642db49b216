// The list of saved puzzles, each of which can be opened, renamed or deleted.

import { ask, request } from "../common/api.js";
import { button, element, html, iconButton, setText } from "../common/dom.js";
import { oneAtATime } from "../common/notices.js";
import { question } from "../common/question.js";

/** @import {Design} from "../common/types.js" */
/** @import {Work} from "./work.js" */

/**
 * @param {Work} work
 * @param {(design: Design, notes: string[]) => void} take
 */
export async function showSaved(work, take) {
  const showAgain = async () => {
    await showSaved(work, take);
    element("choose-file").focus();
  };
  const row = (/** @type {string} */ name) => {
    const open = async () => {
      const { notes, ...design } = await ask("saved/puzzle", { query: { name } });
      take({ ...design, savedAs: name }, notes);
    };
    const rename = oneAtATime(async (/** @type {string} */ to) => {
      const renamed = await ask("saved/rename", { query: { name, to }, method: "POST" });
      const { savedAs, title } = work.design;
      if (savedAs === name) {
        work.note({ savedAs: renamed.name, title: title === name ? renamed.name : title });
      }
      await showAgain();
    });
    const remove = async () => {
      if (!(await question(`Delete “${name}”? This cannot be undone.`, ["Delete"]))) return;
      await request("saved/puzzle", { query: { name }, method: "DELETE" });
      await showAgain();
    };
    /** @type {HTMLElement} */
    const item = html(
      "li",
      {},
      button({ class: "quiet" }, oneAtATime(open), name),
      iconButton("pencil", `Rename ${name}`, () => askForName(item, name, rename), "Rename"),
      iconButton("bin", `Delete ${name}`, oneAtATime(remove), "Delete"),
    );
    return item;
  };
  const { names, folder } = await ask("saved");
  element("saved").replaceChildren(...names.map(row));
  setText("open-fault", "");
  const they = names.length ? "They are" : "None yet. They will be";
  setText("saved-place", `${they} kept in ${folder}`);
}

/** @type {(item: HTMLElement, name: string, rename: (to: string) => void) => void} */
function askForName(item, name, rename) {
  const field = html("input", { "aria-label": "New name", value: name, class: "grow" });
  const before = [...item.children];
  const cancel = button({}, () => item.replaceChildren(...before), "Cancel");
  const form = html(
    "form",
    { class: "row" },
    field,
    cancel,
    html("button", { class: "primary" }, "Rename"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    rename(field.value);
  });
  item.replaceChildren(form);
  field.select();
  field.focus();
}
