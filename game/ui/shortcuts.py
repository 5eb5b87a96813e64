"""What a quick slot can hold, and what it stands for just now."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from game.api.commands import Cast, Equip, Throw, Unequip, Use
from game.api.details import Offer
from game.api.game import Game
from game.api.view import ItemView, Scene
from game.saves.habits import Shortcut
from game.ui.tailored import TailoredGame

SLOTS = range(1, 9)
_VERBS: dict[type, Literal["use", "throw", "equip"]] = {
    Use: "use",
    Throw: "throw",
    Equip: "equip",
    Unequip: "equip",
}


def slot_action(number: int) -> str:
    return f"slot_{number}"


def shortcut_to(game: Game, offer: Offer) -> Shortcut | None:
    command = offer.command
    if isinstance(command, Cast):
        return Shortcut("cast", command.power, offer.label)
    if isinstance(command, Use | Throw | Equip | Unequip) and (find := game.find_of(command.item)):
        return Shortcut(_VERBS[type(command)], find.kind.key, find.kind.name, command.item)
    return None


def ways_to_use(game: Game, item: ItemView) -> list[Offer]:
    """The likeliest first: a flask that does harm is for throwing, as a dart is."""

    def rank(offer: Offer) -> int:
        if isinstance(offer.command, Use):
            return 2 if offer.intent in ("harm", "hinder") else 0
        return 1 if isinstance(offer.command, Throw) else 3

    offers = game.item_offers(item.entity)
    return sorted((each for each in offers if type(each.command) in _VERBS), key=rank)


def items_for(game: Game, scene: Scene, shortcut: Shortcut) -> list[ItemView]:
    """Those of its kind in the pack, starting with the one that it was made from."""
    finds = ((item, game.find_of(item.entity)) for item in scene.pack)
    items = [item for item, find in finds if find and find.kind.key == shortcut.key]
    return sorted(items, key=lambda item: item.entity != shortcut.item)


def item_offer(game: Game, scene: Scene, shortcut: Shortcut) -> tuple[ItemView, Offer] | None:
    """An empty tool gives way to another of its kind."""
    found = [
        (item, offer)
        for item in items_for(game, scene, shortcut)
        for offer in ways_to_use(game, item)
        if _VERBS[type(offer.command)] == shortcut.verb
    ]
    return min(found, key=lambda pair: pair[1].charges == 0, default=None)


def name_now(game: Game, key: str, name: str) -> str:
    """Of a kind that may have been identified since it went by this name."""
    if key != name:
        return name
    kinds = (each.kind for category in game.item_categories() for each in category.discovered)
    return next((kind.name for kind in kinds if kind.key == key), name)


class SlotLook(NamedTuple):
    number: int
    verb: str
    name: str
    # These two are None for a power, and the item for one that has run out as well.
    item: ItemView | None = None
    left: int | None = None

    @property
    def words(self) -> str:
        if self.verb == "cast":
            return self.name
        if self.verb == "equip":
            return f"ready {self.item.name}" if self.item else f"ready {self.name} (not carried)"
        return f"{self.verb} {self.name} ({self.left or 'none'} left)"


def slot_looks(game: TailoredGame, scene: Scene) -> Iterator[SlotLook]:
    for number, shortcut in sorted(game.habits.slots.items()):
        if number not in SLOTS:
            continue
        if shortcut.verb == "cast":
            yield SlotLook(number, shortcut.verb, shortcut.name)
        elif items := items_for(game, scene, shortcut):
            find = game.find_of(items[0].entity)
            name = game.noted(find.kind.name if find else shortcut.name)
            charges = [
                offer.charges
                for item in items
                for offer in game.item_offers(item.entity)
                if offer.charges is not None
            ]
            left = sum(charges or (item.count for item in items))
            yield SlotLook(number, shortcut.verb, name, items[0], left)
        else:
            name = game.noted(name_now(game, shortcut.key, shortcut.name))
            yield SlotLook(number, shortcut.verb, name, left=0)
