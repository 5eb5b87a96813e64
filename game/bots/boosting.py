"""How much PEP the careful bot puts on its attacks (rule E8)."""

from collections.abc import Iterator

from game.api.commands import Command, Feat
from game.api.details import BlowOdds
from game.api.game import Game
from game.api.view import CreatureView

BOOST = "boost"
CHOICES = (0, 2, 4, 6)
# With the extra attack, which costs this much.
ATTACKS, EXTRA_ATTACK = 2, 2
# Foes spend the rest of their turns on moving, winding up and the like.
STRIKING_SHARE = 0.6


def cheapest_boost(blow: BlowOdds, harm_a_turn: float) -> int:
    """The boost that loses the least PEP, spent or struck off, for each point of damage dealt."""

    def price(boost: int) -> float:
        # Each +1 adds a point to every blow that already hit, and turns one more face into a hit.
        hits = (min(1.0, blow.hit + (point + 1) / 20) for point in range(boost))
        return (harm_a_turn + EXTRA_ATTACK + ATTACKS * boost) / (
            blow.mean_damage + sum(hits) + 1e-9
        )

    return min(CHOICES, key=price)


class Booster:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.boost = 0
        self.weighed: list[int] = []

    def adjust(self, pressing: list[CreatureView]) -> Iterator[Command]:
        """`pressing` holds the foes at close quarters in a hard fight, the target first."""
        entities = [foe.entity for foe in pressing]
        if entities == self.weighed:
            return
        # The odds shown include the boost, so it comes off before they are read.
        if self.boost:
            self.boost = 0
            yield Feat(BOOST, 0)
        self.weighed = entities
        offered = (offer.command for offer in self.game.feats()) if pressing else ()
        if any(isinstance(each, Feat) and each.key == BOOST for each in offered):
            odds = [each for each in map(self.game.matchup, entities) if each]
            self.boost = cheapest_boost(
                odds[0].yours, STRIKING_SHARE * sum(each.theirs.mean_damage for each in odds)
            )
            if self.boost:
                yield Feat(BOOST, self.boost)
