// Numbers and messages as people read them.

/** @param {number | bigint | string} count Large counts come as digits, which BigInt keeps exact. */
export const grouped = (count) => BigInt(count).toLocaleString("en");

const MOST_DIGITS = 15;

/** @param {bigint | string} count One that is too long to read is cut to three digits. */
export function briefly(count) {
  const digits = String(count);
  if (digits.length <= MOST_DIGITS) return grouped(count);
  const power = [...String(digits.length - 1)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
  return `${digits[0]}.${digits.slice(1, 3)}\u00a0×\u00a010${power.join("")}`;
}

/** @type {(part: string, whole: string) => number} Both may be too large for a number. */
export const shareOf = (part, whole) => Number((BigInt(part) << 64n) / BigInt(whole)) / 2 ** 64;

/** @type {(part: string, whole: string, decimals: number) => string} 0 and 100 are exact. */
export function percent(part, whole, decimals) {
  if (part === "0" || part === whole) return part === whole ? "100" : "0";
  const [amount, least] = [100 * shareOf(part, whole), 10 ** -decimals];
  if (amount < least) return `<${least.toFixed(decimals)}`;
  return amount > 100 - least ? `>${(100 - least).toFixed(decimals)}` : amount.toFixed(decimals);
}

/**
 * @param {number | string} count
 * @param {string} noun
 */
export const plural = (count, noun) =>
  `${grouped(count)} ${noun}${String(count) === "1" ? "" : "s"}`;

/** @type {(score: number, goal: string) => string} */
export const scoreInWords = (score, goal) =>
  goal === "most-value"
    ? `a value of ${grouped(score)}`
    : plural(score, goal === "most" ? "cell" : "piece");

/** @param {string} text A file's name at the start keeps its case. */
export function sentence(text) {
  const start = /^[^\s:]*[./][^:]*:/.test(text) ? text[0] : text.charAt(0).toUpperCase();
  return start + text.slice(1) + (/[.?!…]$/.test(text) ? "" : ".");
}

/** @type {[unit: string, seconds: number, most: number][]} */
const UNITS = [
  ["ms", 0.001, 1000],
  ["s", 1, 120],
  ["min", 60, 120],
  ["h", 3600, 48],
  ["days", 86400, 730],
];

/** @param {number} milliseconds */
export function duration(milliseconds) {
  for (const [unit, seconds, most] of UNITS) {
    const amount = milliseconds / 1000 / seconds;
    if (amount < most) return `${amount.toFixed(amount < 10 ? 1 : 0)}\u00a0${unit}`;
  }
  return "years";
}

const SIZES = ["bytes", "kB", "MB", "GB", "TB"];

/** @param {number} bytes A rough figure. */
export function fileSize(bytes) {
  const power = Math.floor(Math.log10(Math.max(bytes, 1)) / 3);
  if (power >= SIZES.length) return "more than 1,000\u00a0TB";
  return `about ${Number((bytes / 1000 ** power).toPrecision(2))}\u00a0${SIZES[power]}`;
}

/** @param {number} milliseconds */
export function clockFace(milliseconds) {
  const all = Math.floor(milliseconds / 1000);
  const [hours, minutes, seconds] = [Math.floor(all / 3600), Math.floor(all / 60) % 60, all % 60];
  const two = (/** @type {number} */ value) => String(value).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)}`;
}

/** @param {number[][]} cells On a flat grid, for a screen reader. */
export function cellsInWords(cells) {
  const rows = [...Map.groupBy(cells, ([row]) => row)].sort(([a], [b]) => a - b);
  const columns = (/** @type {number[][]} */ inRow) =>
    inRow.map(([, column]) => column).sort((a, b) => a - b);
  return rows.map(([row, inRow]) => `row ${row} at ${columns(inRow).join(", ")}`).join("; ");
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
