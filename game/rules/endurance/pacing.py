"""One action a turn, more when hasted and fewer when slowed; and E8's extra attack."""

from game.api.view import Budget
from game.core.ecs import Entity
from game.packs.schemas.powers import Ability, Power, Spell
from game.rules.endurance.scores import ACTION, FEAT_PRICE, Part
from game.rules.interface import Pacing
from game.rules.terms import Arm, Cost, Effort

SLOWEST, FASTEST = 25, 300
ONE_ACTION = Cost(time=ACTION)


class EndurancePacing(Part, Pacing):
    def order(self, entities: list[Entity]) -> list[Entity]:
        return entities

    def _speed(self, entity: Entity) -> int:
        return max(SLOWEST, min(FASTEST, ACTION + self.world.profile(entity).total("speed")))

    def begin_turn(self, entity: Entity) -> None:
        self.tables.tempo[entity].energy += self._speed(entity)

    def can_act(self, entity: Entity) -> bool:
        return self.tables.tempo[entity].energy >= ACTION

    def end_turn(self, entity: Entity) -> None:
        tempo = self.tables.tempo[entity]
        if tempo.energy > 0:
            tempo.energy %= ACTION

    def step_cost(self, entity: Entity, ground: int) -> Cost:
        return ONE_ACTION if ground == 1 else Cost(time=ACTION * ground)

    def attack_cost(self, entity: Entity, arm: Arm) -> Cost:
        return ONE_ACTION

    def is_powered(self, entity: Entity, arm: Arm) -> bool:
        return True

    def missing_power(self, entity: Entity, arm: Arm) -> str | None:
        return None

    def effort_cost(self, entity: Entity, effort: Effort) -> Cost:
        return ONE_ACTION

    def share_of_turn(self, cost: Cost) -> float:
        return cost.time / ACTION

    def pay(self, entity: Entity, cost: Cost) -> None:
        self.tables.tempo[entity].energy -= cost.time
        if cost.power:
            self.scores.lose_mep(entity, cost.power)

    def buy_extra_attack(self, entity: Entity) -> str | None:
        stance, tempo = self.tables.stance.get(entity), self.tables.tempo[entity]
        if not stance or not stance.extra_attack or tempo.extra_attack_on == self.world.run.turn:
            return None
        if self.scores.spare_pep(entity) < FEAT_PRICE:
            return None
        tempo.extra_attack_on = self.world.run.turn
        self.pools[entity].pep -= FEAT_PRICE
        return f"{FEAT_PRICE} PEP"

    def uses_per_turn(self, entity: Entity, means: Arm | Power) -> int:
        if isinstance(means, Ability) and means.cooldown:
            return 1
        actions = -(-self._speed(entity) // ACTION)
        if isinstance(means, Spell):  # A monster never spends its last MEP.
            return min(actions, max(0, self.pools[entity].mep - 1) // (means.level + 1))
        return actions

    def attacks_after(self, entity: Entity, power: Power, uses: int, arm: Arm) -> int:
        return self.uses_per_turn(entity, arm) - uses

    def steps_before_a_blow(self, entity: Entity) -> int:
        return (self._speed(entity) - 1) // ACTION

    def punishes_leaving(self) -> bool:
        return False

    def spare_load(self) -> float:
        return float("inf")

    def budget(self) -> Budget | None:
        return None
