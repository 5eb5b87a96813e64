"""Loading the shipped packs and any mods."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from game.core import paths
from game.core.errors import GameError, UsageError, suggestion
from game.core.text import printable
from game.engine.pack_format import FORMAT
from game.packs.content import Content
from game.packs.load import Loaded, load, restore
from game.packs.soundness import faults
from game.packs.source import clean_id, manifest_path, read_pack
from game.rules.registry import RULESETS

MOD_FOLDER = "mods"


def packs_in(folder: Path) -> list[Path]:
    return [
        path for path in sorted(folder.glob("*")) if manifest_path(path) and path.name[0] != "."
    ]


def pack_id(folder: Path) -> str:
    manifest = read_pack(folder, [], manifest_only=True).manifest
    return clean_id(str(manifest.get("id", ""))) if manifest else ""


def available_mods() -> dict[str, Path]:
    """The examples and the installed mods, by id."""
    folders = packs_in(paths.CONTENT / "examples") + packs_in(paths.home() / MOD_FOLDER)
    return {printable(pack_id(folder) or folder.name): folder for folder in folders}


def find_mods(names: Iterable[str]) -> list[Path]:
    """Each named mod, as a folder or an id, with the available mods that they require."""
    available, found = available_mods(), []
    for name in names:
        if Path(name).is_dir() and (manifest_path(Path(name)) or clean_id(name) not in available):
            found.append(Path(name))
        elif clean_id(name) in available:
            found.append(available[clean_id(name)])
        else:
            hint = suggestion(name, available)
            raise UsageError(f"'{name}' is neither a folder nor an installed mod.{hint}")
    found = list({path.resolve(): path for path in found}.values())
    for folder in found:
        manifest = read_pack(folder, [], manifest_only=True).manifest
        needs = manifest.get("requires") if manifest else None
        for need in map(clean_id, map(str, needs if isinstance(needs, list) else ())):
            if need in available and need not in map(pack_id, found):
                found.append(available[need])
    return found


def load_packs(mods: Iterable[Path] = ()) -> Loaded:
    """Raises PackError with every problem found."""
    shipped = packs_in(paths.CONTENT)
    own = {path.resolve() for path in shipped}
    return load(FORMAT, shipped, [path for path in mods if path.resolve() not in own])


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
        manifest = {"name": key, **(read_pack(folder, [], manifest_only=True).manifest or {})}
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
