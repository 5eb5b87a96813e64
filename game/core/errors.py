"""Errors whose message is meant for the person at the keyboard."""

from collections.abc import Iterable

# Out of 100.
LEAST_LIKENESS = 60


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
    # Imported late, since a launch with no mistake in it has no use for it.
    from rapidfuzz import fuzz, process

    # Of words that are equally near the first wins, so their order must not be left to chance.
    words = sorted(known)
    near = process.extractOne(
        word.casefold(), words, scorer=fuzz.ratio, score_cutoff=LEAST_LIKENESS
    )
    return f" Did you mean '{near[0]}'?" if near else ""
