"""The title screen and the lists behind it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game import __version__
from game.modding.library import example_replays
from game.saves import player_runs
from game.saves.run import Run
from game.saves.scores import about, detail
from game.ui.ink import DIM, FAINT, Ink, Row, centred, plain
from game.ui.layout import Box, Frame
from game.ui.modes.campaigns import show_campaigns
from game.ui.modes.guard import guarded
from game.ui.modes.help import show_help
from game.ui.modes.menu import Menu, MenuItem
from game.ui.modes.moving import moved
from game.ui.modes.new_run import new_run, set_up
from game.ui.modes.options import show_mods, show_options
from game.ui.parts import Dialog, Item, Listing
from game.ui.shell import Button, Hints, Mode, Shell

_LETTERS = {
    "E": ("█████", "█    ", "████ ", "█    ", "█████"),
    "V": ("█   █", "█   █", "█   █", " █ █ ", "  █  "),
    "R": ("████ ", "█   █", "████ ", "█  █ ", "█   █"),
    "D": ("████ ", "█   █", "█   █", "█   █", "████ "),
    "L": ("█    ", "█    ", "█    ", "█    ", "█████"),
}
# From lamplight at the surface down to the violet of the Still Deep.
_STRATA = ("#f2d07a", "#e3a04b", "#c9704a", "#9c5a78", "#6f5aa8")
MENU_WIDTH = 44
BANNER_HEIGHT = len(_STRATA) + 3


class Doors(NamedTuple):
    """The ways off the title screen."""

    play: Callable[[Run], object]
    resume: Callable[[player_runs.Record], object]
    watch: Callable[[Path], object]


class Title(Mode):
    covers_screen = True

    def __init__(self, shell: Shell, doors: Doors) -> None:
        super().__init__(shell)
        self.doors = doors
        self.entries = [
            MenuItem("New run", partial(new_run, shell, doors.play), key="n"),
            MenuItem(
                "Daily dungeon",
                partial(new_run, shell, doors.play, True),
                player_runs.daily_seed().split()[1],
                key="d",
            ),
            MenuItem(
                "Campaigns",
                partial(show_campaigns, shell, partial(set_up, shell, doors.play, False)),
                key="a",
            ),
            MenuItem("Replays", self._replays, key="r"),
            MenuItem("Scores", self._scores, key="s"),
            MenuItem("History", self._history, key="h"),
            MenuItem("Mods", partial(show_mods, shell), key="m"),
            MenuItem("Options", partial(show_options, shell), key="o"),
            MenuItem("Help", partial(show_help, shell), key="?"),
            MenuItem("Quit", shell.modes.clear, key="q"),
        ]
        if active := player_runs.active_runs(shell.home):
            self.entries.insert(
                0, MenuItem("Continue", self._continue, active[0].summary.name, key="c")
            )
        self.cursor = 0

    def _continue(self) -> None:
        shell = self.shell
        entries = [
            MenuItem(
                each.summary.name,
                partial(guarded, shell, partial(self.doors.resume, each)),
                about(each.summary),
                detail(each.summary),
            )
            for each in player_runs.active_runs(shell.home)
        ]
        if len(entries) == 1 and entries[0].choose:
            entries[0].choose()
        else:
            shell.push(Menu(shell, "Continue", lambda: entries, detail_lines=2))

    def _watching(self, label: str, record: player_runs.Record) -> MenuItem:
        watch = partial(self.doors.watch, record.recording)
        return MenuItem(label, watch, about(record.summary), detail(record.summary))

    def _scores(self) -> None:
        from game.ui.modes.scores import show_scores

        show_scores(self.shell, self.doors.watch)

    def _history(self) -> None:
        from game.ui.modes.charts import show_charts

        show_charts(self.shell)

    def _replays(self) -> None:
        shell = self.shell
        entries = [
            self._watching(f"{each.summary.name} ({each.summary.state})", each)
            for each in shell.home.records()[::-1]
        ]
        entries += [
            MenuItem(f"Example: {path.stem.replace('-', ' ')}", partial(self.doors.watch, path))
            for path in example_replays()
        ]
        shell.push(
            Menu(
                shell,
                "Replays",
                lambda: entries,
                searches=True,
                stays=True,
                empty="No runs yet.",
                detail_lines=2,
            )
        )

    def press(self, key: str) -> None:
        keys = [entry.key for entry in self.entries]
        if key in keys or key == "enter":
            self.cursor = keys.index(key) if key in keys else self.cursor
            if choose := self.entries[self.cursor].choose:
                guarded(self.shell, choose)
        else:
            self.cursor = moved(self.cursor, len(self.entries), key)

    def focus_on(self, index: int) -> None:
        self.cursor = min(index, len(self.entries) - 1)

    def pick(self, index: int, button: Button) -> None:
        if button == "left":
            self.focus_on(index)
            self.press("enter")

    @property
    def _menu_box(self) -> Box:
        (width, height), count = self.shell.size, len(self.entries)
        top = max(0, (height - BANNER_HEIGHT - count - 3) // 2)
        return Box((width - MENU_WIDTH) // 2, top + BANNER_HEIGHT, MENU_WIDTH, count)

    def describe(self) -> Dialog:
        items = [Item(each.row, plain(each.note, DIM), each.key) for each in self.entries]
        listing = Listing(items, self.cursor, 0, len(items))
        return Dialog("Everdelve", listing=listing, place=self._menu_box)

    def draw(self, frame: Frame) -> None:
        rows: list[Row] = [
            plain("  ".join(_LETTERS[letter][line] for letter in "EVERDELVE"), Ink(color))
            for line, color in enumerate(_STRATA)
        ]
        top = 1
        if self.shell.mode is self:
            top = self._menu_box.y - BANNER_HEIGHT
            rows += [(), plain("The mine is still digging. Go down and stop it.", DIM)]
            rows += [()] * (len(self.entries) + 2)
            rows.append(plain(f"version {__version__}", FAINT))
        frame.show("page", [()] * top + [centred(row, frame.width) for row in rows])

    def hints(self) -> Hints:
        return [("↑↓", "browse"), ("Enter", "choose"), ("Ctrl+C", "quit")]
