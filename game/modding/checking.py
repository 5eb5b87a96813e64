"""`mod check`: loading folders and zips together, and saying what was found."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from game.core import paths
from game.core.errors import GameError
from game.core.text import counted, listed
from game.modding.archive import unzipped
from game.modding.doubts.finding import doubts
from game.modding.library import available_mods, find_mods, load_packs, pack_id, worded
from game.packs.source import clean_id, read_pack


class Report(NamedTuple):
    warnings: list[str]
    verdict: str


def check(names: list[str]) -> Report:
    """Each name is a folder, a zip or a mod's id. Raises GameError with every error found."""
    names = list({paths.real(Path(name)): name for name in names}.values())
    with unzipped([Path(name) for name in names if _is_zip(name)]) as zips:
        folders = find_mods(str(zips.folders.get(Path(name), name)) for name in names)
        loaded, packs = load_packs(folders), [pack_id(folder) for folder in folders]
        idle = map(loaded.locate, doubts(loaded.content, loaded.used, packs))
        warnings = [zips.located(line) for line in worded([*loaded.clashes, *idle])]
        entries = sum(key.partition(":")[0] in packs for _, key in loaded.sources)
        counts = {"entry": entries, **_changes_in(folders)}
    checked = listed(counted(count, name) for name, count in counts.items() if count)
    verdict = f"{checked or '0 entries'} checked: no errors"
    if warnings:
        verdict += f", {counted(len(warnings), 'warning')}"
    return Report(warnings, f"{verdict}.")


def _is_zip(name: str) -> bool:
    if paths.is_folder(Path(name)) or clean_id(name) in available_mods():
        return False
    if not Path(name).exists():
        raise GameError(
            f"{name}: there is no such folder or zip. A pack is a folder with a mod.toml in it."
        )
    return True


def _changes_in(folders: list[Path]) -> Counter[str]:
    """How many patches and removals these packs hold. They have loaded, so their shape is right."""
    counts = Counter[str]()
    for file in (file for folder in folders for file in read_pack(folder, []).files):
        counts["patch"] += sum(map(len, file.get("patch", {}).values()))
        counts["removal"] += sum(map(len, file.get("remove", {}).values()))
    return counts
