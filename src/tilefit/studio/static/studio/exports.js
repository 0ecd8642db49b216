// Downloading solutions, as text or as a picture.

import { ask, request } from "../common/api.js";
import { element } from "../common/dom.js";
import { download, fileStem } from "../common/files.js";
import { guarded } from "../common/notices.js";
import { settings } from "./settings.js";

/** @import {Browser} from "./browser.js" */
/** @import {Work} from "./work.js" */

/**
 * @param {Work} work
 * @param {Browser} browser
 */
export function mountExports(work, browser) {
  const stem = () => fileStem(work.design.title);
  const downloadLines = async () => {
    const { search } = work;
    if (!search) return;
    await ask(search.path); // a failed download would not say why
    download(`/api/${search.path}/lines`, `${stem()}-${search.every ? "all" : "unique"}.txt`);
  };
  element("download-lines").addEventListener("click", guarded(downloadLines));

  for (const kind of ["svg", "png"]) {
    const downloadPicture = async () => {
      const { solution, index } = browser;
      const body = {
        design: work.design,
        placements: solution?.placements,
        letters: settings.letters,
      };
      const response = await request("picture", { body, query: { kind } });
      download(await response.blob(), `${stem()}-${index + 1}.${kind}`);
    };
    element(`download-${kind}`).addEventListener("click", guarded(downloadPicture));
  }
}
