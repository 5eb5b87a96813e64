"""The shipped content is kept between launches, and what is kept never outlives a change."""

import os
from pathlib import Path

import pytest

from game.core import paths
from game.engine.pack_format import FORMAT
from game.modding import content_cache, library
from game.packs.frozen import freeze, thaw
from game.packs.problems import PackError
from game.replay.jsonl import dumps


@pytest.fixture(scope="module")
def loaded():
    return library.load_packs().content


@pytest.fixture
def folders(tmp_path, monkeypatch):
    """A cache, and small stand-ins for the game's code and content."""
    for name in ("game/ui/app.py", "content/core/mod.toml", "content/core/items/arms.toml"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("one")
    monkeypatch.setattr(paths, "cache", lambda: tmp_path / "cache")
    monkeypatch.setattr(paths, "PACKAGE", tmp_path / "game")
    return tmp_path


def fingerprint(folders):
    return content_cache.fingerprint(library.packs_in(folders / "content"))


def launch(monkeypatch):
    """The shipped content as a new process would get it."""
    monkeypatch.setattr(library, "_cached", library._cached.__wrapped__)
    return library.shipped_content.__wrapped__


def test_frozen_content_comes_back_the_same(loaded):
    again = thaw(FORMAT, freeze(loaded))
    assert again.packs == loaded.packs
    assert again.tables == loaded.tables
    assert dumps(again.dump()) == loaded.as_json


def rewrite_keeping_size_and_time(path):
    before = path.stat()
    # The clock of a file system ticks only every few milliseconds.
    while path.stat().st_ctime_ns == before.st_ctime_ns:
        path.write_text("two")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize(
    "change",
    [
        lambda top: rewrite_keeping_size_and_time(top / "content/core/items/arms.toml"),
        lambda top: (top / "content/core/items/arms.toml").unlink(),
        lambda top: (top / "content/core/items").rename(top / "content/core/.items"),
        lambda top: (top / "content/core/more.toml.txt").touch(),
        lambda top: (top / "game/ui/app.py").write_text("other code"),
    ],
)
def test_any_change_to_content_or_code_changes_the_fingerprint(folders, change):
    before = fingerprint(folders)
    (folders / "game/ui/__pycache__").mkdir()
    (folders / "game/ui/__pycache__/app.pyc").touch()
    assert fingerprint(folders) == before
    change(folders)
    assert fingerprint(folders) not in (before, None)


def test_a_pack_that_is_linked_into_the_content_is_watched_too(folders):
    (folders / "content/core").rename(folders / "elsewhere")
    (folders / "content/core").symlink_to(folders / "elsewhere")
    before = fingerprint(folders)
    (folders / "elsewhere/items/arms.toml").write_text("edited")
    assert fingerprint(folders) != before


@pytest.mark.parametrize("raises", [True, False])
def test_a_user_with_no_home_folder_has_the_cache_beside_the_saves(monkeypatch, home, raises):
    def nowhere(*_, **__):
        if raises:
            raise RuntimeError
        return Path("~/.cache/everdelve")

    monkeypatch.setattr(paths, "_INSTALLED", True)
    monkeypatch.setattr("platformdirs.user_cache_path", nowhere)
    assert paths.cache() == home / "cache"


def test_a_stale_or_damaged_file_is_passed_over(folders, loaded):
    content_cache.write(b"a", loaded)
    assert content_cache.read(b"a").as_json == loaded.as_json
    assert content_cache.read(b"b") is None
    path = folders / "cache" / content_cache.FILE_NAME
    whole = path.read_bytes()
    for damaged in (b"", b"\xff\0", whole[:-9], whole + b"\n", whole.replace(b"rat", b"cat")):
        path.write_bytes(damaged)
        assert content_cache.read(b"a") is None


def test_a_cache_that_cannot_be_written_stops_nothing(folders, loaded):
    (folders / "cache").write_text("not a folder")
    content_cache.write(b"a", loaded)
    assert content_cache.read(b"a") is None


def test_the_second_launch_loads_nothing_and_still_knows_where_entries_were_written(
    folders, loaded, monkeypatch
):
    start = launch(monkeypatch)
    start()
    with monkeypatch.context() as patch:
        patch.delattr(library, "load_packs")
        content = start()
    monster = next(iter(content.monsters.values()))
    assert ".toml:" in content.place_of(monster)
    assert content.place_of(monster) == loaded.place_of(monster)


def test_content_that_was_edited_in_place_is_checked_again(folders, loaded, monkeypatch):
    monkeypatch.setattr(paths, "CONTENT", folders / "content")
    content_cache.write(fingerprint(folders), loaded)
    start = launch(monkeypatch)
    assert start().as_json == loaded.as_json
    (folders / "content/core/mod.toml").write_text("id = core")
    with pytest.raises(PackError, match=r"mod\.toml:1"):
        start()
