"""E17."""

import pytest

from game.api.commands import Answer, Attack, Use
from game.core.errors import UsageError
from game.play.heroes import Build, bare_sheet
from tests.rules.helpers import (
    PACK,
    endurance,
    line,
    points,
    pools,
    set_pools,
    strike,
    value,
)
from tests.stage import content_plus


def earn_100(stage):
    stage.do(Use(stage.give("t_lesson")))


def options(stage):
    return [option.key for option in stage.engine.view().choice.options]


@pytest.mark.parametrize(("xp", "due"), [(199, False), (200, True)])
def test_e17_the_target_is_level_times_100(xp, due):
    stage = endurance(level=2)
    stage.sim.rules.growth.gain(xp - value(stage, "XP"))
    stage.settle()
    assert (stage.engine.view().choice is not None) == due


def test_e17_a_level_keeps_the_xp_and_gives_5_points_to_split():
    stage = endurance()
    earn_100(stage)
    stage.do(Answer("level"))
    assert "not 5" in stage.refusal(points(pep=4, mep=2))
    assert "not 5" in stage.refusal(points(pep=4))
    stage.do(points(pep=1, mep=4))
    assert line(stage, "XP") == "100/200"
    assert (line(stage, "PEP"), line(stage, "MEP")) == ("21/21", "19/19")


@pytest.mark.parametrize(
    ("key", "pep", "mep"),
    [("str", "8/25", "4/15"), ("cor", "3/20", "4/15"), ("awr", "3/20", "9/20")],
)
def test_e17_an_attribute_resets_xp_leaves_the_level_and_grows_its_pool(key, pep, mep):
    stage = endurance()
    set_pools(stage, pep=3, mep=4)
    stage.sim.rules.growth.gain(30)
    earn_100(stage)
    stage.do(Answer(key))
    assert [line(stage, name) for name in ("XP", "PEP", "MEP")] == ["0/100", pep, mep]


def test_e17_no_attribute_passes_5_and_their_sum_never_passes_12():
    stage = endurance(str=3)
    for key in ["str"] * 2 + ["cor"] * 5 + ["awr"] * 2:
        earn_100(stage)
        if key != "str":
            assert "str" not in options(stage)
        stage.do(Answer(key))
    earn_100(stage)
    assert options(stage) == ["level"]
    assert stage.refusal(Answer("awr"))


def test_e17_the_limits_bind_gear_and_gear_fills_no_pool():
    stage = endurance()
    stage.give("t_belt", wear=True)
    names = ("Strength (STR)", "Coordination (COR)", "Awareness (AWR)")
    assert [line(stage, name) for name in names] == ["5", "5", "2"]
    assert pools(stage) == (20, 15)


def test_e17_the_limit_of_5_binds_monsters():
    stage = endurance()
    giant = stage.spawn("t_giant")
    assert stage.world.ruleset_tables.attributes[giant].base == {"str": 0, "cor": 5, "awr": 5}
    assert strike(stage, 2).target == 15


@pytest.mark.parametrize("scores", [{"str": 6}, {"str": -1}, {"str": 5, "cor": 5, "awr": 3}])
def test_e17_the_sheet_refuses_scores_that_no_hero_reaches(scores):
    with pytest.raises(UsageError, match="E17"):
        bare_sheet(content_plus(PACK), Build("endurance", "test:t_fighter", scores), 1, {})


@pytest.mark.parametrize(
    ("monster", "level", "award"),
    [("t_straw", 1, 60), ("t_old_straw", 1, 240), ("t_old_straw", 3, 132), ("t_old_straw", 4, 60)],
)
def test_e17_a_foe_ahead_of_the_hero_is_worth_more_and_its_sheet_says_how_much(
    monster, level, award
):
    # Par for a monster of level 3 is 4. Six sixths behind give 220%, and 400% is the most.
    stage = endurance(depth=3, level=level)
    before = value(stage, "XP")
    stage.spawn(monster)
    lines = [each for section in stage.engine.examine(stage.beside()) for each in section.lines]
    assert [each.value for each in lines if each.label == "Worth"] == [f"{award} XP"]
    stage.load(19)
    told = [each for each in stage.do(Attack(stage.beside())) if "XP" in getattr(each, "text", "")]
    assert [(each.text, each.tone) for each in told] == [(f"You gain {award} XP.", "plain")]
    assert value(stage, "XP") - before == award


def advance_in(stage, *keys):
    for key in keys:
        stage.sim.rules.growth.gain(stage.meter("XP").maximum)
        stage.settle()
        stage.do(Answer(key))


def test_e17_attributes_count_toward_par():
    stage = endurance()
    advance_in(stage, "str", "str", *["awr"] * 3, *["cor"] * 2)
    stage.spawn("t_old_straw")
    strike(stage, 19)
    # Level 1, two whole attributes and five sixths: one sixth behind a par of 4.
    assert value(stage, "XP") == 72


@pytest.mark.parametrize(("held", "then"), [(0, 400), (300, 400), (350, 410), (400, 460)])
def test_e17_foes_win_back_the_xp_that_an_attribute_cost(held, then):
    # At level 5 the foe's 60 XP could win back 720, but that stops at 400.
    stage = endurance(level=5)
    advance_in(stage, "str")
    stage.sim.rules.growth.gain(held)
    stage.spawn("t_straw")
    lines = [each for section in stage.engine.examine(stage.beside()) for each in section.lines]
    extra = then - held - 60
    shown = [each.note for each in lines if each.label == "Worth"]
    assert shown == [f"and {extra} won back" if extra else ""]
    strike(stage, 19)
    assert value(stage, "XP") == then


@pytest.mark.parametrize(("is_worn", "advice"), [(False, "cor"), (True, "level")])
def test_e17_the_advice_is_no_attribute_that_gear_has_at_its_limit(is_worn, advice):
    toml = PACK + '[patch.class.t_fighter]\nendurance.growth = ["cor"]\n'
    stage = endurance(toml=toml)
    stage.give("t_belt", wear=is_worn)
    earn_100(stage)
    assert stage.engine.view().choice.recommended.pick == advice


def test_e17_each_xp_wins_back_three_for_each_level_past_the_first():
    stage = endurance(level=5)
    advance_in(stage, "str")
    assert stage.sim.rules.growth.won_back_with(10) == 120
