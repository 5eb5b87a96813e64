"""The player's folder: which runs there are, and the history of those that ended."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import FileLock

from game.core.errors import GameError, reason
from game.core.files import saving, write_atomically
from game.replay import recording
from game.replay.recording import Recording
from game.replay.summary import Summary, summarise
from game.saves.carried import vetted
from game.saves.storage.origins import Origins, digest_of
from game.saves.storage.run_folder import RunFolder
from game.saves.storage.run_list import RunList

REPLAY_SUFFIX = ".replay"
# Progress is shown after each so many recordings.
PROGRESS_EVERY = 20
# Given a label and a total, it yields a function that takes how much is done.
Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


def no_progress(label: str, total: int) -> AbstractContextManager[Callable[[int], None]]:
    return nullcontext(lambda done: None)


@dataclass(frozen=True)
class Record:
    # The name of its folder, and later of its recording. It starts with a serial number.
    key: str
    summary: Summary
    recording: Path
    played_at: float
    # It has ended, and its journal has become a recording.
    is_filed: bool = False


def slug(name: str) -> str:
    """Safe in a file name on any system, whatever the player typed."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", plain))[:24] or "hero"


class Home:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.runs = root / "runs"
        self.replays = root / "replays"
        # What went wrong with files that could be passed over.
        self.notices: list[str] = []
        self._list = RunList(root / "runs.json", self.notices)
        self._origins = Origins(root / "origins")
        self._lock = FileLock(root / "runs.lock")

    @contextmanager
    def locked(self) -> Iterator[None]:
        with saving(self.root):
            self.root.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        try:
            yield
        finally:
            self._lock.release()

    def folder(self, key: str) -> RunFolder:
        return RunFolder(self.runs / key)

    def replay_path(self, key: str) -> Path:
        return self.replays / (key + REPLAY_SUFFIX)

    def morgue_path(self, key: str) -> Path:
        return self.replays / f"{key}.txt"

    def _names_in(self, folder: Path) -> list[str]:
        try:
            return sorted(path.name for path in folder.iterdir())
        except FileNotFoundError:
            return []
        except OSError as error:
            self.notices.append(f"{folder} cannot be read: {reason(error)}.")
            return []

    def new_key(self, name: str) -> str:
        """Call inside `locked`."""
        self._list.load()
        taken = [*self._names_in(self.runs), *self._names_in(self.replays), *self._list.summaries]
        serials = (int(match[0]) for each in taken if (match := re.match("[0-9]{1,9}(?=-)", each)))
        return f"{max(serials, default=0) + 1:04}-{slug(name)}"

    @contextmanager
    def _changing_list(self) -> Iterator[dict[str, Summary]]:
        with self.locked():
            self._list.load()
            yield self._list.summaries
            self._list.save()
            self._origins.add([], "own")

    def note(self, key: str, summary: Summary) -> None:
        """Of a run that is still going. Its journal tells the same, so this may fail unheard."""
        with suppress(GameError), self._changing_list() as listed:
            if key not in listed or listed[key].state == "active":
                listed[key] = summary

    def forget(self, key: str) -> None:
        with suppress(GameError), self._changing_list() as listed:
            if key in listed and listed[key].state == "active":
                del listed[key]

    def filed_as(self, summary: Summary) -> Record | None:
        """How this very run ended, if it has."""
        same = (each for each in self._filed() if each.summary.identity == summary.identity)
        return next(same, None)

    def file_away(self, key: str, journal: bytes, summary: Summary, morgue: str) -> str:
        """Returns the key that it is filed under. Nothing that is there already is replaced.

        Each step can be done again, so a kill between any two loses nothing.
        """
        with self.locked():
            earlier = self.filed_as(summary)
            if earlier and earlier.summary == summary:
                key = earlier.key
            elif self._is_filed(key):
                key = self.new_key(summary.name)
            if not os.path.lexists(self.replay_path(key)):
                self._origins.add([digest_of(journal)], "own")
                write_atomically(self.replay_path(key), recording.packed(journal))
            if not os.path.lexists(self.morgue_path(key)):
                write_atomically(self.morgue_path(key), morgue.encode())
            with suppress(GameError), self._changing_list() as listed:
                listed[key] = summary
        return key

    def take_in(self, recorded: Recording) -> Path:
        """Copy a finished run from elsewhere into the history, unless it is there already."""
        summary = summarise(recorded)
        if summary.state == "active":
            raise GameError(f"{recorded.path} has not ended, so it has no place in the history.")
        with self.locked():
            if copies := self._copies_of(recorded, self._filed()):
                return copies[0].recording
            path = self.replay_path(self.new_key(summary.name))
            write_atomically(path, recording.packed(recorded.journal))
        return path

    def note_verified(self, recorded: Recording) -> bool:
        """Returns whether it is an imported run that had been waiting for this."""
        waiting = [each for each in self._filed() if each.summary.awaits_verifying]
        if copies := waiting and self._copies_of(recorded, waiting):
            summary = replace(summarise(recorded), imported=True, verified=True)
            with self._changing_list() as listed:
                self._origins.add([digest_of(recorded.journal)], "verified")
                listed |= {each.key: summary for each in copies}
        return bool(copies)

    def _copies_of(self, recorded: Recording, records: list[Record]) -> list[Record]:
        copies = []
        for record in records:
            header = recorded.header
            if (record.summary.run_id, record.summary.started) == (header.run_id, header.started):
                with suppress(GameError):
                    if recording.read(record.recording).journal == recorded.journal:
                        copies.append(record)
        return copies

    def _is_filed(self, key: str) -> bool:
        listed = self._list.summaries.get(key)
        if listed and listed.state != "active":
            return True
        return os.path.lexists(self.replay_path(key)) or os.path.lexists(self.morgue_path(key))

    def records(self) -> list[Record]:
        """Every run, oldest first. One that has ended stays so, whatever a backup brings back."""
        records = self._filed()
        ended = {record.summary.identity: record for record in reversed(records)}
        for key in self._names_in(self.runs):
            record = self._unfiled(key)
            earlier = record and ended.get(record.summary.identity)
            if record and not earlier:
                records.append(record)
            elif record and earlier and earlier.summary == record.summary and earlier in records:
                # A kill came while it was being filed away. Continuing it will finish that.
                records[records.index(earlier)] = record
        return sorted(_scored_honestly(records), key=lambda record: record.key)

    def update_list(self, progress: Progress = no_progress) -> None:
        """Add the recordings that it lacks, in one write."""
        self._list.load()
        found, inherited = self._read_unlisted(progress)
        if found or self._list.is_damaged:
            with suppress(GameError), self._changing_list() as listed:
                self._origins.add(inherited, "own")
                listed |= found
            self._list.summaries |= found

    def _filed(self) -> list[Record]:
        self.update_list()
        return [
            Record(key, summary, self.replay_path(key), 0.0, is_filed=True)
            for key, summary in sorted(self._list.summaries.items())
            if summary.state != "active"
        ]

    def _read_unlisted(self, progress: Progress) -> tuple[dict[str, Summary], list[str]]:
        """With the digests of those that 0.1.0 filed here."""
        listed, keys = self._list.summaries, []
        for name in self._names_in(self.replays):
            key = name.removesuffix(REPLAY_SUFFIX)
            is_known = key in listed and listed[key].state != "active"
            if key and key != name and (self._list.is_outdated or not is_known):
                keys.append(key)
        found, inherited = {}, []
        shown = progress if len(keys) > PROGRESS_EVERY else no_progress
        with shown("Listing runs", len(keys)) as report:
            for done, key in enumerate(keys):
                if done % PROGRESS_EVERY == 0:
                    report(done)
                try:
                    recorded = vetted(recording.read(self.replay_path(key)))
                    summary = summarise(recorded)
                except GameError as error:
                    self.notices.append(str(error))
                    continue
                # A friend's unfinished run may be put here. It is no part of the history.
                if summary.state == "active":
                    continue
                origin = self._origins.of(digest := digest_of(recorded.journal))
                if origin is None and self._was_filed_by_0_1_0(key, recorded):
                    origin = "own"
                    inherited.append(digest)
                found[key] = replace(
                    summary, imported=origin != "own", verified=origin == "verified"
                )
        return found, inherited

    def _was_filed_by_0_1_0(self, key: str, recorded: Recording) -> bool:
        """It kept no origins, but wrote a morgue beside each run of the home's own."""
        is_old = recorded.version == 1 and not self._origins.exists
        return is_old and os.path.lexists(self.morgue_path(key))

    def _summary_of(self, path: Path) -> Summary | None:
        try:
            return summarise(vetted(recording.read(path)))
        except GameError as error:
            self.notices.append(str(error))
            return None

    def _unfiled(self, key: str) -> Record | None:
        folder = self.folder(key)
        try:
            if not (folder.journal.exists() or folder.start.exists()):
                return None
            played_at = folder.journal.stat().st_mtime if folder.journal.exists() else 0.0
        except OSError as error:
            self.notices.append(f"{folder.path} cannot be read: {reason(error)}.")
            return None
        if summary := self._summary_of(folder.journal):
            return Record(key, summary, folder.journal, played_at)
        # Continuing the run will mend what it can.
        listed = self._list.summaries.get(key)
        summary = listed if listed and listed.state == "active" else self._summary_of(folder.start)
        return Record(key, summary, folder.journal, 0.0) if summary else None


def _scored_honestly(records: list[Record]) -> Iterator[Record]:
    """Unscored are a second copy or ending of a run, a second try at a daily, and the unverified."""
    seen: set[tuple[str, ...]] = set()
    first_dailies: dict[str, tuple[str, ...]] = {}
    for record in sorted(records, key=lambda r: (r.summary.imported, r.summary.started, r.key)):
        run = record.summary
        is_fair = not run.awaits_verifying
        if run.daily and run.scored and not run.imported:
            is_fair = first_dailies.setdefault(run.seed, run.identity) == run.identity
        if is_fair and run.state != "active":
            is_fair = run.identity not in seen
            seen.add(run.identity)
        yield record if is_fair else replace(record, summary=replace(run, scored=False))
