"""The Cinder Foundry: what each of its creatures asks, and what its ground does."""

import pytest

from game.api.commands import Step
from game.api.events import Refused
from game.engine.actions.cast import Casting, check_ready, known_powers, plan_cast
from game.mapgen.generate import generate
from game.modding.library import shipped_content
from game.world.run import HERO
from tests.content.test_cellars import blow_of_100, give
from tests.language.kit import all_of, both, do_deed, harm, left, staged, wait
from tests.stage import said

GROUND = {
    "o": "terrain:oil",
    "^": "terrain:coals",
    "_": "terrain:press_bed",
    "=": "terrain:brass_bed",
    "-": "terrain:runnel",
    "0": "terrain:quench_tank",
    "+": "terrain:door",
    "Y": "feature:flywheel",
}


def room(*rows, rules="endurance", **monsters):
    """The stage, and then one of each monster."""
    legend = {mark: f"monster:{name}" for mark, name in monsters.items()}
    stage = staged(rules, "", "\n".join(rows), GROUND | legend, level=9)
    return stage, *(all_of(stage, name)[0] for name in monsters.values())


def use(stage, user, ability, on=HERO):
    power = stage.content.abilities[f"core:{ability}"]
    plan_cast(stage.sim, Casting(user, power, stage.world.position[on])).run()
    stage.settle()


def land(stage, maker):
    for _ in range(4):
        wait(stage, maker in stage.sim.tables.windup)


def ground(stage, mark):
    return stage.world.terrain(stage.marks[mark]).name


@pytest.mark.parametrize(
    ("monster", "ability"),
    [("pick_hand", "open_a_seam"), ("ore_tub", "full_tilt"), ("trip_hammer", "drop_hammer")],
)
def test_plates_open_after_a_stroke(monster, ability):
    stage, machine = room("...", ".@m", m=monster)
    assert blow_of_100(stage, HERO, machine) == 50
    use(stage, machine, ability)
    stage.do(Step(-1, -1))
    land(stage, machine)
    assert blow_of_100(stage, HERO, machine) == 100


def test_a_broken_stroke_opens_the_plates_and_a_rivet_shuts_them():
    stage, machine, fettler = room("@cp", c="pick_hand", p="fettler")
    use(stage, machine, "open_a_seam")
    give(stage, machine, "prone")
    stage.settle()
    assert "rewinding" in stage.statuses(machine)
    use(stage, fettler, "hot_rivet", machine)
    assert "rewinding" not in stage.statuses(machine)


def test_tongs_close_only_on_marked_ground():
    stage, hound, machine = room("d@.c", d="tong_hound", c="pick_hand")
    with pytest.raises(Refused):
        use(stage, hound, "hold_the_work")
    use(stage, machine, "open_a_seam")
    stage.load(1)
    use(stage, hound, "hold_the_work")
    assert "grappled" in stage.statuses()


@pytest.mark.parametrize(("kind", "status"), [("fire", "stoked"), ("cold", "quenched")])
@pytest.mark.parametrize("monster", ["hearth_salamander", "slag_crawler", "furnace_ox", "crucible"])
def test_fire_feeds_a_firebox_and_cold_puts_it_out(monster, kind, status):
    stage, foe = room("@..m", m=monster)
    harm(stage, foe, 2, kind)
    assert set(stage.statuses(foe)) - {"braced"} == {status}


@pytest.mark.parametrize(
    ("monster", "ability"),
    [("cinder_moth", "moth_dive"), ("stoker", "shovelful"), ("walking_bellows", "furnace_gust")],
)
def test_they_light_the_oil_underfoot(monster, ability):
    stage, foe = room("@o..m", m=monster)
    stage.world.place(HERO, stage.marks["o"])
    use(stage, foe, ability)
    land(stage, foe)
    assert ground(stage, "o") == "fire"


@pytest.mark.parametrize("is_wounded", [False, True])
def test_the_bell_mends_machines_unless_it_is_wounded(is_wounded):
    stage, bell, machine = room("@...Ac", A="shift_bell", c="pick_hand")
    harm(stage, machine, 10)
    before = left(stage, machine)
    use(stage, bell, "shift_peal")
    give(stage, machine, "frozen")
    if is_wounded:
        harm(stage, bell, 1)
    land(stage, bell)
    assert (left(stage, machine) > before) != is_wounded


