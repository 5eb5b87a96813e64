"""Health and magic (M3, M6, M8, M17)."""

from game.api.details import Allowance, Regain, Trickle
from game.core.clock import MINUTE
from game.core.ecs import Entity
from game.rules.interface import Vitals
from game.rules.mugen.capabilities import capabilities
from game.rules.mugen.scores import POINTS_PER_FORTUNE, Part
from game.rules.shared import total
from game.rules.terms import Capabilities, Rest
from game.world.run import HERO

CAMP_HOURS = 8
HOURS_PER_RATION = 24


class MugenVitals(Part, Vitals):
    def remaining(self, entity: Entity) -> int:
        return self.pools[entity].health

    def capabilities(self, entity: Entity) -> Capabilities:
        return capabilities(self.scores, entity)

    def wounds(self, entity: Entity, magical: bool = False) -> int:
        pools = self.pools[entity]
        missing = self.scores.max_health(entity) - pools.health
        if magical and entity == HERO:
            return max(0, min(missing, self.scores.healing_limit(entity) - pools.healed_by_magic))
        return missing

    def wakes_on(self, entity: Entity) -> int | None:
        return None

    def hurt(self, entity: Entity, damage: int, damage_type: str) -> str:
        self.pools[entity].health = max(0, self.pools[entity].health - damage)
        return ""

    def heal(self, entity: Entity, amount: int, magical: bool) -> int:
        healed = min(amount, self.wounds(entity, magical))
        self.pools[entity].health += healed
        if magical:
            self.pools[entity].healed_by_magic += healed
        return healed

    def restore(self, entity: Entity, share: int) -> int:
        pools, most = self.pools[entity], self.scores.max_magic(entity)
        restored = max(-pools.magic, min(most * share // 100, most - pools.magic))
        pools.magic += restored
        return restored

    def settle(self, entity: Entity) -> None:
        pools, turn, scores = self.pools[entity], self.tables.turn[entity], self.scores
        pools.health = min(pools.health, scores.max_health(entity))
        pools.magic = min(pools.magic, scores.max_magic(entity))
        turn.ap = min(turn.ap, scores.max_ap(entity))
        turn.steps = min(turn.steps, scores.stride(entity))
        career, fortune = self.tables.career.get(entity), scores.actual(entity)["frtn"]
        if career and fortune > career.fortune_paid:  # M9
            career.granted += POINTS_PER_FORTUNE * (fortune - career.fortune_paid)
            career.fortune_paid = fortune

    def catch_up(self, entity: Entity) -> None:
        """M6: outside combat, magic comes by the minute."""
        pools = self.pools[entity]
        minutes = (self.world.run.turn - pools.regenerated_on) // MINUTE
        if minutes and not self.world.in_combat:
            pools.regenerated_on += minutes * MINUTE
            self.scores.regenerate(entity, minutes)

    def _hourly_healing(self) -> int:
        return max(1, -(-self.numbers.camp_healing(self.world.floor.danger) // CAMP_HOURS))

    def sleep_an_hour(self, entity: Entity) -> None:
        pools = self.pools[entity]
        self.heal(entity, self._hourly_healing(), magical=False)
        pools.healed_by_magic = max(0, pools.healed_by_magic - self._allowance(entity).hourly)

    def _allowance(self, entity: Entity) -> Allowance:
        most = self.scores.healing_limit(entity)
        return Allowance(most - self.pools[entity].healed_by_magic, most, -(-most // CAMP_HOURS))

    def rest(self, entity: Entity) -> Rest:
        hourly = self._hourly_healing()
        waited = self.world.run.turn - self.pools[entity].regenerated_on
        magic = Trickle(max(0, total(self.scores.regeneration(entity))), MINUTE, waited)
        return Rest(
            f"heals {hourly} Health and renews magical healing",
            HOURS_PER_RATION // CAMP_HOURS,
            -(-self.wounds(entity) // hourly),
            Regain(hourly, power_trickle=magic, allowance=self._allowance(entity)),
        )
