"""Building a lookahead (see kernel/plan/lookahead.hpp), where it is likely to repay its cost."""

from __future__ import annotations

from math import inf

from tilefit.cover import log, tuning
from tilefit.cover.control import Control
from tilefit.cover.planning import Forecast
from tilefit.cover.race import Slice, Work, is_on
from tilefit.record import replace


def looking_ahead(forecast: Forecast, control: Control, until: float = inf) -> Work[Forecast]:
    """The forecast with a lookahead; or as it was, if there is none by the time `until`."""
    plan = forecast.plan
    counter_bits = plan.key_bits - plan.window_bits
    is_small = (
        forecast.log_cost < tuning.LOOKAHEAD_LEAST_BITS
        or counter_bits < tuning.LOOKAHEAD_COUNTER_BITS
    )
    if is_small or not is_on("lookahead"):
        return forecast
    # To list a set of pieces costs about as much as to play a move.
    worth = [2 ** min(each, 60) for each in _envelope([*forecast.log_moves, 0])]
    builder = plan.lookahead_builder(worth, int(control.memory * tuning.LOOKAHEAD_MEMORY))
    if not builder:
        return forecast
    allowance, last_step = tuning.LOOKAHEAD_SHARE * 2 ** min(forecast.log_cost, 60), len(worth) - 1
    try:
        while not (lookahead := builder.run(int(min(tuning.LONG_SLICE, allowance / 8)))):
            is_too_costly = builder.step < last_step and builder.moves > allowance
            if is_too_costly or control.host.now() > until:
                return forecast
            yield Slice(min(tuning.LONG_SLICE, allowance / 8))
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
