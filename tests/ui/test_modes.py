import random
import re

import pytest

from game.api.events import Said
from game.modding.library import example_replays
from game.saves import player_runs
from game.ui.drawing.log import Log, log_panel
from game.ui.ink import Ink
from game.ui.layout import Box
from game.ui.modes import flow
from game.ui.modes.menu import Menu, MenuItem
from game.ui.shell import Shell
from game.ui.theme import Theme, in_ascii
from game.ui.wording import without_rule_numbers
from tests.running import new_run
from tests.stage import Stage
from tests.ui.driving import mode_name, press, screen, shell_on

MOVEMENT = [*"hjklyubnHJKLYUBN123456789.", "up", "down", "left", "right", "tab", "enter"]


def title():
    shell = Shell()
    flow.to_title(shell)
    return shell


def test_creation_shows_derived_numbers_as_points_move():
    shell = press(title(), "n", "a", "enter", "b", "enter", "enter", "enter", "c")
    assert "15/15" in screen(shell) and "Points left: 3" in screen(shell)
    press(shell, "right", "right", "right", "right")
    assert "30/30" in screen(shell) and "Points left: 0" in screen(shell)
    press(shell, "left", "enter")
    assert "add up to 2, not 3. Each attribute starts" in screen(shell)


def test_backing_out_of_creation_leaves_no_run():
    shell = press(title(), "n", "b", "enter", "b", "enter", "escape", "backspace")
    assert mode_name(shell) == "Title"
    assert player_runs.player_home().records() == []


def test_no_movement_key_confirms_a_step_into_harm():
    stage = Stage("fighter", "#####\n#@^.#\n#####", {"^": "terrain:coals"})
    shell = press(shell_on(stage), "l", *MOVEMENT)
    assert stage.scene.hero.at == stage.marks["@"] and "Really step into" in screen(shell)
    press(shell, "space")
    assert stage.scene.hero.at == stage.marks["^"]


@pytest.mark.parametrize("hero_class", ["fighter", "vanguard"])
def test_a_held_key_cannot_run_through_the_warning_of_death(hero_class):
    stage = Stage(
        hero_class, toml='[monster.x]\nextends = "ogre"\nabilities = []\nattack.damage = 150'
    )
    vitals = stage.sim.rules.vitals
    stage.spawn("x")
    shell = shell_on(stage)
    stage.load(*[1] * 9)
    assert mode_name(press(shell, ".")) == "Play"
    vitals.hurt(1, vitals.remaining(1) - 4, "blunt")
    stage.settle()
    press(shell, ".")
    turn = stage.engine.view().turn
    press(shell, *MOVEMENT)
    assert "could kill you next turn" in screen(shell) and stage.engine.view().turn == turn
    assert mode_name(press(shell, "space", ".")) == "Play"


def test_a_spell_is_aimed_enhanced_and_cast():
    stage = Stage("mystic")
    stage.spawn("ogre", stage.beside(3), mood="asleep")
    shell, mep = shell_on(stage), stage.meter("MEP").value
    press(shell, "a", "a", "+", "+", "]")
    assert "4 MEP" in screen(shell) and "to resist" in screen(shell)
    press(shell, "enter")
    assert stage.meter("MEP").value == mep - 4


def test_walking_into_a_merchant_opens_the_shop():
    stage = Stage("fighter")
    stage.world.inventory[1].gold = 500
    stage.spawn("pedlar")
    shell, food = shell_on(stage), stage.scene.hero.food_hours
    press(shell, "l", "a", "a")
    assert stage.scene.hero.food_hours == food + 24


def test_a_click_walks_and_a_right_click_examines():
    stage = Stage("fighter")
    shell = shell_on(stage)
    rows = screen(shell).split("\n")
    y = next(number for number, row in enumerate(rows) if "@" in row)
    shell.click(rows[y].index("@") + 3, y, "left")
    assert stage.scene.hero.at == (stage.marks["@"][0] + 3, stage.marks["@"][1])
    shell.click(rows[y].index("@"), y, "right")
    assert mode_name(shell) == "Examine"


def test_the_palette_runs_a_command_by_name_and_the_log_collapses_repeats():
    shell = press(shell_on(Stage("fighter")), "g", "g", ":", *"pick", "enter")
    assert "nothing here to pick up. ×3" in screen(shell)


def test_a_rebound_key_works_and_is_kept_with_the_player_s_comments(home):
    home.mkdir()
    (home / "settings.toml").write_bytes(b'\xef\xbb\xbf# mine\r\ntheme = "High Contrast"\r\n')
    press(shell_on(Stage("fighter")), "=", "h", *"character", "enter", "é")
    again = shell_on(Stage("fighter"))
    assert mode_name(press(again, "é")) == "Page" and again.settings.values.theme == "high-contrast"
    assert "# mine" in (home / "settings.toml").read_text(encoding="utf-8")


