"""Try an installed tilefit from outside the checkout.

`PYTHON scripts/check_install.py` checks the one in that Python's environment, and
`python scripts/check_install.py EXECUTABLE` checks the studio from `make app`.
"""

import json
import os
import subprocess
import sys
import sysconfig
from base64 import b64decode
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parents[1]
STATIC = ROOT / "src/tilefit/studio/static"
# Windows cannot start Python without this.
SYSTEM = {name: value for name, value in os.environ.items() if name == "SYSTEMROOT"}
# Each kind of file loads its library only when asked for, so a missing one shows no sooner.
MARKS = {"pdf": b"%PDF-", "dxf": b"ENTITIES", "3mf": b"3D/3dmodel.model"}


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"{what}: expected {wanted!r}, but got {found!r}")
    print(f"ok: {what}")


def check_package(folder: str) -> None:
    commands = Path(sysconfig.get_path("scripts"))

    def output(*command: str | Path) -> str:
        return subprocess.check_output(command, cwd=folder, env=SYSTEM, text=True, timeout=120)

    package = Path(output(sys.executable, "-c", "import tilefit; print(*tilefit.__path__)").strip())
    expect("the package lies outside src/", package.is_relative_to(ROOT / "src"), False)
    types = [name for name in ("py.typed", "_kernel.pyi") if (package / name).exists()]
    expect("type information", types, ["py.typed", "_kernel.pyi"])
    counts = json.loads(output(commands / "tilefit", "count", "10x6", "--json"))
    expect("tilefit count", counts["unique"], 2339)
    Path(folder, "bar").write_bytes(b"####\n....\n....\n....\n")
    expect("fillit", output(commands / "fillit", "bar"), "AAAA\n....\n....\n....\n")
    puzzles = json.loads(output(commands / "tilefit", "tetrofit", "--json"))
    expect("tilefit tetrofit", len(puzzles), 350)
    check_studio([str(commands / "tilefit"), "studio"], folder)


def check_studio(command: list[str], folder: str) -> None:
    command = [*command, "--port", "0", "--no-browser"]
    bare = SYSTEM | {"HOME": folder, "USERPROFILE": folder, "PATH": folder}  # with no Python on it
    with subprocess.Popen(command, cwd=folder, env=bare, stdout=subprocess.PIPE, text=True) as app:
        assert app.stdout
        try:
            check_pages(app.stdout.readline().strip())
        finally:
            app.terminate()


def check_pages(url: str) -> None:
    def fetch(path: str, body: object = None) -> bytes:
        data = None if body is None else json.dumps(body).encode()
        request = Request(url + path, data, {"content-type": "application/json"})
        with build_opener(ProxyHandler({})).open(request, timeout=120) as response:
            return bytes(response.read())

    def ask(path: str, body: object = None) -> Any:  # noqa: ANN401
        return json.loads(fetch(f"api/{path}", body).splitlines()[-1])

    files = {f"static/{f.relative_to(STATIC).as_posix()}": f for f in STATIC.rglob("*.*")}
    differing = [path for path, file in files.items() if fetch(path) != file.read_bytes()]
    expect(f"the pages' {len(files)} files", differing, [])
    expect("the first page", b"<title>tilefit studio" in fetch(""), True)
    design = ask("builtin?name=scott")["design"]
    expect("a search in the studio", ask("searches", design)["unique"], "65")
    expect("a picture", fetch("api/picture?kind=png", {"design": design})[1:4], b"PNG")
    expect("a puzzle file", b"format = 1" in fetch("api/file", design), True)
    design["title"] = "\u03a0\u03b1\u03b6\u03bb"  # other letters than Latin ones load HarfBuzz
    for kind, mark in MARKS.items():
        status = ask("cut", {"design": design, "kind": kind})
        expect(f"no error in making parts as {kind}", status.get("error"), None)
        expect(f"parts as {kind}", mark in b64decode(status["answer"]["data"]), True)
    expect("the game's puzzles", ask("game/deal", {"link": "puzzle=350"})["number"], 350)


if __name__ == "__main__":
    with TemporaryDirectory() as elsewhere:
        if sys.argv[1:]:
            check_studio([str(Path(sys.argv[1]).resolve())], elsewhere)
        else:
            check_package(elsewhere)
