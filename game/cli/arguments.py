"""Turning what was typed after a flag into a value, or into a message that says what is wrong."""

import re
import unicodedata
from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

from game.core.errors import UsageError, suggestion
from game.core.rng import clean_seed
from game.core.text import listed, printable

MOST_SEEDS = 100_000
FIND_KINDS = ("item", "monster", "feature", "vault", "errand")
_SAME_KINDS = {"quest": "errand", "machine": "vault"}
_RANGE = re.compile(r"\s*([0-9]{1,20})\s*(?:[-–—−]|\.\.|to)\s*([0-9]{1,20})\s*")


def number(low: int, high: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not re.fullmatch(r"\s*[0-9]{1,9}\s*", text) or not low <= int(text) <= high:
            raise ArgumentTypeError(
                f"give a whole number from {low} to {high}, not '{printable(text)}'"
            )
        return int(text)

    return whole_number


def ruleset(text: str) -> str:
    from game.rules.registry import RULESETS

    name = text.strip().casefold()
    if name not in RULESETS:
        choices = listed(RULESETS, "or")
        raise ArgumentTypeError(
            f"choose {choices}, not '{printable(text)}'.{suggestion(name, RULESETS)}"
        )
    return name


def seed(text: str) -> str:
    try:
        return clean_seed(text)
    except UsageError as error:
        raise ArgumentTypeError(str(error)) from None


def seeds(text: str) -> list[str]:
    found: list[str] = []
    for part in filter(str.strip, unicodedata.normalize("NFKC", text).split(",")):
        span = _RANGE.fullmatch(part)
        first = last = 0
        if span:
            first, last = int(seed(span[1])), int(seed(span[2]))
        if first > last:
            raise ArgumentTypeError(f"in '{part.strip()}' the lower seed must come first")
        if len(found) + last - first >= MOST_SEEDS:
            raise ArgumentTypeError(f"give at most {MOST_SEEDS:,} seeds")
        if span:
            found += map(str, range(first, last + 1))
        else:
            found.append(seed(part))
    if not found:
        raise ArgumentTypeError("give at least one seed")
    return list(dict.fromkeys(found))


def depths(text: str) -> range:
    span, floor = _RANGE.fullmatch(text), number(1, 30)
    if span:
        first, last = floor(span[1]), floor(span[2])
    else:
        first = last = floor(text)
    if first > last:
        raise ArgumentTypeError("the shallower floor must come first")
    return range(first, last + 1)


def is_range(text: str) -> bool:
    return _RANGE.fullmatch(text) is not None


def find(text: str) -> tuple[str, str, range | None]:
    """KIND:ID, and perhaps @DEPTHS."""
    what, has_depths, where = text.partition("@")
    kind, _, key = (part.strip() for part in what.partition(":"))
    kind = _SAME_KINDS.get(kind.casefold(), kind.casefold())
    if kind not in FIND_KINDS or not key:
        hint = suggestion(kind, FIND_KINDS) if key else ""
        raise ArgumentTypeError(
            f"write KIND:ID or KIND:ID@1-3, where KIND is {listed(FIND_KINDS, 'or')}, "
            f"not '{printable(text)}'.{hint}"
        )
    return kind, key, depths(where) if has_depths else None


def bot(text: str) -> str:
    """The full path of a Python file, or the name of a built-in bot."""
    from game.bots.registry import BOTS

    name = text.strip().casefold()
    if name.endswith(".py"):
        return str(Path(text.strip()).absolute())
    if name not in BOTS:
        choices = listed([*BOTS, "a file that ends in .py"], "or")
        raise ArgumentTypeError(
            f"choose {choices}, not '{printable(text)}'.{suggestion(name, BOTS)}"
        )
    return name


def scores(text: str) -> dict[str, int]:
    found: dict[str, int] = {}
    for part in filter(str.strip, text.split(",")):
        pair = re.fullmatch(r"\s*([^=]+?)\s*=\s*([-+]?[0-9]{1,6})\s*", part)
        if not pair:
            raise ArgumentTypeError(f"write each as name=number, not '{printable(part.strip())}'")
        key = "_".join(re.split(r"[\s:_-]+", pair[1].casefold()))
        if key in found:
            raise ArgumentTypeError(f"'{printable(key)}' is given twice")
        found[key] = int(pair[2])
    return found
