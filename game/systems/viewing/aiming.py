"""Previews of shots, throws and spells, drawn with the functions that resolve them."""

from collections.abc import Sequence

from game.api import commands
from game.api.details import Aim, Struck
from game.api.events import Refused
from game.core.ecs import Entity
from game.core.grid import Pos
from game.core.odds import mean
from game.core.text import percent
from game.packs.schemas.base import EffectData
from game.packs.schemas.powers import Power
from game.rules.arms import arm_of
from game.rules.terms import FREE, Arm
from game.systems import casting
from game.systems.actions import items
from game.systems.actions.hero import known_powers, plan_command
from game.systems.combat import arm_for, shot_path
from game.systems.effects.base import Activation, CreatureEffect, live, worth
from game.systems.effects.wounds import Heal
from game.systems.naming import is_known
from game.systems.sim import Sim
from game.systems.viewing.odds import blast_of, foreseen_strike
from game.world.state import HERO


def aim(sim: Sim, command: commands.Plain, in_words: bool = True) -> Aim:
    refusal, cost = None, FREE
    try:
        cost = plan_command(sim, command).cost
    except Refused as error:
        refusal = str(error)
    try:
        shape = _shape(sim, command, cost.power, in_words)
    except Refused:
        shape = Aim()
    seen = sim.sees_tile
    path, area = tuple(filter(seen, shape.path)), tuple(filter(seen, shape.area))
    time = sim.rules.pacing.share_of_turn(cost)
    return Aim(path, area, shape.struck, cost.label, refusal, shape.worth, time, cost.power)


def _shape(sim: Sim, command: commands.Plain, paid: int, in_words: bool) -> Aim:
    match command:
        case commands.Attack(at) if sim.sees_tile(at):
            return _shot(sim, at, arm_for(sim, HERO, at), in_words)
        case commands.Cast(key, at, potency, difficulty) if key in known_powers(sim):
            return _power(sim, sim.content.powers[key], at, (potency, difficulty, paid), in_words)
        case commands.Use(item, at) if is_known(sim, kind := items.carried(sim, item)):
            if kind.casts:
                return _power(sim, sim.content.spells[kind.casts], at, (0, 0, paid), in_words)
            return _effects(kind.effects, items.on_self(sim, kind, foreseen=True), [], in_words)
        case commands.Throw(item, at) if at and sim.sees_tile(at):
            kind = items.carried(sim, item)
            if arm := arm_of(sim.world, item):
                return _shot(sim, at, arm, in_words)
            path, use = items.splash(sim, kind, at, foreseen=True)
            preview = _effects(kind.effects if is_known(sim, kind) else [], use, path, in_words)
            lands = f"{percent(items.flask_check(sim).chance)} to land squarely"
            struck = (
                each._replace(odds=f"{lands}, {each.odds}".strip(", ")) for each in preview.struck
            )
            return preview._replace(struck=tuple(struck))
    return Aim()


def _shot(sim: Sim, at: Pos, arm: Arm, in_words: bool) -> Aim:
    world, vitals = sim.world, sim.rules.vitals
    path = shot_path(sim, world.position[HERO], at, seen_only=True)
    target = world.occupant.get(path[-1]) if path else None
    if target is None or not sim.sees(target):
        return Aim(tuple(path))
    strike = foreseen_strike(sim, HERO, target, arm)
    damage, text = sim.rules.attacks.mean_damage(strike), ""
    if in_words:
        text = f"{percent(sim.rules.attacks.odds(strike).hit)} to hit, {damage:.1f} mean damage"
    good = min(damage, vitals.remaining(target)) / vitals.capacity(target)
    struck = Struck(world.creature[target].name, path[-1], text)
    return Aim(
        tuple(path), (path[-1],), (struck,), worth=good if world.are_foes(HERO, target) else -good
    )


def _power(
    sim: Sim, power: Power, at: Pos | None, spent: tuple[int, int, int], in_words: bool
) -> Aim:
    origin, at = sim.world.position[HERO], casting.aim_point(sim, HERO, power, at)
    covered = casting.coverage(sim, power, origin, at, seen_only=True)
    use = casting.activation(sim, HERO, power, covered, seen_only=True)
    use.potency, use.difficulty, paid = spent
    use.allowance = sim.rules.magic.allowance(paid) if use.spell else None
    return _effects(power.effects, use, covered.path, in_words)


def _effects(
    effects: Sequence[EffectData], use: Activation, path: list[Pos], in_words: bool
) -> Aim:
    world = use.sim.world
    struck = tuple(
        Struck(
            "you" if each == HERO else world.creature[each].name,
            world.position[each],
            _odds_text(effects, use, each) if in_words else "",
        )
        for each in use.targets
    )
    return Aim(tuple(path), tuple(use.tiles), struck, worth=worth(effects, use))


def _odds_text(effects: Sequence[EffectData], use: Activation, target: Entity) -> str:
    checks = (
        effect.resistance(use, target)
        for effect in live(use.sim, effects)
        if isinstance(effect, CreatureEffect) and target in effect.targets(use)
    )
    parts = []
    if check := next(filter(None, checks), None):
        parts.append(f"{percent(check.chance)} to resist")
    if blast := blast_of(effects, use, target):
        parts.append(f"{mean(blast.damage):.1f} mean damage")
    heals = (
        each
        for each in live(use.sim, effects)
        if isinstance(each, Heal) and target in each.targets(use)
    )
    for heal in heals:
        parts.append(
            f"heals about {heal.benefit(use, target, False) * use.sim.rules.vitals.capacity(target):.0f}"
        )
    return ", ".join(parts)
