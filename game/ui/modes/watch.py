"""The replay viewer. It draws from frames, so it shows runs of any rules version."""

from collections.abc import Callable
from functools import partial

from game.core.errors import GameError, UsageError
from game.replay.film import Film
from game.saves.bookmarks import bookmarks_of
from game.saves.run import seed_section
from game.ui.drawing.effects import SPARK_SECONDS, faded, sparks_of
from game.ui.drawing.log import Log
from game.ui.drawing.map import Marks
from game.ui.ink import ACCENT, BAD, DIM, FAINT, KEY, TEXT, Row, centred, plain
from game.ui.layout import Box, Frame
from game.ui.modes.controller import Board
from game.ui.modes.dialogs import Field, Form, Page, notice
from game.ui.modes.log import show_log
from game.ui.modes.menu import Menu, MenuItem
from game.ui.modes.reading import show_morgue
from game.ui.modes.watch_notes import ask_for_note
from game.ui.shell import CLOSE_KEYS, Button, Hints, Mode, Shell, Situation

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
BOOKMARK = ("*", KEY)
STATUS_WIDTH = 30


class Watch(Mode):
    covers_screen = True

    def __init__(self, shell: Shell, film: Film, take_over: Callable[[int], None]) -> None:
        super().__init__(shell)
        if not len(film):
            raise GameError("Nothing has happened in this run yet.")
        self.film = film
        self.take_over = take_over
        ending = film.view(len(film) - 1).ending
        self.is_death = ending is not None and ending.state == "dead"
        self.board = Board(shell, foot=1)
        self.is_playing = True
        self.speed = 2
        self._timeline = Box(0, 0, 0, 0)
        self.notes = self._bookmarks()
        self.go_to(film.markers[0].index if film.markers else 0)

    def _bookmarks(self) -> dict[int, str]:
        return self.film.bookmarks(bookmarks_of(self.shell.home, self.film.recording.header))

    def go_to(self, index: int) -> None:
        self.index = max(0, min(len(self.film) - 1, index))
        before = self.film.view(self.index - 1).scene if self.index else None
        self.view = self.film.view(self.index)
        self.sparks = {}
        if self.view.scene and self.shell.settings.values.animations:
            self.sparks = sparks_of(before, self.view.scene, self.film.events(self.index))
        log = self.board.log = Log()
        shown = self.film.messages_until(self.index - 1, LOG_SHOWN) if self.index else []
        log.recall(shown)
        log.add(self.film.messages(self.index)[-LOG_SHOWN:])
        if self.index in self.notes:
            log.say(f"Bookmark: {self.notes[self.index]}".removesuffix(": "), "good")
        if self.index == len(self.film) - 1:
            self.is_playing = False

    def seconds_to_tick(self) -> float | None:
        if self.is_playing:
            return max(FASTEST_TICK, 1 / SPEEDS[self.speed])
        return SPARK_SECONDS if self.sparks else None

    def tick(self) -> None:
        """It stops at a bookmark, or the note could not be read."""
        if not self.is_playing:
            self.sparks = faded(self.sparks)
            return
        following = self.index + max(1, round(SPEEDS[self.speed] * FASTEST_TICK))
        if passed := [each for each in self.notes if self.index < each <= following]:
            self.jump_to(min(passed))
        else:
            self.go_to(following)

    def press(self, key: str) -> None:
        film, shell = self.film, self.shell
        stops = [*(each.index for each in film.markers), *self.notes]
        jumps = {
            "home": 0,
            "end": len(film),
            "[": max((each for each in stops if each < self.index), default=0),
            "]": min((each for each in stops if each > self.index), default=len(film)),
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
            sheet = (*film.sheet(self.index), seed_section(film.recording.header))
            shell.push(Page(shell, f"The sheet on turn {self.view.turn}", sheet))
        elif key in ("b", "ctrl+b"):
            self.is_playing = False
            ask_for_note(shell, film.recording.header, film.numbers[self.index], self._noted)
        elif key == "r" and self.is_death:
            self.review()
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

    def _noted(self, _: str) -> None:
        self.notes = self._bookmarks()
        self.go_to(self.index)

    def review(self) -> None:
        # It brings in the bots, which no launch should wait for.
        from game.ui.modes.review import review_death

        self.is_playing = False
        review_death(self.shell, self.film.recording, self.take_over, self._watch_from)

    def _watch_from(self, commands: int) -> None:
        """In a viewer of its own, so that closing it leads back to the review."""
        viewer = Watch(self.shell, self.film, self.take_over)
        viewer.jump_to(commands - 1)
        self.shell.push(viewer)

    def jump_to(self, index: int) -> None:
        self.is_playing = False
        self.go_to(index)

    def show_turn(self, turn: int) -> None:
        self.jump_to(self.film.between(turn, None).start)

    def _jump_menu(self) -> None:
        def to_turn(texts: list[str]) -> None:
            if not texts[0].isdecimal():
                raise UsageError(f"Give a turn from 0 to {self.film.turns[-1]}.")
            self.jump_to(self.film.index_of_turn(int(texts[0])))

        form = Form(
            self.shell, "Go to a turn", [Field("Turn", default=str(self.view.turn))], to_turn
        )
        entries = [MenuItem("A turn…", partial(self.shell.push, form))]
        entries += [
            MenuItem(
                f"* {note or 'Bookmark'}",
                partial(self.jump_to, index),
                f"turn {self.film.turns[index]}",
            )
            for index, note in self.notes.items()
        ]
        entries += [
            MenuItem(m.milestone.text, partial(self.jump_to, m.index), f"turn {m.turn}")
            for m in self.film.markers
        ]
        self.shell.push(Menu(self.shell, "Go to", lambda: entries, searches=True))

    def click(self, x: int, y: int, button: Button) -> None:
        if self._timeline.holds(x, y):
            self.jump_to(
                (x - self._timeline.x) * (len(self.film) - 1) // (self._timeline.width - 1)
            )

    def _timeline_row(self, width: int) -> Row:
        def place(index: int) -> int:
            return index * (width - 1) // max(1, len(self.film) - 1)

        now = place(self.index)
        cells = [("─", DIM if x < now else FAINT) for x in range(width)]
        for marker in sorted(self.film.markers, key=lambda each: each.milestone.kind != "advance"):
            cells[place(marker.index)] = _MARKS[marker.milestone.kind]
        for index in self.notes:
            cells[place(index)] = BOOKMARK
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
        self.board.draw(frame, view.scene, view.depth, view.turn, Marks(sparks=self.sparks))
        self._timeline = Box(
            STATUS_WIDTH, log.y + log.height - 1, frame.width - STATUS_WIDTH - 1, 1
        )
        frame.show("log", [*frame.panels["log"][1], self._timeline_row(self._timeline.width)])

    def situation(self) -> Situation:
        return Situation(self.board.log, self.view)

    def hints(self) -> Hints:
        return [
            ("Space", "pause" if self.is_playing else "play"),
            ("←→", "step"),
            ("+-", "speed"),
            ("g", "go to"),
            ("t", "take over"),
            ("b", "bookmark"),
            *([("r", "review")] if self.is_death else []),
            ("c", "sheet"),
            ("m", "rolls"),
            ("M", "morgue"),
            ("[ ]", "markers"),
            ("i", "pack"),
            ("Esc", "close"),
        ]
