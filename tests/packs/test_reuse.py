"""Loading again reuses what was found of the shipped entries, and must still miss nothing."""

import shutil

import pytest

from game.core import paths
from game.engine.pack_format import FORMAT
from game.modding.library import packs_in, shipped_content
from game.packs.load import load
from game.packs.problems import PackError
from tests.stage import content_plus


def test_a_patch_reaches_heirs_and_does_not_outlast_its_load():
    plain = shipped_content().regions["core:galleries"].door
    patched = content_plus('[patch.region.cellars]\ndoor = "cellar_floor"')
    assert patched.regions["core:galleries"].door == "core:cellar_floor" != plain
    assert content_plus("[trait.idle]").regions["core:galleries"].door == plain


def test_a_patch_that_spoils_a_shipped_vault_is_still_found():
    content_plus("[trait.unused]")
    with pytest.raises(PackError, match="cannot hold it"):
        content_plus("[patch.terrain.water]\nwalkable = false")


def test_an_edit_to_a_shipped_file_is_seen_by_the_next_load(tmp_path):
    folders = [shutil.copytree(each, tmp_path / each.name) for each in packs_in(paths.CONTENT)]
    load(FORMAT, folders)
    file = tmp_path / "core" / "difficulties.toml"
    file.write_text(file.read_text().replace("[difficulty.hard1", "[difficulty.hard0"))
    with pytest.raises(PackError, match="no difficulty 'hard1'"):
        load(FORMAT, folders)
