"""What weakens the hero is told while it can still be helped, and with its cure."""

import pytest

from game.api.commands import Wait
from game.api.view import Badge
from game.assist import trips
from game.engine.effects.describing import grants_text
from game.engine.mechanics import terrain
from game.engine.mechanics.spawning import spawn_feature
from game.world.run import HERO
from tests.language.kit import text_of
from tests.play.test_trips import BEND
from tests.rules.sparring import Spar
from tests.stage import Stage, said
from tests.ui.driving import press, screen, shell_on


def test_a_hot_gun_names_its_cure_once_as_its_damage_falls_to_70_percent():
    spar = Spar("kindling", "sparklock", gap=3, own="kindled")
    warned = []
    for _ in range(5):
        spar.world.place(spar.foe, spar.beside(3))
        spar.settle()
        warned.append("again to cool it" in said(spar.hit()))
        spar.pass_turn()
    assert warned == [False, False, True, False, False]


def test_the_descriptions_of_powers_and_statuses_are_shown():
    spar = Spar("kindling", "sparklock", own="overheated")
    assert "Cast your gun's spell again to cool it." in text_of(spar.engine.sheet())
    kindle = next(each for each in spar.engine.powers() if each.label == "Kindle chamber")
    assert kindle.detail.startswith("Powers sparklocks")


def test_a_blow_that_follows_says_what_breaks_it():
    spar = Spar(foe="slinger", gap=4)
    assert "flooring its maker breaks it" in text_of(spar.engine.examine(spar.at))


def test_a_noise_is_not_said_to_be_where_its_maker_is():
    spar = Spar()
    gun = spar.content.items[spar.id("item", "sparklock")]
    assert grants_text(spar.sim, gun, 1) == "when you attack, is heard 8 tiles off"


def test_wear_is_foretold_told_with_its_cure_and_kept_on_a_small_screen():
    spar = Spar(gear="dagger")
    dagger = spar.world.inventory[HERO].worn["hand"]
    spar.world.item[dagger].strain = 119
    assert "after 1 more hit" in text_of(spar.engine.describe_item(dagger))
    cure = "A piece of scrap, a tinker's roll, a pedlar or Hesper Coyle the smith can mend it."
    assert f"and does less damage. {cure}" in said(spar.hit())
    wear = spar.engine.describe_item(dagger)[0].lines[0]
    # 3d6 + 5 falls to 2d6 + 5, which is 23% before Armor and criticals.
    assert 20 <= -int(wear.value.removesuffix("%")) <= 30 and cure in wear.note
    for dy in (-1, 0, 1):
        spar.spawn("partner", spar.beside(-2, dy))
        spar.spawn("partner", spar.beside(-3, dy))
        spar.spawn("partner", spar.beside(-4, dy))
    shown = screen(shell_on(spar))
    assert "In use" not in shown and "│ worn dagger" in shown


def test_stacks_and_turns_do_not_run_together():
    assert Badge("overheated", stacks=4, turns=3).text == "overheated ×4 (3)"
    assert Badge("kindled", turns=3).text == "kindled 3"


@pytest.mark.parametrize("underfoot", ["", "core:flight_trail"])
def test_tab_says_why_it_steps_aside(underfoot):
    spar = Spar(gap=3)
    if underfoot:
        spawn_feature(spar.sim, underfoot, spar.world.position[HERO])
    terrain.lay(spar.sim, spar.world.position[HERO], spar.content.terrains["core:poison_gas"])
    spar.settle()
    assert "You step away from foul gas." in screen(press(shell_on(spar, (120, 40)), "tab"))


def test_exploring_ends_a_spent_turn_before_it_goes_round_a_corner():
    stage = Stage("vanguard", BEND, {"g": "monster:goblin"})
    stage.do(Wait())
    assert stage.scene.hero.budget and not stage.scene.foes
    assert trips.Explore(set()).next_command(stage.engine) != Wait()
    stage.world.ruleset_tables.turn[HERO].ap = 6
    stage.settle()
    assert trips.Explore(set()).next_command(stage.engine) == Wait()
    assert ". end turn" in screen(shell_on(stage))


def test_a_level_opens_on_the_first_skill_that_the_advice_raises():
    stage = Stage("gunsage")
    stage.sim.rules.growth.gain(100)
    stage.settle()
    shell = shell_on(stage)
    shell.mode.follow_view()
    assert shell.mode.choice.rows[shell.mode.cursor].name == "Mugen Guns"
    assert "Level 2. Spend skill points" in screen(shell)
