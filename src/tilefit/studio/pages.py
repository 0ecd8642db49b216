"""The pages' HTML. Each page's file is put into the layout that all of them share."""

import re
from pathlib import Path

STATIC = Path(__file__).parent / "static"
PAGES = {"/": "studio", "/play": "play", "/fillit": "fillit", "/groups": "groups"}


def page_at(path: str) -> str:
    """The page at a path, with the header that all of them share around its own buttons."""
    text, header = ((STATIC / f"{n}.html").read_text("utf-8") for n in (PAGES[path], "header"))
    before, buttons, after = re.split("</?header>", text)
    header = header.replace(f'href="{path}"', f'href="{path}" aria-current="page"')
    return before + header.replace("<slot></slot>", buttons) + after
