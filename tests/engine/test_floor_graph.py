"""Floors that are joined both ways keep their state, and give nothing twice."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.api.commands import Cast, Descend, Drop, Insist, PickUp
from game.bots.random_bot import RandomBot
from game.core.grid import distance, neighbours
from game.core.rng import Stream
from game.engine.queries.ground import free_tiles_near
from game.mapgen.canvas import reachable
from game.mapgen.generate import generate_floor
from game.world.run import HERO
from tests.engine.branches import CHUTE, CRYPT, ONE, OSSUARY, THREE, TWO, Delve, branching
from tests.engine.invariants import check_invariants
from tests.engine.kit import SURE, afflict, attempt, both, deed_offers, grant, harm, life, wait, xp
from tests.engine.test_fuzz import Shadowed
from tests.packs.writing import loaded, pack, problems


def contents(stage):
    """The floor and all on it but the hero, as plain data."""
    here = stage.engine.snapshot()["here"]
    heros = {str(each) for each in (HERO, *stage.world.inventory[HERO].items)}
    tables = {
        name: [(key, row) for key, row in table.items() if key not in heros]
        for name, table in here["tables"].items()
    }
    # Statuses run down while the hero is away.
    tables["conditions"] = [
        (key, [each["status"] for each in held]) for key, held in tables["conditions"]
    ]
    return {"floor": here["floor"], **tables}


def spot(stage):
    near = free_tiles_near(stage.sim, stage.world.position[HERO])
    return next(at for at in near if at not in stage.world.things)


@both
def test_a_floor_is_as_it_was_left_after_saving_and_returning(rules):
    stage = Delve(rules)
    stage.stand_on_exit(CRYPT)
    trader = stage.spawn("trader", spot(stage))
    attempt(stage, "haggle", SURE)
    harm(stage, trader, 5, "blunt")
    stage.do(Drop(stage.give("dart", 3)))
    before, wounded = contents(stage), life(stage, trader)
    assert stage.world.floor.tried and len(stage.world.mind) > 1
    stage.take_exit(CRYPT)
    assert trader not in stage.world.creature
    stage.reload()
    stage.take_exit(ONE)
    assert contents(stage) == before
    assert life(stage, trader) == wounded
    assert deed_offers(stage, "sell") and deed_offers(stage, "haggle")[0].chance is None


@both
def test_time_catches_up_on_a_floor_that_was_left(rules):
    stage = Delve(rules)
    stage.stand_on_exit(CRYPT)
    hunter = stage.spawn("dummy", spot(stage))
    # Webbed, it cannot follow.
    afflict(stage, "webbed", hunter, turns=10)
    afflict(stage, "cursed", hunter, turns=100)
    tiles = stage.world.floor.tiles.copy()
    stage.do(Cast(grant(stage, "wall_up"), spot(stage)))
    assert stage.world.floor.covers
    left_on = stage.world.run.turn
    stage.take_exit(CRYPT)
    wait(stage, 40)
    away = stage.world.run.turn - left_on
    stage.take_exit(ONE)
    assert [(each.status, each.turns) for each in stage.world.conditions[hunter]] == [
        ("core:cursed", 100 - away)
    ]
    assert stage.world.mind[hunter].mood == "unaware"
    assert (stage.world.floor.tiles == tiles).all()


@both
def test_going_back_and_forth_gives_no_loot_experience_or_uses(rules):
    stage = Delve(rules)
    stage.take_exit(CRYPT)
    world, power = stage.world, grant(stage, "last_resort")
    stage.do(Cast(power), insist=True)
    harm(stage, next(iter(world.tables.bounty)), 10**4, "blunt", by=HERO)
    loot = next(item for item in world.item if item in world.position)
    world.place(loot, world.position[HERO])
    stage.settle()
    stage.do(PickUp(loot))
    before = xp(stage), set(world.item), set(world.creature), world.run.next_entity
    for _ in range(2):
        for floor in (ONE, CRYPT):
            stage.take_exit(floor)
            assert "spent" in stage.refusal(Cast(power))
    assert (xp(stage), set(world.item), set(world.creature), world.run.next_entity) == before
    stage.take_exit(OSSUARY)
    stage.do(Cast(power), insist=True)


def test_a_side_floor_has_its_own_danger_and_its_regions_stairs_back():
    stage = Delve("endurance")
    stage.take_exit(CRYPT)
    world = stage.world
    assert (world.floor.depth, world.floor.danger) == (1, 4)
    assert world.terrain(world.position[HERO]).id == "test:stairs_up"
    assert {(way.to, way.leads_back) for way in world.tables.exit.values()} == {
        (ONE, True),
        (OSSUARY, False),
    }


def test_a_floor_without_a_way_back_has_only_its_exits():
    stage = Delve("endurance")
    stage.take_exit(TWO)
    stage.take_exit(CHUTE)
    assert stage.refusal(Descend()) == "There are no stairs here."
    assert [way.to for way in stage.world.tables.exit.values()] == [THREE]


def test_a_floor_that_is_reached_from_two_others_leads_back_to_each():
    stage = Delve("endurance")
    for floor in (CRYPT, ONE, TWO, CRYPT):
        stage.take_exit(floor)
    assert stage.world.position[HERO] == stage.exit_to(TWO)
    assert stage.exit_to(TWO) != stage.exit_to(ONE)
    for floor in (TWO, CRYPT, ONE):
        stage.take_exit(floor)


@both
def test_the_hero_arrives_beside_whoever_stands_on_the_stairs(rules):
    stage = Delve(rules)
    stairs = stage.exit_to(CRYPT)
    stage.stand_on_exit(CRYPT)
    squatter = stage.spawn("post", spot(stage))
    stage.take_exit(CRYPT)
    stage.edit_left_floor(ONE, lambda tables: tables.position.update({squatter: stairs}))
    stage.take_exit(ONE)
    assert stage.world.position[squatter] == stairs
    assert distance(stage.world.position[HERO], stairs) == 1


@both
def test_allies_come_along_both_ways_and_one_far_off_is_found_again(rules):
    stage = Delve(rules)
    stage.stand_on_exit(CRYPT)
    world, party = stage.world, []
    far = next(
        at
        for at in world.floor.waypoints
        if distance(at, stage.beside(0)) > 8 and world.is_free(at)
    )
    straggler = stage.spawn("biter", far)
    stage.befriend(straggler)
    for at in filter(world.is_free, neighbours(stage.beside(0))):
        party.append(stage.spawn("biter", at))
        stage.befriend(party[-1])
    harm(stage, party[0], 1, "blunt")
    wounds = stage.sim.rules.vitals.wounds(party[0])
    for floor in (CRYPT, ONE):
        stage.do(Descend(), insist=True)
        check_invariants(stage.engine)
        assert world.floor.id == floor
        assert max(distance(world.position[each], stage.beside(0)) for each in party) <= 3
        assert (straggler in world.creature) == (floor == ONE)
    assert stage.sim.rules.vitals.wounds(party[0]) == wounds > 0


@pytest.mark.parametrize("key", [ONE, TWO, CRYPT, CHUTE])
def test_every_exit_can_be_reached_safely_and_has_nothing_built_on_it(key):
    content = branching()
    kind = content.floors[key]
    for seed in range(25):
        plan = generate_floor(content, str(seed), key, "mugen")
        plain = [way for way in plan.exits.values() if way.kind is None]
        assert len(plain) == len(kind.exits) + (0 if kind.side else 1), seed
        reached = reachable(plan.safe(), plan.start)
        assert all(reached[y, x] for x, y in plan.exits), seed
        taken = {plan.start, *(at for _, at in plan.features)}
        assert taken.isdisjoint(plan.exits), seed


def test_a_side_floor_is_the_same_whenever_and_whence_it_is_entered():
    def crypt(seed, *route):
        stage = Delve("endurance", seed)
        for floor in route:
            wait(stage, 3)
            stage.take_exit(floor)
        world = stage.world
        tables = (world.creature, world.item, world.feature)
        things = [(t[e].kind, at) for t in tables for e, at in world.position.items() if e in t]
        return world.floor.tiles.tobytes(), things

    assert crypt("7", CRYPT) == crypt("7", TWO, CRYPT) != crypt("8", CRYPT)


@both
@settings(max_examples=3)
@given(seed=st.integers(0, 10**6).map(str))
def test_random_play_up_and_down_the_stairs_breaks_no_invariant(rules, seed):
    stage, stream = Delve(rules, seed, is_frozen=False), Stream.named(seed)
    stage.engine.in_words = False
    stage.do(Cast(grant(stage, "call_biter")))
    game = Shadowed(stage.engine)
    bot, route = RandomBot(game, seed), [ONE]
    while len(route) < 7 and not game.view().ending:
        ways = [way.to for way in stage.world.tables.exit.values() if way.to != THREE]
        stage.stand_on_exit(stream.pick([to for to in ways if to != CHUTE]))
        game.restore()
        game.submit(Insist(Descend()))
        route.append(game.view().floor)
        for _ in range(7):
            if not game.view().ending:
                bot.play_one()
    assert any(here != there for here, there in pairwise(route))


def side_floors(**floors):
    """A pack whose first floor is entered from floor one."""
    text = f'[patch.floor.one]\nexits = ["{next(iter(floors))}"]\n'
    for name, keys in floors.items():
        text += f'[floor.{name}]\ndepth = 1\nregion = "cellars"\nside = true\n{keys}\n'
    return text


@pytest.mark.parametrize(
    ("floors", "complaint"),
    [
        ({"pit": ""}, "nothing leads out"),
        ({"pit": 'exits = ["pit"]'}, "its own floor"),
        ({"pit": 'exits = ["well"]', "well": 'exits = ["pit"]'}, "no way back"),
        ({"pit": 'exits = ["well"]', "well": "way_back = true"}, "no way back"),
    ],
)
def test_the_pack_check_refuses_a_dead_end(tmp_path, floors, complaint):
    assert complaint in " ".join(problems(pack(tmp_path, side_floors(**floors))))


@pytest.mark.parametrize(
    "floors",
    [
        {"pit": 'exits = ["well"]', "well": 'exits = ["two"]'},
        {"pit": 'exits = ["well"]\nway_back = true', "well": 'exits = ["pit"]'},
    ],
)
def test_the_pack_check_allows_a_long_way_round(tmp_path, floors):
    assert "mod:well" in loaded(pack(tmp_path, side_floors(**floors))).floors
