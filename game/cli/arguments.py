"""Turning what was typed after a flag into a value, or into a message that says what is wrong."""

import re
from argparse import ArgumentTypeError
from collections.abc import Callable

from game.core.errors import UsageError, suggestion
from game.core.rng import clean_seed
from game.core.text import listed, printable

MOST_SEEDS = 100_000
_RANGE = re.compile(r"\s*([0-9]{1,20})\s*[-–]\s*([0-9]{1,20})\s*")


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
    for part in filter(str.strip, text.split(",")):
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
