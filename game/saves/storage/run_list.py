"""runs.json: a summary of each run, so that a launch need not read every recording."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import ConfigDict, Field, with_config

from game.core.adapters import adapter
from game.core.errors import GameError
from game.core.files import set_aside
from game.replay.summary import Summary, can_be_scored
from game.saves.storage.database import VERSION, Damaged, read_table, write_table


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class _Row:
    key: Annotated[str, Field(pattern=r"^[^/\\]+$")]
    summary: Summary


_Rows = Annotated[list[_Row], Field(fail_fast=True)]


def _from_version_1(summary: dict[str, Any]) -> None:
    summary["scored"] = can_be_scored(summary["scored"], summary["daily"], summary["mods"])
    summary |= {"deepest": summary["depth"], "run_id": ""}


class RunList:
    """The other files can rebuild it, so no trouble with it stops play."""

    def __init__(self, path: Path, notices: list[str]) -> None:
        self.path = path
        self.summaries: dict[str, Summary] = {}
        # An older version wrote it, and did not check all that is checked now.
        self.is_outdated = False
        self.is_damaged = False
        self._is_out_of_reach = False
        self._notices = notices

    def load(self) -> None:
        """Writes are atomic, so this needs no lock. If it fails, what was known still stands."""
        self.is_damaged = self._is_out_of_reach = False
        try:
            self.summaries = self._read()
        except Damaged:
            self.is_damaged = True
        except GameError as error:
            self._is_out_of_reach = True
            self._notices.append(str(error))

    def _read(self) -> dict[str, Summary]:
        version, documents = read_table(self.path, "runs")
        try:
            if version == 1:
                for document in documents:
                    _from_version_1(document["summary"])
            rows = adapter(_Rows).validate_python(documents)
        except (ValueError, LookupError, TypeError):
            raise Damaged from None
        self.is_outdated = version < VERSION
        return {row.key: row.summary for row in rows}

    def save(self) -> None:
        """Call under the lock, after `load`. A file that may be whole is never replaced unread."""
        if self._is_out_of_reach:
            return
        if self.is_damaged:
            moved = set_aside(self.path)
            self._notices.append(
                f"The run list was damaged. It is set aside as {moved}, and rebuilt."
            )
        rows = ({"key": key, "summary": vars(each)} for key, each in self.summaries.items())
        write_table(self.path, "runs", rows)
        self.is_outdated = self.is_damaged = False
