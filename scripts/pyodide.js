// Runs `SCRIPT ARGUMENTS` or `-m MODULE ARGUMENTS` in Pyodide, which sees the current folder.
import { loadPyodide } from "pyodide";

const { PYTHONPATH = "", PYTHONNODEBUGRANGES = "" } = process.env;
const pyodide = await loadPyodide({ env: { PYTHONPATH, PYTHONNODEBUGRANGES } });
pyodide.mountNodeFS(process.cwd(), process.cwd());
pyodide.FS.chdir(process.cwd());
pyodide.globals.set("arguments", pyodide.toPy(process.argv.slice(2)));
try {
  process.exitCode = pyodide.runPython(`
import runpy, sys

sys.dont_write_bytecode = False
sys.path_importer_cache.clear()  # the folders were not there when Python started
is_module = arguments[0] == "-m"
sys.argv = arguments[is_module:]
status = 0
try:
    (runpy.run_module if is_module else runpy.run_path)(sys.argv[0], run_name="__main__")
except SystemExit as end:
    status = int(bool(end.code))
status
`);
} catch (error) {
  console.error(error); // left to itself, Node.js would print a megabyte of Pyodide's source
  process.exitCode = 1;
}
