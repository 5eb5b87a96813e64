"""Reading a pack's folder into tables that remember where each value was written."""

import os
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from stat import S_ISREG
from typing import Any, ClassVar

import tomli

from game.core.errors import reason
from game.core.paths import is_folder, real
from game.packs.lines import KeyPath
from game.packs.problems import Origin, Problem, SourceFile

MANIFEST = "mod.toml"
LARGEST_FILE = 1_000_000
LARGEST_PACK = 8_000_000
MOST_FILES = 500
PACK_LIMIT = f"a pack holds at most {MOST_FILES} files and {LARGEST_PACK:,} bytes"
DEEPEST_NESTING = 16
# Python refuses even to print a number of some thousands of digits.
MOST_DIGITS = 1000
LARGEST_NUMBER = 10**MOST_DIGITS - 1
CURLY_QUOTES = "“”‘’"


class _SameKey(Exception):
    pass


class Written(str):
    """A string that knows its pack, so that a bare id keeps its meaning when it is inherited."""

    __slots__ = ()
    pack: ClassVar[str]


class Table(dict[str, Any]):
    """A TOML table with the origin of itself and of each key."""

    def __init__(self, origin: Origin) -> None:
        super().__init__()
        self.origin = origin
        self.origins: dict[str, Origin] = {}

    def put(self, key: str, value: object, origin: Origin) -> None:
        self[key] = value
        self.origins[key] = origin

    def origin_of(self, keys: KeyPath) -> Origin:
        """The origin of the deepest of these keys that is present."""
        origin: Origin = self.origin
        value: Any = self
        for key in keys:
            if isinstance(value, Table) and isinstance(key, str) and key in value:
                origin, value = value.origins[key], value[key]
            elif isinstance(value, list) and isinstance(key, int) and key < len(value):
                value = value[key]
                origin = value.origin if isinstance(value, Table) else origin
            else:
                break
        return origin


@dataclass
class PackFiles:
    manifest: Table | None
    files: list[Table] = field(default_factory=list)
    # Every file could be read.
    is_whole: bool = False


def clean_id(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip().casefold())


def is_litter(name: str) -> bool:
    """Whether an editor or an operating system left this file or folder."""
    return name.startswith((".", "~", "#")) or name == "__MACOSX"


def toml_files(folder: Path, on_error: Callable[[OSError], object] | None = None) -> list[Path]:
    found: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = [name for name in folders if not is_litter(name)]
        found += (
            Path(parent, name)
            for name in names
            if name.lower().endswith(".toml") and not is_litter(name)
        )
        if len(found) > MOST_FILES:
            break
    return sorted(found)


def manifest_path(folder: Path) -> Path | None:
    """Raises OSError if the folder cannot be read."""
    if not is_folder(folder):
        return None
    return next((path for path in sorted(folder.iterdir()) if path.name.lower() == MANIFEST), None)


def _misnamed(folder: Path) -> list[Problem]:
    """Notepad adds .txt to a name, and Windows then hides it."""
    message = "this is not read, because its name ends in .txt; rename it to end in .toml"
    files = (
        path for path in sorted(folder.glob("*.txt")) if path.name.lower().endswith(".toml.txt")
    )
    return [Problem(Origin(SourceFile("", path, ""), known_line=1), message) for path in files]


def unreadable(error: OSError) -> Problem:
    return Problem(None, f"{error.filename}: cannot be read: {reason(error)}")


def read_pack(folder: Path, problems: list[Problem], manifest_only: bool = False) -> PackFiles:
    try:
        return _read_pack(folder, problems, manifest_only)
    except OSError as error:
        problems.append(unreadable(error))
    except RecursionError:
        problems.append(Problem(None, f"{folder}: its folders nest too deep to be read"))
    return PackFiles(None)


def _read_pack(folder: Path, problems: list[Problem], manifest_only: bool) -> PackFiles:
    manifest_file = manifest_path(folder)
    if manifest_file is None:
        missing = Problem(None, f"{folder}: a pack is a folder with a {MANIFEST} in it")
        problems += _misnamed(folder) or [missing]
        return PackFiles(None)
    pack = PackFiles(read_file(manifest_file, folder, "", problems))
    if pack.manifest is None or manifest_only:
        return pack
    problems += _misnamed(folder)
    unlisted: list[OSError] = []
    paths = [path for path in toml_files(folder, unlisted.append) if path != manifest_file]
    problems += map(unreadable, unlisted)
    if len(paths) > MOST_FILES or sum(path.lstat().st_size for path in paths) > LARGEST_PACK:
        problems.append(Problem(pack.manifest.origin, PACK_LIMIT))
        return pack
    pack_id = clean_id(str(pack.manifest.get("id", "")))
    tables = (read_file(path, folder, pack_id, problems) for path in paths)
    pack.files = [table for table in tables if table is not None]
    pack.is_whole = len(pack.files) == len(paths) and not unlisted
    return pack


