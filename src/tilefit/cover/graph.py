"""Building the graph of solutions (see kernel/graph/graph.hpp): a sweep, and then back again."""

from collections.abc import Callable
from functools import partial
from operator import add, mul

from tilefit._kernel import Graph
from tilefit.cover import log, tuning
from tilefit.cover.control import Control
from tilefit.cover.lookahead import looking_ahead
from tilefit.cover.planning import Forecast, Walkable
from tilefit.cover.race import Method, Slice, Work, is_on
from tilefit.cover.sweep import Sweeping


def graph_may_fit(forecast: Forecast, control: Control) -> bool:
    return 2 ** min(forecast.log_cost, 100) <= tuning.GRAPH_MOVES_PER_BYTE * control.memory


def graph_for(forecast: Forecast, control: Control) -> Work[Graph]:
    """Raises `MemoryError` if the sweep's states, or the graph, do not fit."""
    for_the_sweep, for_kept_states, for_the_graph = tuning.GRAPH_MEMORY
    sweeping = Sweeping(forecast, control, for_the_sweep)
    memory = sweeping.memory / for_the_sweep
    sweeping.kernel.keep_states(int(memory * for_kept_states))
    for done in sweeping.slices():
        yield Slice(done.moves, partial(mul, tuning.GRAPH_SWEEP_TIME, sweeping.fraction()))

    moves = sweeping.kernel.moves
    builder = sweeping.kernel.graph_builder(int(memory * for_the_graph))
    del sweeping, done  # the graph needs their memory
    while not (graph := builder.run(tuning.LONG_SLICE)):
        back = (1 - tuning.GRAPH_SWEEP_TIME) * builder.moves / moves
        yield Slice(tuning.LONG_SLICE, partial(add, tuning.GRAPH_SWEEP_TIME, back))
    figures = f"{moves:,}", f"{graph.bytes:,}"
    log.info("A sweep of %s moves gave the graph of solutions, of %s bytes.", *figures)
    return graph


def graph_by_lookahead(forecast: Forecast, control: Control) -> Work[Graph]:
    return (yield from graph_for((yield from looking_ahead(forecast, control)), control))


def guiding(
    forecast: Forecast, control: Control, follow: Callable[[Walkable], None]
) -> Method[None]:
    """Gives a walk what makes it quicker and leaves its order as it is.

    First comes a lookahead, which spares it most dead ends; then the graph, which spares all.
    """
    forecast = yield from looking_ahead(forecast, control)
    if forecast.lookahead:
        follow(forecast.lookahead)
    try:
        if not graph_may_fit(forecast, control):
            raise MemoryError
        if is_on("graph"):
            follow((yield from graph_for(forecast, control)))
    except MemoryError:
        log.info("The graph of solutions does not fit in memory, so the walk goes on without it.")
    return None
