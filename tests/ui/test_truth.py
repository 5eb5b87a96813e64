"""What the screen says of steps, letters, gear and companions is so."""

import re
from itertools import permutations

import pytest

from game.api.commands import Attack, Drop, Equip, PickUp
from game.bots.random_bot import RandomBot
from game.core.rng import Stream
from game.engine.mechanics import letters, minds
from game.engine.queries.packs import PACK_SIZE
from game.ui.drawing import log
from game.ui.layout import Box
from game.ui.modes.menu import Menu, MenuItem
from game.ui.shade import IN_REACH
from tests.engine.kit import CONTENT, HALL, afflict, both, staged
from tests.stage import said, twin_of
from tests.ui.driving import mode_name, press, screen, shell_on

ROOTING = [
    key for key, each in CONTENT.statuses.items() if {"immobile", "encased"} & set(each.flags)
]


def green_tiles(shell):
    rows = shell.draw().panels["map"][1]
    return sum(len(text) for row in rows for text, ink in row if ink.light & IN_REACH)


@pytest.mark.parametrize("status", ROOTING)
def test_no_ground_is_green_while_the_hero_cannot_move(status):
    stage = staged("mugen")
    foe = stage.spawn("post")
    shell = shell_on(stage)
    assert green_tiles(shell) and "Steps left" in screen(shell)
    afflict(stage, status, by=foe)
    assert not green_tiles(shell) and "Steps left" not in screen(shell)


def letters_of(stage):
    return {item.entity: item.letter for item in stage.scene.pack}


@pytest.mark.parametrize("seed", "123")
def test_an_item_keeps_its_letter_and_a_freed_one_rests(seed):
    stage, stream = staged("endurance"), Stream.named(seed, "letters")
    kinds = [key for key, kind in CONTENT.items.items() if kind.category != "gold"]
    kinds.remove(CONTENT.dungeon.prize)
    freed = []
    for _ in range(150):
        before = letters_of(stage)
        if len(before) == PACK_SIZE or (before and stream.percent(40)):
            item = stream.pick(sorted(before))
            freed.append((before[item], stage.world.item[item].kind))
            stage.do(Drop(item))
        else:
            kind = stream.pick(kinds)
            item = stage.give(kind)
            resting = [each for each, its in freed[-letters.RESTING :] if its != kind]
            regained = (letters_of(stage)[item], kind) in freed
            assert regained or letters_of(stage)[item] not in resting or item in before
            freed = [each for each in freed if each[0] != letters_of(stage)[item]]
        after = letters_of(stage)
        assert all(after[item] == before[item] for item in after.keys() & before.keys())
        assert len(set(after.values())) == len(after)
    assert twin_of(stage.engine).view().scene.pack == stage.scene.pack


def test_the_keys_that_drank_one_potion_drink_no_other_and_find_its_like_again():
    stage = staged("endurance", bare=True)
    haste = stage.give("haste_potion")
    stage.give("fire_potion")
    letter = letters_of(stage)[haste]
    shell = press(shell_on(stage), "q", letter)
    assert "hasted" in stage.statuses()
    stage.give("healing_potion")
    pack = stage.scene.pack
    press(shell, "q", letter)
    assert mode_name(shell) == "SlotMenu" and stage.scene.pack == pack
    again = stage.give("haste_potion")
    assert letters_of(stage)[again] == letter


def test_every_menu_of_carried_items_shows_the_same_letter():
    stage = staged("endurance")
    stage.spawn("trader")
    potion = stage.give("fire_potion")
    line = rf"\b{letters_of(stage)[potion]} (! p|P)otion of wildfire"
    for key in "iqt":
        assert re.search(line, screen(press(shell_on(stage, (120, 40)), key))), key
    shell = press(shell_on(stage, (120, 40)), "e")
    press(shell, re.search(r"(\w) Trader: sell", screen(shell))[1])
    assert re.search(line, screen(shell))


def in_use(engine):
    return {
        item.entity: engine.world.kind_of(item.entity).name
        for item in engine.view().scene.pack
        if item.worn
    }


def check_told(before, engine, events):
    after, text = in_use(engine), said(events)
    for item in before.keys() ^ after.keys():
        name = (before | after)[item]
        verbs = (
            "You (ready|put on)" if item in after else "You (put away|no longer have|have no more)"
        )
        assert re.search(rf"{verbs} [^.]*{re.escape(name[:4])}", text), (name, text)
    return len(before.keys() ^ after.keys())


