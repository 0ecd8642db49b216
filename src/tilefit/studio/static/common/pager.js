// Buttons, a box and keys for going through numbered things.

import { button, html, icon, isTyping, setAvailable } from "./dom.js";
import { grouped } from "./words.js";

/** @type {Record<string, number>} */
const KEY_STEPS = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};

export class Pager {
  #index = 0;
  #count = 0;
  #onMove;
  #box = html("input", { inputmode: "numeric", autocomplete: "off" });
  #noun = html("span");
  #of = html("span", { class: "muted" });
  #buttons;

  /**
   * @param {HTMLElement} place
   * @param {(index: number) => void} onMove
   */
  constructor(place, onMove) {
    this.#onMove = onMove;
    /** @type {(name: string, steps: number) => HTMLElement} */
    const stepper = (name, steps) =>
      button(
        { class: "quiet", "aria-label": name, title: name },
        () => this.#moveTo(this.#index + steps),
        icon(name.toLowerCase()),
      );
    const back = [stepper("First", -Infinity), stepper("Previous", -1)];
    const on = [stepper("Next", 1), stepper("Last", Infinity)];
    this.#buttons = { back, on };
    place.append(...back, html("label", {}, this.#noun, this.#box), this.#of, ...on);

    this.#box.addEventListener("change", () => {
      const typed = parseInt(this.#box.value.replace(/[\s,]/g, ""));
      this.#moveTo(Number.isNaN(typed) ? this.#index : typed - 1);
      this.#box.value = String(this.#index + 1);
    });
    addEventListener("keydown", (event) => {
      const taken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
      const inChoice =
        event.target instanceof Element && event.target.matches(":is([type=radio], [type=range])");
      const pageScrolls = document.documentElement.scrollHeight > innerHeight + 1;
      if (pageScrolls && !event.key.startsWith("Arrow") && !place.matches(":focus-within")) return;
      if (taken || inChoice || isTyping(event) || !(event.key in KEY_STEPS) || !this.#count) return;
      event.preventDefault();
      this.#moveTo(this.#index + KEY_STEPS[event.key]);
    });
  }

  /**
   * @param {string} noun
   * @param {number} index
   * @param {number} count
   */
  show(noun, index, count) {
    if (document.activeElement !== this.#box || index !== this.#index) {
      this.#box.value = count ? String(index + 1) : "";
    }
    [this.#index, this.#count] = [index, count];
    this.#box.disabled = !count;
    this.#box.style.width = `${Math.max(String(count).length, 3) + 2}ch`;
    this.#noun.textContent = noun;
    this.#of.textContent = `of ${grouped(count)}`;
    for (const each of this.#buttons.back) setAvailable(each, index > 0);
    for (const each of this.#buttons.on) setAvailable(each, index < count - 1);
  }

  /** @param {number} index */
  #moveTo(index) {
    const within = Math.max(Math.min(index, this.#count - 1), 0);
    if (within !== this.#index) this.#onMove(within);
  }
}
