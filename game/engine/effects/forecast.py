"""What effects and attacks would do, as odds, from the same numbers that the rolls use."""

from dataclasses import replace

from game.api.details import Aim, Struck
from game.core.dice import Distribution
from game.core.ecs import Entity
from game.core.grid import Pos
from game.core.odds import added, mean, mixed
from game.core.text import percent
from game.engine.effects.activation import Activation, bearer_activation
from game.engine.effects.base import CreatureEffect
from game.engine.effects.lists import EffectList, live
from game.engine.effects.wounds import Damage, Heal
from game.engine.queries.strikes import hit_triggers, strike_of
from game.engine.sim import Sim
from game.rules.shared import nonzero
from game.rules.terms import Arm, Blast, Strike
from game.world.run import HERO


def blast_of(effects: EffectList, use: Activation, target: Entity) -> Blast | None:
    """The damage these effects would do, where one save decides for all of them."""
    plain, chance = _blast_of(effects, use, target), use.critical_chance
    if plain is None or not chance:
        return plain
    lucky = replace(use, strength=replace(use.strength, is_critical=True))
    critical = _blast_of(effects, lucky, target) or plain
    return plain._replace(damage=mixed([(1 - chance, plain.damage), (chance, critical.damage)]))


def _blast_of(effects: EffectList, use: Activation, target: Entity) -> Blast | None:
    harmful = [
        effect
        for effect in effects
        if isinstance(effect, Damage) and effect.on == "target" and target in effect.targets(use)
    ]
    if not harmful:
        return None
    checks = [effect.resistance(use, target) for effect in harmful]
    saves = next((check.chance for check in checks if check), 0.0)

    def damage_of(effect: Damage, halved: bool) -> Distribution:
        happens = effect.chance / 100
        return mixed([(1 - happens, {0: 1.0}), (happens, effect.outcomes(use, target, halved))])

    def total(saved: bool) -> Distribution:
        pairs = zip(harmful, checks, strict=True)
        return added(damage_of(effect, saved and check is not None) for effect, check in pairs)

    return Blast(mixed([(saves, total(True)), (1 - saves, total(False))]), harmful[0].type)


def foreseen_strike(
    sim: Sim, attacker: Entity, defender: Entity, arm: Arm, bonus: int = 0
) -> Strike:
    """With the damage that would follow a hit."""
    riders = []
    for source in hit_triggers(sim, attacker, arm):
        use = bearer_activation(sim, attacker, source, [defender])
        if blast := blast_of(live(sim, source.grants.on_hit), use, defender):
            riders.append(blast)
    strike = strike_of(sim, attacker, defender, arm, nonzero((("", bonus),)))
    return strike._replace(riders=tuple(riders)) if riders else strike


def preview(effects: EffectList, use: Activation, path: list[Pos], in_words: bool) -> Aim:
    world = use.sim.world
    struck = tuple(
        Struck(
            "you" if each == HERO else world.creature[each].name,
            world.position[each],
            _odds_text(effects, use, each) if in_words else "",
        )
        for each in use.targets
    )
    return Aim(tuple(path), tuple(use.tiles), struck, worth=effects.worth(use))


def _odds_text(effects: EffectList, use: Activation, target: Entity) -> str:
    acting = [e for e in effects if isinstance(e, CreatureEffect) and target in e.targets(use)]
    parts = []
    if check := next(filter(None, (effect.resistance(use, target) for effect in acting)), None):
        parts.append(f"{percent(check.chance)} to resist")
    if use.critical_chance:
        parts.append(f"{percent(use.critical_chance)} critical")
    if blast := blast_of(effects, use, target):
        parts.append(f"{mean(blast.damage):.1f} mean damage")
    for effect in acting:
        if isinstance(effect, Heal):
            healed = effect.benefit(use, target, False) * use.sim.rules.vitals.capacity(target)
            parts.append(f"heals about {healed:.0f}")
    return ", ".join(parts)
