"""The searches that are running, and the finished ones that pages may still be showing."""

from threading import Lock

from tilefit.studio.service.messages import Refusal
from tilefit.studio.service.running_search import RunningSearch

MOST_KEPT = 8


class RecentSearches:
    def __init__(self) -> None:
        self._by_id: dict[str, RunningSearch] = {}  # the one that was last asked for comes last
        self._lock = Lock()  # never held from one slice to the next

    def add(self, search: RunningSearch) -> None:
        with self._lock:
            finished = [key for key, each in self._by_id.items() if not each.job.is_running]
            for old in finished[: max(len(self._by_id) + 1 - MOST_KEPT, 0)]:
                del self._by_id[old]
            self._by_id[search.job.id] = search

    def get(self, search_id: str) -> RunningSearch:
        with self._lock:
            if search_id not in self._by_id:
                raise Refusal(404, "this search is no longer kept; start it again")
            search = self._by_id[search_id] = self._by_id.pop(search_id)
        return search

    def forget(self, search_id: str) -> None:
        with self._lock:
            if search := self._by_id.pop(search_id, None):
                search.job.cancel.set()
