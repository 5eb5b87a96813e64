from game.api.commands import Step
from tests.stage import Stage, rolls


def test_a_staged_attack_uses_the_loaded_die():
    stage = Stage("mystic")
    stage.spawn("goblin")
    stage.load(17)
    assert rolls(stage.do(Step(1, 0)), "attack")[0].dice == (17,)
