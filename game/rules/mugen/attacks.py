"""Attacks as skill rolls against Dodge, with dice for damage (M4, M16)."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum

from game.api.details import BlowOdds
from game.api.events import Roll, Terms
from game.core.dice import Dice, Distribution
from game.core.ecs import Entity
from game.core.odds import added, chance_of_total, mapped, mean, mixed
from game.core.text import summed
from game.rules.blows import blows_to_kill
from game.rules.interface import Attacks
from game.rules.mugen.scores import Part
from game.rules.mugen.weapons import handling
from game.rules.shared import nonzero, total
from game.rules.terms import Arm, Blast, Strike
from game.world.profile import after_resistances

# The chance of a plain hit or of a critical one, its damage, and the mean of that.
Landing = tuple[float, Distribution, float]


@lru_cache(maxsize=512)
def _dealt(dice: Dice, bonus: int, resistances: Terms) -> tuple[Distribution, float]:
    damage = mapped(
        dice.distribution(), lambda rolled: after_resistances(max(1, rolled + bonus), resistances)
    )
    return damage, mean(damage)


def _judge(die: int, margin: int, threshold: int, is_off_guard: bool) -> tuple[bool, bool]:
    """Whether this die hits, and whether critically."""
    if die >= threshold:
        return True, True
    hits = die != 1 and die + margin >= 0
    return hits, hits and is_off_guard


def _dice(dice: Dice, critical: bool) -> Dice:
    return Dice(dice.count * 2, dice.sides, dice.bonus) if critical else dice


@lru_cache(maxsize=512)
def _landings(
    margin: int, threshold: int, is_off_guard: bool, dice: Dice, bonus: int, resistances: Terms
) -> list[Landing]:
    faces = [_judge(die, margin, threshold, is_off_guard) for die in range(1, 21)]
    return [
        (faces.count((True, critical)) / 20, *_dealt(_dice(dice, critical), bonus, resistances))
        for critical in (False, True)
    ]


class MugenAttacks(Part, Attacks):
    def _modifiers(self, strike: Strike) -> Terms:
        is_off_guard = strike.surprised or strike.helpless
        surprise = ("surprise", self.numbers.surprise if is_off_guard else 0)
        to_hit = handling(self.scores, strike.attacker, strike.arm).to_hit
        return to_hit + nonzero((surprise, *strike.situation))

    def _target(self, strike: Strike) -> int:
        return 10 + total(self.scores.dodge(strike.defender))

    def _judge(self, strike: Strike, die: int, margin: int) -> tuple[bool, bool]:
        threshold = self.scores.threshold(strike.attacker, "frtn")
        return _judge(die, margin, threshold, strike.surprised or strike.helpless)

    def _damage_terms(self, strike: Strike) -> Terms:
        armor = ("Armor", -total(self.scores.armor(strike.defender)))
        return nonzero((*handling(self.scores, strike.attacker, strike.arm).damage, armor))

    def roll(self, strike: Strike) -> list[Roll]:
        stream = self.world.run.dice
        modifiers, target, die = self._modifiers(strike), self._target(strike), stream.die(20)
        hits, critical = self._judge(strike, die, total(modifiers) - target)
        damage, working = 0, "a natural 1 misses" if die == 1 else ""
        if hits:
            dice = _dice(handling(self.scores, strike.attacker, strike.arm).dice, critical)
            terms = self._damage_terms(strike)
            rolled = dice.roll(stream)
            damage = max(1, rolled + total(terms))
            working = f"{summed(terms, f'{dice} {rolled}')} = {damage}"
            if critical:
                working = f"critical, {working}"
        name = strike.arm.name
        return [
            Roll(
                "attack",
                name,
                (die,),
                modifiers,
                target,
                "defence",
                hits,
                damage,
                critical,
                working,
            )
        ]

    def _landings(self, strike: Strike) -> list[Landing]:
        return _landings(
            total(self._modifiers(strike)) - self._target(strike),
            self.scores.threshold(strike.attacker, "frtn"),
            strike.surprised or strike.helpless,
            handling(self.scores, strike.attacker, strike.arm).dice,
            total(self._damage_terms(strike)),
            strike.resistances,
        )

    def _outcomes(self, strike: Strike) -> tuple[float, Distribution]:
        landings = self._landings(strike)
        hits, damage = (
            sum(chance for chance, _, _ in landings),
            mixed(each[:2] for each in landings),
        )
        if strike.riders:
            damage = added([damage, *(rider.damage for rider in strike.riders)])
        return hits, mixed([(1 - hits, {0: 1.0}), (1.0, damage)])

    def hit_chance(self, strike: Strike) -> float:
        return fsum(chance for chance, _, _ in self._landings(strike))

    def mean_damage(self, strike: Strike) -> float:
        riders = fsum([mean(rider.damage) for rider in strike.riders])
        return fsum([chance * (usual + riders) for chance, _, usual in self._landings(strike)])

    def odds(self, strike: Strike) -> BlowOdds:
        hit, damage = self._outcomes(strike)
        known = {(strike.helpless, strike.surprised): damage}

        def loss(blow: Strike, left: int) -> Distribution:
            if (guard := (blow.helpless, blow.surprised)) not in known:
                known[guard] = self._outcomes(blow)[1]
            return known[guard]

        health = self.pools[strike.defender].health
        return BlowOdds(hit, mean(damage), blows_to_kill(self.world, strike, health, loss))

    def kill_chance(self, defender: Entity, blows: Sequence[Strike | Blast]) -> float:
        damage = (b.damage if isinstance(b, Blast) else self._outcomes(b)[1] for b in blows)
        return chance_of_total(damage, self.pools[defender].health)

    def powered_by(self, entity: Entity, arm: Arm) -> str | None:
        return handling(self.scores, entity, arm).powered_by

    def rate(self, entity: Entity, arm: Arm) -> float:
        held, level = handling(self.scores, entity, arm), self.world.creature[entity].level
        hit = min(0.95, max(0.05, (10 + total(held.to_hit) - level) / 20))
        blow = max(1.0, held.dice.mean + total(held.damage) - level / 3)
        return hit * blow * (self.scores.max_ap(entity) // held.ap)
