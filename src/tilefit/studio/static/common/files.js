// Files coming in by choice, drop or paste, and going out as downloads.

import { Trouble } from "./api.js";
import { element, html, input, isInField } from "./dom.js";

export const PASTED = "text/x-pasted";
const MOST_BYTES = 4 * 2 ** 20;

/** @param {(file: File) => void} take For one that is chosen or dropped, or for pasted text. */
export function onFile(take) {
  const picker = input("file");
  element("choose-file").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    picker.value = ""; // so that the same file can be chosen again
    if (file) take(file);
  });
  const { classList } = document.body;
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    classList.add("dropping");
  });
  addEventListener("dragleave", () => classList.remove("dropping"));
  addEventListener("drop", (event) => {
    classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    const file = text
      ? new File([text], "the pasted text", { type: PASTED })
      : event.clipboardData?.files[0];
    const isInvited = document.querySelector("dialog[open]:not([data-takes-files])") === null;
    if (!file || !isInvited || isInField(event)) return;
    event.preventDefault();
    take(file);
  });
}

/**
 * @param {File} file
 * @returns {Promise<{name: string, data: string}>}
 */
export function uploadOf(file) {
  const { name } = file;
  if (file.size > MOST_BYTES)
    throw new Trouble(`${name}: the file is too large; the limit is 4 MB`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name, data: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => reject(new Trouble(`${name}: cannot read it`));
    reader.readAsDataURL(file);
  });
}

/**
 * @param {Blob} contents
 * @param {string} name
 */
export function download(contents, name) {
  const href = URL.createObjectURL(contents);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} title */
export function fileStem(title) {
  const words = title
    .toLowerCase()
    .replace(/['’]/g, "")
    .match(/[\p{L}\p{N}]+/gu);
  return words?.join("-").slice(0, 60) || "puzzle";
}
