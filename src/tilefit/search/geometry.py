"""The methods that need geometry, which the solver asks for by name when their turn comes."""

from typing import Any

from tilefit.cover.control import Control
from tilefit.cover.race import Method

# Most searches never reach these, so each is loaded only then. All take a subject and a control.
_METHODS = {
    # For one solution of a problem
    "arguments": ("reasons.arguments", "by_argument"),
    "parts": ("spatial.parts", "by_parts"),
    "blocks": ("spatial.blocks", "by_blocks"),
    "beam": ("spatial.beam", "by_beams"),
    # For a best packing
    "colourings": ("reasons.bounds", "by_bounds"),
    "rim": ("reasons.rim", "by_rim"),
    "packing-beam": ("spatial.beam", "pack"),
}


def by_geometry(name: str, subject: object, control: Control) -> Method[Any]:
    module, function = _METHODS[name]
    method = getattr(__import__(f"tilefit.search.{module}", fromlist=[function]), function)
    return (yield from method(subject, control))
