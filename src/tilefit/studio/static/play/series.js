// Puzzles that are played one after another, such as the challenges of one booklet.

import { isText, listOf, Stored } from "../common/stored.js";

const MOST_SERIES = 5;

/** @type {Stored<string[][]>} The links of each, the latest series first. */
const stored = new Stored("series", "lists of challenges", listOf(listOf(isText)));

/** @param {string[]} links */
export function keepSeries(links) {
  const others = (stored.read() ?? []).filter((each) => String(each) !== String(links));
  stored.write([links, ...others].slice(0, MOST_SERIES));
}

/** @param {string} link None if it is the last of its series, or in none. */
export function nextInSeries(link) {
  const series = stored.read()?.find((links) => links.includes(link));
  return series?.at(series.indexOf(link) + 1);
}
