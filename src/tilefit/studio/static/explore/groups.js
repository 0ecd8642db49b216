// The page for exploring groups of two pieces and their perimeters.

import "../common/page.js";
import { gridNamed } from "../board/grid.js";
import { drawLoose } from "../board/pictures.js";
import { Address } from "../common/address.js";
import { ask, Latest } from "../common/api.js";
import { button, element, html, input, setText, showTop } from "../common/dom.js";
import { guarded, onClick } from "../common/notices.js";
import { Pager } from "../common/pager.js";
import { roving } from "../common/roving-focus.js";
import { plural } from "../common/words.js";

/** @import {Placement} from "../common/types.js" */
/**
 * @typedef {object} Group
 * @property {Placement[]} placements
 * @property {string[]} names
 * @property {number} perimeter
 * @property {number} outline The same number for groups that look the same.
 * @property {number} pairs How many pairs of pieces make that outline.
 */

const PAGE = 24;

/** @type {{groups: Group[], pieces: Placement[], colours: Map<string, string>}} */
let set = { groups: [], pieces: [], colours: new Map() };
/** @type {{names: string[], perimeter: number | null, outline: number | null, page: number}} */
let choice = { names: [], perimeter: null, outline: null, page: 0 };

const latest = new Latest();
const address = new Address("groups");
const pager = new Pager(element("pager"), (page) => {
  choose({ page: Number(page) });
  showTop(element("sheet"));
});
const [fillNames, fillPerimeters, fillSheet] = ["names", "perimeters", "sheet"]
  .map(element)
  .map(roving);

/** @param {Partial<typeof choice>} change */
function choose(change) {
  choice = { ...choice, page: 0, outline: "page" in change ? choice.outline : null, ...change };
  const { names, outline } = choice;
  const shared = input("shared").checked;
  const ofPieces = set.groups.filter(
    (group) => names.every((name) => group.names.includes(name)) && (!shared || group.pairs > 1),
  );
  if (!ofPieces.some(({ perimeter }) => perimeter === choice.perimeter)) choice.perimeter = null;
  const groups =
    outline === null
      ? ofPieces.filter(({ perimeter }) => perimeter === (choice.perimeter ?? perimeter))
      : set.groups.filter((group) => group.outline === outline);
  if (shared) groups.sort((a, b) => b.pairs - a.pairs || a.outline - b.outline);
  const pages = Math.ceil(groups.length / PAGE);
  const page = (choice.page = Math.max(Math.min(choice.page, pages - 1), 0));

  keepChoice();
  showNames();
  showPerimeters(ofPieces);
  setText("summary", summaryOf(groups));
  element("all-outlines").hidden = outline === null;
  fillSheet(groups.slice(page * PAGE, (page + 1) * PAGE).map(card));
  pager.show("Page", BigInt(page), BigInt(pages));
}

function keepChoice() {
  const { names, perimeter, outline, page } = choice;
  const fields = new URLSearchParams({ set: input("set").value });
  for (const name of names) fields.append("piece", name);
  const shared = input("shared").checked ? 1 : null;
  for (const [key, value] of Object.entries({ perimeter, outline, shared, page: page + 1 })) {
    if (value !== null) fields.set(key, String(value));
  }
  address.write(fields);
}

function showNames() {
  const buttons = set.pieces.map((piece) => {
    const isChosen = choice.names.includes(piece.piece);
    const others = choice.names.filter((name) => name !== piece.piece);
    return button(
      { "aria-pressed": isChosen, "aria-label": piece.piece, title: piece.piece },
      () => choose({ names: isChosen ? others : [...others.slice(-1), piece.piece] }),
      drawLoose(gridNamed(), [piece], set.colours, piece.cells.length),
    );
  });
  fillNames(buttons);
}

/** @param {Group[]} groups */
function showPerimeters(groups) {
  const tally = [...Map.groupBy(groups, ({ perimeter }) => perimeter)].sort(([a], [b]) => a - b);
  const most = Math.max(...tally.map(([, alike]) => alike.length));
  const buttons = tally.map(([perimeter, { length }]) => {
    const isChosen = perimeter === choice.perimeter;
    const bar = html("span", { class: "bar" });
    bar.style.width = `${(100 * length) / most}%`;
    return button(
      { "aria-pressed": isChosen },
      () => choose({ perimeter: isChosen ? null : perimeter }),
      html("span", {}, html("span", { class: "unseen" }, "Perimeter "), String(perimeter)),
      bar,
      html("span", { class: "muted" }, plural(length, "group")),
    );
  });
  fillPerimeters(buttons);
}

/** @param {Group[]} groups */
function summaryOf(groups) {
  if (!groups.length) return "No group is like that.";
  const outlines = plural(new Set(groups.map(({ outline }) => outline)).size, "outline");
  const perimeters = groups.map(({ perimeter }) => perimeter);
  const [least, most] = [Math.min(...perimeters), Math.max(...perimeters)];
  const range = least === most ? `perimeter ${least}` : `perimeters from ${least} to ${most}`;
  return `${plural(groups.length, "group")} with ${outlines} and ${range}.`;
}

/** @param {Group} group */
function card({ placements, names, perimeter, outline, pairs }) {
  return button(
    { class: "card", title: `Show all that make this outline: ${plural(pairs, "pair")}` },
    () => choose({ outline }),
    drawLoose(gridNamed(), placements, set.colours, placements[0].cells.length + 1, {
      seams: true,
    }),
    html("b", {}, names.join(" + ")),
    html("span", { class: "muted" }, `perimeter ${perimeter}`),
  );
}

const load = guarded(async (/** @type {URLSearchParams} */ fields) => {
  const answer = await ask("groups", {
    query: { pieces: input("set").value },
    signal: latest.next(),
  });
  set = { ...answer, colours: new Map(answer.colours) };
  const number = (/** @type {string} */ key) =>
    /^\d+$/.test(fields.get(key) ?? "") ? Number(fields.get(key)) : null;
  const names = set.pieces.map(({ piece }) => piece).filter((name) => fields.has("piece", name));
  const page = (number("page") ?? 1) - 1;
  choose({ names, perimeter: number("perimeter"), outline: number("outline"), page });
});

function useAddress() {
  const fields = address.read();
  input("set").value = fields.get("set") ?? "";
  input("set").value ||= "pentominoes";
  input("shared").checked = fields.get("shared") === "1";
  load(fields);
}

input("set").addEventListener("change", () => load(new URLSearchParams()));
input("shared").addEventListener("change", () => choose({}));
onClick("all-outlines", () => choose({}));
addEventListener("hashchange", useAddress);
useAddress();
