// The built-in puzzles, with a date for the calendar.

import { drawPicture } from "../board/pictures.js";
import { ask, Latest } from "../common/api.js";
import { button, dialog, element, html, input } from "../common/dom.js";
import { guarded, onClick } from "../common/notices.js";

/** @import {Card} from "../common/types.js" */
/** @import {Work} from "./work.js" */

/** @param {Work} work */
export function mountGallery(work) {
  const box = dialog("gallery-dialog");
  const date = input("date");
  const latest = new Latest();
  let today = 0; // as of the last opening; a date that the user chose stays

  const card = (/** @type {Card} */ { design, picture }) => {
    const open = () => work.load(design);
    return button({ class: "card" }, open, drawPicture(picture), html("span", {}, design.title));
  };
  const showCalendar = async () => {
    if (!date.value) return;
    const query = { name: `calendar:${date.value.slice(-5)}` };
    element("calendar").replaceChildren(
      card(await ask("builtin", { query, signal: latest.next() })),
    );
  };
  const open = async () => {
    box.showModal();
    const now = new Date();
    if (!date.value || date.valueAsNumber === today) {
      date.valueAsNumber = today = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
    }
    /** @type {[{puzzles: Card[]}, void]} */
    const [{ puzzles }] = await Promise.all([ask("gallery"), showCalendar()]);
    element("gallery").replaceChildren(
      ...puzzles.filter(({ name }) => name !== "calendar").map(card),
    );
  };
  date.addEventListener("change", guarded(showCalendar));
  onClick("open-gallery", open);
}
