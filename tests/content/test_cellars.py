"""The Root Cellars: what each of its creatures asks, and how its fights are placed."""

from collections import Counter

import pytest

from game.api.commands import Step
from game.api.events import Refused
from game.bots.footwork import Footwork, sidestep
from game.engine.actions.cast import Casting, check_ready, plan_cast
from game.engine.mechanics import statuses
from game.engine.queries.scaling import resistances
from game.mapgen.generate import generate
from game.modding.library import shipped_content
from game.world.causes import Cause
from game.world.components import Condition
from game.world.profile import after_resistances
from game.world.run import HERO
from tests.language.kit import all_of, harm, left, staged, wait

# What a Fighter deals of 100 to a foe that is off balance, prone or stunned, and resists nothing.
ON_AN_OPENING = 130


def room(*rows, **monsters):
    legend = {mark: f"monster:{name}" for mark, name in monsters.items()}
    return staged(
        "endurance", "", "\n".join(rows), legend | {"I": "terrain:prop", "~": "terrain:water"}
    )


def begin(stage, monster, ability):
    (maker,) = all_of(stage, monster)
    power = stage.content.abilities[f"core:{ability}"]
    plan_cast(stage.sim, Casting(maker, power, stage.world.position[HERO])).run()
    stage.settle()
    return maker


def blow_of_100(stage, attacker, victim):
    cause = Cause("attack", "", "", stage.world.author(attacker))
    return after_resistances(100, resistances(stage.sim, victim, "slash", cause))


def give(stage, entity, status):
    statuses.start(stage.sim, entity, Condition(f"core:{status}", 3, 1, None))


def test_a_shield_is_no_use_off_balance():
    stage = room("@S", S="shieldbearer")
    (foe,) = all_of(stage, "shieldbearer")
    assert blow_of_100(stage, HERO, foe) == 30
    give(stage, foe, "off_balance")
    assert blow_of_100(stage, HERO, foe) == ON_AN_OPENING


def test_rats_gain_by_numbers_and_goblins_by_an_opening():
    stage = room("r@.g", r="rat", g="goblin")
    (rat,), (goblin,) = all_of(stage, "rat"), all_of(stage, "goblin")
    assert blow_of_100(stage, rat, HERO) == blow_of_100(stage, goblin, HERO) == 100
    stage.spawn("rat")
    give(stage, HERO, "off_balance")
    assert blow_of_100(stage, rat, HERO) == blow_of_100(stage, goblin, HERO) == 150


def test_a_dodged_boar_snaps_the_prop_behind():
    stage = room(".....", "I@..q", q="boar")
    begin(stage, "boar", "charge")
    stage.do(Step(0, -1))
    wait(stage, not stage.world.floor.covers)
    assert stage.world.terrain(stage.marks["I"]).name == "sagging roof"


def test_a_wound_stops_the_hex():
    stage = room("@...h", h="hedge_witch")
    harm(stage, begin(stage, "hedge_witch", "bone_ache"), 1)
    assert not stage.scene.map.threatened


@pytest.mark.parametrize(
    ("percent_lost", "powers"),
    [
        (0, {"whistle", "strongbox"}),
        (50, {"whistle", "strongbox", "foreclose"}),
        (80, {"foreclose", "last_demand"}),
    ],
)
def test_mag_has_three_phases(percent_lost, powers):
    stage = room("@...M", M="mag")
    (mag,) = all_of(stage, "mag")
    harm(stage, mag, left(stage, mag) * percent_lost // 100)
    ready = set()
    for key in stage.content.monsters["core:mag"].abilities:
        try:
            check_ready(stage.sim, mag, stage.content.abilities[key])
        except Refused:
            continue
        ready.add(key.removeprefix("core:"))
    assert ready == powers


def test_the_bot_takes_cover_from_an_aimed_stone_and_wastes_no_sidestep():
    stage = room("##.##", "..@..", "#####")
    stage.spawn("slinger", stage.beside(2))
    begin(stage, "slinger", "aimed_stone")
    assert not list(sidestep(stage.scene, stage.beside()))
    stage = room(".####", "@...s", s="slinger")
    begin(stage, "slinger", "aimed_stone")
    assert next(Footwork().take_cover(stage.scene, list(stage.scene.foes))) == Step(0, -1)


@pytest.mark.parametrize("seed", "123")
def test_encounters_take_the_place_of_random_monsters(seed):
    content = shipped_content()
    plan = generate(content, seed, 1)
    soldiers = Counter(
        each.at in plan.composed
        for each in plan.monsters
        if content.monsters[each.monster].role == "core:soldier"
        and (each.at in plan.composed or not each.keeps_post)
    )
    assert soldiers[True] and soldiers[False] == max(0, 5 - soldiers[True])
