"""What lets a command start at once: few modules, and a reader of flags that needs no click."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilefit as tf
from tilefit.cli.commands import SECTIONS, command_named
from tilefit.cli.parsing.declare import parameters_of
from tilefit.cli.parsing.full import read_fully
from tilefit.cli.parsing.quick import read_quickly

# The standard library's share. What these import themselves is allowed too.
STANDARD = """
    __future__ collections.abc contextlib enum errno functools gc itertools math
    operator re reprlib time typing
"""
OWN = {
    "tilefit": "_kernel _version errors inputs record",
    "tilefit.cli": "app commands output progress",
    "tilefit.cli.commands": "count",
    "tilefit.cli.options": "common puzzle search",
    "tilefit.cli.parsing": "declare quick",
    "tilefit.grids": "grid square",
    "tilefit.model": "area board builtin drawable limits piece placement puzzle rules sets shape"
    " symmetry unicode validation wording",
    "tilefit.search": "counts entry geometry options problems",
    "tilefit.search.compile": "orders puzzle quantities",
    "tilefit.cover": "control counting finding host log planning problem progress race solutions"
    " strategy tuning",
    "tilefit.cover.strategy": "arguing layout to_count to_find",
    "tilefit.cover.checkpoint": "recorder saved_plan schema",
}


def modules_after(statement):
    script = f"import sys; {statement}; print(*sys.modules, file=sys.stderr)"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    return set(result.stderr.splitlines()[-1].split())


def test_a_count_loads_only_these_modules():
    allowed = modules_after(f"import {', '.join(STANDARD.split())}")
    allowed |= {
        *OWN,
        *(f"{folder}.{name}" for folder, names in OWN.items() for name in names.split()),
    }
    allowed.add("atexit")  # for the kernel's bindings
    loaded = modules_after("from tilefit.cli.app import run; assert not run(['count', '10x6'])")
    assert "tilefit._kernel" in loaded
    assert loaded - allowed == set()


VALUES = ["1", "0", "-3", "27", "2.5", "x", "-", "--", "", "free", "MOST", "fit", "1in", "--json=1"]


@pytest.mark.parametrize("name", [name for names in SECTIONS.values() for name in names])
@settings(max_examples=settings().max_examples // 4)
@given(data=st.data())
def test_the_quick_reader_gives_what_click_would_or_nothing(name, data):
    parameters, values = parameters_of(command_named(name)), st.sampled_from(VALUES)
    flags = st.sampled_from([flag for each in parameters for flag in each.flags])
    parts = data.draw(st.lists(st.tuples(flags, values) | st.tuples(flags | values), max_size=4))
    words = [word for part in parts for word in part]
    if (arguments := read_quickly(parameters, words)) is not None:
        assert read_fully([name, *words], "") == (command_named(name), arguments, False)


def test_what_the_quick_reader_declines_still_works(quick_cli):
    result = quick_cli("count", "--board=5x3", "--goal", "FILL", "--seed", "-2")
    assert result.stdout.split() == ["total", "28", "unique", "7"]
    assert quick_cli("--version").stdout == quick_cli("--time", "--version").stdout != ""


@pytest.mark.parametrize("name", ["solve", "count", "solutions", "estimate"])
def test_an_unknown_option_names_the_public_function(name):
    with pytest.raises(TypeError, match=rf"^{name}\(\) got .* 'timeot'; did you mean 'timeout'"):
        getattr(tf, name)(tf.builtin("20x3"), timeot=1)
