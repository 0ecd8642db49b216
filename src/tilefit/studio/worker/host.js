// On the site, this takes the place of common/host.js.

import { html } from "../static/common/dom.js";
import { sentence } from "../static/common/words.js";
import { unpacked } from "./packed.js";
import { Solver } from "./solver.js";
import { withFiles } from "./storage.js";

/** @import * as Host from "../static/common/host.js" */

export const IS_SITE = true;

/** @type {typeof Host.PAGES} */
export const PAGES = { studio: "index.html", play: "play.html", fillit: "fillit.html" };

const bar = html("progress", { "aria-labelledby": "loading-words" });
const words = html("span", { id: "loading-words", role: "status" });
const loading = html("div", { id: "loading" }, words, bar);

const solver = new Solver((state) => {
  if (state === "ready") {
    loading.remove();
    // Not sooner, or the same files would be fetched twice at once.
    navigator.serviceWorker?.register("offline.js").catch(() => {});
    return;
  }
  if (!loading.isConnected) document.body.append(loading);
  bar.hidden = typeof state !== "number";
  if (typeof state === "number") bar.value = state;
  const text = typeof state === "number" ? "Loading the solver" : sentence(state.message);
  if (words.textContent !== text) words.textContent = text;
});

/** @type {Promise<[requests: string[], answer: unknown][]>} Worked out when the site was built. */
const prepared = unpacked("answers.json.gzip")
  .then((file) => file.json())
  .catch(() => []);
prepared.then(() => solver.start()); // the first screen comes first

/** @type {typeof Host.send} */
export async function send(path, query, { method, body = "null", signal }) {
  const name = `${method} /${path}`;
  const known = (await prepared).find(([each]) => each.includes(`${name}?${query} ${body}`));
  signal?.throwIfAborted();
  return known ? Response.json(known[1]) : solver.answer({ name, query, body }, signal);
}

/** @type {typeof Host.isAnswering} */
export const isAnswering = async () => true;

/** @type {typeof Host.isWorthWaitingFor} */
export async function isWorthWaitingFor(file) {
  let isWorth = solver.isReady;
  if (!isWorth) await withFiles((files) => void (isWorth = files.has(file))).catch(() => {});
  return isWorth;
}
