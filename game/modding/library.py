"""Loading the shipped packs and any mods."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from game.core import paths
from game.core.errors import GameError, UsageError, suggestion
from game.core.text import printable
from game.engine.pack_format import FORMAT
from game.packs.content import Content
from game.packs.load import Loaded, load, restore
from game.packs.soundness import faults
from game.packs.source import clean_id, manifest_path, read_pack, unreadable
from game.rules.registry import RULESETS

MOD_FOLDER = "mods"


def packs_in(folder: Path) -> list[Path]:
    """Raises OSError if the folder is there but cannot be read."""
    try:
        inside = sorted(folder.iterdir())
    except FileNotFoundError:
        return []
    return [path for path in inside if not path.name.startswith(".") and may_be_pack(path)]


def may_be_pack(folder: Path) -> bool:
    """A folder that cannot be read counts, so that whoever asks for it is told why it fails."""
    try:
        return manifest_path(folder) is not None
    except OSError:
        return True


def _manifest(folder: Path) -> dict[str, Any]:
    """Unchecked, and empty if it cannot be read."""
    return read_pack(folder, [], manifest_only=True).manifest or {}


def pack_id(folder: Path) -> str:
    return clean_id(str(_manifest(folder).get("id", "")))


def available_mods(problems: list[str] | None = None) -> dict[str, Path]:
    """The examples and the installed mods, by id. `problems` is told if the latter are out of reach."""
    folders = packs_in(paths.CONTENT / "examples")
    try:
        folders += packs_in(paths.home() / MOD_FOLDER)
    except OSError as error:
        if problems is not None:
            problems.append(str(unreadable(error)))
    return {printable(pack_id(folder) or folder.name): folder for folder in folders}


def find_mods(names: Iterable[str]) -> list[Path]:
    """Each named mod, as a folder or an id, with the available mods that they require."""
    names = list(names)
    if not names:
        return []
    problems: list[str] = []
    available, found = available_mods(problems), []
    for name in names:
        path, key = Path(name), clean_id(name)
        if paths.is_folder(path) and (key not in available or may_be_pack(path)):
            found.append(path)
        elif key in available:
            found.append(available[key])
        else:
            hint = suggestion(name, available)
            missing = f"'{name}' is neither a folder nor an installed mod.{hint}"
            raise UsageError("\n".join([missing, *problems]))
    found = list({paths.real(path): path for path in found}.values())
    for folder in found:
        for need in _requirements(folder):
            mod = available.get(need)
            if mod and mod not in found and need not in map(pack_id, found):
                found.append(mod)
    return found


def _requirements(folder: Path) -> list[str]:
    needs = _manifest(folder).get("requires")
    if not isinstance(needs, list):
        return []
    return [clean_id(str(need)) for need in needs]


def load_packs(mods: Iterable[Path] = ()) -> Loaded:
    """Raises PackError with every problem found."""
    shipped = packs_in(paths.CONTENT)
    own = {paths.real(path) for path in shipped}
    return load(FORMAT, shipped, [path for path in mods if paths.real(path) not in own])


@cache
def shipped_content() -> Content:
    return load_packs().content


def content_with(mods: Iterable[str]) -> Content:
    folders = find_mods(mods)
    return load_packs(folders).content if folders else shipped_content()


def enabled_content(enabled: list[str], named: Iterable[str] = ()) -> tuple[Content, list[str]]:
    """With the mods switched on in the settings, or without them and with the reasons why.

    A mod named on the command line was asked for, so its problems are an error.
    """
    try:
        return content_with([*enabled, *named]), []
    except GameError as error:
        if not enabled:
            raise
        return content_with(named), [
            "This run has none of the mods that are switched on:",
            *str(error).split("\n"),
        ]


def describe_mods() -> dict[str, tuple[str, ...]]:
    """The name, version and description of each available mod, by id."""
    described = {}
    for key, folder in available_mods().items():
        manifest = {"name": key, **_manifest(folder)}
        described[key] = tuple(
            printable(str(manifest.get(field, ""))) for field in ("name", "version", "description")
        )
    return described


def rulesets() -> list[tuple[str, str, str]]:
    """The id, name and blurb of each."""
    return [(key, kind.name, kind.blurb) for key, kind in RULESETS.items()]


def example_replays() -> list[Path]:
    return sorted(paths.EXAMPLE_SAVES.glob("*.replay"))


def stored_content(data: object) -> Content:
    """The content that a run or a recording carries. Raises ValueError if it is unsound."""
    content = restore(FORMAT, data)
    if fault := next(faults(content), None):
        raise ValueError(fault.message)
    return content
