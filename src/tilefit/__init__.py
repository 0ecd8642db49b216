"""Fit polyominoes onto boards.

>>> import tilefit as tf
>>> puzzle = tf.Puzzle(tf.Board(10, 6), tf.PENTOMINOES)
>>> tf.count(puzzle).unique
2339

The names that `dir(tilefit)` lists are the whole public interface; submodules are internal.
"""

# The interface loads on first use, so that a command which needs little of it starts at once.
TYPE_CHECKING = False  # importing it from `typing` would cost more than all the rest
if TYPE_CHECKING:
    from tilefit._api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        advice = ""
        if name == "__all__" or not name.startswith("_"):
            import tilefit._api as api

            globals().update({each: getattr(api, each) for each in ["__all__", *api.__all__]})
            advice = "" if name in globals() else api.advice_on(name)
        if name not in globals():
            raise AttributeError(f"module 'tilefit' has no attribute {name!r}{advice}")
        return globals()[name]

    def __dir__() -> list[str]:
        return __getattr__("__all__")


del TYPE_CHECKING
