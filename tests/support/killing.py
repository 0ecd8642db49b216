"""Runs a command again and again, killing it ever later, until a run ends by itself.

    python killing.py SEED 'count 10x6 --checkpoint c' 'count 10x6 --checkpoint c --workers 3' ...

The variants take turns. It saves far more often than tilefit would, so that many kills strike in
the middle of a save, and it forks so that a run costs no start of Python. It prints the kills last.
"""

import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from itertools import count
from random import Random

from tilefit.cli.app import run
from tilefit.cli.commands import count as _count  # noqa: F401
from tilefit.cover import tuning
from tilefit.cover.checkpoint import file, recorder  # noqa: F401
from tilefit.cover.cluster import dask, executor
from tilefit.search import listing  # noqa: F401
from tilefit.search.checkpoint import resuming  # noqa: F401


def finish_only_if_resumed(self, finish=recorder.Recorder.finish, **answer):
    """However the kills fall, at least one run goes on from a save."""
    while not self.resumed:
        signal.pause()
    finish(self, **answer)


recorder.Recorder.finish = finish_only_if_resumed
tuning.SHORTEST_WAIT, tuning.SAVING_SHARE, tuning.FIRST_SECONDS_PER_BYTE = 0.001, 0.5, 0
dask.cluster_at = lambda *_: nullcontext(executor.Pool(ThreadPoolExecutor(2), 2))

seed, *variants = sys.argv[1:]
random = Random(seed)
for kills in count():
    if not (child := os.fork()):
        os._exit(run(variants[kills % len(variants)].split()))
    time.sleep(random.uniform(0, 0.03 * 1.15**kills))
    os.kill(child, signal.SIGKILL)
    if not os.WIFSIGNALED(status := os.waitpid(child, 0)[1]):
        print(kills)
        sys.exit(os.WEXITSTATUS(status))
