"""Brewing and designing, key by key."""

import re

from tests.making.test_brewing import HARMFUL, HELPFUL, alchemist, potions
from tests.making.test_designs import gear, smith
from tests.ui.driving import mode_name, press, screen, shell_on


def choose(shell, label):
    return press(shell, re.search(rf"│ [ ▸]?(\w) {label}", screen(shell))[1])


def test_a_clean_drink_takes_three_keys():
    stage = alchemist()
    stage.load(19)
    shell = press(choose(press(shell_on(stage), "e"), "Brew your own"), "enter")
    assert mode_name(shell) == "Play"
    assert sum(name in potions(stage)[0].name for name in HELPFUL) == 2


def test_one_more_key_makes_it_a_flask_to_throw():
    stage = alchemist()
    stage.load(19)
    shell = choose(press(shell_on(stage), "e"), "Brew your own")
    press(choose(shell, "Keep only the harmful"), "enter")
    assert sum(name in potions(stage)[0].name for name in HARMFUL) == 2


def test_changing_the_parts_of_a_design_costs_nothing_until_it_is_built():
    stage = smith()
    shell, before = choose(press(shell_on(stage), "e"), "Design gear"), stage.engine.snapshot()
    for part, option in (("Base:", "Whip"), ("Material:", "Larch"), ("Property:", "Embers")):
        choose(choose(shell, part), option)
    assert "Whip of larch and embers" in screen(shell) and stage.engine.snapshot() == before
    stage.load(19, 19)
    press(shell, "enter")
    assert gear(stage)[0].name == "whip of larch and embers"
