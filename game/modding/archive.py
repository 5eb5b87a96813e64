"""Unpacking a mod from a stranger's zip, in bounded time and memory."""

import io
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from game.core.errors import GameError, reason
from game.core.files import write_atomically
from game.packs.problems import PackError
from game.packs.source import (
    DEEPEST_NESTING,
    LARGEST_FILE,
    LARGEST_PACK,
    MANIFEST,
    MOST_FILES,
    PACK_LIMIT,
    is_litter,
)

Entries = dict[PurePosixPath, zipfile.ZipInfo]

# zipfile unpacks only these a piece at a time. With the others, 1 kB can take gigabytes.
BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
# Room for a list of some 20,000 files.
LARGEST_READ = 2 * LARGEST_FILE
# What zipfile raises for a damaged or an encrypted zip.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    OSError,
    ValueError,
    OverflowError,
)


class _Refused(Exception):
    """The rest of a sentence that starts with the zip's name."""


class _BoundedReader(io.BufferedReader):
    """zipfile reads the list of files in one piece, and makes an object of each before any check."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > LARGEST_READ:
            raise _Refused(f"is too big: {PACK_LIMIT}")
        return super().read(size)


@dataclass
class Unzipped:
    # The scratch folder of each zip.
    folders: dict[Path, Path] = field(default_factory=dict)
    # What each scratch folder is called in messages.
    shown_as: dict[Path, Path] = field(default_factory=dict)

    def located(self, message: str) -> str:
        """The message, with each scratch file named by its place in its zip."""
        for folder, name in self.shown_as.items():
            message = message.replace(str(folder), str(name))
        return message


@contextmanager
def unzipped(sources: Iterable[Path]) -> Iterator[Unzipped]:
    """Each zip as a folder, for a while. Problems raised meanwhile are located inside the zips."""
    zips = Unzipped()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for number, source in enumerate(sources):
            folder = zips.folders[source] = Path(scratch, str(number), "pack")
            zips.shown_as[folder] = source / unzip(source, folder)
        try:
            yield zips
        except PackError as error:
            raise GameError(zips.located(str(error))) from None


def unzip(source: Path, into: Path) -> PurePosixPath:
    """Write the pack's TOML files into a folder. Returns the folder that held them in the zip."""
    try:
        if not source.exists():
            raise GameError(f"There is no file or folder {source}.")
        if not source.is_file():
            raise GameError(f"{source} is neither a folder nor a plain file.")
        file = _BoundedReader(io.FileIO(source))
    except OSError as error:
        raise GameError(f"Cannot read {source}: {reason(error)}.") from None
    try:
        with file, zipfile.ZipFile(file) as archive:
            top, entries = _pack_entries(_toml_entries(archive))
            for name, entry in entries.items():
                # A zip can lie about sizes, so the reading itself is bounded.
                with archive.open(entry) as packed:
                    write_atomically(into / name, packed.read(LARGEST_FILE + 1))
    except _Refused as refusal:
        raise GameError(f"{source} {refusal}.") from None
    except DAMAGE:
        raise GameError(
            f"{source} is neither a folder nor a whole, unencrypted zip file."
        ) from None
    return top


def _toml_entries(archive: zipfile.ZipFile) -> Entries:
    entries = {}
    for entry in archive.infolist():
        name = PurePosixPath(entry.filename.replace("\\", "/"))
        if name.is_absolute() or ".." in name.parts:
            raise _Refused(
                f"names a file outside its own folder ({entry.filename}), so it is refused"
            )
        is_toml = name.suffix.lower() == ".toml" and not entry.is_dir()
        if is_toml and not any(map(is_litter, name.parts)):
            entries[name] = entry
    return entries


def _pack_entries(entries: Entries) -> tuple[PurePosixPath, Entries]:
    """The folder of the manifest, and the files in it by their names from there."""
    tops = [name.parent for name in entries if name.name.lower() == MANIFEST]
    if len(tops) != 1:
        raise _Refused(f"must hold exactly one {MANIFEST}, and it holds {len(tops)}")
    top, depth = tops[0], len(tops[0].parts)
    own = {
        PurePosixPath(*name.parts[depth:]): entry
        for name, entry in entries.items()
        if name.parts[:-1][:depth] == top.parts
    }
    if len(own) > MOST_FILES or sum(entry.file_size for entry in own.values()) > LARGEST_PACK:
        raise _Refused(f"is too big: {PACK_LIMIT}")
    for name, entry in own.items():
        # On Windows a colon names another drive, or a hidden part of a file.
        if ":" in str(name):
            raise _Refused(f"has a colon in the name {name}, which Windows forbids; rename it")
        if len(name.parts) > DEEPEST_NESTING:
            raise _Refused(f"nests its folders more than {DEEPEST_NESTING} deep")
        if entry.compress_type not in BOUNDED_METHODS:
            raise _Refused(
                "is not compressed in the usual way (Deflate), so it cannot be unpacked safely. "
                "Zip it again with the usual settings, or install it as a folder"
            )
    return top, own
