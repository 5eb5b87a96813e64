"""Errors whose message is meant for the person at the keyboard."""

from collections.abc import Iterable
from difflib import get_close_matches


class GameError(Exception):
    """A file or a run cannot be used. The message names the cause and the cure."""


class UsageError(GameError):
    """The request itself is wrong: a bad flag or an illegal build."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence offering the nearest known word, or nothing when none is near."""
    near = get_close_matches(word.casefold(), list(known), n=1)
    return f" Did you mean '{near[0]}'?" if near else ""
