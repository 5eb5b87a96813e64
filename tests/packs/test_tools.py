import json
import re
import shlex
import tomllib

import jsonschema
import pytest

from game.core import paths
from game.modding.library import available_mods, content_with, enabled_content, load_packs, packs_in
from game.modding.sandbox import Sandbox
from game.play.heroes import find_build
from tests import refresh
from tests.packs.writing import pack
from tests.running import cli, let_bot_play, new_engine


def test_the_tutorial_works_as_written(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    text = (paths.DOCS / "modding.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```(\w+) ?(\S*)\n(.*?)```", text, flags=re.DOTALL)
    for language, name, body in blocks:
        commands = []
        if language == "console":
            commands = [shlex.split(line)[2:] for line in body.splitlines()]
        if language == "toml":
            (tmp_path / name).write_text(body, encoding="utf-8")
            commands = [["mod", "check", "marsh"]]
        for words in (words for words in commands if words[1] != "try"):
            assert cli(capsys, *words)[::2] == (0, "")
    content = content_with(["marsh"])
    assert content.monsters["marsh:goblin_chief"].tags == ["folk", "damp"]
    assert "marsh" in available_mods() and len(blocks) == 8


@pytest.mark.parametrize(
    "folder",
    packs_in(paths.CONTENT) + packs_in(paths.CONTENT / "examples"),
    ids=lambda path: path.name,
)
def test_every_shipped_pack_checks_clean_and_fits_the_json_schema(folder, capsys):
    assert cli(capsys, "mod", "check", folder)[::2] == (0, "")
    validator = jsonschema.Draft202012Validator(json.loads(cli(capsys, "mod", "schema")[1]))
    for file in (file for file in folder.rglob("*.toml") if file.name != "mod.toml"):
        validator.validate(tomllib.loads(file.read_text(encoding="utf-8")))
    assert validator.is_valid({"rule": {"x": {"effects": [{"do": "transform", "into": "y"}]}}})
    assert not validator.is_valid({"monster": {"x": {"levle": 1}}})
    assert not validator.is_valid({"monster": {"x": {"on_hit": [{"do": "push"}]}}})


@pytest.mark.parametrize(
    ("mod", "hero_class"),
    [("lantern_moth", "rogue"), ("hard_times", "scrapper"), ("saltworks", "vanguard")],
)
def test_the_bot_plays_each_example(mod, hero_class):
    engine = new_engine(hero_class, "3", content_with([mod]))
    engine.in_words = False
    assert let_bot_play(engine, 1200) != "stuck"
    assert engine.view().depth > 1


def test_the_reference_is_current():
    assert refresh.REFERENCE.read_text(encoding="utf-8") == refresh.reference_text()


def test_mod_new_never_overwrites(tmp_path, capsys):
    folder = pack(tmp_path, "# mine")
    assert cli(capsys, "mod", "new", folder)[0] == 1
    assert sorted(path.name for path in folder.iterdir()) == ["a.toml", "mod.toml"]


def test_mod_show_names_the_pack_of_each_field_and_both_rulesets(tmp_path, capsys):
    folder = pack(tmp_path, '[patch.monster.goblin]\nname = "cave goblin"\nmugen.health = 77')
    (shown,) = json.loads(cli(capsys, "mod", "show", "goblin", "--mod", folder, "--json")[1])
    packs = {field["key"]: field["pack"] for field in shown["fields"]}
    assert (packs["name"], packs["glyph"]) == ("mod", "core")
    assert "77/77" in str(shown["numbers"]["mugen"]) and "PEP" in str(shown["numbers"]["endurance"])


def test_mod_show_takes_an_entry_of_every_kind(capsys, monkeypatch):
    loaded = load_packs()
    monkeypatch.setattr("game.packs.load.load", lambda *_: loaded)
    first = dict(loaded.sources.keys())
    for kind, key in first.items():
        status, output, _ = cli(capsys, "mod", "show", f"{kind}.{key}")
        assert status == 0 and output.startswith(f"{kind} {key}\n")


def test_the_game_starts_without_a_broken_mod_and_gives_the_same_messages(home, capsys):
    folder = pack(home / "mods", "[monstr.x]")
    content, problems = enabled_content(["mod"])
    assert content.mods == []
    assert cli(capsys, "mod", "check", folder)[2].strip() in problems


def test_the_sandbox_keeps_quiet_about_shipped_triggers_that_do_not_fire(tmp_path):
    rule = '[rule.r]\nwhen = "gained"\nif = "level > 5"\neffects = [{ do = "heal", dice = 1 }]'
    folder = pack(tmp_path, rule)
    content = load_packs([folder]).content
    sandbox = Sandbox([folder], content, find_build(content, None, "fighter", {}), 1)
    events = sandbox.call_up(next(e for e in sandbox.exhibits() if e.id == "core:dagger")).events
    idle = [each for each in events if "does not fire" in getattr(each, "text", "")]
    assert {("mod:r" in each.text, each.tone) for each in idle} == {
        (True, "plain"),
        (False, "quiet"),
    }


def test_the_sandbox_calls_things_up_again_when_a_file_is_saved(tmp_path):
    vault = '\n[vault.v]\nmap = """\n###\n#x#\n#.#\n"""\nlegend.x = { monster = "x" }'
    folder = pack(tmp_path, '[monster.x]\nextends = "rat"\nname = "one"' + vault)
    content = load_packs([folder]).content
    sandbox = Sandbox([folder], content, find_build(content, None, "fighter", {}), 1)
    sandbox.call_up(next(each for each in sandbox.exhibits() if each.id == "mod:v"))
    assert [each.name for each in sandbox.view().scene.creatures] == ["one"]
    assert not sandbox.has_been_saved()
    pack(tmp_path, '[monster.x]\nextends = "rat"\nname = "another"' + vault)
    assert sandbox.has_been_saved()
    sandbox.reload()
    assert [each.name for each in sandbox.view().scene.creatures] == ["another"]
