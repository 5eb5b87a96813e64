"""Bringing stored state and content up to date, as raw data and before anything validates it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from game.packs.content import Content
from game.replay.recording import NewerFormat
from game.saves.migrations import content, state

Data = dict[str, Any]
# Each list starts with the step from version 1. A step may change the data that it is given.
STATE_STEPS = [state.from_version_1]
CONTENT_STEPS = [content.from_version_1]
# Of what `LiveGame.snapshot` returns.
STATE_VERSION = len(STATE_STEPS) + 1


def migrated_state(path: Path, data: Data, version: int, carried: Content) -> Data:
    """Raises NewerFormat, or ValueError if the data is not of that version."""
    steps = [partial(step, content=carried) for step in STATE_STEPS]
    return _migrated(path, data, version, steps)


def migrated_content(path: Path, data: Any) -> Data:
    """Raises NewerFormat, or ValueError if the data is not stored content."""
    if not isinstance(data, dict):
        raise ValueError("stored content is a table")
    # Version 1 did not name itself.
    migrated = _migrated(path, data, data.get("version", 1), CONTENT_STEPS)
    return migrated | {"version": len(CONTENT_STEPS) + 1}


def _migrated(
    path: Path, data: Data, version: object, steps: Sequence[Callable[[Data], Data]]
) -> Data:
    if not isinstance(version, int) or version < 1:
        raise ValueError("it has no version")
    if version > len(steps) + 1:
        raise NewerFormat(path)
    try:
        for step in steps[version - 1 :]:
            data = step(data)
    except (LookupError, TypeError, AttributeError, ArithmeticError) as error:
        raise ValueError(f"it does not have the shape of version {version} ({error!r})") from error
    return data
