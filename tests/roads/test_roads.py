"""Forks, side floors, stairs, and the map of the roads known."""

import numpy as np
import pytest

from game.api.commands import Descend
from game.core.grid import distance
from game.core.text import capital
from game.engine.mechanics import minds
from game.engine.mechanics.spawning import spawn_monster
from game.engine.queries.ground import free_tiles_near
from game.mapgen.exits import ways_of
from game.mapgen.generate import generate_floor
from game.world.run import HERO
from game.world.terrain import Palette
from tests.engine.kit import CONTENT
from tests.language.kit import text_of
from tests.roads.trials import Tour, check_dug_floor
from tests.stage import content_plus
from tests.ui.driving import press, screen, shell_on

SIDE_FLOORS = {
    key for key, floor in CONTENT.floors.items() if floor.sign and floor.is_aside and floor.way_back
}
# It ends at floor six, and one of its coffers never empties.
FAULTY = """
[deed.dip]
retry = true
success = [{ do = "gold", by = 1 }]

[patch.feature.copper_coffer]
deeds = ["dip"]
""" + "".join(
    f"[patch.floor.{key}]\nside = true\nway_back = true\n"
    for key in ("seven", "eight", "nine", "ten", "eleven", "twelve")
)
SEEDS = [str(number) for number in range(30)]


def onward(seed, key, content=CONTENT):
    return [way.to[5:] for _, way in ways_of(content, seed, content.floors[f"core:{key}"])]


def down(seed, key, content=CONTENT):
    return [each for each in onward(seed, key, content) if f"core:{each}" not in SIDE_FLOORS]


@pytest.mark.parametrize(
    ("floor", "below"),
    [
        ("three", ["four", "wood_four"]),
        ("wood_four", ["wood_five"]),
        ("six", ["seven", "wind_seven"]),
        ("wood_six", ["seven", "wind_seven"]),
        ("wind_nine", ["ten"]),
    ],
)
def test_the_roads_fork_and_meet_again(floor, below):
    assert all(down(seed, floor) == below for seed in SEEDS[:5])


def test_a_road_that_would_pass_the_prize_is_not_offered():
    assert down("1", "three", content_plus(FAULTY)) == ["four"]


@pytest.mark.parametrize("floor", ["three", "six", "wood_six"])
def test_the_two_ways_of_a_fork_lie_together(floor):
    plan = generate_floor(CONTENT, "1", f"core:{floor}")
    first, second = (at for at, way in plan.exits.items() if way.to not in SIDE_FLOORS)
    assert distance(first, second) <= 2


def test_runs_meet_different_side_floors_and_each_once_on_either_road():
    main = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"]
    other = [
        *main[:3],
        "wood_four",
        "wood_five",
        "wood_six",
        "wind_seven",
        "wind_eight",
        "wind_nine",
        *main[9:],
    ]

    def met(seed, road):
        return tuple(e for key in road for e in onward(seed, key) if f"core:{e}" in SIDE_FLOORS)

    handfuls = [met(seed, main) for seed in SEEDS]
    assert handfuls == [met(seed, other) for seed in SEEDS]
    assert all(len(set(each)) == len(each) for each in handfuls)
    assert {f"core:{key}" for each in handfuls for key in each} == SIDE_FLOORS
    assert len(set(handfuls)) > 15


def test_every_floor_is_sound_as_dug():
    for key in CONTENT.floors:
        for seed in SEEDS[:2]:
            check_dug_floor(CONTENT, seed, key)


def test_no_encounter_comes_twice_in_a_region():
    for seed in SEEDS[:4]:
        plans = (generate_floor(CONTENT, seed, f"core:{key}") for key in ("one", "two", "three"))
        placed = (CONTENT.vaults.get(key) for plan in plans for key, _ in plan.vaults)
        met = [each.id for each in placed if each and each.sort == "encounter"]
        assert len(met) == len(set(met)) == 6


def test_a_floor_takes_under_half_of_the_grid():
    for seed in SEEDS[:5]:
        rows, columns = np.nonzero(
            Palette.of(CONTENT).safe[generate_floor(CONTENT, seed, "core:two").tiles]
        )
        assert np.ptp(rows) * np.ptp(columns) < 80 * 36 / 2


