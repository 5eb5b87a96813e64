"""Exact odds of a fight, from the same numbers that the rolls use."""

from collections.abc import Iterable, Iterator

from game.api.details import BlowOdds, Matchup
from game.api.events import Refused
from game.core.ecs import Entity
from game.core.text import counted
from game.engine.actions.cast import known_powers
from game.engine.effects.activation import power_activation
from game.engine.effects.forecast import MOST_FORESEEN, blast_of, foreseen_strike
from game.engine.effects.lists import live
from game.engine.effects.wounds import WeaponStrike
from game.engine.queries.formulas import holds
from game.engine.queries.scope import Scope
from game.engine.queries.shapes import Coverage, marked
from game.engine.queries.strikes import arm_for
from game.engine.sim import Sim
from game.packs.schemas.powers import Ability, Power
from game.rules.arms import arms
from game.rules.terms import Arm, Blast, Strike
from game.world.components import Cooldowns
from game.world.run import HERO

HARMLESS = BlowOdds(0.0, 0.0, float("inf"))

Blows = list[Strike | Blast]


def _can_come_next(sim: Sim, monster: Entity, power: Power) -> bool:
    if not isinstance(power, Ability):
        return True
    if power.windup:
        windup = sim.tables.windup.get(monster)
        is_wound = windup is not None and windup.ability == power.id
        return windup is not None and is_wound and sim.world.position[HERO] in marked(sim, windup)
    cooldowns = sim.tables.cooldowns.get(monster) or Cooldowns()
    is_spent = power.uses is not None and cooldowns.uses.get(power.id, 0) >= power.uses
    return not is_spent and cooldowns.ready_on.get(power.id, 0) <= sim.run.turn + 1


def _blows_of(sim: Sim, monster: Entity, power: Power) -> Blows:
    """What one use of the power would do to the hero."""
    at, effects = sim.world.position[HERO], live(sim, power.effects)
    use = power_activation(sim, monster, power, Coverage([], [at], at))
    if power.shape == "self":
        use.targets, use.at = [monster], sim.world.position[monster]
    if effects.is_plain and HERO not in use.targets:
        return []
    blows: Blows = []
    for step in effects.steps(use):
        effect = step.effect
        if (
            isinstance(effect, WeaponStrike)
            and HERO in step.use.targets
            and (arm := effect.arm(use))
        ):
            strike = foreseen_strike(sim, monster, HERO, arm, step.use.number(effect.bonus))
            blows += [strike] * min(step.times, MOST_FORESEEN)
    if blast := blast_of(effects, use, HERO):
        blows.append(blast)
    return blows


def possible_turns(
    sim: Sim, monster: Entity, next_turn: bool = False, gap: int | None = 1
) -> Iterator[tuple[str, Blows]]:
    """Each way the monster could spend a whole turn on the hero; or only its very next turn.

    `gap` is how near it can come with a clear line, if it can have one at all.
    """
    pacing, arm = sim.rules.pacing, next(iter(arms(sim.world, monster)), None)
    # A blow that is wound up takes the whole of the next turn, and lands where it is marked.
    is_wound_up = next_turn and monster in sim.tables.windup
    if arm and (is_wound_up or gap is None or gap > arm.range):
        arm = None
    strikes: Blows = [foreseen_strike(sim, monster, HERO, arm)] if arm else []
    if arm:
        for _, attacks in pacing.ways_to_spend(monster, arm, None):
            yield counted(attacks, "attack"), strikes * attacks
    for power in known_powers(sim, monster).values():
        if not holds(Scope(sim, monster, HERO), power.condition) and not is_wound_up:
            continue
        winds_up = isinstance(power, Ability) and power.windup
        is_in_reach = gap is not None and gap <= power.span
        if next_turn and not _can_come_next(sim, monster, power):
            continue
        if not (winds_up or (is_in_reach and not is_wound_up)):
            continue
        if not (blows := _blows_of(sim, monster, power)):
            continue
        for uses, attacks in pacing.ways_to_spend(monster, None if winds_up else arm, power):
            name = f"{power.name} ×{uses}" if uses > 1 else power.name
            if attacks:
                name += f" and {counted(attacks, 'attack')}"
            yield name, blows * uses + strikes * attacks


def _arm_against(sim: Sim, monster: Entity) -> Arm:
    try:
        return arm_for(sim, HERO, sim.world.position[monster])
    except Refused:
        return arms(sim.world, HERO)[0]


def _strike_on_hero(sim: Sim, monster: Entity) -> Strike | None:
    held = arms(sim.world, monster)
    return foreseen_strike(sim, monster, HERO, held[0]) if held else None


def mean_damage(sim: Sim, monster: Entity, bonuses: Iterable[int]) -> tuple[float, ...]:
    arm = _arm_against(sim, monster)
    strikes = [foreseen_strike(sim, HERO, monster, arm, bonus) for bonus in bonuses]
    return tuple(map(sim.rules.attacks.mean_damage, strikes))


def mean_harm(sim: Sim, monster: Entity) -> float:
    strike = _strike_on_hero(sim, monster)
    return sim.rules.attacks.mean_damage(strike) if strike else 0.0


def matchup(sim: Sim, monster: Entity) -> Matchup:
    yours = foreseen_strike(sim, HERO, monster, _arm_against(sim, monster))
    theirs, attacks = _strike_on_hero(sim, monster), sim.rules.attacks
    risks = [
        (attacks.kill_chance(HERO, blows), name) for name, blows in possible_turns(sim, monster)
    ]
    worst = max(risks, key=lambda risk: risk[0], default=(0.0, "nothing"))
    return Matchup(attacks.odds(yours), attacks.odds(theirs) if theirs else HARMLESS, *worst)
