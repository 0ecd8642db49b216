// Downloading the solution on show as a picture.

import { request } from "../common/api.js";
import { download, fileStem } from "../common/files.js";
import { IS_SITE } from "../common/host.js";
import { notify, onClick, oneAtATime } from "../common/notices.js";
import { pngOf } from "./png.js";
import { settings } from "./settings.js";

/** @import {SolutionBrowser} from "./solution-browser.js" */
/** @import {Work} from "./work.js" */

const MOST_DIGITS = 60; // a file's name cannot be very long

/**
 * @param {Work} work
 * @param {SolutionBrowser} browser
 */
export function mountPictureExport(work, browser) {
  for (const kind of ["svg", "png"]) {
    const downloadPicture = async () => {
      if (!browser.shown) return;
      const [{ design }, { solution, index }] = [work, browser.shown];
      const body = { design, placements: solution.placements, letters: settings.letters };
      const response = await request("picture", { body, query: { kind: IS_SITE ? "svg" : kind } });
      const drawn = await response.blob();
      const picture = IS_SITE && kind === "png" ? await pngOf(drawn) : drawn;
      const number = String(index + 1n);
      const which = number.length > MOST_DIGITS ? `${number.slice(0, MOST_DIGITS)}-etc` : number;
      download(picture, `${fileStem(design.title)}-${which}.${kind}`);
      const warnings = response.headers.get("x-warnings");
      if (warnings) notify(decodeURIComponent(warnings), "trouble");
    };
    onClick(`download-${kind}`, oneAtATime(downloadPicture));
  }
}
