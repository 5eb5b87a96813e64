"""JSON as the game stores it: compact, in UTF-8, and with nothing that a terminal would obey."""

import json
import re
from typing import Any

from pydantic_core import from_json

from game.core.text import has_control_characters

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)
_ESCAPE = re.compile(rb"\\[bfnrtu]")


def dumps(data: object) -> bytes:
    return _ENCODER.encode(data).encode()


def loads(line: bytes) -> Any:
    """Raises ValueError for anything but JSON, and for JSON that is nested too deeply."""
    return from_json(line)


def check_printable(line: bytes) -> None:
    """Raises ValueError if any text in this JSON holds a control character."""
    if line.isascii() and b"\\" not in line and b"\x7f" not in line:
        return
    if not (_ESCAPE.search(line) or has_control_characters(line.decode())):
        return
    waiting = [loads(line)]
    while waiting:
        data = waiting.pop()
        if isinstance(data, list):
            waiting += data
        elif isinstance(data, dict):
            waiting += [*data, *data.values()]
        elif isinstance(data, str) and has_control_characters(data):
            raise ValueError("its text holds control characters")
