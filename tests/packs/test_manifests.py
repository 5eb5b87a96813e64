import json
import subprocess
import sys

import pytest

from game.modding.library import content_with, load_packs
from tests.packs.writing import loaded, pack, problems
from tests.running import cli


def declaring(parent, name, lines="", toml="", requires=("core",), version="1"):
    """A pack whose manifest goes on with these lines, from line 5."""
    folder = pack(parent, toml, name, requires)
    manifest = folder / "mod.toml"
    text = manifest.read_text().replace('version = "1"', f'version = "{version}"')
    manifest.write_text(text + lines)
    return folder


def test_a_conflict_is_an_error_at_its_line_only_when_both_load(tmp_path):
    a, b = declaring(tmp_path, "a", 'conflicts = [\n"x",\n"B",\n]'), pack(tmp_path, "", "b")
    assert loaded(a).mods == ["a"]
    assert problems(b, a) == ["a/mod.toml:7: a conflicts with 'b'; load only one of them"]


@pytest.mark.parametrize(
    ("version", "is_covered"),
    [("1.2", True), ("1.10", True), ("v1.3b1", True), ("1.1", False), ("2.0", False)],
)
def test_versions_narrow_requires_and_conflicts(tmp_path, version, is_covered):
    marsh, need = declaring(tmp_path, "marsh", version=version), "Marsh>=1.2, < 2"
    friend = declaring(tmp_path, "friend", requires=["core >= 0.1", need])
    foe = declaring(tmp_path, "foe", f'conflicts = ["{need}"]')
    fits, fails = (friend, foe) if is_covered else (foe, friend)
    assert len(loaded(marsh, fits).mods) == 2
    (message,) = problems(marsh, fails)
    assert "'marsh >=1.2, < 2'" in message and f"marsh is version {version}" in message


def test_a_requirement_with_a_version_is_fetched_and_can_be_named(tmp_path, home):
    pack(home / "mods", '[monster.eel]\nextends = "rat"', "marsh")
    fan = pack(tmp_path, '[patch.monster.eel]\nname = "big eel"', "fan", ["marsh >= 1"])
    assert content_with([str(fan)]).monsters["marsh:eel"].name == "big eel"


@pytest.mark.parametrize("need", ["core 1", "core = 1", "core >= new", ">= 1", "core ,", ""])
def test_a_badly_written_need_gets_an_example(tmp_path, need):
    (message,) = problems(pack(tmp_path, "", requires=[need]))
    assert message.startswith("mod/mod.toml:4: ") and "marsh >= 1.2, < 2" in message


def test_a_version_in_words_loads_until_someone_compares_it(tmp_path):
    old = declaring(tmp_path, "old", version="spring edition")
    assert loaded(old, pack(tmp_path, "", "a", ["old"])).mods == ["old", "a"]
    (message,) = problems(old, pack(tmp_path, "", "b", ["old > 1"]))
    assert message.startswith("b/mod.toml:4: ")
    assert "'spring edition' at old/mod.toml:3, cannot be compared" in message


def test_a_launch_imports_no_library_that_it_has_no_use_for():
    code = (
        "import sys; from game.modding.library import content_with; content_with(['saltworks']);"
        "assert not {'packaging.specifiers', 'rapidfuzz'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_load_after_orders_a_pack_that_is_there_and_overrides_it_quietly(tmp_path):
    a = declaring(tmp_path, "a", 'load_after = ["Z"]', '[patch.monster.rat]\nname = "a"')
    z = pack(tmp_path, '[patch.monster.rat]\nname = "z"', "z")
    assert loaded(a).mods == ["a"]
    both = load_packs([a, z])
    assert both.content.mods == ["z", "a"] and not both.clashes
    assert both.content.monsters["core:rat"].name == "a"


def test_load_after_gives_no_right_to_name_entries(tmp_path):
    a = declaring(tmp_path, "a", 'load_after = ["z"]', "[patch.monster.eel]")
    z = pack(tmp_path, '[monster.eel]\nextends = "rat"', "z")
    assert "add that to requires" in problems(a, z)[0]


def test_a_cycle_through_load_after_is_located(tmp_path):
    a, b = declaring(tmp_path, "a", 'load_after = ["b"]'), pack(tmp_path, "", "b", ["a"])
    assert problems(a, b) == [
        "a/mod.toml:5: packs load after each other in a cycle: a -> b -> a",
        "b/mod.toml:4: packs load after each other in a cycle: b -> a -> b",
    ]


def test_a_pack_is_not_blamed_for_one_that_it_only_loads_after(tmp_path):
    a, b = declaring(tmp_path, "a", 'load_after = ["b"]'), pack(tmp_path, "", "b", ["gone"])
    assert problems(a, b) == ["b/mod.toml:4: b requires 'gone', which is not loaded."]


def test_mod_list_shows_the_license_and_homepage(tmp_path, home, capsys):
    declaring(home / "mods", "off", 'license = "[b]MIT"')
    named = declaring(tmp_path, "named", 'homepage = "https://example.org/m"')
    listing = json.loads(cli(capsys, "mod", "list", "--json", "--mod", named)[1])
    shown = {each["id"]: (each["license"], each["homepage"]) for each in listing["packs"]}
    assert (shown["off"], shown["named"]) == (("[b]MIT", ""), ("", "https://example.org/m"))
    table = cli(capsys, "mod", "list", "--mod", named)[1]
    assert "[b]MIT" in table and "https://example.org/m" in table
