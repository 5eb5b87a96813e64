"""Which packs load, in each command and at the title."""

from game.api.commands import Wait
from game.modding.campaigns import content_to_play, find_campaign
from game.modding.library import shipped_content
from game.modding.sandbox import Sandbox
from game.play.heroes import first_build
from game.saves.settings import Settings
from tests.campaigns.helpers import as_json, at_title, content_of, tower, wreck
from tests.packs.writing import pack
from tests.running import cli, let_bot_play, new_run, reopen
from tests.ui.driving import press, screen

SECOND = '[campaign.stub]\ngoal = "Win."\nprize = "bell"\nfloors = ["low"]\n'


def test_two_installed_campaigns_touch_neither_each_other_nor_the_main_game(home):
    pack(home / "mods", tower(), "a")
    wreck(home / "mods")
    pack(home / "mods", '[patch.monster.rat]\nname = "tower rat"', "extra", ("core", "a"))
    enabled = ["a", "wreck", "extra"]
    assert content_to_play(enabled) == (shipped_content(), [])
    first, second = (
        content_to_play(enabled, (), find_campaign(key))[0] for key in ("tower", "wreck")
    )
    assert (first.mods, second.mods) == (["a", "extra"], ["wreck"])
    names = [each.monsters["core:goblin"].name for each in (first, second)]
    assert names == ["tower goblin", "goblin"]


def test_what_only_a_campaign_requires_stays_out_of_the_main_game(tmp_path, capsys):
    folder = pack(tmp_path, tower(), requires=("core", "saltworks"))
    assert content_of(None, folder).mods == []
    assert content_of("tower", folder).mods == ["saltworks", "mod"]
    _, output, errors = cli(capsys, "catalog", "--seed", 1, "--depth", 12, "--mod", folder)
    assert "Floor 12" in output and "add --campaign tower" in errors


def test_a_campaign_is_found_by_bare_or_full_id(home, capsys):
    pack(home / "mods", tower(), "a")
    words = ["catalog", "--seed", 1, "--campaign"]
    assert cli(capsys, *words, "Tower")[0] == 0
    assert "Did you mean 'tower'" in cli(capsys, *words, "towre")[2]
    pack(home / "mods", tower(), "b")
    assert "could be a:tower or b:tower" in cli(capsys, *words, "tower")[2]
    assert as_json(capsys, *words, "b:tower")["floors"][0]["id"] == "b:low"
    assert {"a:tower", "b:tower"} <= set(as_json(capsys, "mod", "list", "campaign"))
    assert "takes no --campaign" in cli(capsys, "new", "--daily", "--campaign", "a:tower")[2]


def test_duel_and_show_use_the_pack_s_campaign(tmp_path, capsys):
    folder = wreck(tmp_path)
    words = ["--class", "fighter", "--monster", "shore_crab", "--fights", 2, "--mod", folder]
    assert cli(capsys, "duel", *words)[::2] == (0, "")
    assert cli(capsys, "mod", "show", "shore_crab", "--mod", folder)[::2] == (0, "")
    assert "Choose it under Campaigns" in cli(capsys, "mod", "install", folder)[1]
    assert cli(capsys, "mod", "show", "floor.hold")[0] == 0


def test_the_sandbox_keeps_to_its_campaign_on_a_reload(tmp_path):
    folder = pack(tmp_path, tower(more=SECOND))
    content = content_of("stub", folder)
    sandbox = Sandbox([folder], content, first_build(content), 1)
    sandbox.reload()
    assert sandbox.engine.content.campaign_id == "mod:stub"


def test_every_campaign_is_checked_by_itself(tmp_path, capsys):
    assert cli(capsys, "mod", "check", pack(tmp_path, tower(), "a"), wreck(tmp_path))[::2] == (
        0,
        "",
    )
    assert cli(capsys, "mod", "check", pack(tmp_path, tower(more=SECOND)))[::2] == (0, "")
    folder = pack(tmp_path, tower(more=SECOND + 'start = "high"'))
    for words in (["check"], ["pack", "--out", tmp_path], ["install"]):
        status, _, errors = cli(capsys, "mod", *words, folder)
        assert status == 1 and "(in the campaign stub)" in errors


def test_the_title_starts_a_campaign_and_a_broken_one_hides_no_other(home, capsys):
    pack(home / "mods", "[campaign.torn]\nname = oops", "a")
    pack(home / "mods", tower('rules = ["mugen"]'), "b")
    shell = press(at_title(), "a")

    def browse_to(words):
        for _ in shell.mode.entries:
            if words in screen(shell):
                return
            press(shell, "down")
        raise AssertionError(screen(shell))

    browse_to("It cannot be played")
    assert "TOML" in screen(press(shell, "enter"))
    press(shell, "escape")
    browse_to("Up you go.")
    assert "for Mugen only" in screen(shell)
    press(shell, "enter", "enter", "enter")
    assert (shell.run.header.campaign, shell.run.header.rules) == ("b:tower", "mugen")
    shell.close_run()


def test_the_mods_menu_marks_a_campaign_and_does_not_switch_it(home):
    pack(home / "mods", tower())
    shell = press(at_title(), "m", "end", "enter")
    assert shell.mode.entries[-1].note == "campaign" and "from Campaigns" in screen(shell)
    assert Settings.load(home).values.mods == []


def test_a_run_resumes_without_its_pack_and_is_listed_with_its_campaign(tmp_path, capsys):
    run = new_run(content=content_of("wreck", wreck(tmp_path)))
    run.submit(Wait())
    run.close()
    (tmp_path / "wreck" / "wreck.toml").unlink()
    run = reopen()
    assert let_bot_play(run, 3000) == "won"
    assert "Campaign: the Wreck of the Heron" in run.morgue_path.read_text("utf-8")
    assert as_json(capsys, "runs")[0]["campaign"] == "wreck:wreck"
    assert "the Wreck of the Heron" in cli(capsys, "runs")[1]
    assert "Campaign: the Wreck" in screen(press(at_title(), "s"))
