// Opening a saved puzzle, or a file that is chosen, dropped or pasted.

import { ask, request } from "../common/api.js";
import { button, dialog, element, html, icon, input, setText } from "../common/dom.js";
import { onDropOrPaste, onPick, PASTED, uploadOf } from "../common/files.js";
import { guarded, notify } from "../common/notices.js";
import { question } from "../common/question.js";

/** @import {Work} from "./work.js" */

/** @param {Work} work */
export function mountOpening(work) {
  const box = dialog("open-dialog");

  const openFile = guarded(async (/** @type {File} */ file) => {
    const link = /^\s*http:\S*#(\S*board=\S*)\s*$/.exec(
      file.type === PASTED ? await file.text() : "",
    );
    if (link) return work.load(await ask("link", { body: { link: link[1] } }));
    /** @type {Record<string, unknown>} */
    const body = { ...(await uploadOf(file)), design: work.design };
    let answer;
    while ((answer = await ask("open", { body })).question) {
      body[answer.option] = await question(answer.question, answer.choices, answer.drawings);
      if (body[answer.option] === null) return;
    }
    box.close();
    if (answer.fillit)
      return location.assign(`/fillit#${new URLSearchParams({ text: answer.fillit })}`);
    work.load(answer.design);
    if (answer.notes.length) notify(answer.notes.join(" "));
  });
  onDropOrPaste(openFile);
  onPick(input("file"), openFile);
  element("choose-file").addEventListener("click", () => input("file").click());

  const row = (/** @type {string} */ name) => {
    const open = async () => {
      work.load({ ...(await ask("saved/puzzle", { query: { name } })), savedAs: name });
      box.close();
    };
    const remove = async () => {
      if (!(await question(`Delete “${name}”? This cannot be undone.`, ["Delete"]))) return;
      await request("saved/puzzle", { query: { name }, method: "DELETE" });
      await showSaved();
      element("choose-file").focus();
    };
    return html(
      "li",
      {},
      button({ class: "quiet" }, guarded(open), name),
      button(
        { class: "quiet", "aria-label": `Delete ${name}`, title: "Delete" },
        guarded(remove),
        icon("bin"),
      ),
    );
  };
  const showSaved = async () => {
    const { names, folder } = await ask("saved");
    element("saved").replaceChildren(...names.map(row));
    setText(
      "saved-place",
      `${names.length ? "They are" : "None yet. They will be"} kept in ${folder}`,
    );
  };
  element("open").addEventListener(
    "click",
    guarded(() => {
      box.showModal();
      return showSaved();
    }),
  );
}
