"""import-linter passes over imports for annotations. The solver may not have even those."""

import re
from pathlib import Path

import tilefit.cover


def test_the_solver_names_nothing_above_it():
    sources = [each.read_text() for each in Path(tilefit.cover.__path__[0]).rglob("*.py")]
    imported = {
        name for text in sources for name in re.findall(r"(?:from|import) tilefit\.(\w+)", text)
    }
    assert imported == {"_kernel", "cover", "errors", "record"}
