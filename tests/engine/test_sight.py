"""Sight and lines of fire are the same from both ends."""

import pytest

from game.core.fields import field_of_view, tiles_of
from game.core.grid import distance
from game.core.rng import Stream
from game.engine.mechanics.spawning import spawn_monster
from game.engine.queries.senses import perceives
from game.engine.queries.shapes import shot_path
from game.world.run import HERO
from tests.engine.kit import CONTENT, enter_depth, staged
from tests.stage import CORNER

PILLARS = """
    ###############
    #.............#
    #..#......#...#
    #.......,,....#
    #.....@.,,.#..#
    #...#.........#
    #######.#######
    #.............#
    ###############
"""
SEEN = """
    ?###########???
    #??........????
    #..#.....??????
    #.......,??????
    #.....@.,??????
    #..?#......????
    ????###.#####??
    ???????..??????
    ???????###?????
"""


def test_the_field_of_view_is_as_it_always_was():
    stage = staged("endurance", PILLARS, {",": "terrain:tall_grass"})
    rows = [
        "".join(
            mark if stage.scene.map.in_sight((x, y)) else "?"
            for x, mark in enumerate(row.strip(), CORNER[0])
        )
        for y, row in enumerate(PILLARS.strip().split("\n"), CORNER[1])
    ]
    assert rows == SEEN.split()


@pytest.mark.parametrize("depth", range(1, CONTENT.last_depth + 1))
def test_sight_and_fire_are_symmetric_on_generated_floors(depth):
    stage, stream = staged("endurance", seed=str(depth)), Stream.named("pairs", depth)
    sim, world = stage.sim, stage.world
    enter_depth(sim, depth)
    for entity in list(world.mind):
        world.destroy(entity)
    kind = stage.content.monsters[stage.id("monster", "post")]
    transparent = world.palette.transparent[world.floor.tiles]
    ground = [at for at in tiles_of(transparent) if world.can_stand(at)]
    one, other = (spawn_monster(sim, kind, (1, row)) for row in (1, 2))
    outcomes = set()
    for _ in range(12):
        a = stream.pick(ground)
        for b in stream.shuffled([at for at in ground if 0 < distance(a, at) <= 9])[:12]:
            seen = field_of_view(transparent, a, 8)[b[::-1]]
            assert seen == field_of_view(transparent, b, 8)[a[::-1]]
            world.lift(HERO)
            world.lift(other)
            world.place(one, a)
            world.place(other, b)
            clear = shot_path(sim, a, b)[-1:] == [b]
            assert clear == (shot_path(sim, b, a)[-1:] == [a])
            assert perceives(sim, one, other) == perceives(sim, other, one)
            world.lift(other)
            world.place(HERO, b)
            assert sim.sees(one) == perceives(sim, one, HERO) == seen
            outcomes.add((bool(seen), clear))
    assert {(True, True), (False, False)} <= outcomes
