"""Kinds of item, as far as the hero can tell them apart."""

from typing import NamedTuple

from game.api.view import Lack


class Kind(NamedTuple):
    # It stays the same when the kind is identified. For one that has a disguise, it is that name.
    key: str
    name: str
    glyph: str
    color: str
    category: str
    is_known: bool


class Find(NamedTuple):
    """An item that is carried, or that the hero has seen on this floor."""

    kind: Kind
    # It was dropped on purpose, is known to be cursed or is the prize, so it is never taken unasked.
    is_left_alone: bool = False
    lack: Lack | None = None


class Burden(NamedTuple):
    """How full the pack is."""

    slots: int
    load: float
    # The load that can be carried unslowed. None under a ruleset that weighs nothing.
    most_load: float | None
    # Of each stack whose kind is known, if weight counts.
    weights: dict[int, float]
    # Artefacts, and what a quest or a way asks for.
    treasures: frozenset[int]
    # Of each known piece of gear: what it gives that its rating leaves out, and how much of each.
    benefits: dict[int, dict[str, int]]


class Discovery(NamedTuple):
    kind: Kind
    summary: str


class ItemCategory(NamedTuple):
    id: str
    name: str
    # Disguised kinds that have been identified, and ingredients whose virtues are known.
    discovered: tuple[Discovery, ...]
    # The true names of the kinds that are still in disguise, in alphabetical order.
    undiscovered: tuple[str, ...]
