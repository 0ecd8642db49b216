"""Building a lookahead (see kernel/plan/lookahead.hpp), where it is likely to repay its cost."""

from __future__ import annotations

from math import inf
from time import perf_counter

from tilefit.record import replace
from tilefit.search import log
from tilefit.search.compile.planning import Forecast
from tilefit.search.control import Control
from tilefit.search.race import Method, Slice

SHARE_OF_MEMORY = 0.9  # nothing else is large yet, and the result is far smaller
SLICE_MOVES = 1_000_000
LEAST_BITS_OF_MOVES = 23  # a smaller sweep is over before the windows would have been searched
LEAST_COUNTER_BITS = 6  # with fewer, searching the windows is nearly the whole sweep
SHARE_OF_MOVES = 0.15  # of the sweep's, after which the search of the windows is given up


def looking_ahead(forecast: Forecast, control: Control, until: float = inf) -> Method[Forecast]:
    """The forecast with a lookahead; or as it was, if there is none by the time `until`."""
    plan = forecast.plan
    counter_bits = plan.key_bits - plan.window_bits
    if forecast.log_cost < LEAST_BITS_OF_MOVES or counter_bits < LEAST_COUNTER_BITS:
        return forecast
    # To list a set of pieces costs about as much as to play a move.
    worth = [2 ** min(each, 60) for each in _envelope([*forecast.log_moves, 0])]
    builder = plan.lookahead_builder(worth, int(control.memory * SHARE_OF_MEMORY))
    if not builder:
        return forecast
    allowance, last_step = SHARE_OF_MOVES * 2 ** min(forecast.log_cost, 60), len(worth) - 1
    try:
        while not (lookahead := builder.run(int(min(SLICE_MOVES, allowance / 8)))):
            is_too_costly = builder.step < last_step and builder.moves > allowance
            if is_too_costly or perf_counter() > until:
                return forecast
            yield Slice(min(SLICE_MOVES, allowance / 8))
    except MemoryError:
        log.info("There is too little memory to look ahead.")
        return forecast
    figures = f"{builder.moves:,}", max(last_step - lookahead.exact_from, 0)
    log.info("Looking ahead took %s moves, and solved the last %s cells outright.", *figures)
    log_moves = [
        bits if step < lookahead.exact_from else -inf
        for step, bits in enumerate(forecast.log_moves)
    ]
    return replace(forecast, lookahead=lookahead, log_moves=log_moves)


def _envelope(log_moves: list[float]) -> list[float]:
    """Late steps, where the samples have died out, are worth as much as the busiest."""
    peak, highest = -inf, []
    for bits in log_moves:
        highest.append(peak := max(peak, bits))
    return highest
