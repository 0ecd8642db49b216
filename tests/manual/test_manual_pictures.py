"""The manual's pictures."""

import re
import runpy
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "".join(
    page.read_text("utf-8") for page in [DOCS.parent / "README.md", *DOCS.glob("*.md")]
)


def test_the_pictures_are_current():
    drawn = runpy.run_path(str(DOCS / "pictures" / "draw.py"))["pictures"]()
    stored = {path.name: path.read_text(encoding="utf-8") for path in DOCS.glob("pictures/*.svg")}
    assert stored == drawn, "run docs/pictures/draw.py"
    assert set(re.findall(r"pictures/([\w-]+\.svg)\)", MANUAL)) == set(drawn)
