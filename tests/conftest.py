import io
import os
import signal
import subprocess
import sys
import threading
import time

import pytest
from hypothesis import HealthCheck, settings

# Seeded and quick. `pytest --hypothesis-profile thorough` searches for much longer, and at random.
settings.register_profile(
    "quick",
    max_examples=200,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), max_examples=5000, derandomize=False
)
settings.register_profile("brief", settings.get_profile("quick"), max_examples=80)  # sanitizers
settings.load_profile("quick")

# Under `nohup` or `&`, Ctrl-C is ignored, and every process that a test starts would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

TILEFIT = [sys.executable, "-m", "tilefit"]


@pytest.fixture
def cli(tmp_path):
    """Runs the real command in an empty folder."""

    def run(*arguments, stdin="", **variables):
        return subprocess.run(
            [*TILEFIT, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | variables,
            timeout=120,
        )

    return run


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    from tilefit.studio.http.server import Server

    running = Server(0, tmp_path_factory.mktemp("unused"))
    thread = threading.Thread(target=running.serve_until_stopped, daemon=True)
    thread.start()
    yield running
    running.service.cancel_all()
    running.should_exit = True
    thread.join(10)


@pytest.fixture
def studio(server, tmp_path):
    """A real server, with an empty folder for saved puzzles and no job running."""
    server.service.store.folder = tmp_path / "puzzles"
    yield server
    server.service.cancel_all()
    until(lambda: not server.service.jobs)


@pytest.fixture
def api(studio):
    import httpx

    with httpx.Client(base_url=f"{studio.url}/api", timeout=60, trust_env=False) as client:
        yield client


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


@pytest.fixture
def quick_cli(tmp_path, monkeypatch, capsys):
    """As `cli`, but in this process, which saves starting Python."""
    from tilefit.cli import app

    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = app.run(list(map(str, arguments)))
        return subprocess.CompletedProcess(arguments, status, *capsys.readouterr())

    return run
