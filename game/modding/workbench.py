"""Making and installing mods."""

import json
import re
import shutil
import tempfile
from pathlib import Path

from game.core import paths
from game.core.errors import GameError
from game.core.files import replace, saving, spare_name, write_atomically
from game.engine.pack_format import FORMAT
from game.modding.archive import unzip
from game.modding.library import (
    MOD_FOLDER,
    find_mods,
    load_packs,
    may_be_pack,
    pack_id,
    packs_in,
)
from game.packs.json_schema import pack_schema
from game.packs.order import LONGEST_ID
from game.packs.problems import PackError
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
    if _is_shipped(key):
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
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        top = unzip(source, Path(scratch))
        try:
            return _install_folder(Path(scratch))
        except PackError as error:
            raise GameError(str(error).replace(scratch, str(source / top))) from None


def _install_folder(folder: Path) -> tuple[str, Path | None]:
    load_packs(find_mods([str(folder)]))
    key, mods = pack_id(folder), paths.home() / MOD_FOLDER
    if _is_shipped(key):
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


def _is_shipped(key: str) -> bool:
    return key in map(pack_id, packs_in(paths.CONTENT))
