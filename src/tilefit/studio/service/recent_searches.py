"""The searches that are running, and the finished ones that pages may still be showing."""

from threading import Lock, Thread

from tilefit.studio.service.design import Design
from tilefit.studio.service.jobs import Jobs
from tilefit.studio.service.refusal import Refusal
from tilefit.studio.service.running_search import Search

MOST_KEPT = 8


class RecentSearches:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._by_id: dict[str, Search] = {}  # the one that was last asked for comes last
        self._lock = Lock()

    def start(self, design: Design, every: bool) -> Search:
        puzzle = design.puzzle()
        search = Search(design, puzzle, every, self._jobs.begin())
        with self._lock:
            finished = [each.id for each in self._by_id.values() if not each.running]
            for old in finished[: max(len(self._by_id) + 1 - MOST_KEPT, 0)]:
                del self._by_id[old]
            self._by_id[search.id] = search
        Thread(target=search.run, args=[lambda: self._jobs.end(search.cancel)], daemon=True).start()
        return search

    def get(self, search_id: str) -> Search:
        with self._lock:
            if search_id not in self._by_id:
                raise Refusal(404, "this search is no longer kept; start it again")
            search = self._by_id[search_id] = self._by_id.pop(search_id)
        return search

    def forget(self, search_id: str) -> None:
        with self._lock:
            if search := self._by_id.pop(search_id, None):
                search.cancel.set()
