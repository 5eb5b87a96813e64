"""A run's whole state: beginning it, and turning it into plain data and back."""

import struct
import zlib
from typing import Any

from game.core.adapters import as_data, copy_of, from_data
from game.engine.sim import Sim
from game.packs.content import Content
from game.packs.schemas.difficulties import Difficulty
from game.rules.registry import RULESETS
from game.world.components import Components
from game.world.dungeon import FloorState
from game.world.factions import attitudes
from game.world.floor import Floor
from game.world.run import HERO, RunState, Setup
from game.world.story import Story
from game.world.world import World

_SIGNS = struct.Struct("<QQdddd")


def bind(content: Content, run: RunState, floor: FloorState) -> Sim:
    if (difficulty := run.setup.difficulty) and difficulty not in content.all(Difficulty):
        raise ValueError(f"its content has no difficulty '{difficulty}'")
    world = World(content, run, floor)
    return Sim(world, RULESETS[run.setup.rules].bind(world))


def begin(content: Content, setup: Setup) -> Sim:
    nowhere = FloorState(Floor(), Components(), RULESETS[setup.rules].tables())
    return bind(content, RunState.begin(setup), nowhere)


def snapshot(sim: Sim) -> dict[str, Any]:
    return {"run": as_data(RunState, sim.run), "here": sim.world.state.as_data()}


def copy(sim: Sim) -> Sim:
    here = sim.world.state
    floor = FloorState(copy_of(here.floor), copy_of(here.tables), copy_of(here.ruleset_tables))
    return bind(sim.content, copy_of(sim.run), floor)


def restore(content: Content, data: Any) -> Sim:
    """The reverse of `snapshot`. Raises ValueError for a field that is unknown, missing or wrong."""
    if not isinstance(data, dict) or data.keys() != {"run", "here"}:
        raise ValueError("the snapshot has an unknown or missing part")
    try:
        run: RunState = from_data(RunState, data["run"])
        ruleset_tables = RULESETS[run.setup.rules].tables
        here = FloorState.from_data(data["here"], ruleset_tables)
        for floor in (here, *(left.unpack(ruleset_tables) for left in run.floors_left.values())):
            _check_ids(content, floor)
        _check_story(content, run.story)
        return bind(content, run, here)
    except (LookupError, TypeError, ArithmeticError) as error:
        raise ValueError(f"the snapshot does not fit its content ({error!r})") from error


def _check_ids(content: Content, state: FloorState) -> None:
    tables, floor = state.tables, state.floor
    for named, entries in (
        ([floor.id, *(way.to for way in tables.exit.values())], content.floors),
        ([each.kind for each in tables.creature.values()], content.monsters),
        (list(tables.faction.values()), attitudes(content)),
        ([each.kind for each in tables.item.values()], content.items),
        ([each.property for each in tables.item.values()], content.properties),
        ([each.kind for each in tables.feature.values()], content.features),
        ([each.status for held in tables.conditions.values() for each in held], content.statuses),
        ([each.ability for each in tables.windup.values()], content.abilities),
        ([way.kind for way in tables.exit.values()], content.exits),
        (list(tables.first_form.values()), content.monsters),
    ):
        if unknown := next((key for key in named if key and key not in entries), None):
            raise ValueError(f"the snapshot names '{unknown}', which its content lacks")
    if floor.tiles.max() >= len(content.terrains):
        raise ValueError("the snapshot has a terrain that its content lacks")


def _check_story(content: Content, story: Story) -> None:
    for named, entries in (
        (story.quests, content.quests),
        (story.standing, content.factions),
        ([story.talk.deed] if story.talk else [], content.deeds),
    ):
        if unknown := next((key for key in named if key not in entries), None):
            raise ValueError(f"the snapshot names '{unknown}', which its content lacks")
    for key, stages in story.quests.items():
        if not stages or not set(stages) <= content.quests[key].stage.keys():
            raise ValueError(f"the snapshot has a stage that the quest '{key}' lacks")


def checksum(sim: Sim) -> int:
    """A cheap sign that two plays of one run are still in step."""
    run, (x, y) = sim.run, sim.world.position.get(HERO, (0, 0))
    life = sim.rules.vitals.remaining(HERO) if sim.world.has_hero else 0
    signs = _SIGNS.pack(run.dice.state, run.ai_rng.state, run.turn, x, y, life)
    return zlib.crc32(signs) & 0xFFFF
