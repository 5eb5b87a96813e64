"""The keys for stairs, on floors that have several."""

from game.engine.mechanics.spawning import remove
from tests.engine.branches import CRYPT, ONE, OSSUARY, TWO, Delve
from tests.ui.driving import mode_name, press, screen, shell_on


def after(*route):
    """The shell, on the last of these floors, with nothing in the way and the whole map known."""
    stage = Delve("endurance")
    clear(stage)
    for floor in route:
        stage.take_exit(floor)
        clear(stage)
    return stage, shell_on(stage)


def clear(stage):
    world = stage.world
    for entity in list(world.mind):
        remove(stage.sim, entity)
    for entity in [*world.feature, *(item for item in world.item if item in world.position)]:
        world.destroy(entity)
    world.floor.known[:] = world.floor.tiles + 1
    stage.settle()


def choose(shell, text):
    """Press the letter of the menu's line that holds this text."""
    (line,) = [line for line in screen(shell).split("\n") if text in line and "│" in line]
    return press(shell, line.split("│")[1].replace("▸", " ").split()[0])


def test_the_stairs_key_walks_to_the_way_on_and_not_to_a_side_floor():
    stage, shell = after()
    press(shell, ">")
    assert stage.engine.view().floor == TWO


def test_the_stairs_key_takes_side_stairs_underfoot_and_only_once():
    stage, shell = after()
    stage.stand_on_exit(CRYPT)
    press(shell, ">")
    assert stage.engine.view().floor == CRYPT


def test_the_stairs_key_does_not_go_back_while_there_is_a_way_on():
    stage, shell = after(CRYPT)
    press(shell, ">")
    assert stage.engine.view().floor == OSSUARY


def test_the_stairs_key_asks_before_going_back_from_a_floor_with_no_way_on():
    stage, shell = after(CRYPT, OSSUARY)
    assert "found no way on" in screen(press(shell, "o", ">"))
    press(shell, ">", "escape")
    assert stage.engine.view().floor == OSSUARY
    press(shell, ">", "space")
    assert stage.engine.view().floor == CRYPT


def test_exploring_a_dead_end_finishes_by_naming_the_way_back():
    _, shell = after(CRYPT, OSSUARY)
    press(shell, "o")
    assert "[>] goes back to the Drowned Galleries" in " ".join(screen(shell).split())


def test_acting_on_the_stairs_back_goes_back():
    stage, shell = after(CRYPT)
    choose(press(shell, "e"), "Go back to the Root Cellars, floor 1")
    assert stage.engine.view().floor == ONE
    assert (stage.scene.hero.at, mode_name(shell)) == (stage.exit_to(CRYPT), "Play")


def test_travel_lists_side_stairs_and_stops_on_them():
    stage, shell = after()
    assert "The way to the Drowned Galleries, floor 1" in screen(press(shell, "/"))
    press(shell, "down", "enter")
    assert (stage.engine.view().floor, stage.scene.hero.at) == (ONE, stage.exit_to(CRYPT))


def test_the_key_for_going_back_does_so_or_says_that_there_is_no_way():
    assert "no way back" in screen(press(after()[1], "<"))
    stage, shell = after(CRYPT)
    press(shell, "<")
    assert stage.engine.view().floor == ONE


def test_travel_goes_by_name_to_a_floor_that_was_left():
    stage, shell = after(CRYPT, OSSUARY)
    press(shell, "/", *"cellars", "enter")
    assert stage.engine.view().floor == ONE


def test_the_stairs_key_does_not_offer_the_way_back_before_a_floor_is_explored():
    stage = Delve("endurance")
    clear(stage)
    stage.take_exit(TWO)
    shell = press(shell_on(stage), ">")
    assert "You have not found the way on yet. [o] explores." in screen(shell)
    assert mode_name(shell) == "Play"
