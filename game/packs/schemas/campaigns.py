"""A game of its own, chosen at the title."""

from game.packs.schemas.base import Entry, Limited


class Campaign(Entry, Limited):
    """A game of its own."""
