// Every dialog's heading, and how it closes. One that holds unsaved work can refuse to, in its
// "cancel" event.

import { html, iconButton } from "./dom.js";

const DOUBLE_CLICK = { milliseconds: 500, pixels: 6 };

/** @param {HTMLDialogElement} dialog */
function askToClose(dialog) {
  if (dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) dialog.close();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) if (dialog.open) askToClose(dialog);
}

const topDialog = () => [...document.querySelectorAll("dialog")].findLast(({ open }) => open);

for (const dialog of document.querySelectorAll("dialog")) {
  const heading = /** @type {HTMLElement} */ (dialog.querySelector("h2"));
  dialog.setAttribute("aria-labelledby", (heading.id ||= `${dialog.id}-heading`));
  const closer = iconButton("close", "Close", () => askToClose(dialog));
  dialog.firstElementChild?.prepend(html("div", { class: "row between" }, heading, closer));
  // The contents fill the dialog, so only a press on the backdrop has it as the target.
  dialog.addEventListener("pointerdown", (event) => {
    if (event.target === dialog && !dialog.querySelector("form")) askToClose(dialog);
  });
  dialog.addEventListener("close", () => dialog.querySelector(".complaint")?.replaceChildren());
}

// Left to itself, a browser lets a dialog refuse only the first Escape.
addEventListener("keydown", (event) => {
  const dialog = topDialog();
  if (event.key !== "Escape" || !dialog || event.isComposing) return;
  event.preventDefault();
  askToClose(dialog);
});

// If the first half of a double click opens or closes a dialog, the second would land on
// something that the user never aimed at.
/** @type {{event: PointerEvent, dialog?: HTMLDialogElement} | null} */
let lastPress = null;
let isStray = false;

/** @param {PointerEvent} event */
function notePress(event) {
  isStray =
    lastPress !== null &&
    lastPress.dialog !== topDialog() &&
    event.timeStamp - lastPress.event.timeStamp < DOUBLE_CLICK.milliseconds &&
    Math.hypot(event.x - lastPress.event.x, event.y - lastPress.event.y) < DOUBLE_CLICK.pixels;
  lastPress = isStray ? null : { event, dialog: topDialog() };
}

/** @param {Event} event */
function ignoreStray(event) {
  if (!isStray) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("pointerdown", notePress, true);
addEventListener("keydown", () => ([lastPress, isStray] = [null, false]), true);
for (const kind of ["pointerdown", "mousedown"]) addEventListener(kind, ignoreStray, true);
addEventListener("click", (event) => event.detail && ignoreStray(event), true);
