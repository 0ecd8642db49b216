// Saving the puzzle in the named list, or as a download.

import { request, Trouble } from "../common/api.js";
import { dialog, element, input } from "../common/dom.js";
import { download, fileStem } from "../common/files.js";
import { notify, oneAtATime } from "../common/notices.js";
import { question } from "../common/question.js";

/** @import {Work} from "./work.js" */

/** @param {Work} work */
export function mountSaving(work) {
  const box = dialog("save-dialog");
  const name = input("save-name");
  // A puzzle has one name, for its title, the list and its files.
  const naming = () => {
    const title = name.value.trim();
    return title === work.design.title ? {} : { title };
  };
  const titled = () => ({ ...work.design, ...naming() });
  const put = (/** @type {boolean} */ replace) =>
    request("saved/puzzle", {
      method: "PUT",
      body: titled(),
      query: { name: name.value, replace },
    });

  const save = oneAtATime(async () => {
    try {
      await put(false);
    } catch (error) {
      if (!(error instanceof Trouble && error.status === 409)) throw error;
      const asked = `A puzzle named “${name.value.trim()}” is saved already. Replace it?`;
      if (!(await question(asked, ["Replace"]))) return;
      await put(true);
    }
    box.close();
    work.edit(naming());
    notify(`saved as “${name.value.trim()}”`);
  });
  const saveAsFile = async () => {
    const response = await request("file", { body: titled() });
    download(await response.blob(), `${fileStem(name.value)}.toml`);
    box.close();
    work.edit(naming());
  };
  box.addEventListener("submit", (event) => {
    event.preventDefault();
    save();
  });
  element("save-file").addEventListener("click", oneAtATime(saveAsFile));
  element("save").addEventListener("click", () => {
    name.value = work.design.title;
    box.showModal();
    name.select();
  });
}
