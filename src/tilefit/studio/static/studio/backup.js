// Exporting and importing all the saved puzzles, games and best times, as one ZIP file.

import { ask, request } from "../common/api.js";
import { button, element, html } from "../common/dom.js";
import { download, uploadOf } from "../common/files.js";
import { oneAtATime } from "../common/notices.js";
import { plural } from "../common/words.js";
import { synchronise } from "../play/memory.js";

const outcome = html("p", { id: "imported", role: "status" });

async function exportAll() {
  await synchronise(); // the game's last moves may still be waiting
  download(await (await request("saved/all")).blob(), "tilefit-saved.zip");
}

/** @type {(file: File, showList: () => Promise<void>) => Promise<void>} */
export async function importAll(file, showList) {
  outcome.textContent = "";
  const { puzzles, games } = await ask("saved/all", { body: await uploadOf(file) });
  await showList();
  const more = games ? ", and the games and best times" : "";
  outcome.textContent = `Imported ${plural(puzzles, "new puzzle")}${more}.`;
}

export function mountBackup() {
  const buttons = [
    button({}, oneAtATime(exportAll), "Export puzzles and games"),
    button({}, () => element("file").click(), "Import"),
  ];
  element("saved-place").after(html("div", { class: "row" }, ...buttons), outcome);
  element("open-dialog").addEventListener("close", () => outcome.replaceChildren());
}
