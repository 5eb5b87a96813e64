import json
import struct
import tracemalloc
import zipfile
from pathlib import Path

import pytest

from game.core import files as core_files
from game.core.errors import GameError
from game.modding.archive import unzip
from game.modding.library import content_with
from tests.cli.folders import names_in
from tests.packs.writing import pack
from tests.running import cli

MANIFEST = 'id = "zipped"\nname = "Z"\nversion = "1"\nrequires = ["core"]'


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def refusal_and_memory(path):
    tracemalloc.start()
    try:
        with pytest.raises(GameError) as caught:
            unzip(path, path.parent / "out")
        return str(caught.value), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("top", ["My Mod", "My Mod: Reloaded"])
def test_a_zip_with_its_own_top_folder_and_litter_installs(tmp_path, capsys, home, top):
    files = {
        f"{top}/mod.toml": MANIFEST,
        f"{top}\\ż.toml": '[monster.z]\nextends = "rat"',
        f"__MACOSX/{top}/mod.toml": "?",
        f"{top}/run.py": "",
        f"{top}/shot 12:30.png": "",
        "ideas: later.toml": "?",
    }
    for _ in range(2):
        assert cli(capsys, "mod", "install", zipped(tmp_path / "m.zip", files))[0] == 0
    assert names_in(home / "mods" / "zipped") == ["mod.toml", "ż.toml"]
    listing = json.loads(cli(capsys, "mod", "list", "--json", "--mod", "zipped")[1])
    assert listing["counts"]["monster"] == len(content_with([]).monsters) + 1


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"mod.toml": MANIFEST, "../out.toml": ""}, "outside its own folder"),
        ({"mod.toml": MANIFEST, "C:out.toml": ""}, "has a colon"),
        ({"mod.toml": MANIFEST, "big.toml": "#" * 9_000_000}, "too big"),
        ({"mod.toml": MANIFEST, "a/" * 1500 + "a.toml": ""}, "nests its folders"),
        ({"mod.toml": MANIFEST, "a" * 300 + ".toml": ""}, "too long"),
        ({"a.toml": ""}, "exactly one mod.toml"),
        ({"x/mod.toml": MANIFEST, "x/a.toml": "\n[monstr.x]"}, "m.zip/x/a.toml:2: unknown kind"),
    ],
)
def test_a_bad_zip_installs_nothing(tmp_path, capsys, home, files, told):
    status, _, errors = cli(capsys, "mod", "install", zipped(tmp_path / "m.zip", files))
    assert status == 1 and told in errors
    assert not home.exists()


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_that_lies_about_its_size_is_refused_without_being_unpacked(tmp_path, method):
    size = 12_000_000
    path = zipped(tmp_path / "m.zip", {"mod.toml": "#" * size}, method)
    path.write_bytes(path.read_bytes().replace(struct.pack("<I", size), struct.pack("<I", 100)))
    told, memory = refusal_and_memory(path)
    assert "m.zip" in told and memory < size / 4


def test_a_huge_list_of_files_is_refused_without_being_read(tmp_path):
    path = zipped(tmp_path / "m.zip", {f"{n:060000}": "" for n in range(50)})
    told, memory = refusal_and_memory(path)
    assert "too big" in told and memory < 1_000_000


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_LZMA])
def test_damage_to_any_byte_of_a_zip_is_refused_or_harmless(tmp_path, method):
    path = zipped(tmp_path / "m.zip", {"mod.toml": MANIFEST}, method)
    whole = path.read_bytes()
    for at in range(len(whole)):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :])
        try:
            unzip(path, tmp_path / "out")
        except GameError:
            continue
        assert (tmp_path / "out" / "mod.toml").read_text() == MANIFEST


def test_a_failed_install_leaves_the_older_copy_in_use(tmp_path, capsys, home, monkeypatch):
    older, replace = pack(home / "mods", "# older"), Path.replace

    def refuse_the_new_folder(source, target):
        if source.parent.name == ".incoming":
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(core_files, "PAUSES", ())
    monkeypatch.setattr(Path, "replace", refuse_the_new_folder)
    status, _, errors = cli(capsys, "mod", "install", pack(tmp_path, "# newer"))
    assert status == 1 and "access is denied" in errors
    assert (older / "a.toml").read_text() == "# older"
    assert not names_in(home / "mods" / ".incoming")