def test_typos_in_the_settings_are_told_with_their_lines_and_the_rest_counts(home):
    home.mkdir()
    (home / "settings.toml").write_text(
        'them = "light"\ntips = false\n[keys]\nexplor = "p"\npack = "tabb"\nsheet = "p"'
    )
    shell = Shell()
    told = [problem.partition("settings.toml:")[2] for problem in shell.settings.problems]
    assert told == [
        "1: unknown key 'them'. Did you mean 'theme'?",
        "4: there is no action 'explor'. Did you mean 'explore'?",
        "5: there is no key 'tabb'. Did you mean 'tab'?",
    ]
    assert not shell.settings.values.tips and shell.keymap.action("p") == "sheet"


def test_keys_may_be_bare_digits_and_chords_in_any_order_and_a_wrong_one_spares_the_rest(home):
    home.mkdir()
    (home / "settings.toml").write_text(
        '[keys]\npack = true\nwait = 0\nrest = ["r", 9]\nsheet = "Shift+Ctrl+Up"\nlog = "ctrl+["'
    )
    shell = Shell()
    told = [problem.partition("settings.toml:")[2][0] for problem in shell.settings.problems]
    assert told == ["2", "6"]
    actions = [shell.keymap.action(key) for key in ("i", "0", "9", "ctrl+shift+up")]
    assert actions == ["pack", "wait", "rest", "sheet"]


def test_below_the_smallest_size_a_notice_waits_and_keys_do_nothing():
    stage = Stage("fighter")
    shell, before = shell_on(stage, (79, 24)), stage.engine.view()
    press(shell, "l")
    assert "needs 80×24" in screen(shell) and stage.engine.view() == before


def test_the_viewer_steps_jumps_and_shows_the_sheet_as_it_was():
    shell = title()
    flow.watch_file(shell, example_replays()[0])
    press(shell, "c")
    assert "level 1 × 100" in screen(shell)
    press(shell, "escape", "g", *"floor 7", "enter")
    assert "Floor 7" in screen(shell)
    assert "Floor 6" in screen(press(shell, "left"))
    assert "Floor 7" in screen(press(shell, "right"))


@pytest.mark.parametrize("hero_class", ["mystic", "minstrel"])
def test_any_screen_draws_at_any_size_in_ascii(hero_class):
    chance, shell, seen = random.Random(hero_class), Shell(), set()
    flow.play(shell, new_run(hero_class))
    keys = [
        *"aeiqtsxcmvz/:?fMo.hjkl",
        "enter",
        "enter",
        "escape",
        "escape",
        "escape",
        "tab",
        "space",
        "down",
    ]
    for _ in range(500):
        press(shell, chance.choice(keys))
        if not shell.modes or shell.run is None:
            break
        shell.size = (chance.choice([80, 81, 99, 120, 250]), chance.choice([24, 25, 40, 70]))
        text = screen(shell)
        assert not {each for each in set(text) - {"?"} if "?" in in_ascii(each)}
        seen.add(mode_name(shell))
    assert {"Play", "Menu", "Page", "Examine"} <= seen


@pytest.mark.parametrize("name", ["dark", "light", "high-contrast", "colour-blind"])
def test_text_has_the_contrast_that_wcag_asks_for(name):
    def luminance(color):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in color.triplet.normalized
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    for role in ("text", "dim", "accent", "good", "bad", "warning", "danger"):
        style = Theme(name, "full", False).style(Ink(role))
        low, high = sorted(map(luminance, (style.color, style.bgcolor)))
        assert high / low >= 4.5, role


def test_harming_oneself_or_wasting_a_remedy_asks_first():
    stage = Stage("mystic")
    shell, before = shell_on(stage), stage.engine.view()
    assert "That would hit you" in screen(press(shell, "a", "a", "enter"))
    remedy = next(item.letter for item in stage.scene.pack if item.category == "potion")
    assert "no wounds" in screen(press(shell, "escape", "q", remedy))
    assert stage.engine.view() == before


def test_a_second_press_in_the_shop_cannot_buy_the_next_thing():
    stage = Stage("fighter")
    stage.world.inventory[1].gold = 500
    stage.spawn("pedlar")
    shell = press(shell_on(stage), "l", "a", "a")
    gold = stage.scene.hero.gold
    press(shell, "a")
    assert stage.scene.hero.gold == gold < 500


def test_a_merchant_who_was_seen_can_be_found_again():
    stage = Stage("fighter", "######\n#@..p#\n#.####\n#....#\n######")
    stage.spawn("pedlar", stage.marks["p"])
    shell = press(shell_on(stage), "j", "n", "l", "l")
    assert not stage.scene.creatures
    press(shell, "/", *"ped", "enter")
    assert stage.scene.hero.at == (stage.marks["p"][0] - 1, stage.marks["p"][1])


