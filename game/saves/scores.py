"""The table of scores, and what a list of runs says of each."""

from collections.abc import Iterable
from itertools import groupby

from game.core.text import capital
from game.replay.summary import Summary
from game.saves.storage.home import Record


def tables(records: Iterable[Record]) -> list[list[Record]]:
    """One for each difficulty, the hardest first, so that no gentler run outranks a harder."""
    counted = [each for each in records if each.summary.counts]
    counted.sort(key=lambda r: (-r.summary.difficulty_rank, -r.summary.score, r.summary.turn))
    return [list(table) for _, table in groupby(counted, lambda r: r.summary.difficulty_rank)]


def marks(run: Summary) -> list[str]:
    """What sets it apart from a plain scored run."""
    found = []
    if run.difficulty_rank:
        found.append(run.difficulty_name)
    if run.daily:
        found.append("daily")
    if run.imported:
        found.append("imported, not verified" if run.awaits_verifying else "imported")
    if not (run.scored or run.awaits_verifying):
        found.append("practice")
    if run.other_mods:
        found.append("modded")
    return found


def about(run: Summary) -> str:
    parts = ["being made"]
    if run.title:
        floor = run.depth if run.state == "active" else run.deepest
        parts = [f"level {run.level} {run.title}", f"floor {floor}"]
    if run.campaign:
        parts.append(run.campaign_name)
    return ", ".join([*parts, *marks(run)])


def detail(run: Summary) -> str:
    origin = f"{capital(run.rules)}, seed {run.seed}, begun {run.started[:10]}"
    sentences = [run.ending or "Still going", origin]
    if run.conducts:
        sentences.append(f"Kept: {'; '.join(run.conducts)}")
    if run.campaign:
        sentences.append(f"Campaign: {run.campaign_name}")
    if run.other_mods:
        sentences.append(f"Mods: {', '.join(run.other_mods)}")
    return ". ".join(sentences) + "."
