// Opening a saved puzzle, or a file that is chosen, dropped or pasted.

import { ask } from "../common/api.js";
import { dialog } from "../common/dom.js";
import { onFile, PASTED, uploadOf } from "../common/files.js";
import { PAGES } from "../common/host.js";
import { guarded, notify, onClick } from "../common/notices.js";
import { question } from "../common/question.js";
import { importAll, mountBackup } from "./backup.js";
import { showSaved } from "./saved-list.js";

/** @import {Design} from "../common/types.js" */
/** @import {Work} from "./work.js" */

/** @param {Work} work */
export function mountOpening(work) {
  const box = dialog("open-dialog");
  /** @type {(design: Design, notes?: string[]) => void} */
  const take = (design, notes = []) => {
    work.load(design);
    if (notes.length) notify(notes.join(" "));
  };

  const openFile = guarded(async (/** @type {File} */ file) => {
    if (/\.zip$/i.test(file.name)) {
      if (!box.open) box.showModal();
      return importAll(file, () => showSaved(work, take));
    }
    const link = /^\s*https?:\S*#(\S*board=\S*)\s*$/.exec(
      file.type === PASTED ? await file.text() : "",
    );
    if (link) return take(await ask("link", { body: { link: link[1] } }));
    /** @type {Record<string, unknown>} */
    const body = { ...(await uploadOf(file)), design: work.design };
    let answer;
    while ((answer = await ask("open", { body })).question) {
      body[answer.option] = await question(answer.question, answer.choices, answer.drawings);
      if (body[answer.option] === null) return;
    }
    if (answer.fillit)
      return location.assign(`${PAGES.fillit}#${new URLSearchParams({ text: answer.fillit })}`);
    const opened = { data: body.data, design: answer.design, earlier: work.design };
    const { design, notes } = await ask("off-pieces", { body: opened });
    take(design, [...answer.notes, ...notes]);
  });
  onFile(openFile);
  mountBackup();

  onClick("open", () => {
    box.showModal();
    return showSaved(work, take);
  });
}
