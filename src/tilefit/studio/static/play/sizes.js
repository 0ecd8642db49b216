// Choosing the size of the target's cells and of the tray's slots.

const LARGEST_CELL = 76;
const SMALLEST_SLOT = 48;
// A cell in the tray, beside one on the target.
const BEST_RATIO = 0.62;
const LEAST_RATIO = 0.3;
const MOST_TRAY = 0.5; // of the room; the page scrolls to the rest of a larger one

/** @typedef {{width: number, height: number}} Size */

/**
 * @param {Size & {beside: boolean}} room In pixels. The tray is beside the target, or below it.
 * @param {Size} target In cells.
 * @param {{count: number, side: number}} slots Their side is in cells.
 * @param {number | null} wanted The player's choice of a cell's size, which holds as far as it fits.
 */
export function sizesFor(room, target, { count, side }, wanted) {
  const breadth = room.width * (room.beside ? 1 - LEAST_RATIO : 1);
  const widest = Math.max(Math.min(wanted ?? LARGEST_CELL, breadth / target.width), 1);

  const layout = (/** @type {number} */ cell, /** @type {number} */ ratio) => {
    const width = room.width - (room.beside ? cell * target.width : 0);
    const slot = Math.min(Math.max(side * cell * ratio, SMALLEST_SLOT), width);
    const rows = Math.ceil(count / Math.floor(width / slot));
    const heightWith = (/** @type {number} */ tray) =>
      room.beside ? Math.max(cell * target.height, tray) : cell * target.height + tray;
    return {
      cell,
      slot,
      columns: Math.ceil(count / rows) || 1,
      fits: heightWith(rows * slot) <= room.height,
      beginsInView: heightWith(Math.min(rows * slot, MOST_TRAY * room.height)) <= room.height,
    };
  };

  const tried = [];
  for (let cell = widest; cell >= 1; cell -= cell > 8 ? 1 : 0.25) {
    for (let ratio = BEST_RATIO; ratio >= LEAST_RATIO; ratio -= 0.02)
      tried.push(layout(cell, ratio));
  }
  const merit = (/** @type {{cell: number, slot: number}} */ { cell, slot }) => cell ** 1.4 * slot;
  const fitting = tried.filter(({ fits }) => fits); // from the largest cell down
  const [best] = wanted ? fitting : fitting.sort((a, b) => merit(b) - merit(a));
  const scrolling = layout(
    tried.find(({ beginsInView }) => beginsInView)?.cell ?? widest,
    LEAST_RATIO,
  );
  return best && 2 * best.cell > scrolling.cell ? best : scrolling;
}
