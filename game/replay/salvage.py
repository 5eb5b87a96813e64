"""What can still be told from a recording with damaged lines."""

from dataclasses import replace
from itertools import takewhile

from game.api.commands import Wait, encode
from game.replay.film import Film
from game.replay.recorder import KEYFRAME_MARK
from game.replay.recording import Recording, Unreadable, dumps


def _frame(recording: Recording, index: int) -> dict[str, object] | None:
    try:
        frame: dict[str, object] = recording.entry(index)["f"]
    except Unreadable:
        return None
    return frame


def ending_of(recording: Recording) -> str | None:
    match recording.lines and _frame(recording, -1):
        case {"z": ["won" | "dead" | "abandoned", str() as text, _]}:
            return text
    return None


def _can_be_shown(recording: Recording) -> bool:
    try:
        film = Film(recording)
        film.view(len(film) - 1)
        film.sheet(len(film) - 1)
        film.messages_until(len(film) - 1, len(film) * 1000)
    except Unreadable:
        return False
    return True


def salvaged(recording: Recording) -> list[bytes]:
    """Each stretch from a keyframe up to its first damaged line; and the ending, whatever else goes."""
    lines, kept = recording.lines, []
    starts = [index for index, line in enumerate(lines) if KEYFRAME_MARK in line]
    for start, stop in zip(starts, [*starts[1:], len(lines)], strict=False):
        whole = takewhile(lambda index: _frame(recording, index) is not None, range(start, stop))
        stretch = [lines[index] for index in whole]
        if stretch and _can_be_shown(replace(recording, lines=stretch)):
            kept += stretch
    if ending_of(recording) and kept[-1:] != lines[-1:]:
        ending = recording.entry(-1)["f"]["z"]
        kept.append(dumps({"c": encode(Wait()), "s": 0, "f": {"K": 1, "z": ending}}))
    return kept
