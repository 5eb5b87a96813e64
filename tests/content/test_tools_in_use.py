"""What is offered, refused and thought worth doing with tools."""

import pytest

from game.api.commands import Do, Use
from game.engine.mechanics.spawning import spawn_feature
from game.world.components import Windup
from tests.stage import Stage


def test_a_fitter_s_kit_is_not_offered_for_what_has_no_quality():
    stage = Stage("fighter", bare=True)
    stage.give("whetstone")
    sword, _ = stage.give("sword"), stage.give("buckler")
    commands = (each.command for each in stage.engine.deeds())
    assert [c.item for c in commands if isinstance(c, Do) and "improve" in c.deed] == [sword]


def test_powder_tells_what_its_charge_does_and_can_land_on_a_corpse():
    stage = Stage("fighter")
    keg = stage.give("blasting_powder")
    assert "after 2 turns, deals" in repr(stage.engine.describe_item(keg))
    spawn_feature(stage.sim, "core:corpse", stage.beside(4))
    spawn_feature(stage.sim, "core:campfire", stage.beside(-4), in_the_open=True)
    stage.settle()
    assert "no clear ground" in stage.refusal(Use(keg, stage.beside(-4)))
    stage.do(Use(keg, stage.beside(4)), insist=True)


@pytest.mark.parametrize(
    ("tool", "is_aimed"),
    [("shift_whistle", False), ("mantlet", False), ("pit_props", True), ("blasting_powder", True)],
)
def test_an_answer_to_a_wind_up_is_worth_more_during_one(tool, is_aimed):
    stage = Stage("fighter")
    foe = stage.spawn("ogre")
    command = Use(stage.give(tool), stage.beside() if is_aimed else None)
    calm = stage.engine.aim(command).worth
    ability = stage.world.monster(foe).abilities[0]
    stage.world.tables.windup[foe] = Windup(
        ability, stage.beside(0), [stage.beside(0)], stage.beside(), 99
    )
    assert stage.engine.aim(command).worth >= calm + 0.24
