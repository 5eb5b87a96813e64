"""The player's folder: which runs there are, and the history of those that ended."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated

from filelock import FileLock
from pydantic import Field, ValidationError
from tinydb import Query
from tinydb.table import Table

from game.core.adapters import adapter
from game.core.errors import GameError
from game.core.files import CannotSave, saving, set_aside, write_atomically
from game.replay import recording
from game.replay.summary import Summary, summarise
from game.saves.storage.database import Damaged, open_database
from game.saves.storage.run_folder import RunFolder

REPLAY_SUFFIX = ".replay"


@dataclass(frozen=True)
class Record:
    # The name of its folder, and later of its recording. It starts with a serial number.
    key: str
    summary: Summary
    recording: Path
    played_at: float


def slug(name: str) -> str:
    """Safe in a file name on any system, whatever the player typed."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", plain))[:24] or "hero"


class Home:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.runs = root / "runs"
        self.replays = root / "replays"
        self._list = root / "runs.json"
        self._lock = FileLock(root / "runs.lock")
        # What went wrong with files that could be passed over.
        self.notices: list[str] = []

    @contextmanager
    def locked(self) -> Iterator[None]:
        with saving(self.root):
            self.root.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        try:
            yield
        finally:
            self._lock.release()

    def _table(self) -> Table:
        try:
            table = open_database(self._list).table("runs")
            adapter(list[_Listed]).validate_python([dict(row) for row in table.all()])
        except (Damaged, ValidationError):
            moved = set_aside(self._list)
            self.notices.append(
                f"The run list was damaged. It is set aside as {moved}, and rebuilt."
            )
            return open_database(self._list).table("runs")
        return table

    def folder(self, key: str) -> RunFolder:
        return RunFolder(self.runs / key)

    def replay_path(self, key: str) -> Path:
        return self.replays / (key + REPLAY_SUFFIX)

    def morgue_path(self, key: str) -> Path:
        return self.replays / f"{key}.txt"

    def new_key(self, name: str) -> str:
        """Call inside `locked`."""
        taken = [path.name for path in (*self.runs.glob("*"), *self.replays.glob("*"))]
        taken += [row["key"] for row in self._table().all()]
        serials = (int(match[0]) for each in taken if (match := re.match("[0-9]{1,9}(?=-)", each)))
        return f"{max(serials, default=0) + 1:04}-{slug(name)}"

    def note(self, key: str, summary: Summary) -> None:
        with self.locked():
            self._table().upsert({"key": key, "summary": asdict(summary)}, Query().key == key)

    def forget(self, key: str) -> None:
        with self.locked():
            self._table().remove(Query().key == key)

    def file_away(self, key: str, journal: bytes, summary: Summary, morgue: str) -> None:
        """Each step can be done again, so a kill between any two loses nothing."""
        write_atomically(self.replay_path(key), recording.packed(journal))
        write_atomically(self.morgue_path(key), morgue.encode())
        self.note(key, summary)

    def records(self) -> list[Record]:
        """Every run, oldest first. A journal has the last word on its run, and the list on the rest."""
        if not self.root.is_dir():
            return []
        listed = self._listed()
        records = {
            key: Record(key, summary, self.replay_path(key), 0.0)
            for key, summary in listed.items()
            if summary.state != "active"
        }
        for path in sorted(self.replays.glob(f"*{REPLAY_SUFFIX}")):
            if path.stem not in records and (record := self._read(path.stem, path)):
                records[path.stem] = record
                with suppress(CannotSave):
                    self.note(record.key, record.summary)
        for path in sorted(self.runs.glob("*")):
            folder = RunFolder(path)
            if not (folder.journal.exists() or folder.start.exists()):
                continue
            if record := self._read(path.name, folder.journal, folder.start, listed.get(path.name)):
                records[path.name] = record
        return [records[key] for key in sorted(records)]

    def _listed(self) -> dict[str, Summary]:
        """Writes are atomic, so reading needs no lock until damage has to be set aside."""
        try:
            rows = [dict(row) for row in open_database(self._list).table("runs").all()]
            return {row.key: row.summary for row in adapter(list[_Listed]).validate_python(rows)}
        except (Damaged, ValidationError):
            with suppress(CannotSave), self.locked():
                self._table()
            return {}

    def _read(
        self, key: str, path: Path, spare: Path | None = None, listed: Summary | None = None
    ) -> Record | None:
        try:
            return Record(key, summarise(recording.read(path)), path, path.stat().st_mtime)
        except recording.Unreadable as error:
            self.notices.append(str(error))
            # Continuing the run will mend what it can.
            with suppress(GameError):
                summary = listed or (spare and summarise(recording.read(spare)))
                return Record(key, summary, path, 0.0) if summary else None
        except recording.NewerFormat as error:
            self.notices.append(str(error))
            return Record(key, listed, path, 0.0) if listed else None
        return None


@dataclass(frozen=True)
class _Listed:
    key: Annotated[str, Field(pattern=r"^[^/\\]+$")]
    summary: Summary
