"""Quick slots, throwing again, swapping weapons, notes, discoveries and auto-pickup."""

import pytest

from game.api.commands import Drop
from game.engine.mechanics.spawning import remove
from game.replay import recording
from game.saves.verify import verify
from game.ui.modes import flow
from game.ui.plain import session
from game.ui.shell import Shell
from tests.running import drop_dead, new_run, reopen
from tests.stage import Stage
from tests.ui.driving import mode_name, press, screen, shell_on
from tests.ui.listener import Listener

HALL = "###########\n#@.a.b.c..#\n###########"


def names(stage):
    return [item.name for item in stage.scene.pack]


def in_use(stage):
    return {item.name for item in stage.scene.pack if item.worn}


def letter(stage, entity):
    return next(item.letter for item in stage.scene.pack if item.entity == entity)


def count(stage, entity):
    return sum(item.count for item in stage.scene.pack if item.entity == entity)


def last_said(shell):
    return shell.modes[0].controller.log.entries[-1].text


def choose(shell, text):
    """A line of a list that is searched."""
    shell.paste(text)
    return press(shell, "enter")


def test_a_slot_follows_its_kind_through_identifying_running_out_and_finding_more():
    stage = Stage("fighter", bare=True)
    potion = stage.give("haste_potion", known=False)
    disguise = names(stage)[0]
    shell = press(shell_on(stage), "q", "f1")
    assert f"F1 ! {disguise} ×1" in screen(shell) and "haste" not in screen(shell)
    press(shell, "f1")
    assert not count(stage, potion) and "F1 potion of haste ×0" in screen(shell)
    turn = stage.world.run.turn
    press(shell, "f1")
    assert last_said(shell) == "You have no potions of haste now."
    assert stage.world.run.turn == turn
    more = stage.give("haste_potion", 2)
    assert "F1 ! haste ×2" in screen(shell)
    press(shell, "f1")
    assert count(stage, more) == 1


def test_only_a_slots_own_key_confirms_its_aim():
    stage = Stage("mystic")
    stage.spawn("ogre", stage.beside(3))
    shell = choose(press(shell_on(stage), "f2"), "spark")
    power = stage.meter("MEP").value
    press(shell, "f2", "f3")
    assert mode_name(shell) == "Aiming" and stage.meter("MEP").value == power
    press(shell, "f2")
    assert stage.meter("MEP").value < power


def test_a_harmful_flask_is_slotted_from_the_pack_for_throwing():
    stage = Stage("fighter", bare=True)
    stage.give("fire_potion")
    assert "throw potion of wildfire" in last_said(press(shell_on(stage), "i", "f1"))


def test_a_slot_with_a_letter_for_its_key_leaves_lists_their_letters():
    stage = Stage("fighter", bare=True)
    potion = stage.give("haste_potion")
    shell = shell_on(stage)
    shell.keymap.bind("slot_1", [letter(stage, potion)])
    press(shell, "q", letter(stage, potion))
    assert not count(stage, potion)


def test_eight_slots_and_the_foe_all_show_on_the_smallest_screen():
    stage = Stage("arcanist")
    stage.spawn("ogre", stage.beside(3))
    shell = shell_on(stage)
    for number in range(1, 9):
        press(shell, f"f{number}", *["down"] * (number - 1), "enter")
    sidebar = "\n".join(line[52:] for line in screen(shell).split("\n")[:19])
    assert all(f"F{number} " in sidebar for number in range(1, 9)) and "ogre" in sidebar


def test_no_slot_is_cut_short_on_the_smallest_screen_while_there_is_room():
    stage = Stage("fighter", bare=True)
    shell = shell_on(stage)
    kinds = [each for each in stage.content.items.values() if each.category == "scroll"]
    for number, kind in enumerate(sorted(kinds, key=lambda each: -len(each.name))[:6], 1):
        stage.give(kind.id)
        press(shell, "i", "end", f"f{number}")
    sidebar = [line[52:] for line in screen(shell).split("\n")[:19]]
    slots = [line for line in sidebar if "×1" in line]
    assert len(slots) > 4 and not any("…" in line for line in slots)


