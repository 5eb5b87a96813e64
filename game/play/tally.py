"""Counts of a run that the engine itself has no use for."""

from collections.abc import Sequence

from game.engine.facts import Died, Fact, Vanished
from game.play.live_game import LiveGame
from game.world.run import HERO


class Tally:
    """It counts from when it is made, which must be once there is a hero."""

    def __init__(self, game: LiveGame) -> None:
        self._sim = game.sim
        self.kills = 0
        # The purse that the hero began with, and every rise in it.
        self.gold_found = self.gold_left = game.world.inventory[HERO].gold
        game.listener = self._count

    def _count(self, facts: Sequence[Fact]) -> None:
        gold = self._sim.world.inventory[HERO].gold
        self.gold_found += max(0, gold - self.gold_left)
        self.gold_left = gold
        for fact in facts:
            if type(fact) is Died and (author := fact.cause.author):
                is_own_doing = author.entity == fact.who.entity
                self.kills += not is_own_doing and self._is_of_party(author.entity, facts)

    def _is_of_party(self, killer: int, facts: Sequence[Fact]) -> bool:
        if self._sim.is_alive(killer):
            return self._sim.world.is_ally(killer)
        # An ally may strike and be gone within one command.
        gone = (fact.who for fact in facts if isinstance(fact, Died | Vanished))
        return killer == HERO or any(
            who.entity == killer and who.attitude == "ally" for who in gone
        )
