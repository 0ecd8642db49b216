"""Building the graph of solutions (see kernel/graph/graph.hpp): a sweep, and then back again."""

from functools import partial
from operator import add, mul

from tilefit._kernel import Graph
from tilefit.search import log
from tilefit.search.compile.planning import Forecast
from tilefit.search.control import Control
from tilefit.search.engines.sweep import Sweeping
from tilefit.search.race import Method, Slice

# Shares of the memory. The graph takes the place of the sweep, and then of the kept states.
FOR_THE_SWEEP, FOR_KEPT_STATES, FOR_THE_GRAPH = 0.25, 0.5, 0.75
SWEEPS_SHARE_OF_TIME = 0.6
SLICE_MOVES = 1_000_000


def graph_for(forecast: Forecast, control: Control) -> Method[Graph]:
    """Raises `MemoryError` if the sweep's states, or the graph, do not fit."""
    sweeping = Sweeping(forecast, control, FOR_THE_SWEEP)
    memory = sweeping.memory / FOR_THE_SWEEP
    sweeping.kernel.keep_states(int(memory * FOR_KEPT_STATES))
    for done in sweeping.slices():
        yield Slice(done.moves, partial(mul, SWEEPS_SHARE_OF_TIME, sweeping.fraction()))

    moves = sweeping.kernel.moves
    builder = sweeping.kernel.graph_builder(int(memory * FOR_THE_GRAPH))
    del sweeping, done  # the graph needs their memory
    while not (graph := builder.run(SLICE_MOVES)):
        back = (1 - SWEEPS_SHARE_OF_TIME) * builder.moves / moves
        yield Slice(SLICE_MOVES, partial(add, SWEEPS_SHARE_OF_TIME, back))
    figures = f"{moves:,}", f"{graph.bytes:,}"
    log.info("A sweep of %s moves gave the graph of solutions, of %s bytes.", *figures)
    return graph
