"""The public values are frozen dataclasses."""

import copy
import dataclasses
import pickle

import pytest

import tilefit as tf
from promises.samples import ERRORS, VALUES

each_value = pytest.mark.parametrize("name", VALUES)


def names_in(name):
    return [field.name for field in dataclasses.fields(VALUES[name])]


@pytest.mark.parametrize("name", ERRORS)
def test_an_error_comes_whole_from_another_process(name):
    sent, fresh = pickle.loads(pickle.dumps(ERRORS[name])), ERRORS[name]
    assert type(sent) is getattr(tf, name)
    assert (sent.args, vars(sent), str(sent)) == (fresh.args, vars(fresh), str(fresh))


def test_errors_are_caught_as_before():
    assert issubclass(tf.ChoiceNeeded, tf.PuzzleError)
    assert issubclass(tf.PuzzleError, ValueError)
    assert all(isinstance(error, tf.TilefitError) for error in ERRORS.values())


@each_value
def test_a_value_is_frozen(name):
    value = copy.copy(VALUES[name])
    for field in names_in(name):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(value, field, None)
        with pytest.raises(dataclasses.FrozenInstanceError):
            delattr(value, field)


@each_value
def test_copies_are_equal_and_hash_alike(name):
    value = VALUES[name]
    copies = [copy.copy(value), copy.deepcopy(value), pickle.loads(pickle.dumps(value))]
    assert {value, *copies} == {value}
    assert value != tuple(getattr(value, field) for field in names_in(name))


# A Board is made from its holes but holds its cells, so `replace` does not apply to it.
@pytest.mark.parametrize(
    ("name", "field", "new"),
    [
        ("Answer", "score", 4),
        ("Arrangement", "placements", VALUES["Puzzle"].placed),
        ("Counts", "total", 5),
        ("Estimate", "exact", True),
        ("Marking", "modulus", None),
        ("Piece", "max", "any"),
        ("Placement", "piece", "E"),
        ("Progress", "found", 8),
        ("Puzzle", "goal", "most"),
        ("Shape", "cells", ((0, 0), (0, 1))),
        ("Suggestion", "text", "try this"),
    ],
)
def test_replace_changes_one_field(name, field, new):
    value = VALUES[name]
    changed = dataclasses.replace(value, **{field: new})
    assert getattr(changed, field) == new
    assert changed != value
    assert dataclasses.replace(changed, **{field: getattr(value, field)}) == value


def test_replace_converts_and_checks_as_the_constructor_does():
    assert dataclasses.replace(tf.builtin("10x6"), board="20x3").board == tf.Board(20, 3)
    with pytest.raises(tf.PuzzleError):
        dataclasses.replace(VALUES["Piece"], min=4)


def test_asdict_goes_into_nested_values():
    shape = dataclasses.asdict(VALUES["Piece"])["shape"]
    assert shape["cells"] == ((0, 0), (1, 0), (1, 1))


def test_patterns_match_by_position_and_by_name():
    match VALUES["Answer"]:
        case tf.Answer("solved", _, tf.Arrangement(tf.Puzzle(tf.Board(width, height))), score=3):
            assert (width, height) == (5, 4)
        case _:
            pytest.fail("the pattern did not match")
