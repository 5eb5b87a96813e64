"""What the laboratory notes as a bot plays."""

from benchmarks.lab.uses import Action, action_of
from benchmarks.lab.watching import watch
from game.api.commands import Cast, Do, Insist
from game.world.run import HERO
from tests.engine.kit import staged


def never(before, after):
    return False


def test_actions_are_named_by_ids():
    stage = staged("endurance")
    potion = stage.give("haste_potion", known=False)
    assert action_of(stage.engine, Insist(Cast("a:b", (1, 1), 2))) == Action("cast a:b")
    assert action_of(stage.engine, Do("a:b", (1, 1), potion)) == ("do a:b", "core:haste_potion")


def test_the_last_potion_is_counted_and_one_never_drunk_shows_as_offered():
    stage = staged("mugen", bare=True)
    stage.give("healing_potion")
    stage.give("haste_potion")
    stage.spawn("post")
    while stage.scene.hero.life > 0.3:
        stage.sim.rules.vitals.hurt(HERO, 1, "blunt")
        stage.settle()
    trial = watch(stage.engine, "tab", "1", never, 3)
    assert (trial.outcome, trial.commands) == ("stopped", 3)
    assert trial.used[Action("use", "core:healing_potion")] == 1
    assert Action("use", "core:haste_potion") in trial.offered - set(trial.used)


def test_a_death_costs_the_whole_life_and_names_the_killer():
    stage = staged("mugen", bare=True)
    stage.spawn("first_delver")
    name = stage.scene.threats[0].name
    trial = watch(stage.engine, "tab", "1", never, 200)
    assert (trial.outcome, trial.killer, trial.fights) == ("dead", name, 1)
    assert 0.99 < trial.life_lost < 1.01
