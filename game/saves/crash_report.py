"""What it takes to meet an unexpected error again, with nothing about the player's machine."""

import linecache
import os
import re
import sys
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from game import __version__
from game.api.commands import Command, encode
from game.core.errors import GameError
from game.core.files import saving, spare_name, write_atomically
from game.replay import recording
from game.replay.jsonl import dumps

# A path may hold spaces, so all that follows its start goes too, up to a quote or the line's end.
_PATH = re.compile(r"""(?<![\w.])(?:[A-Za-z]:[\\/]|\\\\|~?/(?=\S))[^'"\n]*""")
_USER_VARIABLES = ("LOGNAME", "USER", "USERNAME")


class Crash(GameError):
    pass


def _scrubbed(message: str, root: Path) -> str:
    user_folder = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path.home() can raise)
    # These first, since a quote in one would end the match below too soon.
    for folder in (root, user_folder):
        if folder.name:
            message = message.replace(str(folder), "/")
    message = _PATH.sub("<path>", message)
    names = {user_folder.name, *(os.environ.get(variable, "") for variable in _USER_VARIABLES)}
    for name in sorted(filter(None, names), key=len, reverse=True):
        message = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "<user>", message, flags=re.I)
    return message


def _described(error: BaseException, root: Path) -> Iterator[str]:
    """A traceback that names modules where Python's own names files."""
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    for each in reversed(chain):
        yield "\nTraceback (most recent call last):"
        for frame, line in traceback.walk_tb(each.__traceback__):
            yield f"  {frame.f_globals.get('__name__')}, line {line}, in {frame.f_code.co_name}"
            yield f"    {linecache.getline(frame.f_code.co_filename, line).strip()}"
        yield f"{type(each).__name__}: {_scrubbed(str(each), root)}"


def report_crash(
    root: Path, key: str, recorded_in: Path, error: BaseException, command: Command | None
) -> Crash:
    """Write the report in the home folder, and return what to tell the player."""
    recorded = recording.read(recorded_in)
    lines = list(recorded.lines)
    if command is not None:
        lines.append(dumps({"c": encode(command), "s": 0, "f": {}}))
    python = ".".join(map(str, sys.version_info[:3]))
    text = [
        f"Everdelve {__version__}, Python {python}, {sys.platform}",
        f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC",
        "To meet it again: everdelve replay verify run.replay",
        *_described(error, root),
    ]
    with saving(root / "reports"):
        report = spare_name(root / "reports" / key, "crash")
    write_atomically(report / "error.txt", "\n".join([*text, ""]).encode(errors="replace"))
    journal = recording.joined(recorded.first_line, lines)
    write_atomically(report / "run.replay", recording.packed(journal))
    return Crash(
        f"Everdelve met an error it did not expect ({type(error).__name__}). Your run is kept: "
        f"`everdelve continue` takes it up. Please send us the report in {report}."
    )
