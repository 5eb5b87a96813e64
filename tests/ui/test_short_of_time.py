"""Under Mugen, what too few AP are left for says so, and the turn can be ended from there."""

from game.api.commands import Wait
from game.world.run import HERO
from tests.stage import Stage
from tests.ui.driving import mode_name, press, screen, shell_on

PACK = """
[monster.t_sergeant]
extends = "core:goblin"
name = "sergeant"
deeds = ["t_hail"]

[deed.t_hail]
name = "hail"
range = 6
says = "Who goes there?"
replies = ["t_friend"]

[deed.t_friend]
name = "a friend"
retry = true
success = [{ do = "sway", to = "yield" }]
"""


def hailed(ap):
    stage = Stage("vanguard", toml=PACK)
    foe = stage.spawn("t_sergeant", stage.beside(3))
    stage.do(Wait())
    stage.sim.rules.pacing.tables.turn[HERO].ap = ap
    stage.settle()
    shell = shell_on(stage)
    hail = next(each for each in stage.engine.deeds() if each.label.endswith("hail"))
    shell.mode.controller.submit(hail.command)
    return stage, shell, foe


def test_a_dialogue_goes_on_in_the_next_turn():
    stage, shell, foe = hailed(43)
    assert "That takes 30 AP and you have 13" in screen(shell)
    turn = stage.world.run.turn
    assert "A friend" in screen(press(shell, "enter")) and stage.world.run.turn == turn + 1
    assert "End your turn" not in screen(shell)
    press(shell, "a")
    assert not stage.world.is_hostile(foe)


def test_waiting_with_the_ap_to_reply_ends_the_dialogue():
    stage, shell, _ = hailed(60)
    assert mode_name(press(shell, "escape", ".")) == "Play" and stage.scene.talk is None


def test_the_act_menu_lists_what_must_wait_and_ends_the_turn():
    stage, shell, _ = hailed(43)
    turn = stage.world.run.turn
    shown = screen(press(shell, "escape", "e"))
    assert "next turn" in shown and "End your turn" in shown
    press(shell, ".")
    assert stage.world.run.turn == turn + 1
