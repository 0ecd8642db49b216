// Going through the solutions: one on the board, a sheet of thumbnails, or lines of text.

import { drawPicture } from "../board/drawing.js";
import { Trouble } from "../common/api.js";
import { button, choose, chosen, element, html, setText } from "../common/dom.js";
import { guarded } from "../common/notices.js";
import { Pager } from "../common/pager.js";
import { roving } from "../common/roving.js";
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

export class Browser {
  index = 0;
  /** @type {Solution | null} */
  solution = null;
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
    // With nothing to list, the board comes back, since it carries the reason.
    const view = kept || !this.#work.described || search?.running ? chosen("view") : "board";
    for (const name of Object.keys(PAGES)) element(`${name}-view`).hidden = name !== view;
    const size = this.#pageSize;
    const page = Math.floor(this.index / size);
    if (view === "board") this.#pager.show("Solution", this.index, kept);
    else this.#pager.show("Page", page, Math.ceil(kept / size));

    // A page that is still filling is fetched again only if the new solutions would show.
    const [start, count] = [page * size, Math.min(size, kept - page * size)];
    const look = view === "board" ? kept > 0 : [count, settings.letters, [...colours]];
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
    const solutions = search && kept ? await this.#fetch(search, start, count) : [];
    if (wanted !== this.#wanted) return;
    this.#show(solutions[this.index - start] ?? null);
    if (view === "sheet")
      this.#fillSheet(solutions.map((each, at) => this.#thumbnail(each, start + at)));
    if (view === "text") setText("lines", solutions.map(({ line }) => line).join("\n"));
  });

  /** @param {Search | null} search */
  #startOver(search) {
    [this.#search, this.index, this.#wanted] = [search, 0, ""];
    this.#show(null);
    this.#fillSheet([]);
    setText("lines", "");
  }

  /** @type {(search: Search, start: number, count: number) => Promise<Solution[]>} */
  async #fetch(search, start, count) {
    try {
      return await search.solutions(start, count);
    } catch (error) {
      if (!(error instanceof Trouble && error.status === 404)) throw error;
      this.#work.searchAgain(); // the server has made room for other pages' searches
      return [];
    }
  }

  /** @param {Solution | null} solution */
  #show(solution) {
    this.solution = solution;
    this.#stage.show(solution);
    const when =
      solution &&
      `Solution ${grouped(this.index + 1)} was found after ${duration(solution.found_at)}.`;
    setText("found-at", when ?? "");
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
