"""One side of a comparison: content, a bot, and perhaps attributes."""

import subprocess
import tempfile
import zipfile
import zlib
from dataclasses import dataclass, field, replace
from functools import cache
from io import BytesIO
from pathlib import Path

from benchmarks import internals
from benchmarks.packs import ENTRIES, write_pack
from game.core import paths
from game.core.errors import GameError, UsageError
from game.modding.library import find_mods, packs_in
from game.packs.content import Content
from game.play.heroes import Build, find_build
from game.rules.builds import builds_of

# A comparison loads two, and a worker process must load its own.
_load = cache(internals.load_content)


@dataclass(frozen=True)
class Side:
    bot: str
    folder: Path = paths.CONTENT
    mods: tuple[Path, ...] = ()
    attributes: dict[str, int] = field(default_factory=dict)
    label: str = ""
    # A class takes its builds in turn, seed by seed. Otherwise it plays its first.
    plays_every_build: bool = False

    @property
    def content(self) -> Content:
        return _load(self.folder, self.mods)

    def build(self, hero_class: str, seed: str = "0") -> Build:
        build = find_build(self.content, None, hero_class, self.attributes)
        named = builds_of(self.content, build.class_id)
        if not (self.plays_every_build and named):
            return build
        number = int(seed) if seed.isdecimal() else zlib.crc32(seed.encode())
        return replace(build, build_id=named[number % len(named)].id)


def make_side(
    bot: str, content: str | None, mods: list[str], attributes: dict[str, int], scratch: Path
) -> Side:
    """From what was typed. Whatever has to be written out for it goes under `scratch`."""
    folder = paths.CONTENT if content is None else _content_folder(content, scratch)
    files = [Path(name) for name in mods if name.endswith(".toml")]
    folders = find_mods(name for name in mods if not name.endswith(".toml"))
    copies = {}
    for number, file in enumerate(files, 1):
        place = Path(tempfile.mkdtemp(dir=scratch), f"trial{number}")
        folders.append(write_pack(place, _read(file), folder))
        copies[place / ENTRIES] = file
    try:
        _load(folder, tuple(folders))
    except GameError as error:
        problems = str(error)
        for copy, file in copies.items():
            problems = problems.replace(str(copy), str(file))
        raise GameError(problems) from None
    words = [f"{bot} bot", "shipped content" if content is None else f"content of {content}"]
    words += [f"mod {name}" for name in mods]
    words += [f"{name}={score}" for name, score in attributes.items()]
    return Side(bot, folder, tuple(folders), attributes, ", ".join(words))


def _read(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8")
    except (OSError, UnicodeError) as error:
        raise UsageError(f"Cannot read the mod {file}: {error}") from None


def _content_folder(name: str, scratch: Path) -> Path:
    if Path(name).is_dir() and packs_in(Path(name)):
        return Path(name).resolve()
    command = ["git", "archive", "--format=zip", "--end-of-options", name, paths.CONTENT.name]
    archive = subprocess.run(command, cwd=paths.CONTENT.parent, capture_output=True)
    if archive.returncode:
        raise UsageError(f"'{name}' is neither a folder of packs nor a git revision with content/.")
    folder = Path(tempfile.mkdtemp(dir=scratch))
    zipfile.ZipFile(BytesIO(archive.stdout)).extractall(folder)
    return folder / paths.CONTENT.name
