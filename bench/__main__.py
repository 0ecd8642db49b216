"""Run the benchmarks: `make bench`, or `make bench ARGS="rectangles --peer name=command"`."""

import platform
from pathlib import Path

import click

from bench import (
    beyond,
    burrs,
    challenges,
    choices,
    covers,
    disassembly,
    enumerating,
    families,
    fillit,
    foretelling,
    inventing,
    long,
    methods,
    rules,
    sets,
    site,
    small,
    solids,
    studio,
    surveys,
)
from bench.measure import Settings
from tilefit.cover import tuning

SECTIONS = {
    "start-up": small.start_up,
    "small-calls": small.small_calls,
    "rectangles": enumerating.rectangles,
    "processes": enumerating.processes,
    "samples": sets.samples,
    "listing": sets.listing,
    "checking": sets.checking,
    "challenges": challenges.books,
    "inventing": inventing.aims,
    "inventing-records": inventing.records,
    "solids": solids.boxes,
    "vectors": solids.vectors,
    "burrs": burrs.beside_burrtools,
    "disassembly": disassembly.beside_burrtools,
    "covers": covers.beside_other_solvers,
    "choices": choices.against_each_method,
    "figures": enumerating.figures,
    "workers": enumerating.workers,
    "memory": enumerating.memory,
    "huge-counts": beyond.huge_counts,
    "large-sets": beyond.large_sets,
    "classics": families.large_classics,
    "families": families.families,
    "growth": families.growth,
    "packings": beyond.packings,
    "reasons": beyond.reasons,
    "surveys": surveys.against_loops,
    "rules": rules.against_cpsat,
    "methods": methods.each_left_out,
    "checkpoints": long.checkpoints,
    "resuming": long.resuming,
    "foretelling": foretelling.times_left,
    "estimates": long.estimates,
    "tasks": long.tasks,
    "fillit": fillit.families,
    "12-hard": fillit.twelve_hard,
    "studio": studio.responsiveness,
    "hints": studio.hints,
    "site": site.aims,
}
ONLY_BY_NAME = {"inventing-records"}  # it takes ten minutes a round


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--rounds", type=click.IntRange(1), default=7, help="Timings behind each median.")
@click.option(
    "--peer",
    "peers",
    multiple=True,
    metavar="NAME=COMMAND",
    help="Another solver. It is given a built-in puzzle's name as its last argument, and prints "
    "the unique count and its own time in seconds, or fails if it cannot take that puzzle.",
)
@click.option("--fillit", "fillits", multiple=True, metavar="NAME=COMMAND", help="Another Fillit.")
@click.option("--files", type=Path, help="A folder of BurrTools' files.")
@click.option("--seed", type=int, default=1, help="Of the generated puzzles in `choices`.")
@click.option("--inputs", type=click.IntRange(1), default=200, help="Fillit inputs of each family.")
@click.option(
    "--without",
    multiple=True,
    type=click.Choice(list(tuning.METHODS)),
    help="Switch a method off, in the sections that call the library.",
)
def main(
    sections: tuple[str, ...],
    rounds: int,
    peers: list[str],
    fillits: list[str],
    files: Path | None,
    seed: int,
    inputs: int,
    without: list[str],
) -> None:
    """Time tilefit against its peers; by default, in nearly all sections."""
    if not all("=" in peer for peer in [*peers, *fillits]):
        raise click.UsageError("a peer is written NAME=COMMAND")
    tuning.OFF.update(without)
    solvers, others = (dict(peer.split("=", 1) for peer in each) for each in (peers, fillits))
    settings = Settings(rounds, inputs, solvers, others, files, seed)
    print(f"{platform.platform()}, Python {platform.python_version()}, medians of {rounds}")
    for name in sections or [each for each in SECTIONS if each not in ONLY_BY_NAME]:
        print(f"\n## {name}\n", flush=True)
        SECTIONS[name](settings)


main()
