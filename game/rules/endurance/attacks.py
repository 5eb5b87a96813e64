"""Attacks, whose margin is their damage (E11, E12), with boosts and rerolls (E8)."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from math import fsum

from game.api.details import BlowOdds
from game.api.events import Roll, Terms
from game.core.dice import Distribution
from game.core.ecs import Entity
from game.core.grid import distance
from game.core.odds import added, mapped, mean
from game.rules.arms import attack_bonuses
from game.rules.blows import blows_to_kill
from game.rules.endurance.scores import FEAT_PRICE, Part, Scores
from game.rules.endurance.vitals import after_damage
from game.rules.interface import Attacks
from game.rules.shared import nonzero, total
from game.rules.terms import Arm, Blast, Strike
from game.world.profile import after_resistances

# The chain of 20s has no limit in play. Odds follow it this far, which leaves out 1 in 10^13.
CHAIN_IN_ODDS = 10
ORDINARY_DR = 12
# A way an attack can end: PEP paid for a reroll, the damage rolled, and its chance.
Ending = tuple[int, int, float]
Pools = tuple[int, int]
States = dict[Pools, float]


@cache
def _damage(margin: int) -> Distribution:
    totals = {
        20 * twenties + last: 20.0 ** -(twenties + 1)
        for twenties in range(CHAIN_IN_ODDS)
        for last in range(1, 20)
    }
    return mapped(totals, lambda rolled: max(0, rolled + margin))


@lru_cache(maxsize=512)
def _endings(margin: int, reroll_from: int | None) -> list[Ending]:
    rolled = _damage(margin)
    if reroll_from is None:
        return [(0, damage, chance) for damage, chance in rolled.items()]
    again = fsum([chance for damage, chance in rolled.items() if damage >= reroll_from])
    kept = [(0, damage, chance) for damage, chance in rolled.items() if damage < reroll_from]
    return kept + [(FEAT_PRICE, damage, again * chance) for damage, chance in rolled.items()]


@lru_cache(maxsize=2048)
def _usual(margin: int, reroll_from: int | None, resistances: Terms) -> tuple[float, float]:
    """The chance of a hit, and the mean damage of an attack."""
    hits = [(damage, chance) for _, damage, chance in _endings(margin, reroll_from) if damage]
    dealt = [after_resistances(damage, resistances) * chance for damage, chance in hits]
    return fsum([chance for _, chance in hits]), fsum(dealt)


def attack_terms(scores: Scores, entity: Entity, arm: Arm, pep: int | None = None) -> Terms:
    if monster := scores.world.monster(entity):
        numbers = scores.monster_numbers(monster)
        two_handed = numbers.two_handed
        average = numbers.weapon(scores.world.creature[entity].level) * monster.attack.damage // 100
    else:
        two_handed = arm.weapon is not None and arm.weapon.two_handed
        average = (arm.weapon.dice if arm.weapon else scores.numbers.unarmed).average + arm.quality
    key = "str" if two_handed else "cor"
    return (
        (key, scores.attribute(entity, key, pep)),
        ("level", scores.level(entity)),
        ("weapon", average),
        *attack_bonuses(scores.world, entity, arm),
    )


class EnduranceAttacks(Part, Attacks):
    reroll_price = f"{FEAT_PRICE} PEP"

    def _modifiers(self, strike: Strike) -> Terms:
        surprise = self.numbers.surprise if strike.surprised and not strike.helpless else 0
        extras = (("surprise", surprise), ("boost", self.scores.boost(strike.attacker)))
        base = attack_terms(self.scores, strike.attacker, strike.arm)
        return base + nonzero((*extras, ("range", -self._tiles_too_far(strike)), *strike.situation))

    def _tiles_too_far(self, strike: Strike) -> int:
        weapon, places = strike.arm.weapon, self.world.position
        if weapon is None or weapon.family != "bow" or self.numbers.bow_range is None:
            return 0
        if weapon.flies_true:
            return 0
        gap = min(distance(places[strike.attacker], places[strike.defender]), weapon.range)
        return max(0, gap - self.numbers.bow_range)

    def _reroll_from(self, strike: Strike, pep: int | None = None) -> int | None:
        stance = self.tables.stance.get(strike.defender)
        if not stance or not stance.reroll_from or strike.helpless:
            return None
        affordable = self.scores.spare_pep(strike.defender, pep) >= FEAT_PRICE
        return stance.reroll_from if affordable else None

    def roll(self, strike: Strike) -> list[Roll]:
        modifiers = self._modifiers(strike)
        self.pools[strike.attacker].pep -= self.scores.boost(strike.attacker)
        first = self._roll_once(strike, modifiers)
        threshold = self._reroll_from(strike)
        if threshold is None or (first.damage or 0) < threshold:
            return [first]
        self.pools[strike.defender].pep -= FEAT_PRICE
        undone = first._replace(working=f"{first.working}, but {FEAT_PRICE} PEP force a reroll")
        return [undone, self._roll_once(strike, modifiers)]

    def _roll_once(self, strike: Strike, modifiers: Terms) -> Roll:
        dice = [self.world.run.dice.die(20)]
        while dice[-1] == 20:
            dice.append(self.world.run.dice.die(20))
        defense = total(self.scores.defense(strike.defender, strike.helpless))
        margin = sum(dice) + total(modifiers) - defense
        return Roll(
            "attack",
            strike.arm.name,
            tuple(dice),
            modifiers,
            defense,
            "DR",
            success=margin > 0,
            damage=max(0, margin),
            critical=len(dice) > 1,
            working=f"{margin} over" if margin > 0 else "",
        )

    def _margin(self, strike: Strike, pep: int) -> int:
        defense = total(self.scores.defense(strike.defender, strike.helpless, pep))
        return total(self._modifiers(strike)) - defense

    def _endings(self, strike: Strike, pep: int) -> list[Ending]:
        return _endings(self._margin(strike, pep), self._reroll_from(strike, pep))

    def _resisted(self, strike: Strike, damage: int) -> int:
        return after_resistances(damage, strike.resistances)

    def hit_chance(self, strike: Strike) -> float:
        pep = self.pools[strike.defender].pep
        return _usual(self._margin(strike, pep), self._reroll_from(strike, pep), ())[0]

    def mean_damage(self, strike: Strike) -> float:
        pep = self.pools[strike.defender].pep
        margin, reroll_from = self._margin(strike, pep), self._reroll_from(strike, pep)
        hit, damage = _usual(margin, reroll_from, strike.resistances)
        return damage + hit * fsum([mean(rider.damage) for rider in strike.riders])

    def odds(self, strike: Strike) -> BlowOdds:
        pools = self.pools[strike.defender]
        endings = self._endings(strike, pools.pep)
        mental = strike.arm.damage_type == "mind"
        riders = added(rider.damage for rider in strike.riders)
        # The odds change only where PEP runs out or can no longer pay for a reroll.
        phases: dict[tuple[bool, bool, bool, int | None], Distribution] = {}

        def loss(blow: Strike, left: int) -> Distribution:
            pep = pools.pep if mental else max(0, left - pools.mep)
            phase = (blow.helpless, blow.surprised, pep > 0, self._reroll_from(blow, pep))
            if phase not in phases:
                losses = phases[phase] = {}
                for paid, damage, chance in self._endings(blow, pep):
                    extras = riders if damage else {0: 1.0}
                    for more, share in extras.items():
                        lost = self._resisted(strike, damage) + more + (0 if mental else paid)
                        losses[lost] = losses.get(lost, 0.0) + chance * share
            return phases[phase]

        life = pools.mep + (0 if mental else pools.pep)
        return BlowOdds(
            hit=sum(chance for _, damage, chance in endings if damage),
            mean_damage=self.mean_damage(strike),
            blows_to_kill=blows_to_kill(self.world, strike, life, loss, knocked_out=not pools.mep),
        )

    def kill_chance(self, defender: Entity, blows: Sequence[Strike | Blast]) -> float:
        pools = self.pools[defender]
        return self._through({(pools.pep, pools.mep): 1.0}, blows).get((0, 0), 0.0)

    def _through(self, states: States, blows: Sequence[Strike | Blast]) -> States:
        """The chance of each pair of pools after these blows."""
        for blow in blows:
            onward: States = defaultdict(float)
            for (pep, mep), share in states.items():
                for pools, chance in self._after(blow, pep, mep):
                    onward[pools] += share * chance
            states = onward
        return states

    def _after(self, blow: Strike | Blast, pep: int, mep: int) -> list[tuple[Pools, float]]:
        if (pep, mep) == (0, 0):
            return [((0, 0), 1.0)]
        if isinstance(blow, Blast):
            return [
                (after_damage(pep, mep, n, blow.damage_type), p) for n, p in blow.damage.items()
            ]
        strike = blow._replace(helpless=True) if not mep else blow
        misses: States = defaultdict(float)
        hits: States = defaultdict(float)
        for paid, rolled, chance in self._endings(strike, pep):
            damage = self._resisted(strike, rolled)
            outcomes = hits if rolled else misses
            outcomes[after_damage(pep - paid, mep, damage, strike.arm.damage_type)] += chance
        return [*misses.items(), *self._through(hits, strike.riders).items()]

    def rate(self, entity: Entity, arm: Arm) -> float:
        margin = total(attack_terms(self.scores, entity, arm, pep=1)) - ORDINARY_DR
        return _usual(margin, None, ())[1]

    def would_follow_up(self, entity: Entity) -> bool:
        stance, tempo = self.tables.stance.get(entity), self.tables.tempo[entity]
        if not stance or not stance.extra_attack or tempo.extra_attack_on == self.world.run.turn:
            return False
        return self.scores.spare_pep(entity) >= FEAT_PRICE

    def follow_up(self, entity: Entity) -> str | None:
        """E8's extra attack."""
        if not self.would_follow_up(entity):
            return None
        self.tables.tempo[entity].extra_attack_on = self.world.run.turn
        self.pools[entity].pep -= FEAT_PRICE
        return f"{FEAT_PRICE} PEP"