def test_throwing_again_keeps_to_the_same_foe_and_asks_once_it_is_gone():
    stage = Stage("fighter", bare=True)
    bolas = stage.give("bola", 12)
    near, far = (stage.spawn("ogre", stage.beside(dx), "asleep") for dx in (2, -4))
    shell, thrown_at, submit = shell_on(stage), [], stage.engine.submit

    def noting(command):
        thrown_at.append(stage.world.occupant[command.at])
        stage.load(*[1] * 20)
        return submit(command)

    stage.engine.submit = noting
    press(shell, "F", letter(stage, bolas), "tab", "enter", "F")
    assert thrown_at == [far, far]
    remove(stage.sim, far)
    stage.settle()
    assert mode_name(press(shell, "F")) == "Aiming" and len(thrown_at) == 2
    press(shell, "F")
    assert thrown_at[2:] == [near]


def test_swapping_brings_back_the_shield_but_takes_one_action_a_key_in_a_fight():
    stage = Stage("fighter", bare=True)
    stage.give("sword", wear=True)
    stage.give("buckler", wear=True)
    shell = press(shell_on(stage), "w")
    assert "no other weapon" in last_said(shell)
    stage.give("battle_axe")
    seen = [press(shell, "w") and in_use(stage) for _ in range(3)]
    assert seen == [{"battle axe"}, {"sword", "buckler"}, {"battle axe"}]
    stage.spawn("goblin", stage.beside(4))
    seen = [press(shell, "w") and in_use(stage) for _ in range(3)]
    assert seen == [{"sword"}, {"sword", "buckler"}, {"battle axe"}]


@pytest.mark.parametrize("note", ["[bold]x[/] \\1 {0}", "é 火薬 ?"])
def test_a_note_stays_text_and_follows_the_name_until_it_is_known(note):
    stage = Stage("fighter", bare=True)
    potion = stage.give("haste_potion", 2, known=False)
    key, name = letter(stage, potion), names(stage)[0]
    shell = choose(press(shell_on(stage), "I", key, "enter"), note)
    assert f"{name} {{{note}}}" in screen(press(shell, "i"))
    press(shell, "escape", "q", key)
    assert f"{{{note}}} is a potion of haste" in screen(shell)
    assert note not in screen(press(shell, "i")).partition("│ Pack")[2]


def test_a_note_is_cut_to_its_limit_and_can_be_removed():
    stage = Stage("fighter", bare=True)
    key = letter(stage, stage.give("haste_potion", known=False))
    shell = choose(press(shell_on(stage), "I", key, "enter"), "x" * 99)
    assert last_said(shell).endswith("{" + "x" * 30 + "}.")
    choose(press(shell, "I", key), "remove")
    assert shell.mode.controller.habits.notes == {}


def test_discoveries_and_guesses_do_not_depend_on_what_an_unknown_item_is():
    shown = []
    for kind in ("haste_potion", "fire_potion"):
        stage = Stage("fighter", bare=True)
        key = letter(stage, stage.give(kind, known=False))
        shell, disguise = shell_on(stage), names(stage)[0]
        text = screen(press(shell, "D")) + screen(press(shell, "escape", "I", key))
        shown.append(text.lower().replace(disguise, "?"))
    assert shown[0] == shown[1]
    assert "potion of haste" in shown[0].partition("still to discover")[2]
    assert "ether" not in shown[0]  # It exists only under Mugen.


def test_an_identified_kind_moves_to_the_known():
    stage = Stage("fighter", bare=True)
    stage.give("haste_potion")
    known, _, unknown = screen(press(shell_on(stage), "D")).partition("Still to discover")
    assert "Potion of haste" in known and "haste" not in unknown


def hall():
    legend = {"a": "item:haste_potion", "b": "item:might_potion", "c": "item:dagger"}
    stage = Stage("fighter", HALL, legend, bare=True)
    stage.give("sword", wear=True)
    stage.world.run.identified += [
        stage.id("item", f"{each}_potion") for each in ("haste", "might")
    ]
    stage.settle()
    return stage


