"""Layers go stale for what concerns them, and for nothing else."""

import pytest

from game.api.commands import Cast
from game.core.fields import distances, downhill, tiles_of, within
from game.core.grid import line, square
from game.core.rng import Stream
from game.engine.mechanics.minds import make_noise
from game.engine.mechanics.spawning import spawn_feature
from game.world.run import HERO
from tests.engine.invariants import check_invariants
from tests.engine.kit import HALL, both, grant, staged

# The listener is five tiles from the hero in each.
OPEN = "########\n#@....m#\n########"
ONE_WALL = "########\n#@.#..m#\n########"
THREE_WALLS = "########\n#@.###m#\n########"


def test_every_layer_follows_any_change_of_tiles_and_features():
    stage, stream = staged("endurance", HALL), Stream.named("layers")
    world, here = stage.world, stage.beside(0)
    world.floor.start = stage.beside(3)
    near = [at for at in square(here, 2) if at != here]
    for _ in range(250):
        at = stream.pick(near)
        if features := world.features_at(at):
            if features[0] in world.tables.hidden:
                world.unhide_feature(features[0])
            else:
                world.destroy(features[0])
        elif world.can_stand(at) and stream.percent(40):
            spawn_feature(stage.sim, stream.pick(list(stage.content.features)), at)
        else:
            world.set_tile(at, stream.below(len(world.palette.terrains)))
        check_invariants(stage.engine)


@both
def test_a_corpse_leaves_sight_light_and_paths_as_they_were(rules):
    stage = staged(rules, HALL)
    foe, smite = stage.spawn("biter", stage.beside(4)), grant(stage, "smite")

    def kept():
        layers = stage.world.layers
        return stage.sim.sight(), layers.light.lit(), layers.paths.field_to(stage.beside(9), True)

    before = kept()
    stage.do(Cast(smite, stage.world.position[foe]))
    assert stage.world.tables.remains
    assert [old is new for old, new in zip(before, kept(), strict=True)] == [True, True, True]


@pytest.mark.parametrize(("drawing", "reach"), [(OPEN, 5), (ONE_WALL, 6), (THREE_WALLS, 8)])
def test_each_tile_of_rock_counts_double_against_a_noise(drawing, reach):
    stage = staged("endurance", drawing)
    listener, here = stage.spawn("biter", stage.marks["m"], "unaware"), stage.world.position[HERO]
    del stage.world.tables.keeps_post[listener]
    make_noise(stage.sim, here, reach - 1)
    assert stage.world.mind[listener].goal is None
    make_noise(stage.sim, here, reach)
    assert stage.world.mind[listener].goal == here


@pytest.mark.parametrize("opens_doors", [True, False])
def test_a_kept_field_gives_the_steps_that_a_fresh_one_would(opens_doors):
    world, stream = staged("endurance", HALL).world, Stream.named("kept fields")
    room = tiles_of(world.palette.walkable[world.floor.tiles])
    goals, ground = room[::40], world.floor.tiles[room[0][1], room[0][0]]
    for _ in range(1500):
        if stream.percent(30):
            terrain = stream.below(len(world.palette.terrains)) if stream.percent(50) else ground
            world.set_tile(stream.pick(room), terrain)
        goal, start, paths = stream.pick(goals), stream.pick(room), world.layers.paths
        fresh = distances(paths.costs(opens_doors), [goal])
        assert paths.steps_toward(goal, start, opens_doors) == downhill(fresh, start)


@pytest.mark.parametrize("radius", [1, 3, 6])
def test_a_burst_reaches_each_tile_to_which_a_shot_could_fly(radius):
    stage = staged("endurance", HALL)
    world, centre, stream = stage.world, (40, 18), Stream(radius)
    wall, ground = (world.palette.index[key] for key in (world.region.wall, world.region.floor))
    near = [at for at in square(centre, radius) if within(centre, at, radius)]
    is_open = world.lets_shots_through
    for _ in range(20):
        for at in square(centre, radius):
            world.set_tile(at, wall if stream.percent(25) else ground)
        clear = [at for at in near if all(map(is_open, line(centre, at, is_open)[:-1]))]
        assert world.layers.shots.burst(centre, radius) == clear
