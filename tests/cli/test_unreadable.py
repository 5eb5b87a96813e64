"""Mods and settings that cannot be read stop only what needs them."""

import errno
import io
import os
from pathlib import Path

import pytest

from game.core.errors import GameError
from game.modding.library import describe_mods, enabled_content
from game.saves.settings import Settings
from tests.packs.writing import pack
from tests.running import cli


@pytest.fixture
def forbid(monkeypatch):
    """As `chmod 000`, which would not stop root."""

    def guard(module, name, forbidden, allows_itself):
        function = getattr(module, name)

        def guarded(path, *arguments, **keywords):
            is_inside = isinstance(path, str | Path) and Path(path).is_relative_to(forbidden)
            if is_inside and not (allows_itself and Path(path) == forbidden):
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return function(path, *arguments, **keywords)

        monkeypatch.setattr(module, name, guarded)

    def forbid(path):
        for module, name in ((os, "listdir"), (os, "scandir"), (io, "open")):
            guard(module, name, path, allows_itself=False)
        for name in ("stat", "lstat"):
            guard(os, name, path, allows_itself=True)

    return forbid


@pytest.mark.parametrize("part", ["", "bad", "bad/mod.toml", "bad/a.toml", "bad/more"])
def test_an_unreadable_mod_stops_only_itself(home, capsys, forbid, part):
    (pack(home / "mods", "", "bad") / "more").mkdir()
    forbid(home / "mods" / part)
    told = f"{home / 'mods' / part}"
    assert enabled_content(["lantern_moth"])[0].mods
    assert "lantern_moth" in describe_mods()
    assert cli(capsys, "mod", "list")[0] == 0
    content, problems = enabled_content(["bad"])
    assert content.mods == []
    assert any(told in line and "cannot be read: permission denied" in line for line in problems)


def test_a_mod_installs_beside_an_unreadable_one(tmp_path, home, capsys, forbid):
    forbid(pack(home / "mods", "", "bad"))
    assert cli(capsys, "mod", "install", pack(tmp_path, "", "good"))[0] == 0
    assert enabled_content(["good"])[0].mods


@pytest.mark.parametrize("fault", ["loop", "number"])
def test_a_freak_manifest_stops_only_its_mod(home, capsys, fault):
    manifest = pack(home / "mods", "", "bad") / "mod.toml"
    if fault == "loop":
        manifest.unlink()
        manifest.symlink_to(manifest)
    else:
        manifest.write_text("id = 0x" + "f" * 5000)
    pack(home / "mods", "", "needy", requires=["bad"])
    assert cli(capsys, "mod", "check", "lantern_moth")[0] == 0
    status, _, errors = cli(capsys, "mod", "check", "needy")
    assert status == 1 and f"{manifest}:1" in errors


@pytest.mark.parametrize("part", ["", "settings.toml"])
def test_unreadable_settings_are_reported_and_never_written_over(home, forbid, monkeypatch, part):
    home.mkdir()
    (home / "settings.toml").write_text('theme = "light"')
    forbid(home / part)
    settings = Settings.load(home)
    assert settings.values.theme == "dark" and "permission denied" in settings.problems[0]
    with pytest.raises(GameError, match="until you quit"):
        settings.change(tips=False)
    monkeypatch.undo()
    assert not settings.values.tips
    assert (home / "settings.toml").read_text() == 'theme = "light"'


def test_settings_in_the_newest_toml_can_be_changed(home):
    home.mkdir()
    (home / "settings.toml").write_text('keys = {\n  explore = "\\x6f", # mine\n}\n')
    Settings.load(home).change(keys={"fight": ["f"]})
    assert Settings.load(home).values.keys == {"explore": ["o"], "fight": ["f"]}
    assert "# mine" in (home / "settings.toml").read_text()
