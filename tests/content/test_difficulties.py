"""Each difficulty brings its named rule, and those of the levels before it."""

import pytest

from game.api.commands import Attack, Descend, Use
from game.core.errors import UsageError
from game.modding.library import shipped_content
from game.packs.difficulties import difficulties_in, find_difficulty
from game.play.live_game import LiveGame
from game.world.run import HERO, Setup
from tests.language.kit import both, harm, left, staged, wait

HITTER = '[monster.hitter]\nextends = "post"\nattack = { damage = 1 }\n'
HALL = """
    ###############
    #.............#
    #.............#
    #......@......#
    #.............#
    #.............#
    ###############
"""


def at(level, rules="endurance", toml=""):
    chosen = f"[patch.difficulty.{level}]\ndefault = true\norder = 1\n"
    return staged(rules, chosen + HITTER + toml, HALL)


def potions(stage):
    carried = (stage.world.item[each] for each in stage.world.inventory[HERO].items)
    return sum(item.count for item in carried if item.kind == "core:healing_potion")


def test_a_hard_level_has_the_rules_of_all_before_it():
    content = shipped_content()
    assert list(difficulties_in(content, "core:hard3")) == [f"core:hard{n}" for n in (1, 2, 3)]
    assert list(difficulties_in(content, "")) == ["core:standard"]


def test_a_difficulty_is_named_in_any_case_and_a_wrong_one_is_refused():
    content = shipped_content()
    assert find_difficulty(content, " HARD2") == "core:hard2"
    assert find_difficulty(content, None) == "core:standard"
    with pytest.raises(UsageError, match="no difficulty 'easy'"):
        find_difficulty(content, "easy")
    with pytest.raises(ValueError, match="no difficulty"):
        LiveGame.begin(content, Setup("Hero", "mugen", "1", "core:hard9"))


@both
def test_gentle_turns_five_deaths_aside_and_no_more(rules):
    stage = at("gentle", rules)
    for _ in range(5):
        harm(stage, HERO, 10_000, by=None)
        assert stage.world.run.ending is None
        assert left(stage) > 10
    harm(stage, HERO, 10_000, by=None)
    assert stage.world.run.ending.state == "dead"


@pytest.mark.parametrize(("level", "gift"), [("gentle", 2), ("standard", 0)])
def test_gentle_gives_potions_on_each_new_floor(level, gift):
    stage = at(level)
    stage.add_stairs(stage.world.position[HERO])
    before = potions(stage)
    stage.do(Descend(), insist=True)
    assert potions(stage) == before + gift


@pytest.mark.parametrize(("level", "is_roused"), [("standard", False), ("hard1", True)])
def test_hue_and_cry_rouses_a_sleeper_behind_a_wall(level, is_roused):
    stage = at(level)
    wall = stage.world.palette.index[stage.world.region.wall]
    for dy in range(-2, 3):
        if dy != 2:
            stage.world.set_tile(stage.beside(3, dy), wall)
    sleeper = stage.spawn("post", stage.beside(5, -2), mood="asleep")
    stage.spawn("post", stage.beside(-1), mood="unaware")
    stage.load(1, 1)
    wait(stage, 2)
    assert (stage.world.mind[sleeper].mood != "asleep") == is_roused


@pytest.mark.parametrize(
    ("level", "rolls", "bleeds"),
    [("hard1", (20, 3), False), ("hard2", (20, 3), True), ("hard2", (19,), False)],
)
def test_open_wounds_follow_only_a_heavy_blow(level, rolls, bleeds):
    """The hitter adds 3 against DR 17, so these deal 9 and 5 of the Fighter's 35."""
    stage = at(level)
    stage.spawn("hitter")
    wait(stage)
    # The Fighter has a heavy blow rolled again.
    stage.load(*rolls, *rolls)
    wait(stage)
    assert left(stage) < 35
    assert ("bleeding" in stage.statuses()) == bleeds


@pytest.mark.parametrize(("level", "rages"), [("hard2", False), ("hard3", True)])
def test_blood_for_blood_enrages_only_those_beside_the_fallen(level, rages):
    stage = at(level)
    victim, near, far = (stage.spawn("post", stage.beside(dx)) for dx in (1, 2, 4))
    harm(stage, victim, left(stage, victim) - 1)
    stage.load(19)
    stage.do(Attack(stage.beside()))
    assert ("enraged" in stage.statuses(near)) == rages
    assert stage.statuses(far) == stage.statuses() == []


@pytest.mark.parametrize(
    ("level", "gap", "is_exposed"), [("hard3", 1, False), ("hard4", 1, True), ("hard4", 2, False)]
)
def test_drinking_beside_a_foe_exposes(level, gap, is_exposed):
    stage = at(level)
    stage.spawn("post", stage.beside(gap))
    harm(stage, HERO, 5, by=None)
    stage.do(Use(stage.give("healing_potion")))
    assert ("exposed" in stage.statuses()) == is_exposed


@both
@pytest.mark.parametrize(("level", "sags"), [("hard4", False), ("hard5", True)])
def test_the_roof_sags_on_the_fifth_turn_of_a_fight(rules, level, sags):
    stage = at(level, rules)
    stage.spawn("post")
    wait(stage, 4)
    assert not stage.engine.outline().scene.threatened
    wait(stage, 3)
    assert (stage.world.terrain(stage.world.position[HERO]).id == "core:sagging_roof") == sags


@pytest.mark.parametrize(("spare", "taken"), [(0.6, 2), (0.5, 1), (0.2, 0)])
def test_gift_potions_that_would_overload_the_hero_are_left_underfoot(spare, taken):
    """A potion weighs 0.3."""
    room = at("gentle", "mugen").sim.rules.vitals.capabilities(HERO).spare_load
    ballast = f'[item.ballast]\nextends = "scrap"\nweight = {room - spare:.2f}\n'
    stage = at("gentle", "mugen", ballast)
    stage.give("ballast")
    stage.add_stairs(stage.world.position[HERO])
    before, world = potions(stage), stage.world
    stage.do(Descend(), insist=True)
    underfoot = sum(world.item[each].count for each in world.items_at(world.position[HERO]))
    assert (potions(stage) - before, underfoot) == (taken, 2 - taken)
    assert not stage.scene.hero.is_burdened
