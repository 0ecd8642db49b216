"""XML text to a tree, without the features that let a small file take much time or memory."""

import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from tilefit.errors import PuzzleError
from tilefit.model.limits import within_limit
from tilefit.model.wording import shown

MAX_DEPTH = 500  # BurrTools nests a level for each piece that it takes out
MAX_ELEMENTS = 300_000


def parse(text: str) -> Element:
    builder, parser = TreeBuilder(), expat.ParserCreate()
    depth = elements = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, elements
        depth, elements = depth + 1, elements + 1
        within_limit(depth, MAX_DEPTH, "or more levels of nesting")
        within_limit(elements, MAX_ELEMENTS, "or more elements")
        builder.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    def refuse_doctype(*_: object) -> None:
        raise PuzzleError("it has a DOCTYPE, which BurrTools never writes")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, refuse_doctype
    parser.buffer_text = True
    try:
        # BurrTools lets control characters into names and comments, though XML does not.
        parser.Parse(re.sub(r"[\0-\x08\x0b-\x1f]", " ", text.lstrip()), True)
    except expat.ExpatError as error:
        raise PuzzleError(f"not valid XML: {error}") from None
    return builder.close()


def number_in(element: Element, attribute: str, default: int | None = None) -> int:
    text = element.get(attribute, "").strip()
    if not text and default is not None:
        return default
    if not re.fullmatch("[0-9]{1,10}", text):
        raise PuzzleError(f"<{element.tag}> needs a whole number as {attribute}, not {shown(text)}")
    return int(text)
