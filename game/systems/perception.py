"""What the hero notices and remembers."""

import numpy as np

from game.api.view import ThingView
from game.core.ecs import Entity
from game.core.fields import Mask, tiles_of
from game.core.grid import Pos, distance
from game.core.text import with_article
from game.packs.schemas.deeds import TaskRoll
from game.systems import ground
from game.systems.appraisal import is_wanted
from game.systems.naming import item_name, look
from game.systems.rolls import passive_check
from game.systems.sim import Sim
from game.world.floor import HEIGHT, WIDTH
from game.world.state import HERO

# Each hidden thing gets one roll, on first coming this near in sight.
SEARCH_RANGE = 2
LURKER_RANGE = 5


def observe(sim: Sim) -> None:
    """Bring the hero's memory up to date with what is in sight."""
    world = sim.world
    _search(sim)
    sight = sim.sight()
    if world.ground_memo.get("observed") is not sight:
        world.ground_memo["observed"] = sight
        in_sight = np.frombuffer(sight, dtype=np.bool_).reshape(HEIGHT, WIDTH)
        remember_tiles(sim, in_sight)
        world.floor.seen |= in_sight
    remembered = world.floor.remembered
    for entity in [
        e for e, thing in remembered.items() if sight[thing.at[1] * WIDTH + thing.at[0]]
    ]:
        if world.position.get(entity) != remembered[entity].at:
            del remembered[entity]
    for (x, y), things in world.things.items():
        for entity in things if sight[y * WIDTH + x] else ():
            remember(sim, entity)
    _remember_people(sim)


def _remember_people(sim: Sim) -> None:
    world, people = sim.world, sim.world.floor.people
    for entity in [entity for entity, seen in people.items() if sim.sees_tile(seen.at)]:
        del people[entity]
    for entity, creature in world.creature.items():
        if creature.side == "neutral" and sim.sees(entity) and (kind := world.monster(entity)):
            people[entity] = ThingView(
                entity, kind.name, kind.glyph, kind.color, world.position[entity], False
            )


def remember_tiles(sim: Sim, where: Mask) -> None:
    world = sim.world
    if "apparent" not in world.ground_memo:
        tiles, wall = world.floor.tiles, world.palette.index[world.region.wall]
        world.ground_memo["apparent"] = np.where(world.palette.hidden[tiles], wall, tiles) + 1
    np.copyto(world.floor.known, world.ground_memo["apparent"], where=where, casting="unsafe")


def remember(sim: Sim, entity: Entity) -> None:
    world = sim.world
    if entity in world.item:
        item = world.item[entity]
        # Judging an item is slow, and the verdict lasts until the hero changes.
        memo, key = world.profile(HERO).memo, f"look {entity} {item.count} {world.position[entity]}"
        if key not in memo:
            memo[key] = _item_view(sim, entity)
        world.floor.remembered[entity] = memo[key]
    elif not world.feature[entity].hidden and entity not in world.floor.remembered:
        world.floor.remembered[entity] = _feature_view(sim, entity)


def _item_view(sim: Sim, entity: Entity) -> ThingView:
    kind = sim.world.kind_of(entity)
    seen, is_prize = look(sim, kind), kind.id == sim.content.dungeon.prize
    return ThingView(
        entity,
        item_name(sim, entity),
        seen.glyph,
        seen.color,
        sim.world.position[entity],
        is_item=True,
        wanted=is_wanted(sim, entity),
        notable=kind.artefact or is_prize,
        is_prize=is_prize,
    )


def _feature_view(sim: Sim, entity: Entity) -> ThingView:
    feature = sim.world.feature[entity]
    kind = sim.content.features[feature.kind]
    name = (
        f"{sim.content.monsters[feature.remains].name} {kind.name}"
        if feature.remains
        else kind.name
    )
    return ThingView(
        entity,
        name,
        kind.glyph,
        kind.color,
        sim.world.position[entity],
        is_item=False,
        blocks=kind.blocks,
        harmful=bool(kind.trigger) and not feature.friendly,
        notable=kind.notable,
    )


def _secrets(sim: Sim) -> list[tuple[Pos, Entity | None]]:
    """Each hidden door, and each hidden feature with its entity."""
    world = sim.world
    if "secrets" not in world.ground_memo:
        doors = [(at, None) for at in tiles_of(world.palette.hidden[world.floor.tiles])]
        features = [(world.position[e], e) for e, each in world.feature.items() if each.hidden]
        world.ground_memo["secrets"] = [*doors, *features]
    secrets: list[tuple[Pos, Entity | None]] = world.ground_memo["secrets"]
    return secrets


def _search(sim: Sim) -> None:
    world, here = sim.world, sim.world.position[HERO]
    for at, feature in _secrets(sim):
        if distance(here, at) > SEARCH_RANGE or (key := f"search@{at}") in world.floor.tried:
            continue
        kind = (
            world.terrain(at)
            if feature is None
            else sim.content.features[world.feature[feature].kind]
        )
        if kind.hidden and sim.sees_tile(at):
            found = _notices(sim, kind.hidden, sim.run.depth, with_article(kind.name))
            world.floor.tried[key] = found
            if found:
                _uncover(sim, at, feature)


def _notices(sim: Sim, test: TaskRoll, level: int, what: str, closeness: int = 0) -> bool:
    """A failed roll is not told of, since that would give the secret away."""
    situation = (("nearness", closeness),) * bool(closeness)
    roll = passive_check(sim, HERO, test, level, situation).roll(sim.run.dice)
    if roll.success:
        sim.report(f"You notice {what} ({roll.label}).", "warning", HERO, roll)
    return roll.success


def _uncover(sim: Sim, at: Pos, feature: Entity | None) -> None:
    world = sim.world
    if feature is None:
        ground.lay(sim, at, sim.content.terrains[str(world.terrain(at).reveals)])
        world.floor.known[at[1], at[0]] = world.floor.tiles[at[1], at[0]] + 1
    else:
        world.feature[feature].hidden = False
        world.ground_memo.clear()
        remember(sim, feature)


def reveal_secrets(sim: Sim) -> None:
    for at, feature in _secrets(sim):
        _uncover(sim, at, feature)


def watch_for_lurkers(sim: Sim) -> None:
    """Once a turn, a roll against each hidden monster that is near and in the line of sight."""
    world, here = sim.world, sim.world.position[HERO]
    for entity, mind in world.mind.items():
        if not mind.hidden or (gap := distance(here, world.position[entity])) > LURKER_RANGE:
            continue
        if sim.sees_tile(world.position[entity]) and not sim.sees(entity):
            creature, test = world.creature[entity], sim.content.dungeon.notice
            what = with_article(creature.name)
            mind.hidden = not _notices(sim, test, creature.level, what, 2 - gap)
