"""What effects and attacks would do, as odds, from the same numbers that the rolls use."""

from dataclasses import replace
from math import prod

from game.api.details import Aim, Struck
from game.core.dice import Distribution
from game.core.ecs import Entity
from game.core.grid import Pos
from game.core.odds import added, mean, mixed
from game.core.text import listed, percent
from game.engine.effects.activation import Activation, bearer_activation, trigger_activation
from game.engine.effects.base import CreatureEffect, Step
from game.engine.effects.forms import Slay
from game.engine.effects.lists import WORTH_PLACES, EffectList, live
from game.engine.effects.prospect import Prospect
from game.engine.effects.statuses import Cure, StartStatus
from game.engine.effects.wounds import Damage, Heal
from game.engine.queries.events import blow_happening
from game.engine.queries.strikes import hit_triggers, strike_of
from game.engine.queries.triggers import would_fire
from game.engine.sim import Sim
from game.packs.schemas.triggers import Trigger
from game.rules.shared import nonzero
from game.rules.terms import Arm, Blast, Strike
from game.world.run import HERO

# The odds follow an effect through this many repeats.
MOST_FORESEEN = 20


def blast_of(effects: EffectList, use: Activation, target: Entity) -> Blast | None:
    """The damage these effects would do, where one save decides for all of them."""
    plain, chance = _blast_of(effects, use, target), use.critical_chance
    if plain is None or not chance:
        return plain
    lucky = replace(use, strength=replace(use.strength, is_critical=True))
    critical = _blast_of(effects, lucky, target) or plain
    return plain._replace(damage=mixed([(1 - chance, plain.damage), (chance, critical.damage)]))


def _steps_on(steps: list[Step], target: Entity) -> list[tuple[CreatureEffect, Step]]:
    return [
        (step.effect, step)
        for step in steps
        if isinstance(step.effect, CreatureEffect) and target in step.effect.targets(step.use)
    ]


def _blast_of(effects: EffectList, use: Activation, target: Entity) -> Blast | None:
    harmful = [
        (effect, step)
        for effect, step in _steps_on(effects.steps(use), target)
        if isinstance(effect, Damage | Slay) and effect.on != "self"
        for _ in range(min(step.times, MOST_FORESEEN))
    ][:MOST_FORESEEN]
    if not harmful:
        return None
    checks = [effect.resistance(step.use, target) for effect, step in harmful]
    saves = next((check.chance for check in checks if check), 0.0)

    def damage_of(effect: Damage | Slay, step: Step, saved: bool) -> Distribution:
        happens = step.chance * effect.chance / 100
        return mixed([(1 - happens, {0: 1.0}), (happens, effect.outcomes(step.use, target, saved))])

    def total(saved: bool) -> Distribution:
        pairs = zip(harmful, checks, strict=True)
        return added(damage_of(*each, saved and check is not None) for each, check in pairs)

    first = harmful[0][0]
    damage_type = first.type if isinstance(first, Damage) else "blunt"
    return Blast(mixed([(saves, total(True)), (1 - saves, total(False))]), damage_type)


def foreseen_strike(
    sim: Sim, attacker: Entity, defender: Entity, arm: Arm, bonus: int = 0
) -> Strike:
    """With the damage that would follow a hit."""
    strike = strike_of(sim, attacker, defender, arm, nonzero((("", bonus),)))
    sources = hit_triggers(sim, attacker, arm)
    if not sources and "hit" not in sim.scripts.heard:
        return strike
    lists = [live(sim, source.grants.on_hit) for source in sources]
    reads_amount = "hit" in sim.scripts.heard or any(each.has_formulas for each in lists)
    happening = blow_happening(
        attacker, defender, arm, _usual_hit(sim, strike) if reads_amount else 0
    )
    uses = [
        bearer_activation(sim, attacker, each, [defender], happening=happening) for each in sources
    ]
    for armed, scope in would_fire(sim, "hit", happening):
        if isinstance(armed.watch, Trigger) and not armed.watch.secret:
            lists.append(live(sim, armed.watch.effects))
            uses.append(trigger_activation(scope, armed.bearer))
    blasts = (blast_of(effects, use, defender) for effects, use in zip(lists, uses, strict=True))
    return strike._replace(riders=tuple(filter(None, blasts)))


def _usual_hit(sim: Sim, strike: Strike) -> int:
    """The mean damage of a blow that lands."""
    attacks = sim.rules.attacks
    chance = attacks.hit_chance(strike)
    return round(attacks.mean_damage(strike) / chance) if chance else 0


def preview(prospect: Prospect, path: list[Pos], in_words: bool) -> Aim:
    use = prospect.use
    world, tiles, targets = use.sim.world, use.tiles, use.targets
    for step in prospect.steps():
        if step.use is not use:
            tiles = list(dict.fromkeys([*tiles, *step.use.tiles]))
            targets = list(dict.fromkeys([*targets, *step.use.targets]))
    struck = [
        Struck(
            "you" if each == HERO else world.creature[each].name,
            world.position[each],
            _odds_text(prospect, each) if in_words else "",
        )
        for each in targets
    ]
    breaks = _chance_of_breaking(prospect) if use.sim.tables.windup else 0.0
    return Aim(tuple(path), tuple(tiles), tuple(struck), worth=prospect.worth(), breaks=breaks)


def _chance_of_breaking(prospect: Prospect) -> float:
    """Of all the blows that mark the hero's tile."""
    sim = prospect.use.sim
    here, chances = sim.world.position[HERO], []
    for maker in (each for each, blow in sim.tables.windup.items() if here in blow.tiles):
        best = 0.0
        for effect, step in _steps_on(prospect.steps(), maker):
            if effect.breaks_windup(step.use, maker):
                check = effect.resistance(step.use, maker)
                lands = 1 - check.chance if check else 1.0
                best = max(best, lands * step.chance * effect.chance / 100)
        chances.append(best)
    return round(prod(chances), WORTH_PLACES) if chances else 0.0


def _odds_text(prospect: Prospect, target: Entity) -> str:
    effects, use, steps = prospect.effects, prospect.use, prospect.steps()
    acting = _steps_on(steps, target)
    rolls = (s.effect.odds(s.use, target) for s in steps if target in s.use.targets)
    parts = list(dict.fromkeys(filter(None, rolls)))
    if check := next(filter(None, (e.resistance(step.use, target) for e, step in acting)), None):
        parts.append(f"{percent(check.chance)} to resist")
    if blast := blast_of(effects, use, target):
        parts.append(f"{mean(blast.damage):.1f} mean damage")
    for effect, step in acting:
        if isinstance(effect, Heal):
            healed = effect.benefit(step.use, target) * use.sim.rules.vitals.capacity(target)
            parts.append(f"heals about {healed:.0f}" if round(healed) else "heals nothing")
        elif isinstance(effect, Cure) and (ended := effect.ended(use.sim, target)):
            parts.append(f"no longer {listed(ended, 'or')}")
    if use.critical_chance and not parts:
        # The chance of a critical means nothing without what it would better.
        started = (effect.status for effect, _ in acting if isinstance(effect, StartStatus))
        if names := listed(dict.fromkeys(use.sim.content.statuses[key].name for key in started)):
            parts.append(f"makes {'you' if target == HERO else 'it'} {names}")
    if use.critical_chance and parts:
        parts.append(f"{percent(use.critical_chance)} critical")
    return ", ".join(parts)
