"""Making and installing mods."""

import json
import re
import tempfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from game.core import paths
from game.core.errors import GameError
from game.core.files import saving, spare_name, write_atomically
from game.engine.pack_format import FORMAT
from game.modding.library import MOD_FOLDER, find_mods, load_packs, pack_id, packs_in
from game.packs.json_schema import pack_schema
from game.packs.order import LONGEST_ID
from game.packs.problems import PackError
from game.packs.source import (
    LARGEST_FILE,
    LARGEST_PACK,
    MANIFEST,
    MOST_FILES,
    clean_id,
    is_litter,
    manifest_path,
    toml_files,
)

SCHEMA_FILE = "pack.schema.json"
MOST_ZIP_ENTRIES = 20 * MOST_FILES


def new_pack(folder: Path) -> str:
    """Write a small working pack, and return its id."""
    if folder.exists() and (
        not folder.is_dir() or any(not is_litter(each.name) for each in folder.iterdir())
    ):
        raise GameError(f"{folder} already has something in it. Name a new or an empty folder.")
    words = re.findall(r"\w+", clean_id(folder.resolve().name))
    key = "_".join(words)[: LONGEST_ID - 4] or "my_mod"
    key += "_mod" * (key in map(pack_id, packs_in(paths.CONTENT)))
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
    with tempfile.TemporaryDirectory() as scratch:
        if source.is_dir():
            inner = packs_in(source)
            folder = inner[0] if len(inner) == 1 and not manifest_path(source) else source
        else:
            folder = _unzip(source, Path(scratch))
        try:
            load_packs(find_mods([str(folder)]))
        except PackError as error:
            raise GameError(str(error).replace(scratch, str(source))) from None
        key, mods = pack_id(folder), paths.home() / MOD_FOLDER
        if key in map(pack_id, packs_in(paths.CONTENT)):
            raise GameError(f"'{key}' is part of the game already.")
        older = next((each for each in packs_in(mods) if pack_id(each) == key), None)
        if older and older.resolve() == folder.resolve():
            return key, None
        with saving(mods):
            staged = spare_name(mods / ".incoming" / key, "new")
            for file in toml_files(folder):
                write_atomically(staged / file.relative_to(folder), file.read_bytes())
            kept = older and spare_name(mods / ".replaced" / key, "old")
            if older and kept:
                kept.parent.mkdir(exist_ok=True)
                older.rename(kept)
            staged.rename(spare_name(mods / key, "mod") if (mods / key).exists() else mods / key)
        return key, kept


def _unzip(source: Path, into: Path) -> Path:
    try:
        with zipfile.ZipFile(source) as archive:
            for name, entry in _pack_entries(source, archive).items():
                # A zip can lie about sizes, so the reading itself is bounded.
                with archive.open(entry) as file:
                    write_atomically(into / name, file.read(LARGEST_FILE + 1))
    except FileNotFoundError:
        raise GameError(f"There is no file or folder {source}.") from None
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        RuntimeError,
        OSError,
        ValueError,
    ):
        raise GameError(
            f"{source} is neither a folder nor a whole, unencrypted zip file."
        ) from None
    manifests = sorted(
        (file for file in toml_files(into) if file.name.lower() == MANIFEST),
        key=lambda file: len(file.parts),
    )
    if len(manifests) != 1:
        raise GameError(
            f"{source} must hold exactly one {MANIFEST}, and it holds {len(manifests)}."
        )
    return manifests[0].parent


def _pack_entries(source: Path, archive: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    entries = {}
    too_big = GameError(
        f"{source} is too big: a pack holds at most {MOST_FILES} files and {LARGEST_PACK:,} bytes."
    )
    if len(archive.infolist()) > MOST_ZIP_ENTRIES:
        raise too_big
    for entry in archive.infolist():
        name = PurePosixPath(entry.filename.replace("\\", "/"))
        if name.is_absolute() or ".." in name.parts or ":" in entry.filename:
            raise GameError(
                f"{source} names a file outside its own folder ({entry.filename}), so it is refused."
            )
        if (
            name.suffix.lower() == ".toml"
            and not entry.is_dir()
            and not any(map(is_litter, name.parts))
        ):
            entries[name] = entry
    if (
        len(entries) > MOST_FILES
        or sum(entry.file_size for entry in entries.values()) > LARGEST_PACK
    ):
        raise too_big
    return entries
