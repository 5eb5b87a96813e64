"""Turning a monster into another."""

from game.core.ecs import Entity
from game.engine.facts import Transformed
from game.engine.mechanics import story
from game.engine.queries.triggers import state_prefix
from game.engine.sim import Sim
from game.packs.schemas.creatures import Monster


def transform(sim: Sim, entity: Entity, into: Monster, is_whole: bool) -> None:
    """It keeps its side, its statuses, what it carries, its variables and its share of life."""
    world, tables, vitals = sim.world, sim.tables, sim.rules.vitals
    creature, before = world.creature[entity], sim.who(entity)
    left, most = vitals.remaining(entity), vitals.capacity(entity)
    for source in sim.profile(entity).scripted:
        if source.condition is None:
            story.forget_triggers(
                sim, entity, state_prefix(sim.content, source.grants), keeps_counts=True
            )
    tables.first_form.setdefault(entity, str(creature.kind))
    tables.windup.pop(entity, None)
    creature.kind, creature.name = into.id, into.name
    if not into.scales:
        creature.level = into.level
    world.touch(entity)
    sim.rules.creation.make_monster(entity, into)
    if not is_whole:
        kept = max(1, vitals.capacity(entity) * left // most)
        vitals.hurt(entity, max(0, vitals.remaining(entity) - kept), "blunt")
    sim.emit(Transformed(before, into.id))
