// Saving the puzzle in the named list, or as a download.

import { request, Trouble } from "../common/api.js";
import { dialog, element, input } from "../common/dom.js";
import { download, fileStem } from "../common/files.js";
import { guarded, notify } from "../common/notices.js";
import { question } from "../common/question.js";

/** @import {Work} from "./work.js" */

/** @param {Work} work */
export function mountSaving(work) {
  const box = dialog("save-dialog");
  const name = input("save-name");
  const titled = () => {
    const { title, stock_title } = work.design;
    const savedAs = name.value.trim();
    const keepsTitle = title && (!stock_title || title === savedAs);
    return {
      ...work.design,
      savedAs,
      ...(keepsTitle ? {} : { title: savedAs, stock_title: false }),
    };
  };
  const put = (/** @type {boolean} */ replace) =>
    request("saved/puzzle", {
      method: "PUT",
      body: titled(),
      query: { name: name.value, replace },
    });

  const save = async (/** @type {Event} */ event) => {
    event.preventDefault();
    try {
      await put(false);
    } catch (error) {
      if (!(error instanceof Trouble && error.status === 409)) throw error;
      const asked = `A puzzle named “${name.value.trim()}” is saved already. Replace it?`;
      if (!(await question(asked, ["Replace"]))) return;
      await put(true);
    }
    box.close();
    work.history.amend(titled());
    work.refresh();
    notify(`saved as “${name.value.trim()}”`);
  };
  const saveAsFile = async () => {
    const response = await request("file", { body: titled() });
    download(await response.blob(), `${fileStem(name.value)}.toml`);
    box.close();
  };
  box.addEventListener("submit", guarded(save));
  element("save-file").addEventListener("click", guarded(saveAsFile));
  element("save").addEventListener("click", () => {
    name.value = work.design.savedAs ?? work.design.title;
    box.showModal();
    name.select();
  });
}
