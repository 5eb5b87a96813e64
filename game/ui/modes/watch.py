"""The replay viewer. It draws from frames, so it shows runs of any rules version."""

from collections.abc import Callable
from functools import partial

from game.core.errors import GameError, UsageError
from game.replay.film import Film
from game.ui.drawing.log import Log
from game.ui.drawing.map import Marks
from game.ui.drawing.sheets import sheet_rows
from game.ui.ink import ACCENT, BAD, DIM, FAINT, KEY, TEXT, Row, centred, plain
from game.ui.layout import Box, Frame
from game.ui.modes.controller import Board, sparks_of
from game.ui.modes.dialogs import Field, Form, Page, notice
from game.ui.modes.menu import Menu, MenuItem
from game.ui.modes.reading import show_log, show_morgue
from game.ui.shell import CLOSE_KEYS, Button, Hints, Mode, Shell

# Commands a second.
SPEEDS = (2, 5, 15, 40, 120, 600)
FASTEST_TICK = 1 / 30
LOG_SHOWN, LOG_OPENED = 30, 300
_STEPS = {
    "left": -1,
    "right": 1,
    "h": -1,
    "l": 1,
    "wheel_up": -1,
    "wheel_down": 1,
    "pageup": -100,
    "pagedown": 100,
}
_MARKS = {
    "floor": (">", KEY),
    "advance": ("+", DIM),
    "peril": ("!", BAD),
    "boss": ("B", ACCENT),
    "end": ("#", TEXT),
}
STATUS_WIDTH = 30


class Watch(Mode):
    covers_screen = True

    def __init__(self, shell: Shell, film: Film, take_over: Callable[[int], None]) -> None:
        super().__init__(shell)
        if not len(film):
            raise GameError("Nothing has happened in this run yet.")
        self.film = film
        self.take_over = take_over
        self.board = Board(shell)
        self.is_playing = True
        self.speed = 2
        self._timeline = Box(0, 0, 0, 0)
        self.go_to(film.markers[0].index if film.markers else 0)

    def go_to(self, index: int) -> None:
        self.index = max(0, min(len(self.film) - 1, index))
        self.view = self.film.view(self.index)
        self.events = self.film.events(self.index)
        log = self.board.log = Log()
        shown = self.film.messages_until(self.index - 1, LOG_SHOWN) if self.index else []
        log.recall(shown)
        log.add(self.film.messages(self.index)[-LOG_SHOWN:])
        if self.index == len(self.film) - 1:
            self.is_playing = False

    def seconds_to_tick(self) -> float | None:
        return max(FASTEST_TICK, 1 / SPEEDS[self.speed]) if self.is_playing else None

    def tick(self) -> None:
        self.go_to(self.index + max(1, round(SPEEDS[self.speed] * FASTEST_TICK)))

    def press(self, key: str) -> None:
        film, shell = self.film, self.shell
        jumps = {
            "home": 0,
            "end": len(film),
            "[": max((each.index for each in film.markers if each.index < self.index), default=0),
            "]": min(
                (each.index for each in film.markers if each.index > self.index), default=len(film)
            ),
        }
        if key in _STEPS or key in jumps:
            self.is_playing = False
            self.go_to(jumps[key] if key in jumps else self.index + _STEPS[key])
        elif key == "space":
            self.is_playing = not self.is_playing and self.index < len(film) - 1
        elif key in ("+", "=", "-", "up", "down"):
            self.speed = max(
                0, min(len(SPEEDS) - 1, self.speed + (-1 if key in ("-", "down") else 1))
            )
        elif key == "g":
            self._jump_menu()
        elif key == "c":
            shell.push(
                Page(
                    shell,
                    f"The sheet on turn {self.view.turn}",
                    partial(sheet_rows, film.sheet(self.index)),
                )
            )
        elif key == "i" and self.view.scene:
            notice(
                shell,
                "The pack",
                [
                    f"{item.name} (in use)" if item.worn else item.name
                    for item in self.view.scene.pack
                ],
            )
        elif key == "m":
            log = Log()
            log.add(film.messages_until(self.index, LOG_OPENED))
            show_log(shell, log)
        elif key == "M":
            show_morgue(shell, film)
        elif key == "t":
            self.is_playing = False
            self.take_over(self.index + 1)
        elif key in (*CLOSE_KEYS, "q"):
            self.close()

    def _jump_to(self, index: int) -> None:
        self.is_playing = False
        self.go_to(index)

    def show_turn(self, turn: int) -> None:
        self._jump_to(self.film.between(turn, None).start)

    def _jump_menu(self) -> None:
        def to_turn(texts: list[str]) -> None:
            if not texts[0].isdecimal():
                raise UsageError(f"Give a turn from 0 to {self.film.turns[-1]}.")
            self._jump_to(self.film.index_of_turn(int(texts[0])))

        form = Form(
            self.shell, "Go to a turn", [Field("Turn", default=str(self.view.turn))], to_turn
        )
        entries = [MenuItem("A turn…", partial(self.shell.push, form))]
        entries += [
            MenuItem(m.milestone.text, partial(self._jump_to, m.index), f"turn {m.turn}")
            for m in self.film.markers
        ]
        self.shell.push(Menu(self.shell, "Go to", lambda: entries, searches=True))

    def click(self, x: int, y: int, button: Button) -> None:
        if self._timeline.holds(x, y):
            self._jump_to(
                (x - self._timeline.x) * (len(self.film) - 1) // (self._timeline.width - 1)
            )

    def _timeline_row(self, width: int) -> Row:
        def place(index: int) -> int:
            return index * (width - 1) // max(1, len(self.film) - 1)

        now = place(self.index)
        cells = [("─", DIM if x < now else FAINT) for x in range(width)]
        for marker in sorted(self.film.markers, key=lambda each: each.milestone.kind != "advance"):
            cells[place(marker.index)] = _MARKS[marker.milestone.kind]
        cells[now] = ("◆", ACCENT)
        state = f"{SPEEDS[self.speed]}/s" if self.is_playing else "paused"
        return ((f" Turn {self.view.turn}, {state}".ljust(STATUS_WIDTH), TEXT), *cells)

    def draw(self, frame: Frame) -> None:
        view, log = self.view, frame.log
        if view.scene is None:
            frame.show(
                "page",
                [()] * (frame.height // 2)
                + [centred(plain("The hero is being made.", DIM), frame.width)],
            )
            return
        sparks = (
            sparks_of(None, view.scene, self.events)
            if self.shell.settings.values.animations
            else {}
        )
        self.board.draw(frame, view.scene, view.depth, view.turn, Marks(sparks=sparks))
        self._timeline = Box(
            STATUS_WIDTH, log.y + log.height - 1, frame.width - STATUS_WIDTH - 1, 1
        )
        frame.show("log", [*frame.panels["log"][1][1:], self._timeline_row(self._timeline.width)])

    def hints(self) -> Hints:
        return [
            ("Space", "pause" if self.is_playing else "play"),
            ("←→", "step"),
            ("+-", "speed"),
            ("g", "go to"),
            ("t", "take over"),
            ("c", "sheet"),
            ("m", "rolls"),
            ("M", "morgue"),
            ("[ ]", "markers"),
            ("i", "pack"),
            ("Esc", "close"),
        ]
