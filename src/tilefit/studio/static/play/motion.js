// Brief movements that show where a piece went. None plays if the player wants reduced motion.

/** @import {Twist} from "../common/types.js" */

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {(element: Element | null | undefined, frames: Keyframe[], duration: number, delay?: number) => void} */
function play(element, frames, duration, delay = 0) {
  if (!stillness.matches)
    element?.animate(frames, { duration, delay, easing: "cubic-bezier(.2,.8,.3,1)" });
}

/**
 * @param {SVGGElement | undefined} piece
 * @param {DOMRect | undefined} from Where it was on the screen.
 */
export function arrive(piece, from) {
  if (!piece || !from) return;
  const to = piece.getBoundingClientRect();
  const unit = piece.getScreenCTM()?.a ?? 1;
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  const scale = (from.width + from.height) / (to.width + to.height);
  const start = { translate: `${x / unit}px ${y / unit}px`, scale };
  play(piece, [start, { translate: "0 0", scale: 1 }], Math.min(110 + Math.hypot(x, y) / 2, 320));
}

/** @type {(piece: Element | undefined, twist: Twist, degrees: number) => void} */
export function spin(piece, twist, degrees) {
  const frames =
    twist === "turn"
      ? [{ rotate: `${-degrees}deg` }, { rotate: "0deg" }]
      : [{ scale: "-1 1" }, { scale: "1 1" }];
  play(piece, frames, 150);
}

/** @param {Element | undefined} piece */
export function shake(piece) {
  play(
    piece,
    [0, 5, -5, 3, 0].map((angle) => ({ rotate: `${angle}deg` })),
    350,
  );
}

/** @param {Element[]} pieces */
export function cheer(pieces) {
  const bounce = [{ scale: 1 }, { scale: 0.84 }, { scale: 1.05 }, { scale: 1 }];
  pieces
    .slice(0, 60)
    .forEach((piece, index) => play(piece, bounce, 800, 120 + (600 * index) / pieces.length));
}
