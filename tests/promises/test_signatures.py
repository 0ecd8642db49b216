"""Every call that an earlier release accepted still means the same. Options may be added."""

import inspect
import threading
from operator import attrgetter

import pytest

import tilefit as tf
from promises.samples import PUZZLES, stored
from tilefit.search.control import Control  # the only place that shows the options' defaults

INTERFACE = stored("interface.json")
SEARCHES = {
    "count": lambda **options: tf.count(PUZZLES["copies"], **options).total == 4,
    "estimate": lambda **options: tf.estimate(PUZZLES["copies"], **options).total == 4,
    "rectangles": lambda **options: list(tf.rectangles("tetrominoes:LL", **options)),
    "smallest_square": lambda **options: tf.smallest_square("trominoes", **options).solution,
    "solutions": lambda **options: len(list(tf.solutions(PUZZLES["copies"], **options))) == 2,
    "solve": lambda **options: tf.solve(PUZZLES["copies"], **options).solution,
}


def described(parameter):
    default = "PENTOMINOES" if parameter.default == tf.PENTOMINOES else repr(parameter.default)
    ending = "" if parameter.default is parameter.empty else f"={default}"
    return f"{parameter.kind.description} {parameter.name}{ending}"


def parameters_of(function):
    return [described(each) for each in inspect.signature(function).parameters.values()]


def by_position(parameters):
    return [each for each in parameters if "positional" in each.split("=")[0]]


@pytest.mark.parametrize("name", INTERFACE["signatures"])
def test_a_signature_only_gains_optional_parameters(name):
    old, new = INTERFACE["signatures"][name], parameters_of(attrgetter(name)(tf))
    # A parameter that was required may gain a default.
    new = [each.partition("=")[0] if each.partition("=")[0] in old else each for each in new]
    assert set(old) <= set(new)
    assert by_position(new)[: len(by_position(old))] == by_position(old)
    assert all("=" in each or each.startswith("variadic") for each in set(new) - set(old))


@pytest.mark.parametrize("name", INTERFACE["properties"])
def test_a_property_does_not_become_a_method(name):
    assert not callable(attrgetter(name)(tf))


def test_the_search_options_keep_their_defaults():
    assert set(INTERFACE["search options"]) <= set(parameters_of(Control))


@pytest.mark.parametrize("name", SEARCHES)
def test_a_search_takes_every_option(name):
    search, event = SEARCHES[name], threading.Event()
    assert search(workers=1, timeout=60, seed=3, memory=2**26, progress=id, cancel=event)
    assert search(workers=None, timeout=None, progress=None, cancel=None)
    for option in ("workers", "timeout", "seed", "memory", "progress", "cancel"):
        with pytest.raises(tf.PuzzleError):  # so it is read, and not just let through
            search(**{option: "nonsense"})
