"""What sleep and new depths do for monsters and companions."""

from collections.abc import Iterable

from game.core.ecs import Entity
from game.engine.facts import Grew
from game.engine.queries.levels import fighting_level
from game.engine.queries.party import companions
from game.engine.sim import Sim
from game.world.run import HERO

# Any creature is whole after this much sleep, so a longer absence is counted as no more.
MOST_HOURS = 500


def _sleep(sim: Sim, entity: Entity, hours: int) -> None:
    if sim.rules.vitals.life(entity) < 1:
        for _ in range(min(hours, MOST_HOURS)):
            sim.rules.vitals.sleep_an_hour(entity)


def let_sleepers_sleep(sim: Sim, creatures: Iterable[Entity], hours: int) -> None:
    for entity in creatures:
        if (mind := sim.world.mind.get(entity)) and mind.mood == "asleep":
            _sleep(sim, entity, hours)


def rest_while_away(sim: Sim, creatures: Iterable[Entity], hours: int) -> None:
    """Foes sleep too while the hero is on another floor, or any could be worn down in visits."""
    for entity in creatures:
        if entity in sim.world.mind and sim.world.is_foe_at_heart(entity):
            _sleep(sim, entity, hours)


def camp_for_an_hour(sim: Sim) -> None:
    """Companions sleep when the hero does."""
    for entity in (HERO, *companions(sim)):
        if entity == HERO or not sim.is_out(entity):
            sim.rules.vitals.sleep_an_hour(entity)


def grow(sim: Sim, entity: Entity) -> None:
    """A companion who stays for good rises to the floor's level. Its wounds stay as they were."""
    world, vitals = sim.world, sim.rules.vitals
    creature, monster = world.creature[entity], world.monster(entity)
    is_passing = entity in sim.tables.summoner or entity in sim.tables.expires_on
    if monster is None or is_passing or creature.level >= world.floor.danger:
        return
    lost = vitals.capacity(entity) - vitals.remaining(entity)
    creature.level = world.floor.danger
    world.touch(entity)
    sim.rules.creation.make_monster(entity, monster)
    vitals.hurt(entity, min(lost, vitals.remaining(entity) - 1), "blunt")
    sim.emit(Grew(sim.who(entity), fighting_level(sim, entity)))
