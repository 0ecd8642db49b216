// What needs libraries that a browser's Python does not have.

import { question } from "../common/question.js";
import { downloadPuzzle } from "./saving.js";

/** @import {Design} from "../common/types.js" */

/** @type {(what: string, design: Design) => Promise<void>} */
export async function offerTheFileInstead(what, design) {
  const text =
    `${what} cannot be made on this site. ` +
    "Download the puzzle’s file, and open it in tilefit on a computer where that is installed.";
  if (await question(text, ["Download the puzzle’s file"])) await downloadPuzzle(design);
}