@pytest.mark.parametrize(
    ("rules", "taken"),
    [
        ([], {"potion of haste", "potion of might"}),
        ([("auto-pickup", 1)], set()),
        ([("potion: every", 1)], set()),
        ([("haste", 1)], {"potion of might"}),
        ([("potion: every", 1), ("haste", 2)], {"potion of haste"}),
        ([("weapon: every", 2)], {"potion of haste", "potion of might", "dagger"}),
    ],
)
@pytest.mark.parametrize("keys", ["o", "lllllll"])
def test_auto_pickup_goes_by_kind_and_then_by_category(rules, taken, keys):
    stage = hall()
    shell = shell_on(stage)
    for line, turns in rules:
        press(shell, "P").paste(line)
        press(shell, *["enter"] * turns, "escape")
    press(shell, *keys)
    assert set(names(stage)) - {"sword"} == taken


def test_what_was_dropped_stays_down_even_under_always():
    stage = hall()
    stage.do(Drop(stage.give("fury_potion")))
    shell = press(shell_on(stage), "P")
    press(choose(shell, "potion: every"), "enter", "escape", "l", "h", "o")
    assert "potion of haste" in names(stage) and "potion of fury" not in names(stage)


def test_a_charged_tool_is_among_the_moves_in_a_fight():
    stage = Stage("fighter")
    tool = stage.give("bellows")
    stage.spawn("ogre", stage.beside(2))
    shell = press(shell_on(stage), "a", letter(stage, tool).upper(), "enter")
    assert "forge bellows (2/3)" in names(stage), screen(shell)


def test_the_tiles_of_a_ledge_are_told_apart_and_a_refusal_is_said_once():
    legend = {"=": "terrain:ledge"}
    open_beyond = Stage("fighter", "#######\n#.....#\n#=====#\n#..@..#\n#######", legend)
    rows = [row for row in screen(press(shell_on(open_beyond), "e")).split("\n") if "Ledge" in row]
    places = [row.partition("(")[2].partition(")")[0] for row in rows]
    assert sorted(places) == ["1 north", "1 north-east", "1 north-west"]
    walled = Stage("fighter", "#######\n#=====#\n#..@..#\n#######", legend)
    assert screen(press(shell_on(walled), "e")).count("Ledge: climb") == 1


def playing(run, is_plain=False):
    shell = Shell()
    if is_plain:
        session.prepare(shell)
    flow.play(shell, run)
    return shell


def test_slots_and_rules_outlive_a_kill_and_stay_out_of_the_recording():
    run = new_run("fighter")
    listener = Listener(playing(run, is_plain=True))
    assert "use potion of healing" in listener.type("slots 3 drink healing")
    listener.type("autopickup", "gold: every", "back", "wait")
    drop_dead(run)
    shell = playing(reopen())
    assert "F3 ! healing" in screen(shell)
    assert "Gold: every kind, never" in screen(press(shell, "P"))
    shell.finish()
    assert verify(recording.read(run.recording_path)).state == "verified"


def test_a_damaged_file_of_habits_is_set_aside_and_the_run_goes_on():
    run = new_run("fighter")
    press(playing(run), "q", "f1").finish()
    path = run.habit_file.path
    path.write_bytes(path.read_bytes().replace(b"healing", b"hexling"))
    again = reopen()
    assert "were damaged" in again.notices[0] and again.habit_file.habits.slots == {}
    assert path.with_name("habits.json.damaged-1").exists()
    again.close()


def test_an_ended_run_leaves_no_folder_behind():
    run = new_run("fighter")
    shell = press(playing(run), "q", "f1", ":")
    press(choose(shell, "abandon"), "space").pause()
    assert not run.habit_file.path.parent.exists()


def test_backing_out_of_the_difficulty_keeps_the_seed_that_was_typed():
    shell = Shell()
    flow.to_title(shell)
    assert "Seed my seed" in screen(
        press(choose(press(shell, "n", "a", "tab"), "my seed"), "escape")
    )
