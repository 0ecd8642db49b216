"""The commands, with what Windows lacks taken away."""

import errno
import io
import os
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tilefit.cli import app

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it finds open files in /proc")


def refusing_open_files(action):
    def checked(*paths, **options):
        for handle in Path("/proc/self/fd").iterdir():
            with suppress(FileNotFoundError):
                if any(handle.samefile(path) for path in paths):
                    error = PermissionError(errno.EACCES, "Access is denied")
                    error.winerror = 5
                    raise error
        return action(*paths, **options)

    return checked


@pytest.fixture(autouse=True)
def windows(monkeypatch):
    monkeypatch.setattr("tilefit.cli.app.ON_WINDOWS", True)
    monkeypatch.setattr("tilefit.formats.storage._HAS_LOCKS", False)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    for module in "fcntl", "resource", "termios", "pty":
        monkeypatch.setitem(sys.modules, module, None)
    for name in "fork", "sched_getaffinity", "O_NOFOLLOW", "O_NONBLOCK":
        monkeypatch.delattr(os, name)
    for name in "replace", "rename", "unlink":
        monkeypatch.setattr(os, name, refusing_open_files(getattr(os, name)))


@pytest.mark.parametrize("flags", [(), ("--checkpoint", "50% #1?")])
def test_a_listing_replaces_its_file(quick_cli, tmp_path, flags):
    (tmp_path / "a.txt").write_text("old")
    for _ in range(2):
        assert quick_cli("list", "20x3", "-o", "a.txt", *flags).returncode == 0
        assert len((tmp_path / "a.txt").read_text().splitlines()) == 2
    assert {each.name for each in tmp_path.iterdir()} == {"a.txt", *flags[1:]}


def test_a_file_that_another_program_holds_is_kept(quick_cli, tmp_path):
    with (tmp_path / "a.svg").open("x"):
        result = quick_cli("solve", "20x3", "-o", "a.svg")
    assert (result.returncode, "open in another program" in result.stderr) == (2, True)
    assert [(each.name, each.stat().st_size) for each in tmp_path.iterdir()] == [("a.svg", 0)]


def test_redirected_output_is_utf_8_with_plain_line_ends(tmp_path, monkeypatch):
    (path := tmp_path / "p.toml").write_bytes(
        'board = "2x1"\n[[piece]]\nname = "Ж"\nshape = "##"\n'.encode()
    )
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\r\n"))
    assert app.run(["list", str(path)]) == 0
    assert sys.stdout.buffer.getvalue() == "ЖЖ\n".encode()


def test_a_closed_pipe_is_no_error(tmp_path, monkeypatch):
    class ClosedPipe(io.FileIO):
        def write(self, _):
            raise OSError(errno.EINVAL, "Invalid argument")

    with ClosedPipe(tmp_path / "pipe", "w") as pipe:
        monkeypatch.setattr("sys.stdout", io.TextIOWrapper(pipe))
        assert app.run(["list", "20x3"]) == 0
