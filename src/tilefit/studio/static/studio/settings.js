// How solutions are shown: the size of a cell, and letters. All tabs share them.

import { element, input, setText } from "../common/dom.js";
import { having, isFlag, isWhole, Stored } from "../common/stored.js";

/** @type {Stored<{letters: boolean, fit: boolean, cell: number}>} */
const stored = new Stored(
  "view",
  "view settings",
  having({ letters: isFlag, fit: isFlag, cell: isWhole }),
);

export const settings = stored.read() ?? { letters: true, fit: true, cell: 40 };

/** @param {() => void} onChange */
export function mountSettings(onChange) {
  const [letters, fit, cell] = ["letters", "fit", "cell-size"].map(input);
  const show = () => {
    [letters.checked, fit.checked, cell.valueAsNumber] = [
      settings.letters,
      settings.fit,
      settings.cell,
    ];
    setText("cell-pixels", settings.fit ? "" : `${settings.cell} px`);
    for (const board of ["board", "heat-board"].map(element)) {
      board.classList.toggle("fit", settings.fit);
      board.style.setProperty("--cell", `${settings.cell}px`);
    }
  };
  const refresh = (/** @type {Partial<typeof settings>} */ own = {}) => {
    Object.assign(settings, stored.read(), own);
    show();
    onChange();
  };
  // It overrules only what it changes, and keeps what other tabs have set.
  const change = (/** @type {Partial<typeof settings>} */ own) => {
    refresh(own);
    stored.write(settings);
  };
  letters.addEventListener("input", () => change({ letters: letters.checked }));
  fit.addEventListener("input", () => change({ fit: fit.checked }));
  cell.addEventListener("input", () => change({ fit: false, cell: cell.valueAsNumber }));
  stored.onChangeElsewhere(() => refresh());
  addEventListener("pageshow", (event) => event.persisted && refresh());
  Object.assign(settings, stored.read()); // another tab may have written while the page loaded
  show();
}
