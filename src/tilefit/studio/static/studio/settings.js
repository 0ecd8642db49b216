// How solutions are shown: the size of a cell, and letters.

import { element, input, setText } from "../common/dom.js";
import { Preferences } from "../common/preferences.js";
import { having, isFlag, isWhole, Stored } from "../common/stored.js";

/** @type {Stored<{letters: boolean, fit: boolean, cell: number}>} */
const kept = new Stored(
  "view",
  "view settings",
  having({ letters: isFlag, fit: isFlag, cell: isWhole }),
);

const preferences = new Preferences(kept, { letters: true, fit: true, cell: 40 });
export const settings = preferences.values;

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
  letters.addEventListener("input", () => preferences.change({ letters: letters.checked }));
  fit.addEventListener("input", () => preferences.change({ fit: fit.checked }));
  cell.addEventListener("input", () =>
    preferences.change({ fit: false, cell: cell.valueAsNumber }),
  );
  preferences.addEventListener("change", () => {
    show();
    onChange();
  });
  show();
}
