"""`mod pack`, `mod remove`, and `mod check` on zips."""

import os
import zipfile

import pytest

from game.modding.library import available_mods, content_with
from game.saves.settings import Settings
from tests.cli.folders import names_in
from tests.packs.test_installing import MANIFEST, zipped
from tests.packs.test_manifests import declaring
from tests.packs.writing import pack
from tests.running import cli, let_bot_play, new_run, reopen

EEL = '[monster.eel]\nextends = "rat"'


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    return tmp_path / "here"


def test_a_packed_mod_holds_only_its_own_files_and_installs(tmp_path, here, capsys):
    folder = declaring(tmp_path, "marsh", toml=EEL, version="../1 β")
    for name in ("ReadMe.md", "README.md~", ".git/x.toml", "sub/b.TOML", "sub/README", "run.py"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("")
    (tmp_path / "secret").write_text("secret")
    (folder / "LICENSE").symlink_to(tmp_path / "secret")
    status, _, errors = cli(capsys, "mod", "pack", folder)
    assert status == 0 and "LICENSE: warning: this is left out" in errors
    (path,) = here.iterdir()
    assert path.name == "marsh-.._1_β.zip"
    with zipfile.ZipFile(path) as archive:
        kept = ("ReadMe.md", "a.toml", "mod.toml", "sub/b.TOML")
        assert archive.namelist() == [f"marsh/{name}" for name in kept]
    assert cli(capsys, "mod", "install", path)[::2] == (0, "")
    assert "marsh:eel" in content_with(["marsh"]).monsters


def test_the_same_pack_gives_the_same_bytes(tmp_path, here, capsys):
    first, second = pack(tmp_path / "1", EEL), pack(tmp_path / "2", EEL)
    os.utime(second / "a.toml", (10**9, 10**9))
    (second / "a.toml").chmod(0o700)
    cli(capsys, "mod", "pack", first, "--out", "1.zip")
    cli(capsys, "mod", "pack", second, "--out", "2.zip")
    assert (here / "1.zip").read_bytes() == (here / "2.zip").read_bytes()


def test_packing_again_replaces_the_earlier_zip(tmp_path, here, capsys):
    for toml in ("", EEL):
        assert cli(capsys, "mod", "pack", pack(tmp_path, toml))[0] == 0
    assert EEL.encode() in (here / "mod-1.zip").read_bytes()


@pytest.mark.parametrize("kind", ["text", "own zip", "other pack", "added to"])
def test_packing_never_writes_over_anything_else(tmp_path, here, capsys, kind):
    out, folder = here / "mod-1.zip", pack(tmp_path, EEL)
    if kind == "text":
        out.write_text("mine")
    elif kind == "own zip":
        zipped(out, {"mod/mod.toml": (folder / "mod.toml").read_text()})
    elif kind == "other pack":
        cli(capsys, "mod", "pack", pack(tmp_path, "", "other"), "--out", out)
    else:
        cli(capsys, "mod", "pack", folder)
        with zipfile.ZipFile(out, "a") as archive:
            archive.writestr("mod/art.png", "")
    before = out.read_bytes()
    status, _, errors = cli(capsys, "mod", "pack", folder)
    assert status == 1 and "already there" in errors and out.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "toml", "told"),
    [("b.toml", "[monstr.x]", "b.toml:1"), ("b:c.toml", "", "colon"), ("b\\c.toml", "", "rename")],
)
def test_a_pack_that_would_not_install_is_not_packed(tmp_path, here, capsys, name, toml, told):
    folder = pack(tmp_path, "")
    (folder / name).write_text(toml)
    status, _, errors = cli(capsys, "mod", "pack", folder)
    assert status == 1 and told in errors and not names_in(here)


def test_check_takes_zips_with_folders_and_locates_inside_them(tmp_path, here, capsys):
    files = {"top/mod.toml": MANIFEST, "top/sub/a.toml": f"{EEL}\n[trait.idle]"}
    zipped(here / "m.zip", files)
    fan = pack(tmp_path, '[patch.monster.eel]\nname = "big eel"', "fan", ["zipped"])
    status, output, errors = cli(capsys, "mod", "check", fan, "m.zip", "./m.zip")
    assert (status, output) == (0, "2 entries and 1 patch checked: no errors, 1 warning.\n")
    assert errors.startswith("m.zip/top/sub/a.toml:3: warning")
    zipped(here / "m.zip", files | {"top/b.toml": "\n[monstr.x]"})
    status, _, errors = cli(capsys, "mod", "check", fan, "m.zip")
    assert status == 1 and errors.startswith("m.zip/top/b.toml:2: unknown kind")


def test_check_counts_patches_and_removals(tmp_path, capsys):
    toml = '[Patch.monster.rat]\n[Patch.monster.goblin]\n[remove]\nmonster = ["puffball"]'
    output = cli(capsys, "mod", "check", pack(tmp_path, toml))[1]
    assert output == "2 patches and 1 removal checked: no errors.\n"


def test_a_removed_mod_is_kept_and_switched_off_and_its_runs_go_on(home, capsys):
    pack(home / "mods", EEL, "marsh")
    (home / "settings.toml").write_text('# mine\nmods = ["Marsh", "hard_times"]')
    new_run(content=content_with(["marsh"])).close()
    status, output, _ = cli(capsys, "mod", "remove", "MARSH")
    assert status == 0 and "marsh" not in available_mods()
    assert Settings.load(home).values.mods == ["hard_times"]
    run = reopen()
    let_bot_play(run, 5)
    assert "marsh:eel" in run.engine.content.monsters
    run.close()
    assert cli(capsys, "mod", "install", output.split('"')[1])[0] == 0
    assert (home / "mods" / "marsh" / "a.toml").read_text() == EEL
    cli(capsys, "mod", "remove", "marsh")
    assert names_in(home / "mods" / ".removed") == ["marsh.old-1", "marsh.old-2"]


@pytest.mark.parametrize(
    ("name", "told"),
    [("Core", "part of the game"), ("saltworks", "an example"), ("mrash", "Did you mean 'marsh'?")],
)
def test_only_an_installed_mod_is_removed(home, capsys, name, told):
    pack(home / "mods", "", "marsh")
    status, _, errors = cli(capsys, "mod", "remove", "marsh", name)
    assert status and told in errors and names_in(home / "mods") == ["marsh"]


def test_a_required_mod_goes_only_with_those_that_need_it(home, capsys):
    for name, need in (("a", "core"), ("b", "a >= 1"), ("c", "b")):
        pack(home / "mods", "", name, [need])
    status, _, errors = cli(capsys, "mod", "remove", "a")
    assert status == 1 and errors.endswith("everdelve mod remove a b c\n")
    assert names_in(home / "mods") == ["a", "b", "c"]
    assert cli(capsys, "mod", "remove", "a", "b", "c")[0] == 0
    assert names_in(home / "mods") == [".removed"]


def test_a_mod_with_a_broken_manifest_is_removed_by_its_folders_name(home, capsys):
    (pack(home / "mods", "", "Broken") / "mod.toml").write_text("[")
    assert cli(capsys, "mod", "remove", "broken")[0] == 0
    assert names_in(home / "mods") == [".removed"]
