"""The Drowned Galleries: what their water and ice do, and what each of their creatures asks."""

import pytest

from game.api.commands import Step
from game.api.events import Refused
from game.engine.actions.cast import check_ready, known_powers
from game.engine.actions.release import hold_or_release
from game.engine.mechanics import statuses
from game.engine.mechanics.terrain import expose
from game.world.components import Condition
from game.world.run import HERO
from tests.content.test_cellars import ON_AN_OPENING, begin, blow_of_100, give
from tests.language.kit import all_of, do_deed, harm, left, staged, wait

GROUND = {"~": "water", ":": "deep_water", "-": "thin_ice", "_": "ice", "&": "hand_pump"}


def room(*rows, **monsters):
    legend = {mark: f"terrain:{name}" for mark, name in GROUND.items()}
    legend |= {mark: f"monster:{name}" for mark, name in monsters.items()}
    return staged("endurance", "", "\n".join(rows), legend, level=6, depth=4)


def put_on(stage, entity, terrain):
    stage.world.set_tile(stage.world.position[entity], stage.world.palette.index[f"core:{terrain}"])
    stage.settle()


def land(stage, maker):
    """Let its blow fall now, with nobody else acting."""
    while maker in stage.sim.tables.windup:
        stage.world.run.hero_chances += 1
        hold_or_release(stage.sim, maker)
    stage.settle()


def ready(stage, entity):
    names = set()
    for key, power in known_powers(stage.sim, entity).items():
        try:
            check_ready(stage.sim, entity, power)
        except Refused:
            continue
        names.add(key.removeprefix("core:"))
    return names


@pytest.mark.parametrize(
    ("monster", "ability", "row", "status", "moved"),
    [
        ("eel_gaffer", "barbed_line", "@::.:m", "off_balance", 3),
        ("well_singer", "well_song", "@...:m", "soaked", 4),
        ("weir_troll", "weed_rope", "@.....m", "webbed", 5),
        ("weir_troll", "troll_backhand", "...@m", "soaked", -3),
        ("dredger", "drag_net", "@...m", "webbed", 2),
        ("drowned_hewer", "bilge_cough", "@.m", "soaked", 0),
        ("marsh_light", "marsh_flash", "@.m", "blind", 0),
        ("sump_toad", "belly_flop", "@...m", "soaked", 0),
        ("ice_cutter", "sliding_block", ":___@..m", "soaked", -4),
        ("pumpwarden", "millrace", "...@..m", "soaked", -3),
    ],
)
def test_what_a_blow_does_to_one_who_stands_still(monster, ability, row, status, moved):
    stage = room(row, m=monster)
    land(stage, begin(stage, monster, ability))
    assert status in stage.statuses()
    assert stage.world.position[HERO] == (stage.marks["@"][0] + moved, stage.marks["@"][1])


@pytest.mark.parametrize("is_wet", [True, False])
@pytest.mark.parametrize(
    ("monster", "ability", "row", "status"),
    [
        ("drowned_hewer", "drag_under", "@m", "held_under"),
        ("ice_cutter", "freezing_brine", "@..m", "frozen"),
        ("lamp_eel", "wet_arc", "@..m", None),
    ],
)
def test_leaving_the_water_in_time_is_an_answer(monster, ability, row, status, is_wet):
    stage = room(row, m=monster)
    put_on(stage, HERO, "water")
    life, maker = left(stage), begin(stage, monster, ability)
    if not is_wet:
        put_on(stage, HERO, "wet_floor")
    land(stage, maker)
    assert (status in stage.statuses() if status else left(stage) < life) == is_wet


def test_a_crab_rolls_its_catch_into_the_deep():
    stage = room("@m", m="sluice_crab")
    (crab,) = all_of(stage, "sluice_crab")
    put_on(stage, crab, "deep_water")
    statuses.start(stage.sim, HERO, Condition("core:grappled", 3, 1, stage.world.author(crab)))
    land(stage, begin(stage, "sluice_crab", "crab_roll"))
    assert stage.world.position[HERO] == stage.marks["m"] and "soaked" in stage.statuses()


def test_a_sinking_word_takes_her_own_escort_too():
    stage = room("@g..m", m="bilge_wife", g="eel_gaffer")
    land(stage, begin(stage, "bilge_wife", "sinking_word"))
    assert {stage.world.terrain(stage.marks[mark]).name for mark in "@g"} == {"deep water"}


@pytest.mark.parametrize(
    ("monster", "ground", "share"),
    [("lamp_eel", "deep_water", 40), ("lamp_eel", "water", 100), ("pumpwarden", "water", 50)],
)
def test_water_shields_them_until_it_is_frozen(monster, ground, share):
    stage = room("@m", m=monster)
    (foe,) = all_of(stage, monster)
    put_on(stage, foe, ground)
    assert blow_of_100(stage, HERO, foe) == share
    expose(stage.sim, stage.marks["m"], "cold", None)
    assert blow_of_100(stage, HERO, foe) == 100


def test_a_snapper_is_open_after_its_bite():
    stage = room("@m", m="ice_snapper")
    snapper = begin(stage, "ice_snapper", "shearing_bite")
    assert blow_of_100(stage, HERO, snapper) == 40
    land(stage, snapper)
    assert blow_of_100(stage, HERO, snapper) == ON_AN_OPENING


def test_shock_feeds_an_eel():
    stage = room("@..m", m="lamp_eel")
    (eel,) = all_of(stage, "lamp_eel")
    harm(stage, eel, 8)
    life = left(stage, eel)
    harm(stage, eel, 8, "shock")
    assert left(stage, eel) > life


def test_a_troll_mends_only_in_water():
    stage = room("@..m", m="weir_troll")
    (troll,) = all_of(stage, "weir_troll")
    assert "knit_weed" not in ready(stage, troll)
    put_on(stage, troll, "water")
    assert "knit_weed" in ready(stage, troll)


def test_cracked_ice_gives_way_two_tiles_off():
    stage = room("@---")
    stage.do(Step(1, 0))
    expose(stage.sim, stage.marks["-"], "blunt", None)
    wait(stage, 3)
    assert "soaked" in stage.statuses()


def test_a_pump_drains_the_shallows_and_not_the_deep():
    stage = room("@&...", "..~:.")
    do_deed(stage, "work_hand_pump")
    assert [stage.world.terrain(stage.marks[mark]).name for mark in "~:"] == ["floor", "deep water"]


def test_poachers_and_pickets_go_for_each_other():
    stage = room("@.......pz", p="eel_poacher", z="drowned_picket")
    foes = all_of(stage, "eel_poacher") + all_of(stage, "drowned_picket")
    life = sum(left(stage, each) for each in foes)
    stage.load(*[15] * 8)
    wait(stage, 2)
    assert sum(left(stage, each) for each in foes if stage.sim.is_alive(each)) < life


def test_the_warden_has_three_phases():
    stage = room("@...W", W="pumpwarden")
    (warden,) = all_of(stage, "pumpwarden")
    assert ready(stage, warden) - {"eel_lamp"} == {"millrace", "ring_the_shift"}
    harm(stage, warden, left(stage, warden) // 2)
    assert ready(stage, warden) - {"eel_lamp"} == {"millrace", "open_sluices"}
    give(stage, warden, "iced_over")
    assert ready(stage, warden) - {"eel_lamp"} == {"falling_icicle", "sliding_block"}
