"""What wears on a player over a whole run: aiming, needless stops and wasted turns."""

from game.api.commands import Attack, Step
from game.assist import trips
from game.world.run import HERO
from tests.stage import Stage, said
from tests.ui.driving import mode_name, press, screen, shell_on

HALL = "\n".join(
    ["#" * 15, *["#" + "." * 13 + "#"] * 3, "#......@......#"]
    + ["#" + "." * 13 + "#"] * 3
    + ["#" * 15]
)


def aiming(shell, spell):
    press(shell, "a")
    return press(shell, shell.mode.controller.habits.power_letters[f"core:{spell}"])


def test_a_burst_starts_where_it_catches_every_foe_and_not_its_caster():
    stage = Stage("arcanist", HALL, level=9)
    stage.teach("fireball")
    foes = [stage.beside(1), stage.beside(5)]
    for at in foes:
        stage.spawn("ogre", at)
    mode = aiming(shell_on(stage), "fireball").mode
    assert sorted(each.at for each in stage.engine.aim(mode.command).struck) == foes


def test_a_spell_starts_on_the_foe_that_was_last_attacked():
    stage = Stage("arcanist", HALL, level=9)
    stage.spawn("rat", stage.beside(-3))
    stage.spawn("ogre", stage.beside(1))
    shell = shell_on(stage)
    assert aiming(shell, "spark").mode.at == stage.beside(-3)
    press(shell, "escape").mode.controller.submit(Attack(stage.beside(1)))
    assert aiming(shell, "spark").mode.at == stage.beside(1)


def test_tab_asks_before_a_caster_flails_at_what_its_plain_spell_cannot_hurt():
    stage = Stage("arcanist", HALL, level=7)
    stage.teach("frost_lance")
    stage.spawn("slag_crawler", stage.beside(1))
    shell, turn = press(shell_on(stage), "tab"), stage.world.run.turn
    assert mode_name(shell) == "Question" and "would do far more" in " ".join(screen(shell).split())
    press(shell, "space")
    assert stage.world.run.turn > turn


def test_tab_asks_nothing_where_the_plain_spell_serves():
    stage = Stage("arcanist", HALL, level=7)
    stage.teach("frost_lance")
    stage.spawn("rat", stage.beside(1))
    assert mode_name(press(shell_on(stage), "tab")) == "Play"


def test_a_helpful_status_that_comes_and_goes_neither_stops_a_walk_nor_fills_the_log():
    stage = Stage("fighter", HALL)
    before = stage.scene
    stage.give("moth_slippers", wear=True)
    stage.world.set_tile(stage.beside(1, 2), stage.world.palette.index["core:coals"])
    events = stage.do(Step(0, 1))
    assert "core:lamp_drunk" in {badge.id for badge in stage.scene.hero.statuses}
    assert "lamp-drunk" not in said(events)
    trips.Travel(stage.beside(-3)).review(before, stage.scene, ())


def test_a_kit_is_used_from_its_own_menu():
    stage = Stage("fighter")
    kit = stage.give("whetstone")
    letter = next(each.letter for each in stage.scene.pack if each.entity == kit)
    shell = press(shell_on(stage), "i", letter, "enter")
    assert "Improve" in screen(shell)
    press(shell, "enter")
    assert kit not in stage.world.inventory[HERO].items
    assert any(each.name.startswith("+1") for each in stage.scene.pack)
