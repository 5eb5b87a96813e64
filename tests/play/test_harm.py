"""Explore, travel, running, resting and Tab never lead into known harm, and never stand in it."""

import pytest

from game.api.commands import Attack, Step, Wait
from game.assist import trips
from game.core.grid import distance, square
from game.engine.mechanics import terrain
from game.engine.queries.ground import harms
from game.world.run import HERO
from tests.engine.kit import CONTENT, HALL, afflict, both, staged
from tests.engine.pack import PACK
from tests.play.test_trips import follow
from tests.running import new_engine

HARMFUL = [key for key, each in CONTENT.terrains.items() if each.effects and each.walkable]
FLAMMABLE = [
    key
    for key, each in CONTENT.terrains.items()
    if each.walkable and not each.effects and each.reacts.get("fire") == "core:fire"
]
CATWALK = """
    ################
    #^^^^^^^^^^^^^^#
    #@............>#
    #^^^^^^^^^^^^^.#
    ##############.#
    #..............#
    ################
"""
FORD = """
    ##############
    #@^^^^^^^^^.>#
    ############.#
    ############.#
    ##############
"""
WALKS = {
    "explore": lambda stage: trips.Explore(set()),
    "travel": lambda stage: trips.Travel(stage.marks[">"]),
    "stairs": lambda stage: trips.GoDown(stage.marks[">"], stage.engine.view().floor),
    "run": lambda stage: trips.Run((1, 0)),
}
each_walk = pytest.mark.parametrize("walk", WALKS)


def watched(engine):
    """A list that gains each place where a command left the hero on harmful ground."""
    burnt, submit = [], engine.submit

    def noting(command):
        outcome = submit(command)
        if harms(engine.sim, HERO, engine.world.position[HERO]):
            burnt.append(engine.world.position[HERO])
        return outcome

    engine.submit = noting
    return burnt


def mapped(stage):
    stage.world.floor.known[:] = stage.world.floor.tiles + 1
    stage.add_stairs(stage.marks[">"])
    return stage


def lay(stage, name, at):
    terrain.lay(stage.sim, at, stage.content.terrains[stage.id("terrain", name)])
    stage.settle()


@both
@each_walk
@pytest.mark.parametrize("ground", HARMFUL)
def test_a_confused_hero_waits_for_a_clear_head_beside_any_harm(rules, walk, ground):
    stage = mapped(staged(rules, CATWALK, {"^": f"terrain:{ground}"}))
    afflict(stage, "confused", turns=12)
    burnt = watched(stage.engine)
    played = [command for command, _ in follow(stage.engine, WALKS[walk](stage))[0]]
    assert played[:11] == [Wait()] * 11 and Step(1, 0) in played
    assert not burnt


def test_a_long_confusion_is_not_waited_out_in_silence():
    stage = mapped(staged("endurance", CATWALK, {"^": "terrain:coals"}))
    afflict(stage, "confused", turns=2000)
    played, why = follow(stage.engine, trips.Explore(set()))
    assert len(played) == trips.LONGEST_DELAY and "unsteady" in why and "live coals" in why


def test_tab_leaves_a_blow_that_may_end_in_harm_to_the_player():
    stage = staged("endurance", CATWALK, {"^": "terrain:coals"})
    stage.spawn("post")
    afflict(stage, "confused")
    played, why = follow(stage.engine, trips.Fight(0))
    assert not played and "stumble" in why


@both
@each_walk
@pytest.mark.parametrize("status", ["floating", "cinder_shod"])
def test_no_walk_trusts_a_status_that_will_run_out(rules, walk, status):
    toml = PACK + '\n    [status.cinder_shod]\n    at_home = ["coals"]\n'
    stage = mapped(staged(rules, FORD, {"^": "terrain:coals"}, toml=toml))
    afflict(stage, status, turns=4)
    follow(stage.engine, WALKS[walk](stage))
    assert stage.scene.hero.at == stage.marks["@"]


