// Many buttons as one stop for the Tab key, with the arrow keys moving among them.

/** @type {Record<string, [down: number, across: number]>} */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/**
 * @param {HTMLElement} group
 * @returns {(buttons: Node[]) => void} Replaces the contents, keeping the focus in its place.
 */
export function roving(group) {
  let index = 0;
  const all = () => [...group.querySelectorAll("button")];
  const mark = () => all().forEach((each, number) => (each.tabIndex = number === index ? 0 : -1));

  group.addEventListener("focusin", (event) => {
    index = Math.max(
      all().findIndex((each) => each === event.target),
      0,
    );
    mark();
  });
  group.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS) || event.altKey) return;
    event.preventDefault();
    const [down, across] = ARROWS[event.key];
    (down ? nearest(all(), all()[index], down) : sideways(all(), index, across))?.focus();
  });
  return (contents) => {
    const hadFocus = group.contains(document.activeElement);
    group.replaceChildren(...contents);
    index = Math.max(Math.min(index, all().length - 1), 0);
    mark();
    if (hadFocus) all()[index]?.focus({ preventScroll: true });
  };
}

/**
 * @param {HTMLElement[]} buttons
 * @param {number} index
 * @param {number} across
 */
function sideways(buttons, index, across) {
  const ahead = across > 0 ? buttons.slice(index + 1) : buttons.slice(0, index).reverse();
  return ahead.find((each) => each.dataset.row === buttons[index].dataset.row);
}

/**
 * @param {HTMLElement[]} buttons
 * @param {HTMLElement} from
 * @param {number} down
 */
function nearest(buttons, from, down) {
  const start = from.getBoundingClientRect();
  return buttons
    .map((each) => ({ each, box: each.getBoundingClientRect() }))
    .map(({ each, box }) => ({
      each,
      y: (box.top - start.top) * down,
      x: Math.abs(box.left - start.left),
    }))
    .filter(({ y }) => y > 4)
    .sort((a, b) => a.y - b.y || a.x - b.x)[0]?.each;
}