@pytest.mark.parametrize("depth", ["full", "sixteen", "none"])
@pytest.mark.parametrize("mark", ["accent", "aim", "threat", "reach", "selected"])
def test_every_mark_on_the_map_shows_however_few_colours_there_are(depth, mark):
    theme = Theme("dark", depth, False)
    assert theme.style(Ink("#85796a", mark)) != theme.style(Ink("#85796a"))


def test_recalled_messages_keep_a_line_each():
    log = Log()
    log.recall(Said(f"Message {number}.") for number in range(9))
    rows = log_panel(log, Box(0, 0, 80, 3), True, "m")
    assert ["".join(text for text, _ in row).strip() for row in rows] == [
        "Message 6.",
        "Message 7.",
        "Message 8.",
    ]


def test_a_search_leads_with_the_words_as_typed():
    shell, chosen = title(), []
    names = ["floor 3, turn 500", "floor 5, turn 900"]
    entries = [MenuItem(name, lambda name=name: chosen.append(name)) for name in names]
    shell.push(Menu(shell, "Go to", lambda: entries, searches=True))
    press(shell, *"floor", "space", "5", "enter")
    assert chosen == ["floor 5, turn 900"]


def at_the_skills():
    shell = press(title(), "n", "b", "enter", "enter")
    while "Spend skill points" not in screen(shell):
        press(shell, "enter")
    return shell


def test_zero_clears_one_skill_and_unspent_points_are_asked_about():
    shell = at_the_skills()
    advised = dict(shell.mode.values)
    skill = max(advised, key=advised.get)
    press(shell, *["down"] * list(advised).index(skill), "0")
    assert shell.mode.values == advised | {skill: 0}
    assert "unspent. Keep them" in screen(press(shell, "enter"))
    press(shell, "enter", "escape", "a")
    assert shell.mode.values == advised
    assert mode_name(press(shell, "enter")) != "Question"


def test_skills_are_grouped_under_their_attributes():
    listing = at_the_skills().describe().listing
    # The fixed rules list 4, 6, 5, 10 and 6 skills.
    assert listing.headings == (
        (0, "Vigor"), (4, "Cognition"), (10, "Charisma"), (15, "Intellect"), (25, "Dexterity")
    )  # fmt: skip


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        (["backspace", "backspace", "a"], "a"),
        ([*"ac", "left", "b", "end", "d"], "abcd"),
        ([*"abc", "home", "delete"], "bc"),
        ([*"ab", "space", *"cd", "ctrl+w"], "ab "),
        ([*"ab", "space", *"cd", "ctrl+left", "ctrl+u"], "cd"),
    ],
)
def test_a_field_is_edited_and_backspace_never_discards_the_form(keys, text):
    shell = press(title(), "n", "a", "V", "tab", *keys)
    assert [each.text for each in shell.describe().fields] == ["V", text]


def test_a_paste_is_text_in_a_field_and_nothing_on_the_map():
    shell = press(title(), "n", "a", "tab")
    shell.paste("copper\r\nkettle\x1b 77\n")
    assert shell.describe().fields[1].text == "copper kettle 77"
    stage = Stage("fighter")
    before = stage.engine.view()
    shell_on(stage).paste("lll")
    assert stage.engine.view() == before


def test_a_first_run_is_offered_gentle_and_a_later_one_what_was_played_last():
    shell = press(title(), "n", "a", "enter", "enter", "*")
    assert shell.run.header.difficulty == "core:gentle"
    press(shell, "S", "n", "a", "enter", "c", "*", ":", *"aband", "enter", "space", "space")
    flow.to_title(shell)
    press(shell, "n", "a", "enter", "enter")
    assert shell.run.header.difficulty == "core:hard1"
    shell.finish()


def test_a_roll_s_sum_stays_out_of_the_log_until_its_key_is_pressed():
    stage = Stage("fighter")
    stage.spawn("ogre", stage.beside(1), mood="asleep")
    shell = press(shell_on(stage, (120, 40)), "l")
    assert "ogre" in screen(shell) and "d20" not in screen(shell)
    assert "d20" in screen(press(shell, "%"))


def test_deeds_with_nothing_ready_share_one_line():
    shell = press(shell_on(Stage("mystic")), "e")
    assert "Brew…," not in screen(shell) and "none ready" not in screen(shell)
    assert re.search(r"\w Brew…", screen(press(shell, "end", "enter")))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Only a Mystic learns spells (rule E10).", "Only a Mystic learns spells."),
        ("Too many. E1 and E17: an attribute stops at 5.", "Too many. An attribute stops at 5."),
        ("The M1 is here.", "The M1 is here."),
    ],
)
def test_rule_numbers_are_left_out(text, shown):
    assert without_rule_numbers(text) == shown
