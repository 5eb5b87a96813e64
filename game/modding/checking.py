"""`mod check`: loading folders and zips together, and saying what was found."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from game.core import paths
from game.core.errors import GameError
from game.core.text import counted, listed
from game.modding.archive import unzipped
from game.modding.campaigns import every_game
from game.modding.doubts.finding import doubts
from game.modding.library import available_mods, find_mods, pack_id, worded
from game.packs.content import bare
from game.packs.load import Loaded
from game.packs.problems import PackError, Problem
from game.packs.source import clean_id, read_pack


class Report(NamedTuple):
    warnings: list[str]
    verdict: str


def check(names: list[str]) -> Report:
    """Each name is a folder, a zip or a mod's id. Raises GameError with every error found."""
    names = list({paths.real(Path(name)): name for name in names}.values())
    with unzipped([Path(name) for name in names if _is_zip(name)]) as zips:
        named = [str(zips.folders.get(Path(name), name)) for name in names]
        games = load_every_game(named)
        folders = find_mods(named)
        packs = [pack_id(folder) for folder in folders]
        clashes = [clash for loaded in games for clash in loaded.clashes]
        warnings = [zips.located(line) for line in worded([*clashes, *_idle(games, packs)])]
        entries = len(
            {each for loaded in games for each in loaded.sources if _pack_of(each[1]) in packs}
        )
        counts = {"entry": entries, **_changes_in(folders)}
    checked = listed(counted(count, name) for name, count in counts.items() if count)
    verdict = f"{checked or '0 entries'} checked: no errors"
    if warnings:
        verdict += f", {counted(len(warnings), 'warning')}"
    return Report(warnings, f"{verdict}.")


def load_every_game(names: list[str]) -> list[Loaded]:
    """The main game and each campaign by itself. Raises PackError with the problems of them all."""
    games, sound = every_game(names), []
    found_in: dict[str, tuple[Problem, list[str]]] = {}
    for game in games:
        try:
            sound.append(game.load())
        except PackError as error:
            for line, problem in {str(each): each for each in error.problems}.items():
                found_in.setdefault(line, (problem, []))[1].append(game.campaign)
    problems = []
    for problem, campaigns in found_in.values():
        is_general = len(campaigns) == len(games) or not all(campaigns)
        where = "" if is_general else f" (in the campaign {listed(map(bare, campaigns))})"
        problems.append(Problem(problem.origin, problem.message + where))
    if problems:
        raise PackError(problems)
    return sound


def _pack_of(key: str | None) -> str:
    return (key or "").partition(":")[0]


def _idle(games: list[Loaded], packs: list[str]) -> list[Problem]:
    """What one campaign has no use for, another may. So a warning must hold wherever its pack loads."""
    found = [list(doubts(loaded.content, loaded.used, packs)) for loaded in games]
    blamed = [{fault[:3] for fault in faults} for faults in found]
    return [
        loaded.locate(fault)
        for loaded, faults in zip(games, found, strict=True)
        for fault in faults
        if all(
            fault[:3] in theirs or _pack_of(fault.entry) not in other.content.mods
            for other, theirs in zip(games, blamed, strict=True)
        )
    ]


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
