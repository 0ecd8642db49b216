// How every dialog closes. One that holds unsaved work can refuse, in its "cancel" event.

const DOUBLE_CLICK = { milliseconds: 500, pixels: 6 };

/** @param {HTMLDialogElement} dialog */
function askToClose(dialog) {
  if (dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) dialog.close();
}

const topDialog = () => [...document.querySelectorAll("dialog")].findLast(({ open }) => open);

for (const dialog of document.querySelectorAll("dialog")) {
  for (const closer of dialog.querySelectorAll("[data-close]")) {
    closer.addEventListener("click", () => askToClose(dialog));
  }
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
