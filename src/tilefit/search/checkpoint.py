"""The checkpoint file: an SQLite database, in which each save is one transaction.

It holds its subject, which never changes; the facts of the last save; and a sweep's states, in
numbered chunks. SQLite notices little damage by itself, so each of them carries a checksum.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from os.path import lexists, realpath
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from tilefit.errors import PuzzleError

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"tfit")
PAGE_BYTES = 16384
LOCK_SECONDS = 0.25

_TABLES = (
    "subject (json TEXT NOT NULL, checksum TEXT NOT NULL)",
    "facts (json TEXT NOT NULL, checksum TEXT NOT NULL)",
    "chunks (number INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, states BLOB NOT NULL)",
)
_FOREIGN = "it is not a tilefit checkpoint, or its beginning is damaged"
_DAMAGED = "it is damaged"


class Subject(NamedTuple):
    puzzle: str  # a fingerprint
    question: str  # such as "a count"
    seed: int


class CheckpointFile:
    """Locked for as long as it is open. Opening changes nothing in a file that it refuses."""

    def __init__(self, path: Path, subject: Subject) -> None:
        self._name, self._path, self._subject = path, Path(realpath(path)), subject
        self.facts: dict[str, Any] = {}
        self.next_chunk = 0
        with self._errors("cannot open it"):
            self._look()
            self._database = sqlite3.connect(
                self._path, LOCK_SECONDS, isolation_level=None, check_same_thread=False
            )
            try:
                self._open()
            except BaseException:
                self._database.close()
                raise

    def close(self) -> None:
        self._database.close()

    def refusal(self, cause: str) -> PuzzleError:
        return PuzzleError(f"checkpoint {self._name}: {cause}; it was left as it is")

    def chunk(self, number: int) -> bytes:
        with self._errors("cannot read it"):
            query = "SELECT checksum, states FROM chunks WHERE number = ?"
            checksum, states = self._database.execute(query, [number]).fetchone() or (0, None)
        if not isinstance(states, bytes) or checksum != crc32(states, number % 2**32):
            raise self.refusal(_DAMAGED)
        return states

    @contextmanager
    def saving(self) -> Iterator[None]:
        """All that is written within reaches the disk, or none of it does."""
        with self._errors("cannot save, so it holds the save before"):
            self._database.execute("BEGIN")
            with self._database:
                yield

    def add_chunk(self, states: bytes) -> None:
        row = self.next_chunk, crc32(states, self.next_chunk % 2**32), states
        self._database.execute("INSERT INTO chunks VALUES (?, ?, ?)", row)
        self.next_chunk += 1

    def write(self, facts: dict[str, Any], chunks: Iterable[range]) -> None:
        """Replace the facts, and drop all chunks but these."""
        kept = sorted((each.start, each.stop) for each in chunks)
        after = 0
        for start, stop in [*kept, (self.next_chunk, self.next_chunk)]:
            query = "DELETE FROM chunks WHERE number >= ? AND number < ?"
            self._database.execute(query, [after, start])
            after = stop
        self._put("facts", {"facts": facts, "chunks": kept, "next_chunk": self.next_chunk})

    def shrink(self) -> None:
        """Give back the room that chunks took. The file is as good if there is none to do it in."""
        if self.next_chunk:
            with suppress(sqlite3.Error):
                self._database.execute("VACUUM")

    def _look(self) -> None:
        """Opening a database for use may repair it, so first see whose it is without doing so."""
        if not self._path.exists():
            if not self._path.parent.is_dir():
                raise PuzzleError(f"checkpoint {self._name}: its folder does not exist")
            return
        if not self._path.is_file():
            raise self.refusal("it is not an ordinary file")
        if self._path.stat().st_size == 0:  # as a run leaves it that is killed at once
            return
        try:
            with closing(sqlite3.connect(f"{self._path.as_uri()}?immutable=1", uri=True)) as view:
                self._check_subject(view)
        except sqlite3.DatabaseError as error:
            half_saved = lexists(f"{self._path}-journal")
            if not half_saved or _code(error) != sqlite3.SQLITE_CORRUPT:
                raise

    def _open(self) -> None:
        execute = self._database.execute
        execute("PRAGMA locking_mode = EXCLUSIVE")  # the lock outlasts each transaction
        execute(f"PRAGMA page_size = {PAGE_BYTES}")
        execute("PRAGMA secure_delete = OFF")
        execute("PRAGMA synchronous = FULL")
        execute("BEGIN EXCLUSIVE")
        with self._database:
            if not execute("SELECT 1 FROM sqlite_master").fetchone():
                self._create()
                return
            self._check_subject(self._database)
            whole_pages = self._path.stat().st_size % PAGE_BYTES == 0
            if not whole_pages or execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self.refusal(_DAMAGED)
            saved = self._get(self._database, "facts")
            self.facts, self.next_chunk = saved["facts"], saved["next_chunk"]
            for start, stop in saved["chunks"]:
                for number in range(start, stop):
                    self.chunk(number)

    def _create(self) -> None:
        self._database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        self._database.execute(f"PRAGMA user_version = {FORMAT}")
        for table in _TABLES:
            self._database.execute(f"CREATE TABLE {table}")
        self._put("subject", self._subject._asdict())
        self.write({}, [])

    def _check_subject(self, database: sqlite3.Connection) -> None:
        if database.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise self.refusal(_FOREIGN)
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            newer = f"format {version} needs a newer tilefit, as this one reads format {FORMAT}"
            raise self.refusal(newer)
        if version < FORMAT:
            raise self.refusal(_DAMAGED)
        saved, wanted = Subject(**self._get(database, "subject")), self._subject
        if saved.puzzle != wanted.puzzle:
            raise self.refusal("it belongs to another puzzle")
        if saved.question != wanted.question:
            raise self.refusal(f"it holds {saved.question}, not {wanted.question}")
        if saved.seed != wanted.seed:
            raise self.refusal(f"its search has the seed {saved.seed}, not {wanted.seed}")

    def _put(self, table: str, value: dict[str, Any]) -> None:
        text = json.dumps(value, separators=(",", ":"))
        query = f"REPLACE INTO {table} (rowid, json, checksum) VALUES (1, ?, ?)"
        self._database.execute(query, [text, sha256(text.encode()).hexdigest()])

    def _get(self, database: sqlite3.Connection, table: str) -> dict[str, Any]:
        query = f"SELECT CAST(json AS BLOB), CAST(checksum AS BLOB) FROM {table}"
        text, checksum = database.execute(query).fetchone() or (None, None)
        if not text or sha256(text).hexdigest().encode() != checksum:
            raise self.refusal(_DAMAGED)
        value: dict[str, Any] = json.loads(text)
        return value

    @contextmanager
    def _errors(self, failure: str) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError:  # SQLite's message quotes the damage
            raise self.refusal(_DAMAGED) from None
        except (sqlite3.Error, OSError) as error:
            if cause := _REFUSALS.get(_code(error)):
                raise self.refusal(cause) from None
            cause = str(getattr(error, "strerror", None) or error).lower()
            raise PuzzleError(f"checkpoint {self._name}: {failure}: {cause}") from None


_REFUSALS = {
    sqlite3.SQLITE_BUSY: "another run is using it",
    sqlite3.SQLITE_NOTADB: _FOREIGN,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_ERROR: _DAMAGED,  # such as a missing table
}


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
