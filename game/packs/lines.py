"""The line on which a key was written.

No TOML library tells this, so it is found as the shortest run of lines that holds the key. That
is only needed for a message, and the search keeps to one table so that it stays quick.
"""

import re
from bisect import bisect_left
from functools import lru_cache
from typing import Any

import tomli

KeyPath = tuple[str | int, ...]
_HEADING = re.compile(r"""\s*\[\[?[\w\s."'-]+\]\]?\s*(#.*)?""")
# What may finish a value that the lines stop inside.
_CLOSERS = ("", "]", '"""', "'''", "}", "}]", "]}", "]}]", '"""}')


def _parsed(lines: list[str]) -> dict[str, Any]:
    for closer in _CLOSERS:
        try:
            return tomli.loads("\n".join([*lines, closer]))
        except tomli.TOMLDecodeError:
            continue
    return {}


@lru_cache(maxsize=8)
def _tables(text: str) -> list[tuple[int, list[str], dict[str, Any]]]:
    """The text cut at each heading: where each part starts, its lines and its data."""
    lines = text.split("\n")
    starts = [
        0,
        *(number for number, line in enumerate(lines) if number and _HEADING.fullmatch(line)),
    ]
    parts = (
        (start, lines[start:end]) for start, end in zip(starts, [*starts[1:], None], strict=True)
    )
    return [(start, part, _parsed(part)) for start, part in parts]


def _holds(data: Any, keys: KeyPath) -> bool:
    try:
        for key in keys:
            data = data[key]
    except (KeyError, IndexError, TypeError):
        return False
    return True


def line_of(text: str, keys: KeyPath) -> int:
    if not keys:
        return 1
    holders = [table for table in _tables(text) if _holds(table[2], keys)]
    place = next((n for n, key in enumerate(keys) if isinstance(key, int)), None)
    if not holders and place is not None:
        # Each [[heading]] of a list is a part of its own, in which it comes first.
        members = [table for table in _tables(text) if _holds(table[2], (*keys[:place], 0))]
        holders = members[int(keys[place]) :]
        keys = (*keys[:place], 0, *keys[place + 1 :])
    if not holders:
        return line_of(text, keys[:-1])
    start, lines, _ = holders[0]
    return start + bisect_left(
        range(len(lines)), True, key=lambda count: _holds(_parsed(lines[:count]), keys)
    )
