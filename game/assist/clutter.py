"""What in the pack is of no more use."""

from game.api.game import Game
from game.api.view import ItemView, Scene

Benefits = dict[int, dict[str, int]]


def is_upgrade(scene: Scene, item: ItemView) -> bool:
    """Whether it is the best that the hero carries for its slot, and better than what is in use."""
    rivals = [each for each in scene.pack if each.slot == item.slot and not each.is_outdone]
    if not item.slot or item.worn or not item.rating or item.is_outdone:
        return False
    return item is max(rivals, key=lambda each: (each.rating, each.worn))


def _gives_more(scene: Scene, item: ItemView, benefits: Benefits) -> bool:
    """Whether it has benefits that nothing in use or rated higher for its slot has as much of."""
    own = benefits[item.entity]
    rivals = [each for each in scene.pack if each.slot == item.slot and each.known]
    rivals.sort(key=lambda each: (each.worn, each.rating), reverse=True)
    return bool(own) and not any(
        all(benefits[rival.entity].get(key, 0) >= amount for key, amount in own.items())
        for rival in rivals[: rivals.index(item)]
    )


def _why_idle(game: Game, scene: Scene, item: ItemView, benefits: Benefits) -> str | None:
    if item.worn or not item.known:
        return None
    if not item.slot:
        is_spent = any(offer.charges == 0 for offer in game.item_offers(item.entity))
        return "spent" if is_spent else None
    if not item.rating:
        # It may be barred to the hero, or only cursed, or a shield beside a two-handed weapon.
        return "unsuitable"
    return None if is_upgrade(scene, item) or _gives_more(scene, item, benefits) else "outclassed"


def clutter(game: Game, scene: Scene) -> dict[int, str]:
    """Each such item, and why."""
    benefits = game.burden().benefits
    reasons = ((item, _why_idle(game, scene, item, benefits)) for item in scene.pack)
    return {item.entity: why for item, why in reasons if why}
