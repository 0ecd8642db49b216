"""Prints requirements that hold each of tilefit's dependencies to its lowest allowed version."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
extras = project["optional-dependencies"]
lowest = (each.replace(">=", "==") for each in project["dependencies"] + extras["cluster"])
print(*lowest, *extras["test"], sep="\n")
