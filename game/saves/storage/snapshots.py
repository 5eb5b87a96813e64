"""A run's state at one moment, and where in the journal that moment is."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, NonNegativeInt, ValidationError, with_config

from game.core.adapters import adapter
from game.replay.recording import NewerFormat
from game.saves.migrations import STATE_VERSION
from game.saves.storage.database import Damaged, read_table, write_table


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Snapshot:
    rules_version: int
    state_version: int
    # How many commands the run had had.
    commands: NonNegativeInt
    # How many lines the journal held, which is fewer if some were lost, and their checksum.
    lines: NonNegativeInt
    journal_checksum: int
    state: dict[str, Any]


def read_snapshot(path: Path) -> Snapshot | None:
    """Raises as `read_table` does."""
    version, documents = read_table(path, "snapshot")
    if not documents:
        return None
    document = documents[0]
    if version == 1:
        document |= {"state_version": 1, "lines": document.get("commands")}
    try:
        snapshot: Snapshot = adapter(Snapshot).validate_python(document)
    except ValidationError:
        raise Damaged from None
    if snapshot.state_version > STATE_VERSION:
        raise NewerFormat(path)
    return snapshot


def write_snapshot(path: Path, snapshot: Snapshot) -> None:
    write_table(path, "snapshot", [vars(snapshot)])
