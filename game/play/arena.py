"""A bare room with a hero in it, for duels and for trying things out."""

from game.core.grid import Pos
from game.packs.content import Content
from game.play.heroes import Build, create
from game.play.live_game import LiveGame
from game.systems.actions import choices
from game.systems.awareness import alert
from game.systems.spawning import spawn_monster
from game.world.floor import Floor
from game.world.state import HERO, Setup

ROOM = (slice(10, 21), slice(30, 47))
HERO_START: Pos = (35, 15)
FOE_START: Pos = (41, 15)


def arena(content: Content, build: Build, seed: str, level: int = 1, depth: int = 1) -> LiveGame:
    """The hero has taken the recommended advances up to `level`, and is rested."""
    engine = LiveGame.begin(content, Setup("Hero", build.rules, seed))
    create(engine, build)
    sim, world = engine.sim, engine.world
    while sim.rules.growth.grow_to(level):
        while choice := choices.pending_choice(sim):
            choices.apply_answer(sim, choice, choice.recommended)
    sim.rules.vitals.heal(HERO, sim.rules.vitals.body(HERO), magical=False)
    sim.rules.vitals.restore(HERO, 100)
    for entity in [each for each in world.position if each != HERO]:
        world.destroy(entity)
    sim.run.depth = min(depth, content.last_depth)
    kind = next(floor.id for floor in content.floors.values() if floor.depth == sim.run.depth)
    world.floor = Floor(kind, (0, 0), [HERO_START, FOE_START])
    world.floor.tiles[:] = world.palette.index[world.region.wall]
    world.floor.tiles[ROOM] = world.palette.index[world.region.floor]
    world.place(HERO, HERO_START)
    world.ground_memo.clear()
    engine.settle()
    sim.events.clear()
    return engine


def is_beaten(engine: LiveGame, foe: int) -> bool:
    sim = engine.sim
    return not sim.is_alive(foe) or sim.is_out(foe) or sim.world.creature[foe].side != "hostile"


def add_foe(engine: LiveGame, monster: str, at: Pos = FOE_START) -> int:
    """A monster that is already hunting the hero."""
    sim = engine.sim
    entity = spawn_monster(sim, engine.content.monsters[monster], at, "hostile")
    sim.world.mind[entity].hidden = sim.world.mind[entity].keeps_post = False
    alert(sim, entity, sim.world.position[HERO])
    engine.settle()
    return entity