@pytest.mark.parametrize(("hero", "floor"), [("fighter", "wood_five"), ("vanguard", "wind_nine")])
def test_deeds_stairs_and_nights_leave_the_way_open_and_pay_only_once(hero, floor):
    tour = Tour(hero, "1")
    tour.go({"wood_five": "wood_four", "wind_nine": "wind_eight"}[floor])
    tour.work(f"core:{floor}")
    assert tour.deeds_done > 10 and not tour.ending


def test_the_trial_finds_a_deed_that_pays_for_ever():
    tour = Tour("fighter", "1", content_plus(FAULTY))
    tour.go("counting_house")
    with pytest.raises(AssertionError, match="test:dip"):
        tour.work("core:counting_house")


def on_the_way_to(tour, floor):
    tour.clear_foes()
    tour.stand_at(tour.world.position[tour.ways()[f"core:{floor}"]])


@pytest.mark.parametrize(("gap", "follows"), [(1, True), (2, True), (4, False)])
def test_a_foe_at_the_heels_takes_the_stairs_too(gap, follows):
    tour = Tour("fighter", "1")
    on_the_way_to(tour, "two")
    here = tour.world.position[HERO]
    at = next(e for e in free_tiles_near(tour.sim, here, gap) if distance(e, here) == gap)
    goblin = spawn_monster(tour.sim, CONTENT.monsters["core:goblin"], at)
    minds.set_on_hero(tour.sim, goblin)
    tour.submit(Descend())
    assert (goblin in tour.world.position) == follows


def test_a_boss_mends_while_the_hero_sleeps_upstairs():
    tour = Tour("vanguard", "1")
    tour.go("two")
    tour.go("three")
    mag, vitals = tour.find("mag"), tour.sim.rules.vitals
    tour.clear_foes(spare=[mag])
    vitals.hurt(mag, vitals.capacity(mag) // 2, "blunt")
    tour.go("two")
    tour.clear_foes()
    tour.wait(24)
    tour.go("three")
    assert vitals.life(mag) == 1


def test_a_fork_says_what_lies_beyond_and_what_is_given_up():
    tour = Tour("fighter", "1")
    tour.go("three")
    on_the_way_to(tour, "wood_four")
    question = tour.engine.submit(Descend()).refusal
    assert question.startswith("The Prop Wood. Eyeless things")
    given_up = "the Drowned Galleries (down the stairs)"
    assert question.endswith(f"There is no way back, and you give up {given_up}. Go on?")
    assert "Eyeless things" in text_of(tour.engine.examine(tour.world.position[HERO]))


def test_a_fork_names_the_quest_that_will_fail_and_no_other():
    tour = Tour("fighter", "1")
    tour.go("three")
    tour.sim.run.story.quests |= {"core:wats_dinner": ["seek"], "core:larch": ["seek"]}
    on_the_way_to(tour, "wood_four")
    name = capital(tour.sim.content.quests["core:wats_dinner"].name)
    assert tour.engine.submit(Descend()).refusal.endswith(f"The quest “{name}” will fail. Go on?")


def test_travel_names_where_each_way_of_a_fork_leads():
    tour = Tour("fighter", "1")
    tour.go("three")
    tour.world.floor.known[:] = tour.world.floor.tiles + 1
    on_the_way_to(tour, "wood_four")
    shown = screen(press(shell_on(tour), "/"))
    assert "The way on, to the Drowned Galleries" in shown
    assert "The way by the root stair, to the Prop Wood" in shown


def test_the_roads_hold_only_what_was_seen_and_remember_what_was_left():
    tour = Tour("fighter", "1")
    (first,) = tour.engine.roads()
    assert not first.is_explored
    on_the_way_to(tour, "two")
    dropped = tour.purse.items.pop()
    tour.world.place(dropped, tour.world.position[HERO])
    tour.stand_at(tour.world.position[HERO])
    tour.submit(Descend())
    first, second = tour.engine.roads()
    assert [(way.to, way.kind, way.visited) for way in first.exits] == [("core:two", "down", True)]
    assert [(way.to, way.kind) for way in second.exits] == [("core:one", "back")]
    assert dropped in [thing.entity for thing in first.things]
    assert "Left: " in text_of(tour.engine.roads_sheet()[:1])
    tour.go("four")
    assert text_of(tour.engine.roads_sheet()).count("out of reach") == 2
