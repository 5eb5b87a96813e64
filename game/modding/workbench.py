"""Making, installing and removing mods."""

import json
import re
import shutil
from pathlib import Path

from game.core import paths
from game.core.errors import GameError, UsageError, suggestion
from game.core.files import replace, saving, spare_name, write_atomically
from game.core.text import listed
from game.engine.pack_format import FORMAT
from game.modding.archive import unzipped
from game.modding.checking import load_every_game
from game.modding.library import (
    MOD_FOLDER,
    example_mods,
    is_shipped,
    listed_id,
    may_be_pack,
    pack_id,
    packs_in,
    requirements,
)
from game.packs.json_schema import pack_schema
from game.packs.order import LONGEST_ID
from game.packs.source import clean_id, is_litter, toml_files

SCHEMA_FILE = "pack.schema.json"


def new_pack(folder: Path) -> str:
    """Write a small working pack, and return its id."""
    if folder.exists() and (
        not folder.is_dir() or any(not is_litter(each.name) for each in folder.iterdir())
    ):
        raise GameError(f"{folder} already has something in it. Name a new or an empty folder.")
    words = re.findall(r"\w+", clean_id(paths.real(folder).name))
    key = "_".join(words)[: LONGEST_ID - 4] or "my_mod"
    if is_shipped(key):
        key += "_mod"
    for template in sorted((paths.ASSETS / "new_pack").glob("*.toml")):
        text = template.read_text(encoding="utf-8").replace("PACK_ID", key)
        write_atomically(
            folder / template.name,
            text.replace("PACK_NAME", key.replace("_", " ").title()).encode(),
        )
    write_atomically(folder / SCHEMA_FILE, json.dumps(pack_schema(FORMAT), indent=1).encode())
    return key


def install(source: Path) -> tuple[str, Path | None]:
    """Check a folder or a zip and copy its TOML files in. Returns its id, and where an older copy went."""
    if paths.is_folder(source):
        inner = [] if may_be_pack(source) else packs_in(source)
        return _install_folder(inner[0] if len(inner) == 1 else source)
    with unzipped([source]) as zips:
        return _install_folder(zips.folders[source])


def _install_folder(folder: Path) -> tuple[str, Path | None]:
    load_every_game([str(folder)])
    key, mods = pack_id(folder), paths.home() / MOD_FOLDER
    if is_shipped(key):
        raise GameError(f"'{key}' is part of the game already.")
    files = {file.relative_to(folder): file.read_bytes() for file in toml_files(folder)}
    with saving(mods):
        older = next((each for each in packs_in(mods) if pack_id(each) == key), None)
        if older and paths.real(older) == paths.real(folder):
            return key, None
        staged = spare_name(mods / ".incoming" / key, "new")
        try:
            for name, data in files.items():
                write_atomically(staged / name, data)
            return key, _move_in(staged, mods / key, older)
        finally:
            shutil.rmtree(staged, ignore_errors=True)


def _move_in(staged: Path, target: Path, older: Path | None) -> Path | None:
    """Returns where the older copy went. If the new one cannot go in, the older one stays."""
    if target != older and target.exists():
        target = spare_name(target, "mod")
    if older is None:
        replace(staged, target)
        return None
    kept = spare_name(older.parent / ".replaced" / older.name, "old")
    kept.parent.mkdir(exist_ok=True)
    replace(older, kept)
    try:
        replace(staged, target)
    except BaseException:
        replace(kept, older)
        raise
    return kept


def installed_as(names: list[str]) -> dict[Path, str]:
    """The folders to take away so as to remove these mods, each with its id.

    Raises GameError if one is not installed, or if a mod that stays requires it.
    """
    installed = {folder: listed_id(folder) for folder in packs_in(paths.home() / MOD_FOLDER)}
    keys = [clean_id(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if key not in map(clean_id, installed.values()):
            raise _not_installed(name, list(installed.values()))
    going = {folder: key for folder, key in installed.items() if clean_id(key) in keys}
    if needy := _needing(keys, installed):
        raise GameError(
            f"Nothing was removed, because {listed(needy)} cannot load without {listed(keys)}. "
            f"To remove them together:\n  everdelve mod remove {' '.join([*keys, *needy])}"
        )
    return going


def _not_installed(name: str, installed: list[str]) -> GameError:
    if is_shipped(clean_id(name)):
        return GameError(f"'{name}' is part of the game, and cannot be removed.")
    if clean_id(name) in example_mods():
        return GameError(
            f"'{name}' is an example that comes with the game, and cannot be removed. "
            "It does nothing unless it is switched on under Mods at the title screen."
        )
    hint = suggestion(name, installed) or " `everdelve mod list` shows the ids."
    return UsageError(f"There is no installed mod '{name}'.{hint}")


def _needing(keys: list[str], installed: dict[Path, str]) -> list[str]:
    """The other installed mods that require these, directly or not."""
    # An example takes the place of an installed mod that had its id.
    examples = example_mods()
    lost = [key for key in keys if key not in examples]
    for key in lost:
        for folder, other in installed.items():
            if other not in (*lost, *keys) and key in requirements(folder):
                lost.append(other)
    return [key for key in lost if key not in keys]


def uninstall(folder: Path) -> Path:
    """Returns where it is kept: the installed copy may have been edited, or be the only one."""
    with saving(folder.parent):
        kept = spare_name(folder.parent / ".removed" / folder.name, "old")
        kept.parent.mkdir(exist_ok=True)
        replace(folder, kept)
    return kept
