import json

import pytest

from game.cli import play
from game.modding.library import load_packs
from game.saves.settings import Settings
from game.ui.shell import Shell
from tests.packs.test_manifests import declaring
from tests.packs.writing import pack, problems
from tests.running import cli
from tests.ui.driving import press, screen
from tests.ui.test_modes import title

GOBLIN, CELLARS = "[patch.monster.goblin]\n", "[patch.region.cellars]\n"
PATCH, REMOVAL = '[patch.monster.puffball]\nname = "puff"', '[remove]\nmonster = ["puffball"]'
HEIR = '[monster.heir]\nextends = "puffball"'
OPPOSED = [
    (PATCH, REMOVAL),
    (HEIR, REMOVAL),
    (GOBLIN + 'name = "one"', GOBLIN + 'name = "two"'),
    (GOBLIN + 'attack.verb = "nip"', GOBLIN + 'attack.verb = "jab"'),
    (GOBLIN + 'tactics.add = ["cowardly"]', GOBLIN + 'tactics.remove = ["Cowardly"]'),
    (GOBLIN + 'tags = ["dry"]', GOBLIN + 'tags.add = ["damp"]'),
    (GOBLIN + "tactics = []", GOBLIN + 'tactics.remove = ["cowardly"]'),
    (CELLARS + "loot.book = [2, 3]", CELLARS + 'loot.remove = ["book"]'),
    (
        CELLARS + 'patches.add = [{ terrain = "web", count = [1, 2], size = [1, 2] }]',
        CELLARS + 'patches.remove = [{ terrain = "web" }]',
    ),
]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("pair", OPPOSED)
def test_packs_that_undo_each_other_are_both_named_in_either_order(tmp_path, pair, step):
    first, second = pair[::step]
    folders = pack(tmp_path, first, "early"), pack(tmp_path, second, "late")
    (clash,) = load_packs(folders).clashes
    words = clash.message.split()
    assert "early" in words and "late" in words


@pytest.mark.parametrize("pair", OPPOSED)
def test_an_override_through_load_after_is_no_clash(tmp_path, pair):
    folders = pack(tmp_path, pair[0], "z"), declaring(tmp_path, "a", 'load_after = ["z"]', pair[1])
    assert load_packs(folders).clashes == []


@pytest.mark.parametrize(
    "pair",
    [
        (REMOVAL, REMOVAL),
        (GOBLIN + 'name = "one"', GOBLIN + 'name = "one"'),
        (GOBLIN + 'tags.add = ["dry"]', GOBLIN + 'tags.add = ["damp"]'),
        (GOBLIN + 'tactics.remove = ["cowardly"]',) * 2,
        (CELLARS + 'loot.remove = ["book"]',) * 2,
        (CELLARS + 'loot.remove = ["book"]', CELLARS + "loot.food = [2, 3]"),
        (
            GOBLIN + 'tactics.remove = ["cowardly"]',
            '[monster.chief]\nextends = "goblin"\ntactics.remove = ["cowardly"]',
        ),
    ],
)
def test_packs_that_agree_load_quietly(tmp_path, pair):
    assert load_packs([pack(tmp_path, pair[0], "a"), pack(tmp_path, pair[1], "b")]).clashes == []


def test_removing_what_a_required_pack_has_removed_is_still_a_mistake(tmp_path):
    toml = GOBLIN + 'tactics.remove = ["cowardly"]'
    (message,) = problems(pack(tmp_path, toml, "a"), pack(tmp_path, toml, "b", ["a"]))
    assert "cannot remove" in message


def test_a_third_pack_that_follows_both_settles_a_clash(tmp_path):
    a, b = (pack(tmp_path, f'{GOBLIN}name = "{name}"', name) for name in "ab")
    peace = pack(tmp_path, f'{GOBLIN}name = "c"', "c", ["a", "b"])
    assert load_packs([a, b, peace]).clashes == []


@pytest.fixture
def rivals(home):
    return [pack(home / "mods", PATCH, "fond"), pack(home / "mods", REMOVAL, "grim")]


@pytest.mark.parametrize(
    "command",
    [
        "sheet --class fighter",
        "catalog --seed 1 --depth 1",
        "duel --class fighter --monster rat --fights 4 --jobs 2",
        "simulate --class fighter --seeds 1-2 --max-commands 20 --jobs 2",
        "mod list",
        "mod list trait",
        "mod show rat",
    ],
)
def test_each_command_tells_a_clash_once_and_keeps_its_json_clean(rivals, capfd, command):
    status, output, errors = cli(capfd, *command.split(), "--json", "--mod", *rivals)
    assert status == 0 and json.loads(output)
    assert errors.count("fond patches the monster 'puffball', which grim removes") == 1


@pytest.mark.parametrize(
    "command", ["new --class fighter --mod fond grim", "mod try fond --mod grim"]
)
def test_commands_that_open_the_game_also_show_a_clash_there(rivals, capsys, monkeypatch, command):
    shell = Shell()
    monkeypatch.setattr(play, "Shell", lambda: shell)
    monkeypatch.setattr(play, "show", lambda opening, own=None, plain=False: opening(shell) or 0)
    assert cli(capsys, *command.split())[2].count("fond patches") == 1
    assert "work against each other" in screen(shell)


@pytest.mark.parametrize(
    ("lines", "told"),
    [("", "fond patches"), ('conflicts = ["fond"]', "grim conflicts with 'fond'")],
)
def test_install_tells_of_trouble_with_the_mods_that_are_on(tmp_path, home, capsys, lines, told):
    pack(home / "mods", PATCH, "fond")
    Settings.load(home).change(mods=["fond"])
    status, _, errors = cli(capsys, "mod", "install", declaring(tmp_path, "grim", lines, REMOVAL))
    assert status == 0 and told in errors


def test_the_mods_menu_and_a_new_run_show_a_clash(rivals, home):
    Settings.load(home).change(mods=["grim"])
    shell = press(title(), "m", "e")
    assert "fond patches" in screen(shell) and shell.settings.values.mods == ["grim", "fond"]
    assert "fond patches" in screen(press(title(), "n", "a", "enter", "enter"))


def test_the_mods_menu_shows_license_and_homepage_as_plain_text(home):
    declaring(home / "mods", "marsh", 'license = "[b]MIT\\u001b"\nhomepage = "https://example.org"')
    shown = screen(press(title(), "m", "end"))
    assert "[b]MIT\\x1b" in shown and "https://example.org" in shown
