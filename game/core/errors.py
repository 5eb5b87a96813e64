"""Errors whose message is meant for the person at the keyboard."""

from collections.abc import Iterable
from difflib import get_close_matches


class GameError(Exception):
    """A file or a run cannot be used. The message names the cause and the cure."""

    def __reduce__(self) -> tuple[type["GameError"], tuple[str]]:
        # It leaves a worker process as its message: pickle cannot call each subclass's __init__.
        return GameError, (str(self),)


class UsageError(GameError):
    """The request itself is wrong: a bad flag or an illegal build."""


def reason(error: OSError) -> str:
    """The system's own words, to follow a colon."""
    return str(error.strerror or error).lower()


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence offering the nearest known word, or nothing when none is near."""
    near = get_close_matches(word.casefold(), list(known), n=1)
    return f" Did you mean '{near[0]}'?" if near else ""
