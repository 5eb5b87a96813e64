"""Throwaway packs."""

import json
from pathlib import Path

from game.core import paths
from game.modding.library import pack_id, packs_in

ENTRIES = "entries.toml"


def write_pack(folder: Path, toml: str, base: Path = paths.CONTENT) -> Path:
    """A mod that holds this text, is named after its folder, and builds on the packs in `base`."""
    requires = json.dumps([pack_id(each) for each in packs_in(base)])
    folder.mkdir(parents=True, exist_ok=True)
    manifest = f'id = "{folder.name}"\nname = "Trial"\nversion = "1"\nrequires = {requires}\n'
    (folder / "mod.toml").write_text(manifest, encoding="utf-8")
    (folder / ENTRIES).write_text(toml, encoding="utf-8")
    return folder