@both
def test_putting_on_any_gear_over_any_other_says_all_that_changed(rules):
    stage = staged(rules, bare=True)
    kinds = [kind for kind in CONTENT.items.values() if kind.slot in ("hand", "shield")]
    usable = [kind for kind in kinds if not stage.sim.rules.sheets.gear_refusal(kind)]
    sorts = {(kind.slot, bool(kind.weapon and kind.weapon.two_handed)): kind for kind in usable}
    gear = [stage.give(kind.id) for kind in sorts.values()]
    assert len(gear) == 3
    for order in permutations(gear):
        for item in order:
            before = in_use(stage.engine)
            if item not in before:
                assert check_told(before, stage.engine, stage.do(Equip(item)))
    before = in_use(stage.engine)
    assert check_told(before, stage.engine, stage.do(Drop(next(iter(before)))))


@both
def test_the_last_dart_is_missed_and_readied_again_aloud(rules):
    stage = staged(rules, bare=True)
    stage.give("dart", wear=True)
    foe = stage.spawn("post", stage.beside(2))
    before, landing = in_use(stage.engine), stage.beside(2)
    assert check_told(before, stage.engine, stage.do(Attack(landing)))
    stage.world.destroy(foe)
    (dart,) = stage.world.items_at(landing)
    stage.world.place(dart, stage.scene.hero.at)
    stage.settle()
    assert check_told({}, stage.engine, stage.do(PickUp(dart)))


@both
def test_no_command_at_random_changes_gear_in_silence(rules):
    stage = staged(rules, HALL)
    for key in ("dart", "javelin", "dagger", "sword"):
        stage.give(key)
    stage.spawn("post", stage.beside(3))
    engine, changes = stage.engine, []

    class Watched(RandomBot):
        def submit(self, command):
            before, outcome = in_use(engine), super().submit(command)
            changes.append(check_told(before, engine, outcome.events))
            return outcome

    bot = Watched(engine, "1")
    for _ in range(1500):
        if not engine.view().ending:
            bot.play_one()
    assert sum(changes) >= 2


@both
@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_companions_take_orders_from_their_key(rules, size):
    stage = staged(rules, HALL)
    shell = shell_on(stage, size)
    assert "orders" not in screen(shell) and "No companion" in screen(press(shell, "C"))
    friend = stage.spawn("thug", stage.beside(-1))
    minds.change_sides(stage.sim, friend, joins=True)
    stage.spawn("post", stage.beside(3), mood="asleep")
    far = stage.spawn("post", stage.beside(5, 1), mood="asleep")
    assert "C orders" in screen(shell)
    press(shell, "C", "s")
    assert stage.world.tables.orders[friend].post
    press(shell, "C", "a", "tab", "enter")
    assert stage.world.tables.orders[friend].quarry == far and mode_name(shell) == "Play"
    press(shell, "e")
    press(shell, re.search(r"(\w) Companions…", screen(shell))[1], "f")
    assert friend not in stage.world.tables.orders and mode_name(shell) == "Play"


def test_the_log_panel_wraps_no_more_for_a_flood_than_for_a_boxful(monkeypatch):
    wrapped, real = [], log.wrap

    def counting(row, *sizes):
        wrapped.append(len(row))
        return real(row, *sizes)

    monkeypatch.setattr(log, "wrap", counting)
    flood = log.Log()
    for number in range(log.MOST_SHOWN):
        flood.say(f"Something happens for time number {number}.")
    rows = log.log_panel(flood, Box(0, 0, 56, 4), False, "m")
    text = "".join(text for row in rows for text, _ in row)
    assert "(m for more)" in text and text.endswith("39.")
    assert sum(wrapped) < 2 * log.MOST_SHOWN


def with_a_companion():
    stage = staged("endurance", HALL)
    minds.change_sides(stage.sim, stage.spawn("thug", stage.beside(-1)), joins=True)
    stage.settle()
    return shell_on(stage)


@pytest.mark.parametrize(("key", "why"), [("a", "no foe in sight"), ("f", "following you already")])
def test_an_order_that_would_do_nothing_says_why(key, why):
    assert why in screen(press(with_a_companion(), "C", key))


@pytest.mark.parametrize("keys", [("v",), ("x", "enter")])
def test_a_companion_who_stays_is_not_said_to_be_following(keys):
    text = screen(press(with_a_companion(), "C", "s", *keys))
    assert "staying" in text and "following" not in text


def test_a_creature_that_is_only_sensed_is_not_said_to_be_in_sight():
    stage = staged("endurance", "#######\n#@.#..#\n#######")
    stage.spawn("post", stage.beside(3))
    afflict(stage, "core:tracking")
    shell = shell_on(stage)
    assert "Sensed" in screen(shell) and "In sight" not in screen(shell)
    assert "sensed but not seen" in screen(press(shell, "v"))


def test_searching_for_a_whole_id_leads_with_it():
    shell = shell_on(staged("endurance"))
    entries = [MenuItem("blindfold", note="item a:blindfold"), MenuItem("dark", note="a:blind")]
    menu = Menu(shell, "Call up", lambda: entries, searches=True)
    menu.paste("a:blind")
    assert [each.label for each in menu.entries] == ["dark", "blindfold"]
