"""All that raises or lowers one dose of damage after it has been rolled."""

from game.api.events import Terms
from game.core.ecs import Entity
from game.engine.queries.formulas import holds, number
from game.engine.queries.scope import Happening, Scope, item_thing
from game.engine.sim import Sim
from game.packs.schemas.triggers import Scaling
from game.rules.terms import Arm
from game.world.causes import Cause
from game.world.profile import Source


def weapon_sources(sim: Sim, arm: Arm) -> list[Source]:
    """A thrown weapon need not be in hand, so these come from the attack and not from a profile."""
    sources = [Source(arm.kind, item=arm.item)] if arm.kind else []
    if arm.imbued:
        sources.append(Source(sim.content.properties[arm.imbued], item=arm.item))
    return sources


def _terms(scope: Scope, source: Source, changes: list[Scaling]) -> Terms:
    scope.own_item = item_thing(scope.sim, source.item)
    percents = (number(scope, each.percent) for each in changes if holds(scope, each.condition))
    return tuple((source.name, 100 - percent) for percent in percents if percent != 100)


def resistances(
    sim: Sim, victim: Entity, damage_type: str, cause: Cause, arm: Arm | None = None
) -> Terms:
    """Each percent that comes off it, by what gives it. A negative one adds."""
    profile = sim.profile(victim)
    terms = profile.resistances(damage_type)
    if not sim.scripts.scales_damage:
        return terms
    author = cause.author.entity if cause.author else None
    happening = Happening(victim, author, 0, damage_type, cause)
    if author is not None and cause.is_direct and sim.is_alive(author):
        sources = [each for each in sim.profile(author).scaling if not each.is_weapon]
        for source in sources + (weapon_sources(sim, arm) if arm else []):
            terms += _terms(Scope(sim, author, victim, happening), source, source.grants.deals)
    for source in profile.scaling:
        terms += _terms(Scope(sim, victim, author, happening), source, source.grants.takes)
    return terms


def blow_cause(sim: Sim, attacker: Entity, arm: Arm) -> Cause:
    return Cause("attack", arm.kind.id if arm.kind else "", arm.name, sim.world.author(attacker))
