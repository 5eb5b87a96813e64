"""Floors are sound, the same for everyone, and can never be made impassable."""

import pytest

from game.api.commands import Cast, Do
from game.core.fields import tiles_of
from game.core.rng import Stream
from game.engine.mechanics.floors import move_in
from game.engine.mechanics.terrain import LONGEST_OBSTACLE
from game.mapgen.canvas import Canvas, reachable
from game.mapgen.generate import generate, showroom
from game.mapgen.layouts import LAYOUTS
from game.world.components import Talents
from game.world.run import HERO
from game.world.terrain import Palette
from tests.engine.invariants import check_invariants
from tests.engine.kit import (
    CONTENT,
    HOPELESS,
    SURE,
    afflict,
    attempt,
    both,
    deed_offers,
    enter_depth,
    grant,
    staged,
    wait,
)

PALETTE = Palette.of(CONTENT)
every_depth = pytest.mark.parametrize("depth", range(1, CONTENT.last_depth + 1))
TERRAIN = {":": "terrain:chasm", "|": "terrain:bars", "=": "feature:chest"}


@every_depth
def test_the_goal_is_safely_reachable_and_nothing_is_in_a_wall(depth):
    for seed in range(10):
        plan = generate(CONTENT, str(seed), depth, "mugen")
        assert reachable(plan.safe(), plan.start)[plan.goal[::-1]], seed
        monsters, features = [each.at for each in plan.monsters], [at for _, at in plan.features]
        for at in (*monsters, *features, *(at for _, at in plan.items), *plan.waypoints):
            assert PALETTE.walkable[plan.tiles[at[::-1]]], (seed, at)
        blocked = [at for kind, at in plan.features if CONTENT.features[kind].blocks]
        standing = [plan.start, *monsters, *blocked]
        assert len(standing) == len(set(standing)), seed
        roles = (CONTENT.roles[CONTENT.monsters[each.monster].role] for each in plan.monsters)
        bosses = [m for m in CONTENT.monsters.values() if CONTENT.roles[m.role].boss]
        if plan.kind.boss and any(each.found_at(depth) for each in bosses):
            assert any(role.boss for role in roles), seed


def test_every_vault_and_floor_can_be_shown_and_is_sound():
    stage = staged("endurance")
    for kind, keys in (("vault", CONTENT.vaults), ("floor", CONTENT.floors)):
        for key in keys:
            plan = showroom(stage.content, 1, "endurance", kind, key)
            assert reachable(plan.safe(), plan.start)[plan.goal[::-1]], key
            assert kind == "vault" or plan.kind.id == key
            move_in(stage.sim, plan)
            stage.sim.take_facts()
            check_invariants(stage.engine)


def _floor(stage, depth):
    enter_depth(stage.sim, depth)
    stage.sim.take_facts()
    check_invariants(stage.engine)
    world = stage.world
    placed = {(world.item[e].kind, world.position[e]) for e in world.item if e in world.position}
    return placed, (
        world.floor.tiles.tobytes(),
        [(world.creature[e].kind, world.position[e], mind.mood) for e, mind in world.mind.items()],
        [
            (feature.kind, world.position[e])
            for e, feature in world.feature.items()
            if not world.feature_kind(e).rules
        ],
    )


@every_depth
def test_a_floor_is_the_same_under_both_rulesets_whatever_the_hero_did(depth):
    idle, busy = staged("endurance", seed="same"), staged("mugen", seed="same", level=4)
    biter = busy.spawn("biter")
    wait(busy, 3)
    busy.world.destroy(biter)
    (items, floor), (lucky_items, same_floor) = _floor(idle, depth), _floor(busy, depth)
    assert floor == same_floor
    assert {each for each in items if not CONTENT.items[each[0]].rules} <= lucky_items


@pytest.mark.parametrize("layout", ["streets", "rings"])
def test_streets_and_rings_have_loops(layout):
    for seed in range(10):
        canvas = Canvas(Stream.named(str(seed)))
        LAYOUTS[layout](canvas)
        canvas.join_up([])
        # Each piece of rock that does not touch the outer wall has a way round it.
        rock, islands = ~canvas.open & ~reachable(~canvas.open, (0, 0)), 0
        while rock.any():
            island = reachable(rock, tiles_of(rock)[0])
            rock, islands = rock & ~island, islands + (island.sum() > 8)
        assert islands >= 4, seed


@both
@pytest.mark.parametrize("power", ["hop", "rush", "trade_places", "flit"])
@pytest.mark.parametrize("barrier", ["::::", "|", "="])
def test_no_power_carries_the_hero_where_there_is_no_way_back(rules, power, barrier):
    row = f"#.@{barrier}.m#"
    stage = staged(rules, "\n".join(["#" * len(row), row, "#" * len(row)]), TERRAIN)
    stage.spawn("post", stage.marks["m"], "unaware")
    for _ in range(3):
        stage.load(*[SURE] * 9)
        stage.engine.submit(Cast(grant(stage, power), stage.marks["m"]))
        assert stage.world.position[HERO] <= stage.marks["@"]
        wait(stage)


@both
def test_a_leap_crosses_a_gap_that_can_be_climbed_back(rules):
    stage = staged(rules, "#######\n#@::.m#\n#######", TERRAIN)
    stage.do(Cast(grant(stage, "hop"), stage.marks["."]))
    assert stage.world.position[HERO] == stage.marks["."]
    attempt(stage, "climb", HOPELESS)
    assert stage.world.position[HERO] == stage.marks["@"]


@both
def test_a_push_stops_at_the_brink_and_a_held_hero_cannot_climb(rules):
    stage = staged(rules, "##########\n#m.@..:..#\n##########", TERRAIN)
    foe = stage.spawn("post", stage.marks["m"])
    stage.world.tables.talents[foe] = Talents(spells=[stage.id("ability", "heave")])
    stage.world.touch(foe)
    wait(stage, 6)
    assert stage.beside() == stage.marks[":"]
    afflict(stage, "webbed")
    assert deed_offers(stage, "climb")[0].refusal
    assert stage.refusal(Do(stage.id("deed", "climb"), stage.beside()))


@both
@pytest.mark.parametrize("power", ["wall_up", "strew", "build"])
def test_nothing_that_a_power_puts_in_a_passage_stays_there(rules, power):
    stage = staged(rules, "#######\n#@...>#\n#######")
    world = stage.world
    refusal = stage.engine.submit(Cast(grant(stage, power), stage.beside(2))).refusal

    def way_is_clear():
        safe = world.layers.paths.unblocked(world.palette.safe[world.floor.tiles])
        return reachable(safe, stage.beside(0))[stage.marks[">"][::-1]]

    assert refusal or not way_is_clear()
    wait(stage, LONGEST_OBSTACLE + 1)
    assert way_is_clear()
