"""E17."""

import pytest

from game.api.commands import Answer, Use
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


def test_e17_the_limits_bind_gear_and_gear_moves_no_pool():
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
    ("depth", "level", "award"), [(1, 1, 60), (3, 1, 160), (3, 3, 160), (3, 4, 60)]
)
def test_e17_awards_grow_for_a_hero_who_is_behind_the_depth(depth, level, award):
    # Par on floor 3 is 4. An award of 60 is enough to bring all the 100 XP that is lacking.
    stage = endurance(depth=depth, level=level)
    before = value(stage, "XP")
    stage.spawn("t_straw")
    strike(stage, 19)
    assert value(stage, "XP") - before == award


def test_e17_attributes_count_toward_par_and_the_catch_up_follows_the_xp_that_is_lacking():
    stage = endurance(depth=4, level=3)
    for key in ("str", *["awr"] * 3, *["cor"] * 3):
        stage.sim.rules.growth.gain(300)
        stage.settle()
        stage.do(Answer(key))
    stage.spawn("t_straw")
    strike(stage, 19)
    # 3 + 2 + five sixths is a sixth behind a par of 6: 60% of the 300 XP that is lacking.
    assert value(stage, "XP") == 60 + 180
