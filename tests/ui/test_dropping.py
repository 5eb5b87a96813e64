"""Keeping the pack clear: what is left lying, and what one key drops."""

from game.engine.mechanics import items
from game.world.components import Item
from tests.stage import Stage
from tests.ui.driving import mode_name, press, screen, shell_on


def names(stage):
    return sorted(item.name for item in stage.scene.pack)


def lying(stage, kind):
    entity = items.create(stage.sim, Item(stage.id("item", kind)))
    stage.world.place(entity, stage.beside())
    stage.settle()
    return next(thing for thing in stage.scene.things if thing.entity == entity)


def cluttered():
    stage = Stage("fighter", bare=True)
    stage.give("sword", wear=True, plus=3)
    stage.give("sword")
    stage.give("ration")
    stage.give("ring_of_grace")
    stage.give("ring_of_grace")
    stage.world.tables.charges[stage.give("grapnel")] = 0
    stage.give("plumb_line")
    return stage


def test_one_key_drops_what_is_outclassed_or_spent_and_exploring_leaves_it():
    stage = cluttered()
    shell = press(shell_on(stage), "d")
    assert "Drop: 7 of 26 places" in screen(shell) and "3 things" in screen(shell)
    press(shell, "enter", "enter")
    assert "Drop: 4 of 26 places" in screen(shell) and "Dropped: 3 things" in screen(shell)
    kept = ["+3 sword", "ration", "ring of grace", "the Plumb Line"]
    assert names(stage) == kept
    press(shell, "escape", "o")
    assert names(stage) == kept


def test_the_weapon_that_was_swapped_out_is_no_clutter():
    stage = Stage("fighter", bare=True)
    stage.give("sword", wear=True)
    stage.give("sword", plus=2)
    shell = press(shell_on(stage), "i", "b", "w", "d")
    assert "outclassed" in screen(shell) and "You carry none" in screen(shell)


def test_gear_with_a_benefit_that_the_better_piece_lacks_is_no_clutter():
    stage = Stage("arcanist", bare=True)
    stage.give("sword", wear=True, plus=3)
    stage.give("sword")
    stage.give("staff")
    stage.give("staff", plus=1)
    press(shell_on(stage), "d", "*")
    assert names(stage) == ["+1 staff", "+3 sword"]


def test_cursed_gear_that_could_be_worn_is_not_called_unusable():
    stage = Stage("fighter", bare=True)
    stage.give("hungry_torc")
    assert "unsuitable" in screen(press(shell_on(stage), "d"))


def test_in_a_fight_things_are_dropped_one_at_a_time():
    stage = cluttered()
    stage.spawn("goblin", stage.beside(4))
    shell = press(shell_on(stage), "d", "*")
    assert len(stage.scene.pack) == 7
    press(shell, "b")
    assert "sword" not in names(stage) and mode_name(shell) == "Play"


def test_gear_is_not_picked_up_while_its_equal_waits_in_the_pack():
    stage = Stage("fighter", bare=True)
    assert lying(stage, "ring_of_grace").wanted
    stage.give("ring_of_grace")
    assert not lying(stage, "ring_of_grace").wanted


def test_the_last_of_the_load_is_kept_for_supplies():
    stage = Stage("arcanist", bare=True, attributes={"vig": 2})
    stage.give("blasting_powder")
    stage.give("ration", 19)
    assert lying(stage, "firewood").wanted
    stage.give("ration")
    assert "load 21 of 24" in screen(press(shell_on(stage), "i"))
    for kind in ("firewood", "blasting_powder"):
        assert lying(stage, kind).left_for == "room"
    for kind in ("ration", "healing_potion", "scroll_of_fireball", "grapnel"):
        assert lying(stage, kind).wanted
    assert "make room" in dict(shell_on(stage).mode.hints()).values()


def test_a_weapon_is_praised_for_its_damage_alone_and_only_the_best_one():
    stage = Stage("fighter", bare=True)
    stage.give("dagger", wear=True)
    stage.give("sword")
    stage.give("sword", plus=2)
    shown = screen(press(shell_on(stage), "i"))
    assert "+2 sword more damage a turn" in " ".join(shown.split())
    assert shown.count("more damage") == 1
