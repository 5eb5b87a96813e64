"""The table of scores, and verifying the imported runs that wait for a place in it."""

from collections.abc import Callable, Generator
from functools import partial
from pathlib import Path

from game.core.errors import GameError
from game.core.text import capital, counted
from game.replay import recording
from game.saves import scores
from game.saves.player_runs import Record
from game.saves.verify import verifying
from game.ui.modes.dialogs import notice
from game.ui.modes.menu import Menu, MenuItem
from game.ui.modes.working import Working
from game.ui.shell import Shell


def _verdict_on(shell: Shell, record: Record, done: int) -> Generator[int, None, str]:
    recorded = recording.read(record.recording)
    steps = verifying(recorded)
    while True:
        try:
            yield done + min(next(steps), record.summary.commands)
        except StopIteration as finished:
            if finished.value.state == "verified":
                shell.home.note_verified(recorded)
            return f"{record.summary.name}: {finished.value.text}."


def _verdicts(shell: Shell, waiting: list[Record]) -> Generator[int, None, list[str]]:
    verdicts, done = [], 0
    for record in waiting:
        try:
            verdicts.append((yield from _verdict_on(shell, record, done)))
        except GameError as error:
            verdicts.append(str(error))
        done += record.summary.commands
    return verdicts


def show_scores(shell: Shell, watch: Callable[[Path], object]) -> None:
    def entry(rank: str, record: Record) -> MenuItem:
        run = record.summary
        cells = (f"{run.score:>5}" if run.scored else "", run.name, scores.about(run))
        watching = partial(watch, record.recording)
        return MenuItem(rank, watching, detail=scores.detail(run), cells=cells)

    def verified(verdicts: list[str]) -> None:
        menu.reload()
        notice(shell, "Imported runs", verdicts)

    def verify(waiting: list[Record]) -> None:
        total = max(1, sum(each.summary.commands for each in waiting))
        Working(shell, "Verifying", _verdicts(shell, waiting), total, verified).start()

    def entries() -> list[MenuItem]:
        records = shell.home.records()
        tables, found = scores.tables(records), []
        for table in tables:
            # Each difficulty has its own ranks, so with several the rank must say which.
            name = (
                capital(table[0].summary.difficulty_name or "standard") if len(tables) > 1 else ""
            )
            found += [entry(f"{name} #{n}".strip(), each) for n, each in enumerate(table, 1)]
        if waiting := [each for each in records if each.summary.awaits_verifying]:
            cells = ("", "", f"Verify {counted(len(waiting), 'imported run')}")
            detail = "An imported run is scored once its commands have been played again."
            found.append(MenuItem("", partial(verify, waiting), detail=detail, cells=cells))
            found += [entry("", each) for each in waiting]
        return found

    menu = Menu(
        shell,
        "Scores: choose one for its replay and morgue",
        entries,
        searches=True,
        stays=True,
        empty="No run has ended yet.",
        detail_lines=3,
        columns=("Rank", "Score", "Name", "Run"),
    )
    shell.push(menu)
