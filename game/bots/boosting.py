"""How much life the careful bot puts on its attacks, where the rules let it."""

from collections.abc import Iterator
from dataclasses import replace

from game.api.commands import Command, Feat
from game.api.details import Upkeep
from game.api.game import Game
from game.api.view import CreatureView

CHOICES = (0, 2, 4, 6)
# Foes spend the rest of their turns on moving, winding up and the like.
STRIKING_SHARE = 0.6


def cheapest_bonus(damage: dict[int, float], harm_a_turn: float, upkeep: Upkeep) -> int:
    """The bonus that loses the least life, spent or struck off, for each point of damage dealt."""

    def price(bonus: int) -> float:
        return (harm_a_turn + upkeep.base + upkeep.per_point * bonus) / (damage[bonus] + 1e-9)

    return min(damage, key=price)


class Booster:
    def __init__(self, game: Game) -> None:
        self.game = game
        # The order that it has given, while that stands.
        self.order: Feat | None = None
        self.weighed: list[int] = []

    def adjust(self, pressing: list[CreatureView]) -> Iterator[Command]:
        """`pressing` holds the foes at close quarters in a hard fight, the target first."""
        entities = [foe.entity for foe in pressing]
        if entities == self.weighed:
            return
        # The odds shown include the bonus, so it comes off before they are read.
        if order := self.order:
            self.order = None
            yield replace(order, amount=0)
        self.weighed = entities
        if not entities:
            return
        for offer in self.game.feats():
            if offer.attack_bonus and isinstance(offer.command, Feat):
                if bonus := self._best_bonus(entities, offer.attack_bonus):
                    self.order = replace(offer.command, amount=bonus)
                    yield self.order
                return

    def _best_bonus(self, foes: list[int], upkeep: Upkeep) -> int:
        harm = sum(map(self.game.mean_harm, foes))
        damage = dict(zip(CHOICES, self.game.mean_damage(foes[0], CHOICES), strict=False))
        return cheapest_bonus(damage, STRIKING_SHARE * harm, upkeep)
