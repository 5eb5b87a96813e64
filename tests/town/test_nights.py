"""Streets fall by the clock, can be shored up, and come down below."""

import pytest

from game.api.commands import Attack
from game.core.clock import DAY, HOUR
from game.core.fields import tiles_of
from game.mapgen.canvas import reachable
from game.world.run import HERO
from tests.campaigns.helpers import FIXTURES, content_of
from tests.stage import content_plus, twin_of
from tests.town.kit import Run

KEEPERS = {
    "anvil_yard": "smith",
    "tanners_reach": "tanner",
    "physic_lane": "apothecary",
    "muster_green": "drillmaster",
    "chapel_steps": "chaplain",
    "candle_row": "chandler",
    "oven_street": "baker",
    "quill_court": "scrivener",
}


def safely_reached(run):
    world = run.world
    safe = world.layers.paths.unblocked(world.palette.safe[world.floor.tiles])
    return reachable(safe, world.floor.start)


def count_of(run, terrain):
    return len(tiles_of(run.world.floor.tiles == run.world.palette.index[f"core:{terrain}"]))


def test_the_seed_sets_the_order_whatever_the_class():
    order = Run("fighter", "1").order
    assert sorted(order) == sorted(KEEPERS)
    assert Run("vanguard", "1").order == order != Run("fighter", "2").order


def test_a_street_falls_when_foretold_and_takes_its_keeper():
    run = Run("vanguard")
    run.clear_foes()
    first, second = run.town.falls[:2]
    keeper = KEEPERS[run.order[0]]
    assert run.town.cost(0, first.turn - 1) == ""
    assert run.town.cost(0, second.turn) == f"{first.name} and {second.name} will fall."
    run.wait(first.turn // HOUR - 1)
    assert not run.town.lost and run.find(keeper)
    assert f"{first.name} has fallen" in run.wait(1)
    assert run.town.lost == (first.name,) and run.town.falls[0] == second
    assert run.find(keeper) is None
    assert twin_of(run.engine).sim.run.story.siege == run.sim.run.story.siege


def test_shoring_costs_another_street_and_is_once_a_landing():
    run = Run()
    (first, *rest), due = run.order, run.town.falls[0].turn
    run.stand_by("lift")
    assert "costs 50 gold" in run.offer(f"shore_{first}").refusal
    run.purse.gold = 500
    run.do(f"shore_{first}")
    assert (run.order, run.town.falls[0].turn, run.purse.gold) == ([*rest, first], due, 450)
    assert run.offer(f"shore_{rest[0]}") is None


def test_night_shifts_cost_more_each_time_and_the_chit_is_spent():
    run = Run()
    due, half = run.town.falls[0].turn, run.town.span // 2
    run.purse.gold = 500
    run.stand_by("lift")
    for deed in ("hire_night_shift", "hire_night_shift", "chit_for_shift"):
        run.do(deed)
    assert (run.town.falls[0].turn, run.purse.gold) == (due + 3 * half, 500 - 150 - 250)
    assert run.offer("chit_for_kit") is None


def test_a_keeper_who_is_attacked_leaves_nothing_to_loot():
    run = Run()
    smith, lying = run.find("smith"), len(run.world.item)
    at = run.world.position[smith]
    run.stand_by("smith")
    run.submit(Attack(at))
    assert not run.sim.is_alive(smith) and not run.world.items_at(at)
    assert len(run.world.item) < lying


def test_lost_streets_move_nothing_else_on_a_floor():
    whole, broken = Run(), Run()
    broken.lose("anvil_yard", "oven_street")
    for run in (whole, broken):
        run.go("four")

    def things(run):
        world = run.world
        lying = {(world.position[e], i.kind) for e, i in world.item.items() if e in world.position}
        wares = [world.item[e].kind for e in world.inventory[run.find("tanner")].items]
        return lying, wares

    assert things(whole)[0] < things(broken)[0] and things(whole)[1] == things(broken)[1]
    assert whole.find("smith") and not broken.find("smith")


@pytest.mark.parametrize("street", KEEPERS)
def test_a_lost_street_comes_down_once_and_its_keeper_can_be_dug_out(street):
    run, keeper = Run(seed=street), KEEPERS[street]
    run.lose(street)
    assert "has come down on this floor" in run.go("two")
    run.clear_foes()
    run.stand_by(f"buried_{keeper}")
    assert safely_reached(run)[run.world.position[HERO][::-1]]
    run.do("dig_them_out")
    assert run.find(f"buried_{keeper}") is None
    assert run.sim.run.story.notes.variables["core:names"] == 1
    assert "has come down" not in run.go("one") + run.go("two") + run.go("four")
    assert run.find(keeper)


@pytest.mark.parametrize("floor", ["two", "five", "eight", "eleven"])
def test_nights_move_the_floor_and_cut_nothing_off(floor):
    run = Run(seed=floor)
    run.go(floor)
    run.clear_foes()
    world, changed = run.world, 0
    for _ in range(4):
        before, reached = world.floor.tiles.copy(), safely_reached(run)
        run.wait(DAY // HOUR)
        was_walkable = world.palette.walkable[before]
        for x, y in tiles_of(was_walkable != world.palette.walkable[world.floor.tiles]):
            changed += 1
            assert world.palette.terrains[before[y, x]].id in ("core:split_rock", "core:split_roof")
        cut_off = tiles_of(reached & ~safely_reached(run))
        assert {world.terrain(at).id for at in cut_off} <= {"core:rockfall"}
    assert changed


def test_a_roof_holds_over_the_hero():
    run = Run(seed="two")
    run.go("two")
    run.clear_foes()
    at = tiles_of(run.world.floor.tiles == run.world.palette.index["core:split_roof"])[0]
    run.stand_at(at)
    run.wait(DAY // HOUR)
    assert run.world.terrain(at).walkable


def test_with_no_street_left_the_hero_is_hunted_for_no_gain():
    run = Run()
    run.clear_foes()
    assert "nothing left to dig for but you" in run.lose(*KEEPERS)
    run.wait(12)
    digger = run.find("night_digger")
    assert run.world.is_hostile(digger) and digger not in run.sim.tables.bounty
    assert run.ending is None


def test_another_game_has_no_town():
    lighthouse = Run("lamplighter", content=content_of(None, FIXTURES / "lighthouse"))
    assert lighthouse.town is None and lighthouse.find("lift") is None
    lighthouse.wait(DAY // HOUR)
    assert count_of(lighthouse, "split_roof") == count_of(lighthouse, "rockfall") == 0
    other_prize = Run(content=content_plus('[patch.dungeon.everdelve]\nprize = "window_lamp"'))
    assert other_prize.town is None and other_prize.find("lift") is None
