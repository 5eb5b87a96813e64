"""One action a turn, more when hasted and fewer when slowed."""

from game.core.ecs import Entity
from game.packs.schemas.powers import Ability, Power, Spell
from game.rules.endurance.scores import ACTION, Part
from game.rules.interface import Pacing
from game.rules.terms import Arm, Cost, Effort

ONE_ACTION = Cost(time=ACTION)


class EndurancePacing(Part, Pacing):
    def order(self, entities: list[Entity]) -> list[Entity]:
        return entities

    def begin_turn(self, entity: Entity) -> None:
        self.tables.tempo[entity].energy += self.scores.speed(entity)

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

    def effort_cost(self, entity: Entity, effort: Effort) -> Cost:
        return ONE_ACTION

    def pay(self, entity: Entity, cost: Cost) -> None:
        self.tables.tempo[entity].energy -= cost.time
        if cost.power:
            self.scores.lose_mep(entity, cost.power)

    def ways_to_spend(
        self, entity: Entity, arm: Arm | None, power: Power | None
    ) -> list[tuple[int, int]]:
        actions = most = -(-self.scores.speed(entity) // ACTION)
        if power is None:
            return [(0, actions if arm else 0)]
        if isinstance(power, Spell):  # A monster never spends its last MEP.
            most = min(actions, max(0, self.pools[entity].mep - 1) // (power.level + 1))
        elif isinstance(power, Ability) and power.cooldown:
            most = 1
        return [(uses, actions - uses if arm else 0) for uses in range(1, most + 1)]
