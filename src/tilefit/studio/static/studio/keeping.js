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

/**
 * `link` is what the address held at the time. An unfinished design has no link of its own.
 * @type {is.Stored<{design: Design, link: string}>}
 */
const kept = new is.Stored("work", "puzzle", is.having({ design: isDesign, link: is.isText }));

const addressed = () => location.hash.slice(1);

/** The work that was left here. A link goes on top of it, so that undo leads back. */
export async function restoreWork() {
  const saved = kept.read();
  const isLinked = addressed() && addressed() !== saved?.link;
  const linked = isLinked ? await follow(addressed()) : null;
  const work = new Work(saved?.design ?? linked ?? (await firstDesign()));
  if (linked) work.history.add(linked);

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
  if (work.described && work.facts?.link !== addressed()) {
    history.replaceState(null, "", work.facts?.link ? `#${work.facts.link}` : location.pathname);
  }
  kept.write({ design: work.design, link: addressed() });
}

/** @param {string} link */
async function follow(link) {
  /** @type {Design | null} */
  let design = null;
  const fetchIt = async () => (design = await ask("link", { body: { link } }));
  await guarded(fetchIt, (trouble) => notify(trouble, "trouble"))();
  return /** @type {Design | null} */ (design);
}

/** @returns {Promise<Design>} */
async function firstDesign() {
  const { design } = await ask("builtin", { query: { name: "10x6" } });
  return { ...design, builtIn: true };
}