@both
def test_a_walk_trusts_what_the_hero_wears(rules):
    boots = '\n    [item.cinder_ring]\n    extends = "{}"\n    at_home = ["coals"]\n'
    ring = next(key for key, kind in CONTENT.items.items() if kind.category == "trinket")
    stage = mapped(staged(rules, FORD, {"^": "terrain:coals"}, toml=PACK + boots.format(ring)))
    stage.give("cinder_ring", wear=True)
    follow(stage.engine, trips.Travel(stage.marks[">"]))
    assert stage.scene.hero.at == stage.marks[">"]


MEADOW = """
    #################
    #...,,,,,,,,,...#
    #@..,,,,f,,,,..>#
    #...,,,,,,,,,...#
    #################
"""


@both
@pytest.mark.parametrize("seed", "123")
@pytest.mark.parametrize("ground", FLAMMABLE)
def test_travel_gets_past_a_spreading_fire_unburnt(rules, ground, seed):
    legend = dict.fromkeys(",f", f"terrain:{ground}")
    stage = mapped(staged(rules, MEADOW, legend, seed=seed))
    stage.world.place(HERO, (stage.marks["f"][0] - 1, stage.marks["f"][1]))
    lay(stage, "fire", stage.marks["f"])
    burnt = watched(stage.engine)
    if not stage.content.terrains[ground].transparent:
        # Among reeds a fire is seen only once it is near, and may have cut off the way back.
        stage.world.place(HERO, stage.marks["@"])
        stage.settle()
    for _ in range(3):
        follow(stage.engine, trips.Travel(stage.marks[">"]))
    assert not burnt and stage.scene.hero.at == stage.marks[">"]


@both
@pytest.mark.parametrize("ground", HARMFUL)
@pytest.mark.parametrize("trip", ["rest", "explore", "fight"])
def test_whoever_stands_in_harm_steps_out_first(rules, ground, trip):
    stage = staged(rules, HALL, caster=True)
    if trip == "fight":
        stage.spawn("post")
    here = stage.scene.hero.at
    for at in square(here, 1):
        stage.world.set_tile(at, stage.world.palette.index[ground])
    stage.world.set_tile(stage.beside(0, -1), stage.world.palette.index[stage.world.region.floor])
    stage.settle()
    chosen = {"rest": trips.Rest(), "explore": trips.Explore(set()), "fight": trips.Fight(0)}[trip]
    assert chosen.next_command(stage.engine) == Step(0, -1)


def test_tab_fights_on_where_there_is_no_way_out():
    stage = staged("endurance", "####\n#@g#\n####", {"g": "monster:post"})
    stage.world.set_tile(stage.marks["@"], stage.world.palette.index["core:coals"])
    stage.settle()
    assert trips.Fight(0).next_command(stage.engine) == Attack(stage.marks["g"])


@pytest.mark.parametrize("seed", "123456")
@pytest.mark.parametrize("source", ["core:fire", "core:poison_gas"])
def test_the_view_foretells_every_tile_that_a_seen_harm_spreads_to(source, seed):
    engine = new_engine("fighter", seed)
    world, here = engine.world, engine.world.position[HERO]
    for entity in list(world.mind):
        world.destroy(entity)
    near = [at for at in square(here, 4) if at != here and world.is_free(at)]
    for at in near:
        world.set_tile(at, world.palette.index["core:grass"])
    terrain.lay(engine.sim, min(near, key=lambda at: distance(at, here)), CONTENT.terrains[source])
    caught = set()
    for _ in range(5):
        world.floor.known[:] = world.floor.tiles + 1
        engine.settle()
        foretold = engine.view().scene.map.passing_harm
        engine.submit(Wait())
        now = {cover.at for cover in world.floor.covers if world.terrain(cover.at).effects}
        assert now <= foretold
        caught |= now
    assert len(caught) > 1