def test_pickle_strips_plating():
    stage, vat, machine = room("@c.u", u="pickling_vat", c="pick_hand")
    give(stage, machine, "webbed")
    use(stage, vat, "slop_over")
    land(stage, vat)
    wait(stage)
    assert "exposed" in stage.statuses(machine)


def test_a_burnt_chokedamp_scorches_its_friends():
    stage, damp, post = room("@...wp", w="chokedamp", p="post")
    before = left(stage, post)
    harm(stage, damp, 100, "fire")
    assert left(stage, post) < before


def test_stokers_down_tools_when_the_overseer_falls():
    stage, overseer, stoker, ox = room("@.pZQ", Z="overseer", p="stoker", Q="furnace_ox")
    harm(stage, overseer, 500)
    assert not stage.world.is_hostile(stoker) and stage.world.is_hostile(ox)


def test_wreckers_and_blacklegs_fight_each_other():
    stage, wrecker, blackleg = room("@#pc", p="wrecker", c="blackleg")
    assert stage.world.are_foes(wrecker, blackleg)
    assert stage.world.is_hostile(wrecker) and stage.world.is_hostile(blackleg)


@both
def test_the_presses_fall_in_turn_until_the_belt_is_thrown(rules):
    stage, _ = room("_=Y", ".p@", rules=rules, p="post")
    strokes = []
    for _ in range(10):
        wait(stage)
        falling = [mark for mark in "_=" if ground(stage, mark) == "falling press"]
        strokes += [mark for mark in falling if strokes[-1:] != [mark]]
        assert len(falling) < 2
    assert strokes[:3] == ["_", "=", "_"]
    do_deed(stage, "throw_the_belt")
    wait(stage, 3)
    assert not stage.world.floor.covers


def test_a_tank_quenches_once_and_spares_the_hero():
    stage, ox = room("@0.Q", Q="furnace_ox")
    use(stage, ox, "ox_rush")
    before = left(stage)
    do_deed(stage, "knock_out_bung")
    assert "quenched" in stage.statuses(ox) and ground(stage, "0") == "shallow water"
    assert left(stage) == before


def test_a_blow_while_she_brims_slops_over_the_striker():
    stage, crucible = room("...", ".@C", C="crucible")
    use(stage, crucible, "the_pour")
    stage.load(19, others=1)
    assert "You take 2 fire damage" in said(stage.do(Step(1, 0)))
    land(stage, crucible)
    assert stage.statuses(crucible) == ["braced", "rewinding"]


def test_no_burst_skips_her_last_phase():
    stage, crucible = room("@...C", C="crucible")
    harm(stage, crucible, 999)
    assert "running_molten" in stage.statuses(crucible)
    harm(stage, crucible, 999)
    assert not stage.sim.is_alive(crucible)


def test_the_runnels_are_marked_before_they_run():
    stage, crucible = room("@#", "-C", C="crucible")
    harm(stage, crucible, left(stage, crucible) // 2)
    use(stage, crucible, "fill_the_runnels")
    assert stage.marks["-"] in stage.scene.map.threatened


@pytest.mark.parametrize(
    ("percent_lost", "powers"),
    [
        (0, {"the_pour", "cast_a_litter"}),
        (50, {"the_pour", "vent_heat", "fill_the_runnels"}),
        (70, {"gout_of_slag", "vent_heat", "fill_the_runnels"}),
    ],
)
def test_mother_crucible_has_three_phases(percent_lost, powers):
    stage, crucible = room("@...C", C="crucible")
    harm(stage, crucible, left(stage, crucible) * percent_lost // 100)
    if percent_lost > 60:
        use(stage, crucible, "crack_open")
    ready = set()
    for power in known_powers(stage.sim, crucible).values():
        try:
            check_ready(stage.sim, crucible, power)
        except Refused:
            continue
        ready.add(power.id.removeprefix("core:"))
    assert ready == powers


@pytest.mark.parametrize("seed", "123")
def test_she_waits_on_the_casting_floor(seed):
    content = shipped_content()
    plan = generate(content, seed, 9)
    (x, y), names = plan.goal, list(content.terrains)
    (at,) = (each.at for each in plan.monsters if each.monster == "core:crucible")
    assert max(abs(at[0] - x), abs(at[1] - y)) <= 2 and plan.composed
    assert names[plan.tiles[y + 2, x]] == "core:runnel"
