// The page that packs a Fillit file into its square.

import "../common/page.js";
import { drawPicture } from "../board/pictures.js";
import { Address } from "../common/address.js";
import { ask, Latest } from "../common/api.js";
import { element, input, setText } from "../common/dom.js";
import { onFile, uploadOf } from "../common/files.js";
import { PAGES } from "../common/host.js";
import { guarded, onClick } from "../common/notices.js";
import { duration, plural, sentence } from "../common/words.js";
import { LineNumbers } from "./line-numbers.js";

const box = input("text");
const latest = new Latest();
const address = new Address("fillit");
let text = ""; // unlike the box, it keeps a file's line ends
const numbers = new LineNumbers(box, element("line-numbers"));

/**
 * @param {string} summary
 * @param {boolean} isTrouble
 */
function showOnly(summary, isTrouble = false) {
  setText("summary", summary);
  element("summary").classList.toggle("complaint", isTrouble);
  element("square").replaceChildren();
  element("details").hidden = element("to-fault").hidden = element("flaw").hidden = true;
}

/** @type {(answer: {fault: string, line: number | null}, isTyped: boolean) => void} */
function showFault({ fault, line }, isTyped) {
  showOnly(sentence(fault), true);
  numbers.show(line);
  element("to-fault").hidden = !line;
  setText("to-fault", `Go to line ${line}`);
  if (!isTyped) numbers.scrollToFault(); // it must not run away from someone who is typing
}

const pack = guarded(
  async (/** @type {boolean} */ isTyped) => {
    const signal = latest.next();
    address.write(new URLSearchParams({ text }));
    numbers.show(null);
    showOnly("");
    if (!text.trim()) return;
    const answer = await ask("fillit", { body: { text }, signal });
    if (answer.fault) return showFault(answer, isTyped);
    const side = answer.picture.board.split("\n").length;
    const pieces = plural(answer.picture.placements.length, "piece");
    setText(
      "summary",
      `The smallest square for ${pieces} is ${side}×${side}, found in ${duration(answer.milliseconds)}.`,
    );
    element("flaw").hidden = !answer.flaw;
    setText(
      "flaw",
      `The fillit command prints “error” for this input, as School 42 requires: ${answer.flaw}.`,
    );
    element("square").replaceChildren(drawPicture(answer.picture, { letters: true }));
    setText("letters", answer.text);
    element("to-studio").setAttribute("href", `${PAGES.studio}#${answer.link}`);
    element("details").hidden = false;
  },
  (trouble) => showOnly(sentence(trouble), true),
);

/** @param {string} written */
function use(written) {
  text = written;
  box.value = written.replace(/^\ufeff/, "");
  pack(false);
}

const useFile = guarded(async (/** @type {File} */ file) =>
  use((await ask("fillit/text", { body: await uploadOf(file) })).text),
);
const useExample = guarded(async (/** @type {number} */ seed) =>
  use((await ask("fillit/example", { query: { seed, count: 8 + (seed % 19) } })).text),
);

function useAddress() {
  const written = address.read().get("text");
  if (written === null) useExample(4);
  else use(written);
}

box.addEventListener("input", (event) => {
  text = box.value;
  pack(!(event instanceof InputEvent && event.inputType.startsWith("insertFrom")));
});
onClick("to-fault", () => numbers.selectFault());
onClick("example", () => useExample(Math.floor(Math.random() * 1e9)));
onFile(useFile);
addEventListener("hashchange", useAddress);
useAddress();
