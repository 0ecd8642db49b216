// Choosing the size of the target's cells and of the tray's slots.

const LARGEST_CELL = 76;
const SMALLEST_CELL = 16;
const SMALLEST_SLOT = 52;
// A cell in the tray, beside one on the target.
const BEST_RATIO = 0.62;
const LEAST_RATIO = 0.3;

/**
 * @param {{width: number, height: number}} room In pixels.
 * @param {{width: number, height: number}} target In cells.
 * @param {{count: number, side: number}} slots Their side is in cells.
 * @param {number | null} wanted The player's choice of a cell's size.
 */
export function sizesFor(room, target, { count, side }, wanted) {
  const widest = Math.max(Math.min(wanted ?? LARGEST_CELL, room.width / target.width), 1);
  /** @type {(cell: number, slot: number) => {cell: number, slot: number, columns: number, height: number}} */
  const layout = (cell, slot) => {
    const rows = Math.ceil(count / Math.max(Math.floor(room.width / slot), 1));
    return {
      cell,
      slot,
      columns: Math.ceil(count / rows) || 1,
      height: cell * target.height + rows * slot,
    };
  };
  const slotFor = (/** @type {number} */ cell, /** @type {number} */ ratio) =>
    Math.min(Math.max(side * cell * ratio, SMALLEST_SLOT), room.width);

  if (wanted) return layout(widest, slotFor(widest, BEST_RATIO));
  const fitting = [];
  for (let cell = widest; cell >= Math.min(SMALLEST_CELL, widest); cell--) {
    for (let ratio = BEST_RATIO; ratio >= LEAST_RATIO; ratio -= 0.02) {
      const tried = layout(cell, slotFor(cell, ratio));
      if (tried.height <= room.height) fitting.push(tried);
    }
  }
  const merit = (/** @type {{cell: number, slot: number}} */ { cell, slot }) => cell ** 1.4 * slot;
  // Where nothing fits, the page scrolls.
  const fallback = layout(Math.min(widest, 28), slotFor(SMALLEST_CELL, LEAST_RATIO));
  return fitting.sort((a, b) => merit(b) - merit(a))[0] ?? fallback;
}
