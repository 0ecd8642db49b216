// The saved puzzles and the player's memory, as files by name in the browser's database.

const FORMAT = 1;
const FILES = "files";

/** @typedef {Map<string, Uint8Array>} Files */

/** @type {<Result>(request: IDBRequest<Result>) => Promise<Result>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * In one transaction, so other tabs wait their turn, and either all changes are kept or none.
 * @param {(files: Files) => Map<string, Uint8Array | undefined> | void} use Gives those that change.
 */
export async function withFiles(use) {
  const opening = indexedDB.open("tilefit", FORMAT);
  opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
  const database = await resultOf(opening);
  const transaction = database.transaction(FILES, "readwrite", { durability: "strict" });
  database.close(); // once the transaction is over
  const store = transaction.objectStore(FILES);
  const [names, contents] = await Promise.all([
    resultOf(store.getAllKeys()),
    resultOf(store.getAll()),
  ]);
  const changes = use(new Map(names.map((name, index) => [String(name), contents[index]])));
  for (const [name, data] of changes ?? []) {
    if (data) store.put(data, name);
    else store.delete(name);
  }
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new DOMException());
  });
}

/** @param {DOMException} error */
export const whyNotStored = ({ name }) =>
  name === "VersionError"
    ? "a newer tilefit saved your puzzles and games, which this one leaves untouched"
    : "this browser’s storage is full or turned off, so nothing was saved";
