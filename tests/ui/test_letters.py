"""The letters of spells and moves, and the lines that the act menu leaves out."""

from string import ascii_lowercase

from game.api.commands import Attack, Wait
from game.saves.habits import Habits
from game.ui.ink import text_of
from game.world.run import HERO
from tests.stage import Stage, said
from tests.ui.driving import mode_name, press, screen, shell_on


def letters(shell):
    lines = press(shell, "a").describe().listing.lines
    press(shell, "escape")
    return {text_of(each.label): each.key for each in lines}


def test_learning_something_moves_no_letter():
    stage = Stage("vanguard")
    shell = shell_on(stage)
    before = letters(shell)
    stage.give("old_grudge", wear=True)
    stage.teach("blur")
    after = letters(shell)
    assert len(set(after.values())) == len(after) > len(before) and before.items() <= after.items()


def test_a_lost_power_keeps_its_letter_until_the_small_ones_run_out():
    habits = Habits()
    habits.give_letters(["lost", *map(str, range(24))])
    habits.give_letters([*map(str, range(27))])
    assert [habits.power_letters[key] for key in ("0", "24", "25", "26")] == [*"bzaA"]
    assert set(habits.power_letters.values()) == {*ascii_lowercase, "A"}


def test_the_letter_of_an_unlisted_move_says_why():
    stage = Stage("vanguard")
    shell = shell_on(stage)
    shove = letters(shell)["Shove"]
    stage.spawn("goblin", stage.beside(4))
    assert "Shove" not in letters(shell)
    assert "No foe is beside you." in screen(press(shell, "a", shove))
    assert mode_name(shell) == "SlotMenu"


def test_slipping_past_is_offered_only_to_one_who_walks_into_somebody():
    stage = Stage("fighter")
    stage.spawn("smith")
    shell = shell_on(stage)
    assert "Slip past" not in screen(press(shell, "e"))
    assert "Slip past" in screen(press(shell, "escape", "l"))


def test_hiding_things_is_offered_once_a_thief_has_been_met():
    stage = Stage("fighter", level=5)
    assert not any(each.group == "Hide from thieves" for each in stage.engine.deeds())
    thief = stage.spawn("filcher")
    stage.load(20, 19)
    stage.do(Attack(stage.beside()))
    assert not stage.sim.is_alive(thief)
    assert any(each.group == "Hide from thieves" for each in stage.engine.deeds())


def test_among_several_foes_a_move_says_whose_odds_it_shows():
    stage = Stage("vanguard")
    stage.spawn("ogre")
    stage.spawn("goblin", stage.beside(-4))
    details = {each.label: each.detail for each in press(shell_on(stage), "a").mode.entries}
    assert details["Aimed blow"].startswith("Odds against a cellar ogre, 1 east.")


def test_hiding_things_is_offered_after_a_theft_by_anyone():
    toml = """
        [monster.magpie]
        extends = "goblin"
        on_hit = [{ do = "steal" }]
    """
    stage = Stage("fighter", level=5, toml=toml)
    stage.world.inventory[HERO].gold = 50
    stage.spawn("magpie")
    stage.load(19, 19)
    assert "steals" in said(stage.do(Wait()) + stage.do(Wait()))
    assert any(each.group == "Hide from thieves" for each in stage.engine.deeds())
