// Downloading solutions as text. A long download says its size first, and can be stopped.

import { Latest, Outage, wasAborted, wholeLines } from "../common/api.js";
import { element, setAvailable, setText } from "../common/dom.js";
import { download, fileStem } from "../common/files.js";
import { notify, oneAtATime } from "../common/notices.js";
import { question } from "../common/question.js";
import { fileSize, grouped, plural } from "../common/words.js";

/** @import {Browser} from "./browser.js" */
/** @import {Search} from "./search.js" */
/** @import {Work} from "./work.js" */

const MOST_BYTES_UNASKED = 20e6;

/**
 * @param {Work} work
 * @param {Browser} browser
 */
export function mountTextExport(work, browser) {
  const latest = new Latest();
  const save = async () => {
    const { search, design } = work;
    const sample = browser.shown?.solution.line ?? design.board;
    const count = search ? await amountWanted(search, sample) : undefined;
    if (!search || count === undefined) return;
    showProgress("Starting…");
    try {
      const { text, lines, cutShort } = await gathered(await search.lines(count, latest.next()));
      const which = count || cutShort ? `first-${lines}` : search.every ? "all" : "unique";
      if (lines) download(text, `${fileStem(design.title)}-${which}.txt`);
      const holds = `the download stopped after ${plural(lines, "solution")}`;
      if (cutShort) notify(holds, cutShort === "by the user" ? "news" : "lasting");
    } finally {
      showProgress("");
    }
  };
  element("download-lines").addEventListener("click", oneAtATime(save));
  element("stop-download").addEventListener("click", () => latest.next());
}

/**
 * How many solutions to fetch: null for all of them, and undefined if the user thinks again.
 * @param {Search} search
 * @param {string} sample About as long as each line.
 */
async function amountWanted(search, sample) {
  const { status } = search;
  if (!status) return undefined;
  const bytesOf = (/** @type {number} */ lines) => lines * (sample.length + 1);
  const all = search.every ? status.total : status.unique;
  const isCounted = status.counted_in !== null;
  if (isCounted && !status.stopped && bytesOf(Number(all)) <= MOST_BYTES_UNASKED) return null;

  const solutions =
    all.length > 24 ? `a ${all.length}-digit number of solutions` : plural(all, "solution");
  const size = fileSize(bytesOf(Number(all)));
  const text = isCounted
    ? `That is ${solutions}, or ${size} of text.`
    : `The search has not finished. It knows of ${solutions}, or ${size} of text, and there may be far more.`;
  const found = `Download the ${grouped(status.kept)} found (${fileSize(bytesOf(status.kept))})`;
  const choices = status.all_kept ? ["Download them"] : [found, "Search and download all"];
  const answer = await question(text, choices);
  if (answer === null) return undefined;
  return answer === found ? status.kept : null;
}

/** @param {Response} response What has come is kept, however it ends. */
async function gathered(response) {
  /** @type {Blob[]} A browser moves these to the disk when its memory fills. */
  const parts = [];
  let [lines, bytes, cutShort] = [0, 0, ""];
  try {
    for await (const run of wholeLines(response)) {
      const part = new Blob([run.join("\n"), "\n"]);
      parts.push(part);
      [lines, bytes] = [lines + run.length, bytes + part.size];
      showProgress(`${grouped(lines)} so far, ${fileSize(bytes)}`);
    }
  } catch (error) {
    if (!wasAborted(error) && !(error instanceof Outage)) throw error;
    cutShort = wasAborted(error) ? "by the user" : "by the server";
  }
  return { text: new Blob(parts, { type: "text/plain" }), lines, cutShort };
}

/** @param {string} text None, once the download is over. */
function showProgress(text) {
  setText("downloaded", text);
  element("downloading").hidden = !text;
  setAvailable(element("download-lines"), !text);
}
