// What every page has: the choice of light or dark, and dialogs that close.

import { element } from "./dom.js";
import { oneOf, Stored } from "./stored.js";

/** @type {Stored<string>} */
const theme = new Stored("theme", "choice of light or dark", oneOf("light", "dark"));
const root = document.documentElement;

root.dataset.theme = theme.read() ?? "";
element("theme").addEventListener("click", () => {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark;
  theme.write((root.dataset.theme = isDark ? "light" : "dark"));
});

// After a click on a choice, the arrow keys are for the page again.
addEventListener("pointerup", ({ target }) => {
  if (target instanceof HTMLElement && target.matches("main [type=radio]"))
    setTimeout(() => target.blur());
});

for (const dialog of document.querySelectorAll("dialog")) {
  for (const closer of dialog.querySelectorAll("[data-close]")) {
    closer.addEventListener("click", () => dialog.close());
  }
  // The contents fill the dialog, so only a press on the backdrop has it as the target.
  dialog.addEventListener("pointerdown", (event) => {
    if (event.target === dialog && !dialog.querySelector("form")) dialog.close();
  });
  dialog.addEventListener("close", () => dialog.querySelector(".complaint")?.replaceChildren());
}
