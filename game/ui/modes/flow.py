"""Going from one screen to the next: starting, resuming, ending, watching and taking over."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from game.api.events import Event, Said
from game.core.clock import time_of_day
from game.play.bestiary import Bestiary
from game.replay import recording
from game.replay.fights import last_fight
from game.replay.film import Film
from game.saves import player_runs
from game.saves.carried import vetted
from game.saves.run import Run
from game.ui.modes.dialogs import Page, Question, notice
from game.ui.modes.guard import guarded
from game.ui.modes.menu import Menu, MenuItem
from game.ui.modes.play import Play
from game.ui.modes.reading import show_morgue
from game.ui.modes.title import Doors, Title
from game.ui.modes.watch import Watch
from game.ui.modes.working import Working
from game.ui.shell import Shell

RECALLED_MESSAGES = 40
_END_TITLES = {
    "won": "Victory",
    "lost": "Defeat",
    "dead": "You have died",
    "abandoned": "Abandoned",
}


def to_title(shell: Shell) -> None:
    if shell.run and shell.run.is_blank:
        shell.run.discard()
    shell.close_run()
    doors = Doors(partial(play, shell), partial(resume, shell), partial(watch_file, shell))
    shell.modes[:] = [Title(shell, doors)]


def play(
    shell: Shell, run: Run, opening: Iterable[Event] = (), recalled: Iterable[Event] = ()
) -> None:
    shell.close_run()
    shell.run = run
    run.start_clock()
    bestiary = Bestiary(run.engine.content, run.header.rules)
    mode = Play(
        shell, run, bestiary, partial(to_title, shell), partial(_announce_ending, shell, run)
    )
    shell.modes[:] = [mode]
    mode.controller.log.recall(recalled)
    mode.controller.log.add(opening)
    if not run.header.scored:
        text = f"This run is practice, and is not scored. Its name is '{run.header.run_name}'."
        mode.controller.log.say(text, "good")
    mode.follow_view()
    mode.offer_tip()
    if run.notices:
        notice(shell, "About this run", run.notices)


def resume(shell: Shell, record: player_runs.Record) -> None:
    run = player_runs.resume(shell.home, record)
    play(shell, run, recalled=run.last_messages(RECALLED_MESSAGES))


def watch_file(shell: Shell, path: Path) -> None:
    guarded(shell, lambda: watch(shell, recording.read(path)))


def watch(shell: Shell, recorded: recording.Recording) -> None:
    shell.push(
        Watch(
            shell,
            Film(vetted(recorded)),
            partial(take_over, shell, recorded),
        )
    )


def take_over(shell: Shell, recorded: recording.Recording, commands: int) -> None:
    def begin(run: Run) -> None:
        play(shell, run, [Said("You take over.", "good")], run.last_messages(RECALLED_MESSAGES))

    steps = player_runs.taking_over(shell.home, recorded, commands)
    Working(shell, "Taking over", steps, commands, begin).start()


def _retry_last_fight(shell: Shell, path: Path) -> None:
    recorded = recording.read(path)
    take_over(shell, recorded, min(last_fight(Film(recorded)), default=0) + 1)


def _review(shell: Shell, path: Path) -> None:
    recorded = recording.read(path)
    Watch(shell, Film(recorded), partial(take_over, shell, recorded)).review()


class EndMenu(Menu):
    def close(self) -> None:
        to_title(self.shell)


class EndNotice(Question):
    """The epilogue waits for it to close, or its first lines would be covered."""

    def __init__(self, shell: Shell, title: str, text: str, epilogue: Page | None) -> None:
        super().__init__(shell, title, text)
        self.epilogue = epilogue

    def close(self) -> None:
        super().close()
        if self.epilogue:
            self.shell.push(self.epilogue)


def _announce_ending(shell: Shell, run: Run, mode: Play) -> None:
    view, path = run.view(), run.recording_path
    if view.ending is None:
        return
    entries = [
        MenuItem(
            "Read the morgue",
            partial(guarded, shell, lambda: show_morgue(shell, Film(recording.read(path)))),
            detail=f"It is kept in {run.morgue_path}.",
        ),
        MenuItem(
            "Watch the replay", partial(watch_file, shell, path), detail=f"It is kept in {path}."
        ),
        MenuItem("Go to the title", partial(to_title, shell)),
        MenuItem("Quit", shell.modes.clear),
    ]
    if view.ending.state == "dead":
        retry = partial(guarded, shell, partial(_retry_last_fight, shell, path))
        entries.insert(
            2, MenuItem("Try the last fight again", retry, detail="As an unscored practice run.")
        )
        review = partial(guarded, shell, partial(_review, shell, path))
        detail = "A bot plays the last fight again, to estimate what would have served."
        entries.insert(2, MenuItem("Review the death", review, detail=detail))
    if race := run.race:
        from game.ui.modes.race import SideBySide

        compare = partial(
            guarded, shell, lambda: shell.push(SideBySide(shell, recording.read(path), race.rival))
        )
        entries.insert(2, MenuItem(f"Compare with {race.name}", compare, detail="Floor by floor."))
    title = _END_TITLES[view.ending.state]
    text = f"{view.ending.text}. {time_of_day(view.turn)}."
    shell.push(EndMenu(shell, text, lambda: entries, stays=True, detail_lines=2))
    epilogue = None
    if view.ending.id and view.ending.epilogue:
        epilogue = Page(shell, view.ending.text, ["\n\n".join(view.ending.epilogue)])
    # A held key must not run on into the menu.
    end_notice = EndNotice(shell, title, text, epilogue)
    end_notice.is_alarm = view.ending.state != "won"
    shell.push(end_notice)
