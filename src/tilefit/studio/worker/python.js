// Starting Python, with tilefit and its kernel.

import { LOCK, SOLVER_BYTES } from "./built.js";
import { unpacked } from "./packed.js";

const ROOT = new URL("../", import.meta.url).href;
const FILES = ["pyodide.asm.wasm.gzip", "python_stdlib.zip.gzip", "packages.zip.xz"];
const INSTALL = `
import io, lzma, site, zipfile
lambda packed: zipfile.ZipFile(io.BytesIO(lzma.decompress(packed.to_bytes()))).extractall(
    site.getsitepackages()[0]
)`;

/** @param {(fraction: number) => void} onProgress */
export async function startPython(onProgress) {
  let arrived = 0;
  const count = (/** @type {number} */ bytes) => onProgress((arrived += bytes) / SOLVER_BYTES);
  const [{ loadPyodide }, { default: createPyodideModule }, wasm, library, packages] =
    await Promise.all([
      import(`${ROOT}pyodide.js`),
      import(`${ROOT}pyodide.asm.js`),
      ...FILES.map(async (name) => (await unpacked(name, count)).arrayBuffer()),
    ]);
  // Pyodide takes these two only by address. From here on, the worker asks no host for anything.
  self.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(wasm, { headers: { "content-type": "application/wasm" } })
      : new Response(library);
  const python = await loadPyodide({
    indexURL: ROOT,
    createPyodideModule,
    lockFileContents: LOCK,
    env: { PYDANTIC_DISABLE_PLUGINS: "1" },
  });
  python.runPython(INSTALL)(packages);
  return python;
}
