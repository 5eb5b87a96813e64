from game.api.commands import Answer
from tests.stage import Stage
from tests.ui.driving import press, screen, shell_on


def test_a_spell_is_changed_from_the_menu_of_feats():
    stage = Stage("mystic")
    stage.teach("blur")
    stage.teach("hush")
    stage.do(Answer("core:blur"))
    shell = press(shell_on(stage), "s")
    assert "Change a ready spell" in screen(shell)
    assert "Make a spell ready" in screen(press(shell, "b"))
    assert "Set a spell aside" in screen(press(shell, "enter"))
    assert "aside" in screen(press(shell, "enter")) and stage.engine.view().choice is None
