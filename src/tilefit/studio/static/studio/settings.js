// How solutions are shown: the size of a cell, and letters.

import { element, input, setText } from "../common/dom.js";
import { having, isFlag, isWhole, Stored } from "../common/stored.js";

/** @type {Stored<{letters: boolean, fit: boolean, cell: number}>} */
const kept = new Stored(
  "view",
  "view settings",
  having({ letters: isFlag, fit: isFlag, cell: isWhole }),
);

export const settings = kept.read() ?? { letters: true, fit: true, cell: 40 };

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
    element("board").classList.toggle("fit", settings.fit);
    element("board").style.setProperty("--cell", `${settings.cell}px`);
  };
  for (const control of [letters, fit, cell]) {
    control.addEventListener("input", () => {
      settings.letters = letters.checked;
      settings.fit = fit.checked && control !== cell;
      settings.cell = cell.valueAsNumber;
      kept.write(settings);
      show();
      onChange();
    });
  }
  show();
}
