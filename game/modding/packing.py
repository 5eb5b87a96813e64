"""`mod pack`: a checked pack as a zip to share."""

import io
import os
import re
import tempfile
import zipfile
from pathlib import Path

from game.core import paths
from game.core.errors import GameError
from game.core.files import write_atomically
from game.core.text import has_control_characters
from game.modding.archive import DAMAGE, unzip
from game.modding.checking import check
from game.modding.library import describe, is_shipped, may_be_pack, pack_id
from game.packs.source import LARGEST_FILE, MANIFEST, toml_files

# README.md, LICENSE and LICENSE-MIT.txt, but not an editor's README.md~ or README.bak.
PAPERS = re.compile(r"(readme|licen[cs]e)([-_]\w+)?(\.(md|txt|rst))?", re.IGNORECASE)
# The earliest that a zip can hold.
DATE = (1980, 1, 1, 0, 0, 0)
UNIX = 3
PLAIN_FILE = 0o100644 << 16
MARK = b"Made by everdelve mod pack"


def pack(folder: Path, out: Path | None) -> tuple[Path, list[str]]:
    """Returns the zip, and any warnings. Raises GameError, and then writes nothing."""
    if not may_be_pack(folder):
        raise GameError(f"{folder}: a pack is a folder with a {MANIFEST} in it.")
    warnings, key = check([str(folder)]).warnings, pack_id(folder)
    if is_shipped(key):
        raise GameError(f"'{key}' is part of the game already.")
    out = out or Path()
    if paths.is_folder(out):
        out /= re.sub(r"[^\w.+-]+", "_", f"{key}-{describe(folder).version}").rstrip("._") + ".zip"
    if out.suffix.lower() == ".toml":
        raise GameError(f"{out} would be taken for a pack's file. Give a name that ends in .zip.")
    if os.path.lexists(out) and not _is_earlier_zip(out, key):
        raise GameError(
            f"{out} is already there, and `mod pack` did not make it from '{key}'. "
            "Move it, or give another name with --out."
        )
    data = _zipped(key, folder, [*toml_files(folder), *_papers(folder, warnings)])
    _try_unzipping(data, folder)
    write_atomically(out, data)
    return out, warnings


def _papers(folder: Path, warnings: list[str]) -> list[Path]:
    found = []
    for path in sorted(path for path in folder.iterdir() if PAPERS.fullmatch(path.name)):
        if not paths.real(path).is_relative_to(paths.real(folder)) or not path.is_file():
            why = "it is a link out of the pack's folder, or not a plain file"
        elif path.stat().st_size > LARGEST_FILE:
            why = f"a pack's file holds at most {LARGEST_FILE:,} bytes"
        else:
            found.append(path)
            continue
        warnings.append(f"{path}: warning: this is left out, because {why}")
    return found


def _zipped(key: str, folder: Path, files: list[Path]) -> bytes:
    """Nothing in it depends on the clock or the machine. Deflate would: zlib's builds differ."""
    named = {file.relative_to(folder).as_posix(): file for file in files}
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.comment = MARK
        for name in sorted(named):
            if has_control_characters(name) or "\\" in name:
                raise GameError(f"{named[name]}: a zip cannot hold this name; rename it.")
            entry = zipfile.ZipInfo(f"{key}/{name}", DATE)
            entry.create_system, entry.external_attr = UNIX, PLAIN_FILE
            archive.writestr(entry, named[name].read_bytes())
    return data.getvalue()


def _try_unzipping(data: bytes, folder: Path) -> None:
    """`mod install` is stricter with a zip than with a folder, and the author should hear it first."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        draft = Path(scratch, "draft.zip")
        draft.write_bytes(data)
        try:
            unzip(draft, Path(scratch, "pack"))
        except GameError as error:
            raise GameError(str(error).replace(str(draft), str(folder))) from None


def _is_earlier_zip(path: Path, key: str) -> bool:
    """Whether `mod pack` made it from this pack, and nobody has added to it since."""
    if not path.is_file() or path.is_symlink():
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == MARK and all(
                entry.filename.startswith(f"{key}/") and entry.date_time == DATE
                for entry in archive.infolist()
            )
    except DAMAGE:
        return False
