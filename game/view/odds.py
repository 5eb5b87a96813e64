"""Exact odds of a fight, from the same numbers that the rolls use."""

from collections.abc import Iterator
from math import fsum

from game.api.details import BlowOdds, Matchup, MeanBlows
from game.api.events import Refused
from game.core.ecs import Entity
from game.core.grid import distance
from game.core.odds import mean
from game.core.text import counted
from game.engine.actions.cast import known_powers
from game.engine.effects.activation import power_activation
from game.engine.effects.forecast import blast_of, foreseen_strike
from game.engine.effects.lists import live
from game.engine.effects.wounds import WeaponStrike
from game.engine.queries.shapes import Coverage
from game.engine.queries.strikes import arm_for
from game.engine.queries.threats import threats_in_sight
from game.engine.sim import Sim
from game.packs.schemas.powers import Ability, Power
from game.rules.arms import arms
from game.rules.terms import Blast, Strike
from game.world.components import Cooldowns
from game.world.run import HERO

HARMLESS = BlowOdds(0.0, 0.0, float("inf"))
# The exact chance of death is slow to work out, and far below any threshold when the hero can take
# this many times each blow's mean, and this much more for a lucky one.
SAFE_FACTOR, SAFE_MARGIN = 3, 25

Blows = list[Strike | Blast]


def _can_come_next(sim: Sim, monster: Entity, power: Power) -> bool:
    if not isinstance(power, Ability):
        return True
    if power.windup:
        windup = sim.tables.windup.get(monster)
        is_wound = windup is not None and windup.ability == power.id
        return windup is not None and is_wound and sim.world.position[HERO] in windup.tiles
    cooldowns = sim.tables.cooldowns.get(monster) or Cooldowns()
    is_spent = power.uses is not None and cooldowns.uses.get(power.id, 0) >= power.uses
    return not is_spent and cooldowns.ready_on.get(power.id, 0) <= sim.run.turn + 1


def _blows_of(sim: Sim, monster: Entity, power: Power) -> Blows:
    """What one use of the power would do to the hero."""
    at, effects = sim.world.position[HERO], live(sim, power.effects)
    use = power_activation(sim, monster, power, Coverage([], [at], at))
    if HERO not in use.targets or power.shape == "self":
        return []
    blows: Blows = [
        foreseen_strike(sim, monster, HERO, arm, effect.bonus)
        for effect in effects
        if isinstance(effect, WeaponStrike) and (arm := effect.arm(use))
    ]
    if blast := blast_of(effects, use, HERO):
        blows.append(blast)
    return blows


def possible_turns(
    sim: Sim, monster: Entity, next_turn: bool = False
) -> Iterator[tuple[str, Blows]]:
    """Each way the monster could spend a whole turn on the hero; or only its very next turn."""
    pacing, arm = sim.rules.pacing, next(iter(arms(sim.world, monster)), None)
    strikes: Blows = [foreseen_strike(sim, monster, HERO, arm)] if arm else []
    # A blow that is wound up takes the whole of the next turn.
    if arm and not (next_turn and monster in sim.tables.windup):
        for _, attacks in pacing.ways_to_spend(monster, arm, None):
            yield counted(attacks, "attack"), strikes * attacks
    for power in known_powers(sim, monster).values():
        if next_turn and not _can_come_next(sim, monster, power):
            continue
        if not (blows := _blows_of(sim, monster, power)):
            continue
        ends_turn = isinstance(power, Ability) and power.windup
        for uses, attacks in pacing.ways_to_spend(monster, None if ends_turn else arm, power):
            name = f"{power.name} ×{uses}" if uses > 1 else power.name
            if attacks:
                name += f" and {counted(attacks, 'attack')}"
            yield name, blows * uses + strikes * attacks


def _strikes(sim: Sim, monster: Entity, bonus: int = 0) -> tuple[Strike, Strike | None]:
    """The hero's on the monster, and the monster's on the hero if it attacks at all."""
    try:
        arm = arm_for(sim, HERO, sim.world.position[monster])
    except Refused:
        arm = arms(sim.world, HERO)[0]
    held = arms(sim.world, monster)
    theirs = foreseen_strike(sim, monster, HERO, held[0]) if held else None
    return foreseen_strike(sim, HERO, monster, arm, bonus), theirs


def mean_blows(sim: Sim, monster: Entity, bonus: int) -> MeanBlows:
    (yours, theirs), attacks = _strikes(sim, monster, bonus), sim.rules.attacks
    return MeanBlows(attacks.mean_damage(yours), attacks.mean_damage(theirs) if theirs else 0.0)


def matchup(sim: Sim, monster: Entity) -> Matchup:
    (yours, theirs), attacks = _strikes(sim, monster), sim.rules.attacks
    risks = [
        (attacks.kill_chance(HERO, blows), name) for name, blows in possible_turns(sim, monster)
    ]
    worst = max(risks, key=lambda risk: risk[0], default=(0.0, "nothing"))
    return Matchup(attacks.odds(yours), attacks.odds(theirs) if theirs else HARMLESS, *worst)


def _mean(sim: Sim, blows: Blows) -> float:
    attacks = sim.rules.attacks
    return fsum(mean(b.damage) if isinstance(b, Blast) else attacks.mean_damage(b) for b in blows)


def _can_reach(sim: Sim, foe: Entity) -> bool:
    world = sim.world
    if world.mind[foe].mood != "hunting" or sim.is_incapacitated(foe):
        return False
    reaches = [power.reach + power.radius for power in known_powers(sim, foe).values()]
    reaches += [arm.range for arm in arms(world, foe)]
    steps = 0 if sim.is_rooted(foe) else sim.rules.vitals.capabilities(foe).steps_before_a_blow
    return distance(world.position[foe], world.position[HERO]) <= max(reaches, default=0) + steps


def danger(sim: Sim) -> float:
    """The chance that the foes in sight, all together, kill the hero before the hero's next turn."""
    blows: Blows = []
    for foe in threats_in_sight(sim):
        if _can_reach(sim, foe):
            turns = [turn for _, turn in possible_turns(sim, foe, next_turn=True)]
            blows += max(turns, key=lambda turn: _mean(sim, turn), default=[])
    bound = SAFE_FACTOR * _mean(sim, blows) + SAFE_MARGIN * len(blows) ** 0.5
    if not blows or sim.rules.vitals.remaining(HERO) > bound:
        return 0.0
    return sim.rules.attacks.kill_chance(HERO, blows)
