// The page that packs a Fillit file into its square.

import "../common/page.js";
import { drawPicture } from "../board/drawing.js";
import { ask, Latest, Trouble } from "../common/api.js";
import { element, input, setText } from "../common/dom.js";
import { onDropOrPaste, onPick, uploadOf } from "../common/files.js";
import { guarded } from "../common/notices.js";
import { duration, plural, sentence } from "../common/words.js";

const box = input("text");
const latest = new Latest();

/**
 * @param {string} summary
 * @param {boolean} isTrouble
 */
function showOnly(summary, isTrouble = false) {
  setText("summary", summary);
  element("summary").classList.toggle("complaint", isTrouble);
  element("square").replaceChildren();
  element("details").hidden = true;
}

const pack = guarded(
  async () => {
    const signal = latest.next();
    const text = box.value;
    history.replaceState(null, "", `#${new URLSearchParams({ text })}`);
    showOnly("");
    if (!text.trim()) return;
    const answer = await ask("fillit", { body: { text }, signal });
    if (answer.fault) throw new Trouble(answer.fault);
    const side = answer.picture.board.split("\n").length;
    const pieces = plural(answer.picture.placements.length, "piece");
    setText(
      "summary",
      `The smallest square for ${pieces} is ${side}×${side}, found in ${duration(answer.milliseconds)}.`,
    );
    element("square").replaceChildren(drawPicture(answer.picture, { letters: true }));
    setText("letters", answer.text);
    element("to-studio").setAttribute("href", `/#${answer.link}`);
    element("details").hidden = false;
  },
  (trouble) => showOnly(sentence(trouble), true),
);

/** @param {string} text */
function use(text) {
  box.value = text;
  pack();
}

const useFile = guarded(async (/** @type {File} */ file) =>
  use((await ask("fillit/text", { body: await uploadOf(file) })).text),
);
const useExample = guarded(async (/** @type {number} */ seed) =>
  use((await ask("fillit/example", { query: { seed, count: 8 + (seed % 19) } })).text),
);

function useAddress() {
  const text = new URLSearchParams(location.hash.slice(1)).get("text");
  if (text === null) useExample(4);
  else use(text);
}

box.addEventListener("input", () => pack());
element("example").addEventListener("click", () => useExample(Math.floor(Math.random() * 1e9)));
element("choose-file").addEventListener("click", () => input("file").click());
onPick(input("file"), useFile);
onDropOrPaste(useFile);
addEventListener("hashchange", useAddress);
useAddress();
