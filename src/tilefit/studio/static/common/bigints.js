// What Math lacks for numbers of any size.

/** @type {(one: bigint, other: bigint) => bigint} */
export const least = (one, other) => (one < other ? one : other);

/** @param {bigint} end Each whole number below it is equally likely. */
export function randomBelow(end) {
  const bits = end.toString(2).length;
  for (;;) {
    const words = crypto.getRandomValues(new BigUint64Array(Math.ceil(bits / 64)));
    const drawn = BigInt.asUintN(
      bits,
      words.reduce((all, word) => (all << 64n) | word),
    );
    if (drawn < end) return drawn;
  }
}
