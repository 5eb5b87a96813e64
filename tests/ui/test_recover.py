from dataclasses import replace

from game.core.clock import HOUR
from tests.play.test_recover import hurt, plans
from tests.ui.driving import mode_name, press, screen, shell_on


def shown_lines(shell):
    return [entry.text for entry in shell.mode.controller.log.recent(10)]


def test_the_plan_is_shown_under_the_map_and_costs_nothing_until_accepted():
    stage = hurt("fighter", 0.2)
    turn, plan, shell = stage.world.run.turn, plans(stage)["Full"], press(shell_on(stage), "r")
    assert shell.describe().place == "under_map"
    assert f"{plan.hours} hours" in screen(shell)
    assert "{}d {}h".format(*divmod(200 - plan.hours, 24)) in screen(shell)
    assert mode_name(press(shell, "escape")) == "Play"
    assert stage.world.run.turn == turn


def test_either_key_accepts_and_the_log_shows_one_line():
    for key in ("r", "enter"):
        stage = hurt("fighter", 0.2)
        shell = press(shell_on(stage), "r", key)
        assert stage.scene.hero.life == 1
        assert len(shown_lines(shell)) == 1
        assert any("You sleep" in entry.text for entry in shell.mode.controller.log.entries)


def test_a_shorter_plan_is_taken_by_arrow_or_number():
    for keys in (["right", "enter"], ["2"]):
        stage = hurt("vanguard", 0.2)
        hours = plans(stage)["Full"].hours
        press(shell_on(stage), "r", *keys)
        assert stage.world.run.turn // HOUR == hours // 2


def test_a_short_recovery_just_happens():
    stage = hurt("arcanist", 0.9, 0)
    shell = press(shell_on(stage), "r")
    assert stage.scene.hero.life == 1
    assert len(shown_lines(shell)) == 1


def test_a_fall_that_the_plan_warned_of_is_told_and_stops_nothing():
    stage = hurt("mystic", 0.1, 0.1)
    story = stage.world.run.story
    story.siege = replace(story.siege, due_on=stage.world.run.turn + 2 * HOUR)
    stage.settle()
    shell = press(shell_on(stage), "r")
    assert len(plans(stage)["Full"].stages) > 1 and "will fall" in screen(shell)
    press(shell, "enter")
    assert stage.scene.hero.life == 1
    assert any("has fallen" in line for line in shown_lines(shell))
