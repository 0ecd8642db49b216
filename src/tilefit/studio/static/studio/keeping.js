// Keeping the work in the address and in the browser, and finding it there again.

import { ask } from "../common/api.js";
import { guarded, notify } from "../common/notices.js";
import * as is from "../common/stored.js";
import { Work } from "./work.js";

/** @import {Design} from "../common/types.js" */

const isMoves = is.oneOf("free", "rotate", "flip", "fixed");
const isDesign = is.having({
  title: is.isText,
  board: (board) => is.isText(board) && /^[.#?][.#?\n]*$/.test(board),
  pieces: is.listOf(
    is.having({
      name: is.isText,
      shape: (shape) => is.isText(shape) && shape.includes("#"),
      min: is.orNull(is.isWhole),
      max: (max) => max === "any" || is.isWhole(max),
      moves: is.orNull(isMoves),
      colour: is.orNull(is.isColour),
      off: is.isFlag,
    }),
  ),
  moves: isMoves,
  goal: is.oneOf("fill", "fit", "most", "most-pieces"),
  placed: is.listOf(is.having({ piece: is.isText, cells: is.areCells })),
});

const MOST_STEPS_KEPT = 20;
const MOST_CHARACTERS_KEPT = 500_000;

/**
 * The last steps of the work, and what the address held then; an unfinished design has no link.
 * Each tab has its own, and a new tab starts from whichever was written last.
 * @type {is.Stored<{designs: Design[], link: string}>[]}
 */
const stores = /** @type {const} */ (["sessionStorage", "localStorage"]).map((place) => {
  const designs = (/** @type {unknown[]} */ value) =>
    is.listOf(isDesign)(value) && value.length > 0;
  return new is.Stored("work", "puzzle", is.having({ designs, link: is.isText }), place);
});

const addressed = () => location.hash.slice(1);

/** The work that was left here. A link goes on top of it, so that undo leads back. */
export async function restoreWork() {
  const [own, latest] = stores.map((store) => store.read());
  const saved = own ?? latest;
  const isLinked = addressed() && addressed() !== saved?.link;
  const linked = isLinked ? await follow(addressed()) : null;
  const [first, ...later] = [...(saved?.designs ?? []), ...(linked ? [linked] : [])];
  const work = new Work(first ?? (await ask("builtin", { query: { name: "10x6" } })).design);
  for (const design of later) work.history.add(design);

  work.addEventListener("design", () => keep(work));
  addEventListener("hashchange", async () => {
    const design = addressed() ? await follow(addressed()) : null;
    if (design) work.load(design);
    else keep(work);
  });
  return work;
}

/** @param {Work} work */
function keep(work) {
  if (work.described && (work.facts?.link ?? "") !== addressed()) {
    history.replaceState(null, "", work.facts?.link ? `#${work.facts.link}` : location.pathname);
  }
  const designs = [];
  let room = MOST_CHARACTERS_KEPT;
  for (const design of work.history.past.slice(-MOST_STEPS_KEPT).reverse()) {
    if ((room -= JSON.stringify(design).length) < 0 && designs.length) break;
    designs.unshift(design);
  }
  for (const store of stores) store.write({ designs, link: addressed() });
}

/** @param {string} link */
async function follow(link) {
  /** @type {Design | null} */
  let design = null;
  const fetchIt = async () => (design = await ask("link", { body: { link } }));
  await guarded(fetchIt, (trouble) => notify(trouble, "trouble"))();
  return /** @type {Design | null} */ (design);
}
