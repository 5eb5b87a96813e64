"""What a new player reads and presses in the first minutes means what it seems to."""

import re

from game.api.commands import Attack
from game.assist.clutter import is_upgrade
from game.engine.mechanics import items
from game.modding.library import shipped_content
from game.ui.ink import text_of
from game.ui.modes.new_run import new_run
from game.ui.modes.offers import power_menu
from game.world.components import Item
from game.world.run import HERO
from tests.rules.sparring import Spar
from tests.stage import Stage, said
from tests.ui.driving import mode_name, press, screen, shell_on


def choose(shell, words):
    shell.mode.focus_on([words in text_of(each.row) for each in shell.mode.entries].index(True))
    return press(shell, "enter")


def test_no_deed_that_can_be_aimed_at_a_person_calls_them_it():
    deeds = [
        deed
        for deed in shipped_content().deeds.values()
        if deed.offered in ("foes", "yielded") and (deed.bosses or "folk" in deed.tags)
    ]
    assert len(deeds) > 10
    for deed in deeds:
        assert not re.search(r"\bits?\b", deed.name), deed.id
        assert not re.match(r"Its?\b", deed.says) and not re.match(r"Its?\b", deed.says_on_failure)


def test_escape_goes_back_one_list_at_a_time():
    shell = choose(press(shell_on(Stage("fighter")), "e"), "What you cannot do yet")
    assert press(shell, "a").mode.title not in ("What you cannot do yet", "Here you can")
    assert press(shell, "escape").mode.title == "What you cannot do yet"
    assert press(shell, "escape").mode.title == "Here you can"
    assert press(choose(shell, "Sleep"), "escape").mode.title == "Here you can"
    assert mode_name(press(shell, "escape")) == "Play"


def test_a_ware_that_has_been_bought_up_is_sold_out():
    stage = Stage("fighter")
    stage.spawn("pedlar")
    stage.world.inventory[HERO].gold = 100_000
    shell = choose(press(shell_on(stage), "e"), "buy")
    press(shell, *"a" * 12)
    assert "Sold out." in screen(shell)


def test_a_first_kill_explains_the_conduct_that_it_ends():
    stage = Stage("fighter")
    stage.spawn("rat")
    stage.dice.d20s = [20, 19]
    told = said(stage.do(Attack(stage.beside())))
    assert "optional challenge is over: Bloodless (“Neither you nor anyone with you has" in told


def test_help_begins_with_the_steps():
    text = screen(press(shell_on(Stage("fighter")), "?"))
    assert "Steps" in text.partition("Getting about")[0]


def test_the_daily_dungeon_tells_its_story_before_it_begins():
    shell = shell_on(Stage("fighter"))
    new_run(shell, print, daily=True)
    assert "Bring the digging to an end." in screen(press(shell, "a"))


def test_a_caster_keeps_a_staff_against_a_weapon_that_only_hits_harder():
    def is_praised(hero_class, weapon):
        stage = Stage(hero_class, bare=True)
        stage.give("staff", wear=True)
        sword = Item(stage.id("item", weapon), 1, 1)
        items.put_down(stage.sim, items.create(stage.sim, sword), stage.beside())
        stage.settle()
        is_wanted = any(each.wanted for each in shell_on(stage).mode.controller.scene.things)
        entity = stage.give(weapon, plus=1)
        item = next(each for each in stage.scene.pack if each.entity == entity)
        assert is_upgrade(stage.scene, item) == is_wanted
        return is_wanted

    assert not is_praised("arcanist", "sword")
    assert is_praised("arcanist", "staff") and is_praised("vanguard", "sword")


def test_a_gun_is_worth_nothing_to_one_who_cannot_power_it():
    for perks, can_fire in (("", False), ("kindling", True)):
        spar = Spar(perks)
        spar.give("sparklock")
        assert (spar.scene.pack[0].rating > 0) == can_fire


def test_the_row_of_a_cure_names_what_it_would_end_now():
    for own, is_told in (("overheated", True), ("", False)):
        shell = shell_on(Spar("kindling", "sparklock", gap=3, own=own))
        power_menu(shell.mode.controller)
        row = next(each for each in shell.mode.entries if each.label == "Kindle chamber")
        assert ("no longer overheated" in row.note) == is_told
