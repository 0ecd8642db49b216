"""Work beside a listing's walk that makes the walk quicker, and leaves its order as it is."""

from collections.abc import Callable

from tilefit.search import log
from tilefit.search.compile.planning import Forecast, Walkable
from tilefit.search.control import Control
from tilefit.search.engines.graph import graph_for
from tilefit.search.engines.lookahead import looking_ahead
from tilefit.search.race import Method

MOVES_PER_BYTE = 16  # a sweep that is forecast to make more will not fit, even with luck


def guiding(
    forecast: Forecast, control: Control, follow: Callable[[Walkable], None]
) -> Method[None]:
    """First a lookahead, which spares the walk most dead ends; then the graph, which spares all."""
    forecast = (yield from looking_ahead(forecast, control)) or forecast
    if forecast.lookahead:
        follow(forecast.lookahead)
    try:
        if 2 ** min(forecast.log_cost, 100) > MOVES_PER_BYTE * control.memory:
            raise MemoryError
        if graph := (yield from graph_for(forecast, control)):
            follow(graph)
    except MemoryError:
        log.info("The graph of solutions does not fit in memory, so the walk goes on without it.")
    return None
