"""Loading the shipped packs and any mods."""

from collections import UserDict
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from game.core import paths
from game.core.errors import GameError, UsageError, suggestion
from game.core.text import printable
from game.engine.pack_format import FORMAT
from game.modding import content_cache
from game.packs.content import Content
from game.packs.frozen import thaw
from game.packs.needs import Need
from game.packs.problems import Problem
from game.packs.source import Table, clean_id, manifest_path, read_pack, unreadable
from game.rules.registry import RULESETS

# With the cache, most launches load and check nothing, and need none of that code.
if TYPE_CHECKING:
    from game.packs.load import Loaded

MOD_FOLDER = "mods"
CLASH_HEADING = "These mods work against each other"


class About(NamedTuple):
    """What a manifest says of its pack, fit to print."""

    name: str
    version: str
    description: str
    license: str
    homepage: str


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


def listed_id(folder: Path) -> str:
    """A pack whose id cannot be read goes by its folder's name."""
    return printable(pack_id(folder) or folder.name)


def is_shipped(key: str) -> bool:
    return key in map(pack_id, packs_in(paths.CONTENT))


def example_mods() -> dict[str, Path]:
    return {listed_id(folder): folder for folder in packs_in(paths.CONTENT / "examples")}


def available_mods(problems: list[str] | None = None) -> dict[str, Path]:
    """The examples and the installed mods, by id. `problems` is told if the latter are out of reach."""
    mods = example_mods()
    try:
        mods |= {listed_id(folder): folder for folder in packs_in(paths.home() / MOD_FOLDER)}
    except OSError as error:
        if problems is not None:
            problems.append(str(unreadable(error)))
    return mods


def named_mods(names: Iterable[str]) -> list[Path]:
    """The folder of each, whether it is named by that or by its id."""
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
    return found


def find_mods(names: Iterable[str]) -> list[Path]:
    """Each named mod, as a folder or an id, with the available mods that they require."""
    # Of two names for one folder the first is kept, since messages will show it.
    found = list({paths.real(path): path for path in reversed(named_mods(names))}.values())[::-1]
    available = available_mods() if found else {}
    for folder in found:
        for need in requirements(folder):
            mod = available.get(need)
            if mod and mod not in found and need not in map(pack_id, found):
                found.append(mod)
    return found


def requirements(folder: Path) -> list[str]:
    needs = _manifest(folder).get("requires")
    if not isinstance(needs, list):
        return []
    return [Need.parse(str(need)).id for need in needs]


def load_packs(mods: Iterable[Path] = (), campaign: str = "") -> "Loaded":
    """All of these; `campaigns.select` says which go together. Raises PackError with every problem."""
    from game.packs.load import load

    shipped = packs_in(paths.CONTENT)
    own = {paths.real(path) for path in shipped}
    return load(FORMAT, shipped, [path for path in mods if paths.real(path) not in own], campaign)


class _ShippedSources(UserDict[tuple[str, str], Table]):
    """The cache does not say where entries were written, so the files are read if that is asked."""

    def __init__(self) -> None:
        pass

    @cached_property
    def data(self) -> dict[tuple[str, str], Table]:  # type: ignore[override]
        try:
            return load_packs().sources
        except GameError:
            return {}


@cache
def _cached() -> content_cache.Cached | None:
    return content_cache.read(content_cache.fingerprint(packs_in(paths.CONTENT)))


@cache
def shipped_content() -> Content:
    if cached := _cached():
        content = thaw(FORMAT, cached.frozen)
        content.as_json, content.sources = cached.as_json, _ShippedSources()
    else:
        fingerprint = content_cache.fingerprint(packs_in(paths.CONTENT))
        content = load_packs().content
        content_cache.write(fingerprint, content)
    return content


def shipped_content_if(stored: bytes) -> Content | None:
    """The shipped content, if it is exactly this and is known to be sound without loading it."""
    cached = _cached()
    return shipped_content() if cached and cached.as_json == stored else None


def content_and_clashes(mods: Iterable[str], campaign: str = "") -> tuple[Content, list[str]]:
    """With a warning for each place where one pack undoes another's work."""
    folders = find_mods(mods)
    if not folders:
        return shipped_content(), []
    loaded = load_packs(folders, campaign)
    return loaded.content, worded(loaded.clashes)


def worded(problems: Iterable[Problem]) -> list[str]:
    return list(dict.fromkeys(map(str, problems)))


def content_with(mods: Iterable[str]) -> Content:
    return content_and_clashes(mods)[0]


def enabled_content(
    enabled: list[str], named: Iterable[str] = (), campaign: str = ""
) -> tuple[Content, list[str]]:
    """With the mods switched on in the settings, or without them; and what to tell the player.

    A mod named on the command line was asked for, so its problems are an error.
    """
    try:
        content, clashes = content_and_clashes([*enabled, *named], campaign)
        notices = []
    except GameError as error:
        if not enabled:
            raise
        content, clashes = content_and_clashes(named, campaign)
        notices = ["This run has none of the mods that are switched on:", *str(error).split("\n")]
    if clashes:
        notices += [f"{CLASH_HEADING}:", *clashes]
    return content, notices


def describe(folder: Path) -> About:
    manifest = {"name": listed_id(folder), **_manifest(folder)}
    texts = (" ".join(str(manifest.get(field, "")).split()) for field in About._fields)
    return About(*map(printable, texts))


def describe_mods() -> dict[str, About]:
    """Each available mod, by id."""
    return {key: describe(folder) for key, folder in available_mods().items()}


def rulesets() -> list[tuple[str, str, str]]:
    """The id, name and blurb of each."""
    return [(key, kind.name, kind.blurb) for key, kind in RULESETS.items()]


def example_replays() -> list[Path]:
    return sorted(paths.EXAMPLE_SAVES.glob("*.replay"))


def stored_content(data: object) -> Content:
    """The content that a run or a recording carries. Raises ValueError if it is unsound."""
    from game.packs.load import restore
    from game.packs.soundness import faults

    content = restore(FORMAT, data)
    if fault := next(faults(content), None):
        raise ValueError(fault.message)
    return content
