"""What can still be told from a recording with damaged lines."""

from game.api.commands import Wait, encode
from game.replay.film import apply_line
from game.replay.frames import Entry
from game.replay.jsonl import dumps
from game.replay.picture import Picture
from game.replay.recording import Recording, Unreadable


def entry_if_whole(recording: Recording, index: int) -> Entry | None:
    try:
        return recording.entry(index)
    except Unreadable:
        return None


def ending_of(recording: Recording) -> str | None:
    last = entry_if_whole(recording, -1) if recording.lines else None
    return last.frame.ending[1] if last and last.frame.ending else None


def salvaged(recording: Recording) -> list[bytes]:
    """Each stretch from a keyframe up to its first damaged or missing line, and any ending."""
    kept, picture, last_number = [], Picture(), None
    for index, line in enumerate(recording.lines):
        try:
            entry = recording.entry(index)
            if last_number and entry.number != last_number + 1:
                picture = Picture()
            last_number = entry.number
            apply_line(picture, recording, index, entry.frame)
            kept.append(line)
        except Unreadable:
            picture = Picture()
    if ending_of(recording) is not None and kept[-1:] != recording.lines[-1:]:
        kept.append(_ending_alone(recording))
    return kept


def _ending_alone(recording: Recording) -> bytes:
    last = recording.entry(-1)
    frame = {"K": 1, "z": last.frame.ending}
    return dumps({"c": encode(Wait()), "s": 0, "n": last.number, "f": frame})
