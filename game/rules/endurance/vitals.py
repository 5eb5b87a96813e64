"""The two pools (E14-E16)."""

from game.api.details import Regain, Trickle
from game.core.clock import HOUR
from game.core.ecs import Entity
from game.rules.endurance.scores import Part
from game.rules.interface import Vitals
from game.rules.terms import Capabilities, Rest
from game.world.run import HERO

TURNS_PER_PEP = 12 * HOUR


def after_damage(pep: int, mep: int, damage: int, damage_type: str) -> tuple[int, int]:
    """E14: a blow spills from PEP into MEP; mental damage takes only MEP."""
    on_pep = 0 if damage_type == "mind" else min(pep, damage)
    return pep - on_pep, max(0, mep - (damage - on_pep))


class EnduranceVitals(Part, Vitals):
    lets_magic_be_restored = False

    def remaining(self, entity: Entity) -> int:
        return self.pools[entity].pep + self.pools[entity].mep

    def capabilities(self, entity: Entity) -> Capabilities:
        return self.scores.capabilities(entity)

    def wounds(self, entity: Entity, magical: bool = False) -> int:
        return max(0, self.scores.max_pep(entity) - self.pools[entity].pep)

    def wakes_on(self, entity: Entity) -> int | None:
        since = self.pools[entity].out_since
        return None if since is None else since + HOUR  # E15

    def hurt(self, entity: Entity, damage: int, damage_type: str) -> str:
        pools = self.pools[entity]
        had_pep = pools.pep
        pools.pep, mep = after_damage(pools.pep, pools.mep, damage, damage_type)
        self.scores.lose_mep(entity, pools.mep - mep)
        if entity == HERO and had_pep and not pools.pep and pools.mep:
            return "have no PEP left: STR and COR bonuses are lost"
        return ""

    def is_fatal(self, entity: Entity, damage: int, damage_type: str) -> bool:
        pools = self.pools[entity]
        return after_damage(pools.pep, pools.mep, damage, damage_type) == (0, 0)

    def heal(self, entity: Entity, amount: int, magical: bool) -> int:
        healed = min(amount, self.wounds(entity))  # E16: only ever PEP
        self.pools[entity].pep += healed
        return healed

    def restore(self, entity: Entity, share: int) -> int:
        return 0  # E16: no spell or potion gives MEP.

    def settle(self, entity: Entity) -> None:
        """E3: a pool drops to fit its maximum, which is at least 1, and never rises with it."""
        pools = self.pools[entity]
        pools.pep = min(pools.pep, self.scores.max_pep(entity))
        pools.mep = min(pools.mep, self.scores.max_mep(entity))

    def catch_up(self, entity: Entity) -> None:
        pools, turn = self.pools[entity], self.world.run.turn
        if turn - pools.recovering_since >= TURNS_PER_PEP:
            due = (turn - pools.recovering_since) // TURNS_PER_PEP
            pools.recovering_since += due * TURNS_PER_PEP
            self.heal(entity, due, magical=False)
        if pools.out_since is not None and turn >= pools.out_since + HOUR:
            pools.out_since = None
            pools.mep = 1

    def sleep_an_hour(self, entity: Entity) -> None:
        pools, most = self.pools[entity], self.scores.max_mep(entity)
        # E8: a companion turns MEP into PEP at camp, as a Fighter would before each hour.
        is_companion = entity != HERO and self.world.is_ally(entity)
        if is_companion and pools.mep == most > 1:
            pools.mep -= self.heal(entity, 1, magical=False)
        pools.mep = min(most, pools.mep + 1)

    def rest(self, entity: Entity) -> Rest:
        missing = self.scores.max_mep(entity) - self.pools[entity].mep
        waited = self.world.run.turn - self.pools[entity].recovering_since
        regain = Regain(power_hourly=1, life_trickle=Trickle(1, TURNS_PER_PEP, waited))
        return Rest("gives 1 MEP (and twelve give 1 PEP)", 1, missing, regain)