def read_file(path: Path, folder: Path, pack: str, problems: list[Problem]) -> Table | None:
    text, line = "", 1
    try:
        if not real(path).is_relative_to(real(folder)) or not S_ISREG(path.stat().st_mode):
            raise ValueError("this is a link out of the pack's folder, or not a plain file")
        if path.stat().st_size > LARGEST_FILE:
            raise ValueError(f"a pack's file holds at most {LARGEST_FILE:,} bytes")
        text = path.read_text(encoding="utf-8-sig")
        return _parsed(pack, path, text)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        message = "this file is not UTF-8; save it again with the encoding UTF-8"
    except tomli.TOMLDecodeError as error:
        line, message = syntax_problem(error, text)
    except _SameKey as error:
        line, message = error.args[0].line(), "this key is written twice, in different letter case"
    except RecursionError:
        message = f"tables and lists nest at most {DEEPEST_NESTING} deep"
    except OSError as error:
        message = f"cannot be read: {reason(error)}"
    except ValueError as error:
        message = str(error)
    problems.append(Problem(Origin(SourceFile(pack, path, ""), known_line=line), message))
    return None


@lru_cache(maxsize=MOST_FILES)
def _parsed(pack: str, path: Path, text: str) -> Table:
    """A file that is read again unchanged gives the very same table, so nothing may change one."""
    table: Table = _traced(tomli.loads(text), SourceFile(pack, path, text), ())
    return table


def syntax_problem(error: tomli.TOMLDecodeError, text: str) -> tuple[int, str]:
    lines = text.split("\n")
    place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", str(error))
    line = int(place[1]) if place and place[1] else len(lines)
    if any(quote in lines[line - 1] for quote in CURLY_QUOTES):
        return line, 'curly quotes are not TOML; type straight ones (")'
    if any(char.isspace() and not char.isascii() for char in lines[line - 1]):
        return line, "a no-break or other special space is not TOML; type a plain one"
    if bare := re.search(r"=\s*([^\W\d][\w ]*?)\s*($|[,}#])", lines[line - 1]):
        word = bare[1].lower()
        cure = (
            f"write {word} in lower case"
            if word in ("true", "false")
            else f'write "{bare[1]}" in quotes'
        )
        if bare[1] not in ("true", "false"):
            return line, f"not valid TOML: {cure}"
    if "\0" in text:
        return line, "this file is not UTF-8; save it again with the encoding UTF-8"
    return line, "not valid TOML: " + str(error).replace(place[0] if place else "", "").lower()


@cache
def _written_in(pack: str) -> type[Written]:
    """A class for each pack spares every string a dict of its own, which is most of reading."""
    return type("Written", (Written,), {"pack": pack, "__slots__": ()})


@lru_cache(maxsize=1024)
def _key(key: str, pack: str, keeps_case: bool) -> Written:
    return _written_in(pack)(key if keeps_case else clean_id(key))


def _traced(value: Any, file: SourceFile, keys: KeyPath) -> Any:
    if len(keys) > DEEPEST_NESTING:
        raise RecursionError
    if isinstance(value, str):
        return _written_in(file.pack)(value)
    if isinstance(value, list):
        return [_traced(each, file, (*keys, index)) for index, each in enumerate(value)]
    if isinstance(value, int) and value > LARGEST_NUMBER:
        raise ValueError(f"a number has at most {MOST_DIGITS:,} digits")
    if not isinstance(value, dict):
        return value
    table = Table(Origin(file, keys))
    # Letter case matters only in the characters of a vault's drawing.
    is_legend = len(keys) > 2 and str(keys[-1]).casefold() == "legend"
    for key, each in value.items():
        inner, name = (*keys, key), _key(key, file.pack, is_legend)
        if name in table:
            raise _SameKey(Origin(file, inner))
        table.put(name, _traced(each, file, inner), Origin(file, inner))
    return table
