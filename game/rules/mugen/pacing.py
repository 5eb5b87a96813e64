"""The tactical turn: movement and Action Points (M11, M12, M14, M17)."""

from game.api.events import Refused
from game.api.view import Budget
from game.core.ecs import Entity
from game.packs.schemas.powers import Ability, Power
from game.rules.arms import arms
from game.rules.interface import Pacing
from game.rules.mugen.magic import power_cost
from game.rules.mugen.scores import Part, Scores
from game.rules.mugen.weapons import handling
from game.rules.terms import Arm, Cost, Effort
from game.world.state import HERO

ONE_STEP = Cost(steps=1)


def dash_cost(scores: Scores, entity: Entity) -> int:
    return scores.reduced(entity, scores.numbers.dash_ap)


def can_dash(scores: Scores, entity: Entity) -> bool:
    turn = scores.tables.turn[entity]
    return not turn.dashed and turn.ap >= dash_cost(scores, entity)


class MugenPacing(Part, Pacing):
    def order(self, entities: list[Entity]) -> list[Entity]:
        # The same order holds outside combat, so that entering it gives nobody two turns running.
        return sorted(entities, key=lambda entity: -self.scores.actual(entity)["dex"])

    def begin_turn(self, entity: Entity) -> None:
        turn, scores = self.tables.turn[entity], self.scores
        turn.dashed = turn.acted = False
        if self.world.in_combat:
            turn.lag = 0
            self.pools[entity].regenerated_on = self.world.run.turn
            scores.regenerate(entity, 1)  # M6
        if turn.lag:
            turn.lag -= 1
            self.end_turn(entity)
        else:
            turn.ap, turn.steps = scores.max_ap(entity), scores.stride(entity)

    def can_act(self, entity: Entity) -> bool:
        turn = self.tables.turn[entity]
        if not self.world.in_combat:
            return not turn.acted
        flags = self.world.profile(entity).flags
        if "encased" in flags:  # It can only struggle.
            return turn.ap >= self.scores.reduced(entity, self.numbers.skill_ap)
        return (turn.steps > 0 and "immobile" not in flags) or turn.ap >= self._cheapest(entity)

    def _cheapest(self, entity: Entity) -> int:
        scores, powers = self.scores, self.world.content.powers
        numbers = scores.numbers
        return min(
            scores.reduced(entity, min(numbers.item_ap, numbers.skill_ap, numbers.dash_ap)),
            *(handling(scores, entity, arm).ap for arm in arms(self.world, entity)),
            *(
                power_cost(scores, entity, powers[k]).time
                for k in self.world.profile(entity).powers
            ),
            scores.max_ap(entity) + 1,
        )

    def end_turn(self, entity: Entity) -> None:
        turn = self.tables.turn[entity]
        turn.ap, turn.steps, turn.acted = 0, 0, True

    def step_cost(self, entity: Entity, ground: int) -> Cost:
        if self.tables.turn[entity].steps:
            return ONE_STEP if ground == 1 else Cost(steps=ground)
        if not can_dash(self.scores, entity):
            raise Refused("You have no movement left this turn.")
        ap = dash_cost(self.scores, entity)
        return Cost(f"{ap} AP", ap, steps=ground)

    def attack_cost(self, entity: Entity, arm: Arm) -> Cost:
        held = handling(self.scores, entity, arm)
        if status := self.missing_power(entity, arm):
            needed = self.world.content.statuses[status].name
            raise Refused(
                f"The {arm.name} fires only while you are {needed}, which takes a spell (rule M14)."
            )
        self.scores.check_magic(entity, held.magic)
        self.scores.check_ap(entity, held.ap)
        label = f"{held.ap} AP" + (f", {held.magic} magic" if held.magic else "")
        return Cost(label, held.ap, power=held.magic)

    def is_powered(self, entity: Entity, arm: Arm) -> bool:
        can_pay = self.pools[entity].magic >= handling(self.scores, entity, arm).magic
        return can_pay and not self.missing_power(entity, arm)

    def missing_power(self, entity: Entity, arm: Arm) -> str | None:
        status = handling(self.scores, entity, arm).powered_by
        return (
            None if any(each.status == status for each in self.world.conditions[entity]) else status
        )

    def effort_cost(self, entity: Entity, effort: Effort) -> Cost:
        if effort == "wait":
            return Cost(ends_turn=True)
        base = self.numbers.item_ap if effort == "item" else self.numbers.skill_ap
        ap = self.scores.reduced(entity, base)
        self.scores.check_ap(entity, ap)
        return Cost(f"{ap} AP" * self.world.in_combat, ap)

    def share_of_turn(self, cost: Cost) -> float:
        return cost.time / max(1, self.scores.max_ap(HERO))

    def pay(self, entity: Entity, cost: Cost) -> None:
        turn = self.tables.turn[entity]
        if cost.steps and cost.time:  # M17: a step past the last one buys the second move.
            turn.dashed, turn.steps = True, self.scores.stride(entity)
        turn.ap -= cost.time
        turn.steps = max(0, turn.steps - cost.steps)
        turn.acted |= bool(cost.time or cost.steps)
        self.pools[entity].magic -= cost.power
        if cost.steps and not self.world.in_combat:
            turn.lag = cost.steps * (1 + self.scores.is_overloaded(entity)) - 1
        if cost.ends_turn:
            self.end_turn(entity)

    def buy_extra_attack(self, entity: Entity) -> str | None:
        return None

    def uses_per_turn(self, entity: Entity, means: Arm | Power) -> int:
        if isinstance(means, Arm):
            return self.scores.max_ap(entity) // handling(self.scores, entity, means).ap
        scores, cost = self.scores, power_cost(self.scores, entity, means)
        uses = scores.max_ap(entity) // cost.time
        if cost.power:
            uses = min(uses, scores.magic_after(entity, 1) // cost.power)
        return min(uses, 1) if isinstance(means, Ability) and means.cooldown else uses

    def attacks_after(self, entity: Entity, power: Power, uses: int, arm: Arm) -> int:
        left = self.scores.max_ap(entity) - uses * power_cost(self.scores, entity, power).time
        return left // handling(self.scores, entity, arm).ap

    def steps_before_a_blow(self, entity: Entity) -> int:
        return self.scores.stride(entity)

    def punishes_leaving(self) -> bool:
        return self.world.in_combat

    def spare_load(self) -> float:
        return self.scores.carry(HERO) - self.scores.load(HERO)

    def budget(self) -> Budget | None:
        if not self.world.in_combat:
            return None
        extra = self.scores.stride(HERO) if can_dash(self.scores, HERO) else 0
        return Budget(self.tables.turn[HERO].steps, extra)
