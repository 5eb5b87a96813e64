"""What is there for an effect or a formula to use, in the place where it stands."""

from collections.abc import Iterable
from typing import NamedTuple

from game.engine.queries.events import BY_NAME

# Who a subject could be.
Who = frozenset[str]
NOBODY: Who = frozenset()
THE_HERO: Who = frozenset({"hero"})
A_MONSTER: Who = frozenset({"monster"})
ANYONE = THE_HERO | A_MONSTER


class Setting(NamedTuple):
    user: Who = NOBODY
    # Its user has just died or vanished: it can be asked about, but can do nothing.
    is_user_gone: bool = False
    target: Who = THE_HERO
    # The target is always whoever has or uses the entry.
    is_target_user: bool = False
    other: Who = NOBODY
    # The terms of events that have a meaning.
    tells: frozenset[str] = frozenset()
    # Its own item, or one in question; and one that a deed picked.
    has_item: bool = False
    has_pick: bool = False
    has_feature: bool = False
    follows_damage: bool = False

    def who(self, subject: str) -> Who:
        """As a formula means it. With no user, `self` is the hero."""
        if subject in ("target", "other"):
            return self.target if subject == "target" else self.other
        return THE_HERO if subject == "hero" else self.user or THE_HERO

    def aimed_at(self, target: Who, is_user: bool = False) -> "Setting":
        return self._replace(target=target, is_target_user=is_user)


# For a place that is not known here.
ANYWHERE = Setting(
    user=ANYONE,
    target=ANYONE,
    other=ANYONE,
    tells=frozenset(name for event in BY_NAME.values() for name in event.tells),
    has_item=True,
    has_pick=True,
    has_feature=True,
    follows_damage=True,
)


def any_of(settings: Iterable[Setting]) -> Setting:
    """What is there in at least one of them."""
    found = list(settings)
    if not found:
        return ANYWHERE
    return Setting(
        user=NOBODY.union(*(each.user for each in found)),
        is_user_gone=all(each.is_user_gone for each in found),
        target=NOBODY.union(*(each.target for each in found)),
        is_target_user=all(each.is_target_user for each in found),
        other=NOBODY.union(*(each.other for each in found)),
        tells=frozenset[str]().union(*(each.tells for each in found)),
        has_item=any(each.has_item for each in found),
        has_pick=any(each.has_pick for each in found),
        has_feature=any(each.has_feature for each in found),
        follows_damage=any(each.follows_damage for each in found),
    )
