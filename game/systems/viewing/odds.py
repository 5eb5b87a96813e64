"""Exact odds of a fight, from the same numbers that the rolls use."""

from collections.abc import Iterator, Sequence

from game.api.details import BlowOdds, Matchup
from game.api.events import Refused
from game.core.ecs import Entity
from game.core.odds import added, mixed
from game.core.text import counted
from game.packs.schemas.base import EffectData
from game.packs.schemas.powers import Ability, Power
from game.rules.arms import arms
from game.rules.terms import Arm, Blast, Strike
from game.systems.casting import Coverage, activation
from game.systems.combat import arm_for, hit_triggers, strike_of
from game.systems.effects.base import Activation, bearer_activation, live
from game.systems.effects.wounds import Damage, WeaponStrike
from game.systems.sim import Sim
from game.world.state import HERO

HARMLESS = BlowOdds(0.0, 0.0, float("inf"))


def blast_of(effects: Sequence[EffectData], use: Activation, target: Entity) -> Blast | None:
    """The damage these effects would do, where one save decides for all of them."""
    harmful = [
        effect
        for effect in live(use.sim, effects)
        if isinstance(effect, Damage) and effect.on == "target" and target in effect.targets(use)
    ]
    if not harmful:
        return None
    checks = [effect.resistance(use, target) for effect in harmful]
    saves = next((check.chance for check in checks if check), 0.0)

    def total(saved: bool) -> dict[int, float]:
        return added(
            mixed(
                [
                    (1 - effect.chance / 100, {0: 1.0}),
                    (
                        effect.chance / 100,
                        effect.outcomes(use, target, saved and check is not None),
                    ),
                ]
            )
            for effect, check in zip(harmful, checks, strict=True)
        )

    return Blast(mixed([(saves, total(True)), (1 - saves, total(False))]), harmful[0].type)


def foreseen_strike(
    sim: Sim, attacker: Entity, defender: Entity, arm: Arm, bonus: int = 0
) -> Strike:
    riders = (
        blast_of(
            source.grants.on_hit,
            bearer_activation(sim, "", attacker, [defender], source.condition),
            defender,
        )
        for source in hit_triggers(sim, attacker, arm)
    )
    strike = strike_of(sim, attacker, defender, arm, (("", bonus),) * bool(bonus))
    return strike._replace(riders=tuple(filter(None, riders)))


def _can_come_next(sim: Sim, monster: Entity, power: Power) -> bool:
    if not isinstance(power, Ability):
        return True
    creature, windup = sim.world.creature[monster], sim.world.mind[monster].windup
    if power.windup:
        return (
            windup is not None
            and windup.ability == power.id
            and sim.world.position[HERO] in windup.tiles
        )
    is_spent = power.uses is not None and creature.uses.get(power.id, 0) >= power.uses
    return not is_spent and creature.ready_on.get(power.id, 0) <= sim.run.turn + 1


def possible_turns(
    sim: Sim, monster: Entity, next_turn: bool = False
) -> Iterator[tuple[str, list[Strike | Blast]]]:
    """Each way the monster could spend a whole turn on the hero; or only its very next turn."""
    pacing, held = sim.rules.pacing, arms(sim.world, monster)
    at = sim.world.position[HERO]
    # A blow that is wound up takes the whole of the next turn.
    for arm in () if next_turn and sim.world.mind[monster].windup else held:
        times = pacing.uses_per_turn(monster, arm)
        yield counted(times, "attack"), [foreseen_strike(sim, monster, HERO, arm)] * times
    for key in sim.world.profile(monster).powers:
        power = sim.content.powers[key]
        use = activation(sim, monster, power, Coverage([], [at], at))
        if HERO not in use.targets or power.shape == "self" or not power.exists_under(sim.rules.id):
            continue
        if next_turn and not _can_come_next(sim, monster, power):
            continue
        blows: list[Strike | Blast] = [
            foreseen_strike(sim, monster, HERO, used, effect.bonus)
            for effect in live(sim, power.effects)
            if isinstance(effect, WeaponStrike) and (used := effect.arm(use))
        ]
        blows += filter(None, [blast_of(power.effects, use, HERO)])
        for times in range(1, pacing.uses_per_turn(monster, power) + 1) if blows else ():
            name = power.name + f" ×{times}" * (times > 1)
            ends_turn = isinstance(power, Ability) and power.windup
            attacks = (
                0 if ends_turn or not held else pacing.attacks_after(monster, power, times, held[0])
            )
            strikes = [foreseen_strike(sim, monster, HERO, arm) for arm in held[:1]] * attacks
            yield (
                name + f" and {counted(attacks, 'attack')}" * bool(attacks),
                [*blows * times, *strikes],
            )


def matchup(sim: Sim, monster: Entity) -> Matchup:
    attacks, held = sim.rules.attacks, arms(sim.world, monster)
    try:
        arm = arm_for(sim, HERO, sim.world.position[monster])
    except Refused:
        arm = arms(sim.world, HERO)[0]
    yours = attacks.odds(foreseen_strike(sim, HERO, monster, arm))
    theirs = attacks.odds(foreseen_strike(sim, monster, HERO, held[0])) if held else HARMLESS
    risks = [
        (attacks.kill_chance(HERO, blows), name) for name, blows in possible_turns(sim, monster)
    ]
    return Matchup(yours, theirs, *max(risks, key=lambda risk: risk[0], default=(0.0, "nothing")))
