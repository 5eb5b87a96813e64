"""The line on which each key was written.

No TOML library tells this, so one pass over the text finds it. The text has been parsed already,
so the pass can take it to be valid.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

import tomli

KeyPath = tuple[str | int, ...]
Tokens = Iterator[tuple[str, int]]

_TOKEN = re.compile(
    "|".join(
        (
            r"\n",
            r"#.*",
            r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{3,5}',
            r"'''[\s\S]*?'{3,5}",
            r'"(?:[^"\\]|\\.)*+"',
            r"'[^']*'",
            r"[\[\]{},=]",
            # A bare key or value. It may hold spaces, as `a . b` and a date with a time do.
            r"""[^\s\[\]{},=#"'][^\n\[\]{},=#"']*""",
        )
    )
)


def key_lines(text: str) -> dict[KeyPath, int]:
    """The first line of every table, key and member of a list."""
    lines: dict[KeyPath, int] = {(): 1}
    # How many members each list has so far.
    lengths: dict[KeyPath, int] = {}
    # The table of the last heading, and then each bracket that is open.
    inside: list[KeyPath] = [()]

    def enter(path: KeyPath, keys: list[str], line: int) -> KeyPath:
        for key in keys:
            if path in lengths:
                path = (*path, lengths[path] - 1)
            path = (*path, key)
            lines.setdefault(path, line)
        return path

    def add_member(path: KeyPath, line: int) -> KeyPath:
        index = lengths.get(path, 0)
        lengths[path] = index + 1
        lines[*path, index] = line
        return (*path, index)

    tokens = _tokens(text)
    for token, line in tokens:
        if token == "[" and len(inside) == 1:
            heading = _up_to("]", tokens)
            inside[0] = enter((), _keys(heading.removeprefix("[")), line)
            if heading.startswith("["):
                inside[0] = add_member(inside[0], line)
                next(tokens)
        elif token in ("]", "}"):
            inside.pop()
        elif token != ",":
            if inside[-1] in lengths:
                path, value = add_member(inside[-1], line), token
            else:
                path = enter(inside[-1], _keys(token + _up_to("=", tokens)), line)
                value, _ = next(tokens)
            if value in ("[", "{"):
                inside.append(path)
            if value == "[":
                lengths[path] = 0
    return lines


def _tokens(text: str) -> Tokens:
    line = 1
    for token in _TOKEN.findall(text):
        if token[0] not in "\n#":
            yield token, line
        line += token.count("\n")


def _up_to(end: str, tokens: Tokens) -> str:
    return "".join(takewhile(lambda token: token != end, (token for token, _ in tokens)))


def _keys(dotted: str) -> list[str]:
    if '"' not in dotted and "'" not in dotted:
        return [key.strip() for key in dotted.split(".")]
    keys, table = [], tomli.loads(f"{dotted} = 0")
    while table:
        ((key, table),) = table.items()
        keys.append(key)
    return keys
