"""A turn is a fact only where something hears it, and whatever does hear it misses none."""

from game.api.commands import Wait
from game.engine.facts import TurnBegan
from game.engine.mechanics import statuses
from game.world.components import Condition
from tests.language.kit import both, staged, variable, wait

COUNTED = """
[variable.count]

[status.counting]
triggers = [{ when = "turn", effects = [{ do = "set", variable = "count", to = "count + 1" }] }]
"""


@both
def test_a_monster_hears_its_turns_from_when_it_gains_the_trigger(rules):
    stage = staged(rules, COUNTED)
    post = stage.spawn("post", stage.beside(2))
    wait(stage, 2)
    assert not [each for each in stage.facts(Wait()) if isinstance(each, TurnBegan)]
    statuses.start(stage.sim, post, Condition(stage.id("status", "counting"), 50, 1))
    stage.settle()
    wait(stage, 3)
    assert variable(stage, "count") == 3


@both
def test_a_rule_hears_the_turns_of_all(rules):
    rule = """
    [rule.tally]
    when = "turn"
    effects = [{ do = "set", variable = "count", to = "count + 1" }]
    """
    stage = staged(rules, COUNTED + rule)
    stage.spawn("post", stage.beside(2))
    wait(stage)
    before = variable(stage, "count")
    wait(stage, 3)
    assert variable(stage, "count") - before == 6
