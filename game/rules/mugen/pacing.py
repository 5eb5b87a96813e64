"""The tactical turn: movement and Action Points (M11, M12, M14, M17)."""

from functools import partial

from game.core.ecs import Entity
from game.packs.schemas.powers import Ability, Power
from game.rules.arms import arms
from game.rules.interface import Pacing
from game.rules.mugen.magic import ap_and_magic, power_cost
from game.rules.mugen.scores import Part, Scores, least_cost
from game.rules.mugen.weapons import handling
from game.rules.terms import Arm, Cost, Effort, Obstacle
from game.world.profile import per_gear, per_profile

ONE_STEP = Cost(steps=1)


def dash_cost(scores: Scores, entity: Entity) -> int:
    return scores.reduced(entity, scores.numbers.dash_ap)


def can_dash(scores: Scores, entity: Entity) -> bool:
    turn = scores.tables.turn[entity]
    return not turn.dashed and turn.ap >= dash_cost(scores, entity)


@per_profile
def _cheapest_chore(scores: Scores, entity: Entity) -> int:
    numbers = scores.numbers
    return scores.reduced(entity, min(numbers.item_ap, numbers.skill_ap, numbers.dash_ap))


@per_gear
def _ap_costs(scores: Scores, entity: Entity) -> dict[object, list[int]]:
    return {}


@per_profile
def _cheapest_attack_or_power(scores: Scores, entity: Entity) -> int:
    profile, powers = scores.profile(entity), scores.world.content.powers
    # Most statuses change neither of these, and nothing else that they change bears on AP.
    kept, key = _ap_costs(scores, entity), (profile.total("ap_cost"), *profile.powers)
    if key not in kept:
        attacks = [handling(scores, entity, arm).ap for arm in arms(scores.world, entity)]
        kept[key] = attacks + [power_cost(scores, entity, powers[p]).time for p in profile.powers]
    return min([*kept[key], scores.max_ap(entity) + 1])


@per_profile
def _whole_turn(scores: Scores, entity: Entity) -> tuple[int, int]:
    return scores.max_ap(entity), scores.stride(entity)


@per_profile
def _place_in_order(scores: Scores, entity: Entity) -> int:
    return -scores.actual(entity)["dex"]


class MugenPacing(Part, Pacing):
    def order(self, entities: list[Entity]) -> list[Entity]:
        # The same order holds outside combat, so that entering it gives nobody two turns running.
        return sorted(entities, key=partial(_place_in_order, self.scores))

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
            turn.ap, turn.steps = _whole_turn(scores, entity)

    def can_act(self, entity: Entity) -> bool:
        turn = self.tables.turn[entity]
        if not self.world.in_combat:
            return not turn.acted
        flags = self.world.profile(entity).flags
        if "encased" in flags:  # It can only struggle.
            return turn.ap >= self.scores.reduced(entity, self.numbers.skill_ap)
        if turn.steps > 0 and "immobile" not in flags:
            return True
        if turn.ap >= _cheapest_chore(self.scores, entity):
            return True
        return turn.ap >= _cheapest_attack_or_power(self.scores, entity)

    def end_turn(self, entity: Entity) -> None:
        turn = self.tables.turn[entity]
        turn.ap, turn.steps, turn.acted = 0, 0, True

    def step_cost(self, entity: Entity, ground: int) -> Cost:
        if self.tables.turn[entity].steps:
            return ONE_STEP if ground == 1 else Cost(steps=ground)
        ap = dash_cost(self.scores, entity)
        if not can_dash(self.scores, entity):
            return Cost(obstacle=Obstacle("time", "You have no movement left this turn."))
        return Cost(f"{ap} AP", ap, steps=ground)

    def attack_cost(self, entity: Entity, arm: Arm) -> Cost:
        held = handling(self.scores, entity, arm)
        cost, status = ap_and_magic(held.ap, held.magic), held.powered_by
        if status and all(each.status != status for each in self.world.conditions[entity]):
            needed = self.world.content.statuses[status].name
            text = (
                f"The {arm.name} fires only while you are {needed}, which takes a spell (rule M14)."
            )
            return cost._replace(obstacle=Obstacle("status", text, status))
        return self.scores.against_pools(entity, cost)

    def further_attack_cost(self, entity: Entity, arm: Arm) -> Cost:
        """M11: no attack takes less than half its AP."""
        ap = least_cost(handling(self.scores, entity, arm).full_ap)
        return self.scores.against_pools(entity, Cost(time=ap))

    def effort_cost(self, entity: Entity, effort: Effort) -> Cost:
        if effort == "wait":
            return Cost(ends_turn=True)
        numbers = self.numbers
        prices = {"item": numbers.item_ap, "scroll": numbers.spell_ap, "skill": numbers.skill_ap}
        ap = self.scores.reduced(entity, prices[effort])
        return self.scores.against_pools(
            entity, Cost(f"{ap} AP" if self.world.in_combat else "", ap)
        )

    def pay(self, entity: Entity, cost: Cost) -> None:
        turn = self.tables.turn[entity]
        if cost.steps and cost.time:  # M17: a step past the last one buys the second move.
            turn.dashed, turn.steps = True, self.scores.stride(entity)
        turn.ap -= cost.time
        turn.steps = max(0, turn.steps - cost.steps)
        turn.acted |= bool(cost.time or cost.steps)
        self.pools[entity].magic -= cost.power
        if cost.steps and not self.world.in_combat:
            turns_a_step = 2 if self.scores.is_overloaded(entity) else 1
            turn.lag = cost.steps * turns_a_step - 1
        if cost.ends_turn:
            self.end_turn(entity)

    def ways_to_spend(
        self, entity: Entity, arm: Arm | None, power: Power | None
    ) -> list[tuple[int, int]]:
        scores, ap = self.scores, self.scores.max_ap(entity)

        def attacks_with(left: int) -> int:
            return left // handling(scores, entity, arm).ap if arm else 0

        if power is None:
            return [(0, attacks_with(ap))]
        cost = power_cost(scores, entity, power)
        most = ap // cost.time
        if cost.power:
            most = min(most, scores.magic_after(entity, 1) // cost.power)
        if isinstance(power, Ability) and power.cooldown:
            most = min(most, 1)
        return [(uses, attacks_with(ap - uses * cost.time)) for uses in range(1, most + 1)]
