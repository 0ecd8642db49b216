// The player's settings, and their dialog.

import { choose, chosen, dialog, element, html, input, setText } from "../common/dom.js";
import { Preferences } from "../common/preferences.js";
import * as is from "../common/stored.js";

/** @import {Deal} from "./game.js" */
/**
 * @typedef {object} Settings
 * @property {boolean} fit
 * @property {number} size
 * @property {boolean} warn
 * @property {boolean} letters
 * @property {string} nine
 * @property {{piece: string, colour: string}[]} colours
 */

const MOST_COLOURS_SHOWN = 40;

/** @type {is.Stored<Settings>} */
const kept = new is.Stored(
  "game-settings",
  "settings",
  is.having({
    fit: is.isFlag,
    size: is.isWhole,
    warn: is.isFlag,
    letters: is.isFlag,
    nine: is.oneOf("6x6", "9x4"),
    colours: is.listOf(is.having({ piece: is.isText, colour: is.isColour })),
  }),
);

const preferences = new Preferences(kept, {
  fit: true,
  size: 48,
  warn: false,
  letters: false,
  nine: "6x6",
  colours: [],
});
export const settings = preferences.values;

/** @param {Deal["pieces"][number]} piece The L tetromino and the L pentomino have a colour each. */
const identity = ({ name, cells }) => `${name}:${cells.length}`;

/** @param {Deal} deal */
export function coloursFor({ pieces }) {
  const own = new Map(settings.colours.map(({ piece, colour }) => [piece, colour]));
  return new Map(pieces.map((piece) => [piece.name, own.get(identity(piece)) ?? piece.colour]));
}

/**
 * @param {() => Deal} dealt
 * @param {() => void} onChange
 * @param {() => void} onGridChosen In this tab.
 */
export function mountSettings(dealt, onChange, onGridChosen) {
  const [fit, size, warn, letters] = ["fit", "piece-size", "warn", "letters"].map(input);
  const change = (/** @type {Partial<Settings>} */ changed) => preferences.change(changed);
  preferences.addEventListener("change", () => {
    show();
    onChange();
  });
  const show = () => {
    [fit.checked, warn.checked, letters.checked] = [settings.fit, settings.warn, settings.letters];
    size.valueAsNumber = settings.size;
    setText("piece-pixels", settings.fit ? "" : `${settings.size} px`);
    choose("nine", settings.nine);
  };
  const showColours = () => {
    const colours = coloursFor(dealt());
    const pickers = dealt()
      .pieces.slice(0, MOST_COLOURS_SHOWN)
      .map((piece) => {
        const picker = html("input", { type: "color", value: colours.get(piece.name) });
        picker.addEventListener("input", () => {
          const others = settings.colours.filter((each) => each.piece !== identity(piece));
          change({ colours: [...others, { piece: identity(piece), colour: picker.value }] });
        });
        return html("label", { class: "field" }, piece.name, picker);
      });
    element("colours").replaceChildren(...pickers);
  };

  fit.addEventListener("input", () => change({ fit: fit.checked }));
  size.addEventListener("input", () => change({ fit: false, size: size.valueAsNumber }));
  warn.addEventListener("input", () => change({ warn: warn.checked }));
  letters.addEventListener("input", () => change({ letters: letters.checked }));
  element("nine").addEventListener("input", () => {
    change({ nine: chosen("nine") });
    onGridChosen();
  });
  element("reset-colours").addEventListener("click", () => {
    change({ colours: [] });
    showColours();
  });
  element("open-settings").addEventListener("click", () => {
    show();
    showColours();
    dialog("settings-dialog").showModal();
  });
}
