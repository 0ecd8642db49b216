import os
import subprocess
import sys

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
