"""A bare room with a hero in it, for duels and for trying things out."""

from game.core.grid import Pos
from game.engine.actions.answer import apply_answer, pending_choice
from game.engine.mechanics import growth, memory, minds
from game.engine.mechanics.spawning import spawn_monster
from game.engine.sim import Sim
from game.mapgen.exits import floor_near
from game.packs.content import Content
from game.play.heroes import Build, create
from game.play.live_game import LiveGame
from game.world.factions import DENIZENS
from game.world.floor import Floor
from game.world.run import HERO, Setup

ROOM = (slice(10, 21), slice(30, 47))
HERO_START: Pos = (35, 15)
FOE_START: Pos = (41, 15)


def arena(content: Content, build: Build, seed: str, level: int = 1, depth: int = 1) -> LiveGame:
    """The hero has taken the recommended advances up to `level`, and is rested."""
    game = LiveGame.begin(content, Setup("Hero", build.rules, seed))
    create(game, build)
    sim, world = game.sim, game.world
    _grow_to(sim, level)
    sim.rules.vitals.heal(HERO, sim.rules.vitals.body(HERO), magical=False)
    sim.rules.vitals.restore(HERO, 100)
    kind = content.floors[floor_near(content, seed, depth)]
    region, index = content.regions[kind.region], world.palette.index
    room = Floor(kind.id, kind.depth, kind.level, str(kind.depth), HERO_START)
    room.waypoints = [HERO_START, FOE_START]
    room.tiles[:] = index[region.wall]
    room.tiles[ROOM] = index[region.floor]
    memory.change_floor(sim, room, {HERO})
    world.place(HERO, HERO_START)
    game.settle()
    return game


def _grow_to(sim: Sim, level: int) -> None:
    while sim.world.creature[HERO].level < level and not sim.run.ending:
        progress = next(each for each in sim.rules.sheets.meters(HERO) if each.role == "progress")
        growth.gain_experience(sim, max(0, progress.maximum - progress.value))
        while choice := pending_choice(sim):
            apply_answer(sim, choice, choice.recommended)


def is_beaten(game: LiveGame, foe: int) -> bool:
    sim = game.sim
    return not sim.is_alive(foe) or sim.is_out(foe) or not sim.world.is_foe_at_heart(foe)


def add_foe(game: LiveGame, monster: str, at: Pos = FOE_START) -> int:
    """A monster that is already hunting the hero."""
    entity = spawn_monster(game.sim, game.content.monsters[monster], at, DENIZENS)
    game.sim.tables.keeps_post.pop(entity, None)
    minds.set_on_hero(game.sim, entity)
    game.settle()
    return entity
