// Going through the solutions: one on the board, a sheet of thumbnails, or lines of text.

import { drawPicture } from "../board/drawing.js";
import {
  button,
  choose,
  chosen,
  element,
  html,
  setAvailable,
  setText,
  showTop,
} from "../common/dom.js";
import { guarded } from "../common/notices.js";
import { Pager } from "../common/pager.js";
import { roving } from "../common/roving.js";
import * as is from "../common/stored.js";
import { duration, grouped } from "../common/words.js";
import { settings } from "./settings.js";

/** @import {Solution} from "../common/types.js" */
/** @import {Search} from "./search.js" */
/** @import {Stage} from "./stage.js" */
/** @import {Work} from "./work.js" */

/** @type {Record<string, {solutions: number, cells: number}>} The most that are fetched at once. */
const PAGES = {
  board: { solutions: 24, cells: 20_000 },
  sheet: { solutions: 24, cells: 20_000 },
  text: { solutions: 100, cells: 100_000 },
};

const PATIENCE_MILLISECONDS = 200; // for so long, the last picture may wait for the next

/** @type {is.Stored<{link: string, listing: string, view: string, index: number}>} */
const bookmark = new is.Stored(
  "bookmark",
  "place among the solutions",
  is.having({
    link: is.isText,
    listing: is.oneOf("unique", "all"),
    view: is.oneOf(...Object.keys(PAGES)),
    index: is.isWhole,
  }),
  "sessionStorage",
);

export class Browser {
  /** The solution that is asked for. */
  index = 0;
  /** @type {{solution: Solution, index: number} | null} The one that is drawn. */
  shown = null;
  #place = bookmark.read();
  #pageShown = "";
  /** @type {Search | null} */
  #search = null;
  #wanted = "";
  #work;
  #stage;
  #fillSheet = roving(element("sheet"));
  #pager = new Pager(element("pager"), (number) => {
    this.index = chosen("view") === "board" ? number : number * this.#pageSize;
    this.refresh();
  });

  /**
   * @param {Work} work
   * @param {Stage} stage
   */
  constructor(work, stage) {
    this.#work = work;
    this.#stage = stage;
    if (this.#place) {
      choose("view", this.#place.view);
      choose("listing", this.#place.listing);
    }
    element("views").addEventListener("change", () => this.refresh());
    element("tools").addEventListener("change", () => this.#open(this.index));
    work.addEventListener("search", () => this.refresh());
    work.addEventListener("design", () => this.refresh());
  }

  get #pageSize() {
    const { solutions, cells } = PAGES[chosen("view")];
    return Math.max(Math.min(solutions, Math.floor(cells / this.#work.design.board.length)), 1);
  }

  refresh = guarded(async () => {
    const { search, colours } = this.#work;
    if (search !== this.#search) this.#startOver(search);
    const kept = search?.status?.kept ?? 0;
    if (kept && !search?.running) this.index = Math.min(this.index, kept - 1);
    if (search && this.#work.described) this.#markPlace();
    // With nothing to list, the board comes back, since it carries the reason.
    const view = kept || !this.#work.described || search?.running ? chosen("view") : "board";
    for (const name of Object.keys(PAGES)) element(`${name}-view`).hidden = name !== view;
    const size = this.#pageSize;
    const page = Math.floor(this.index / size);
    if (view === "board") this.#pager.show("Solution", this.index, kept);
    else this.#pager.show("Page", page, Math.ceil(kept / size));

    // A page that is still filling is fetched again only if the new solutions would show.
    const [start, count] = [page * size, Math.min(size, kept - page * size)];
    const look = view === "board" ? kept > this.index : [count, settings.letters, [...colours]];
    const wanted = JSON.stringify([
      search?.status?.id,
      search?.status?.score,
      view,
      this.index,
      look,
      search?.status?.why_not?.reason,
    ]);
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    const isWanted = () => wanted === this.#wanted;
    const blanking = setTimeout(() => {
      if (isWanted() && this.shown?.index !== this.index) this.#show(view, start, []);
    }, PATIENCE_MILLISECONDS);
    const solutions = search && count > 0 ? await search.solutions(start, count) : [];
    clearTimeout(blanking);
    if (isWanted()) this.#show(view, start, solutions);
  });

  /** @param {Search | null} search A search for the same puzzle goes on from the same place. */
  #startOver(search) {
    const place = this.#place;
    const isSame = place?.link === this.#work.facts?.link && place?.listing === chosen("listing");
    [this.#search, this.index, this.#wanted] = [search, isSame ? place.index : 0, ""];
    this.#show("board", 0, []);
  }

  #markPlace() {
    const [listing, view] = ["listing", "view"].map(chosen);
    const place = { link: this.#work.facts?.link ?? "", listing, view, index: this.index };
    if (JSON.stringify(place) !== JSON.stringify(this.#place)) bookmark.write(place);
    this.#place = place;
  }

  /** @type {(view: string, start: number, solutions: Solution[]) => void} */
  #show(view, start, solutions) {
    const { index } = this;
    const solution = solutions[index - start] ?? null;
    this.shown = solution && { solution, index };
    this.#stage.show(solution);
    const when =
      solution && `Solution ${grouped(index + 1)} was found after ${duration(solution.found_at)}.`;
    setText("found-at", when ?? "");
    for (const kind of ["svg", "png"]) setAvailable(element(`download-${kind}`), Boolean(solution));

    const [thumbnails, lines] = ["sheet", "text"].map((each) => (each === view ? solutions : []));
    this.#fillSheet(thumbnails.map((each, at) => this.#thumbnail(each, start + at)));
    setText("lines", lines.map(({ line }) => line).join("\n"));
    const page = `${view} from ${start}`;
    if (page !== this.#pageShown && view !== "board")
      showTop(element(view === "text" ? "lines" : "sheet-view"));
    this.#pageShown = page;
  }

  /** @type {(solution: Solution, index: number) => HTMLElement} */
  #thumbnail({ placements, found_at }, index) {
    const { design, colours, facts } = this.#work;
    const picture = { board: design.board, placements, colours, labels: facts?.labels };
    return button(
      { class: "card", "aria-current": index === this.index },
      () => this.#open(index),
      drawPicture(picture, settings),
      html("span", {}, html("b", {}, grouped(index + 1)), ` ${duration(found_at)}`),
    );
  }

  /** @param {number} index */
  #open(index) {
    const hadFocus = element("sheet").contains(document.activeElement);
    this.index = index;
    choose("view", "board");
    this.refresh();
    if (hadFocus) element("pager").querySelector("button")?.focus({ preventScroll: true });
  }
}
