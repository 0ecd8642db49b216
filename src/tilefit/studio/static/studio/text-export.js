// Downloading solutions as text. A long download says its size first, and can be stopped.

import { chunksOf, Latest, Outage, wasAborted } from "../common/api.js";
import { element, setAvailable, setText } from "../common/dom.js";
import { download, fileStem } from "../common/files.js";
import { notify, onClick, oneAtATime } from "../common/notices.js";
import { question } from "../common/question.js";
import { fileSize, grouped, plural } from "../common/words.js";

/** @import {SolutionBrowser} from "./solution-browser.js" */
/** @import {Search} from "./search.js" */
/** @import {Work} from "./work.js" */

const MOST_BYTES_UNASKED = 20e6;
const MILLISECONDS_AT_A_STRETCH = 100;
const NEWLINE = 10;
const [STOPPED, GONE, NO_ROOM] = [
  "as you asked",
  "as the studio broke it off",
  "as the browser has no room for more",
];

/**
 * @param {Work} work
 * @param {SolutionBrowser} browser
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
      const holds = `the download stopped after ${plural(lines, "solution")}, ${cutShort}`;
      if (cutShort) notify(holds, cutShort === STOPPED ? "news" : "lasting");
    } finally {
      latest.next();
      showProgress("");
    }
  };
  onClick("download-lines", oneAtATime(save));
  onClick("stop-download", () => latest.next());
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

/**
 * Its whole lines are kept, however it ends. They stay bytes, since there may be many millions.
 * @param {Response} response
 */
async function gathered(response) {
  /** @type {Blob[]} A browser moves these to the disk when its memory fills. */
  const parts = [];
  /** @type {BlobPart[][]} Whole lines that are not yet in a part, and the start of the next line. */
  const [fresh, unfinished] = [[], []];
  let [lines, kept, bytes, cutShort, shownAt] = [0, 0, 0, "", -Infinity];
  const keep = async () => {
    const part = new Blob(fresh.splice(0));
    await part.slice(-1).arrayBuffer(); // this fails if the browser had no room for it
    parts.push(part);
    [kept, bytes] = [lines, bytes + part.size];
  };
  try {
    for await (const chunk of chunksOf(response)) {
      for (let at = -1; (at = chunk.indexOf(NEWLINE, at + 1)) >= 0;) lines++;
      const end = chunk.lastIndexOf(NEWLINE) + 1;
      if (end) fresh.push(...unfinished.splice(0), chunk.subarray(0, end));
      unfinished.push(chunk.subarray(end));
      if (performance.now() - shownAt < MILLISECONDS_AT_A_STRETCH) continue;
      await keep();
      showProgress(`${grouped(lines)} so far, ${fileSize(bytes)}`);
      // While chunks are waiting, a browser runs none of the page's timers.
      await new Promise((resolve) => setTimeout(resolve));
      shownAt = performance.now();
    }
    await keep();
  } catch (error) {
    if (!(error instanceof Outage || error instanceof DOMException)) throw error;
    cutShort = error instanceof Outage ? GONE : wasAborted(error) ? STOPPED : NO_ROOM;
    if (cutShort !== NO_ROOM) await keep();
  }
  return { text: new Blob(parts, { type: "text/plain" }), lines: kept, cutShort };
}

/** @param {string} text None, once the download is over. */
function showProgress(text) {
  setText("downloaded", text);
  element("downloading").hidden = !text;
  setAvailable(element("download-lines"), !text);
}
