"""The review of a death: a chart of the last fight, its moments, and a way back into any of them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.replay.recording import Recording
from game.review import report
from game.review.death import WORK, Moment, Review, reviewing
from game.ui.drawing.chart import rows_of
from game.ui.drawing.survival import survival_chart
from game.ui.modes.menu import Menu, MenuItem
from game.ui.modes.moving import moved
from game.ui.modes.working import Working
from game.ui.parts import Block, Dialog, Drawing
from game.ui.shell import Hints, Shell

TITLE = "Review: a bot's estimate of your chance of survival"
# The chart takes about a quarter of the screen's height, and an odd number of lines.
LOWEST_CHART, TALLEST_CHART = 5, 11
DETAIL_LINES = 3
# Each is given how many commands had been played by a moment.
Door = Callable[[int], object]


class ReviewScreen(Menu):
    def __init__(self, shell: Shell, review: Review, take_over: Door, watch: Door) -> None:
        self.review, self.watch = review, watch
        entries = [self._entry(each, take_over) for each in review.moments]
        super().__init__(
            shell,
            TITLE,
            lambda: entries,
            stays=True,
            detail_lines=DETAIL_LINES,
            columns=("Turn", "Survival", "Played"),
        )
        self.cursor = review.moments.index(review.lesson or review.turning_point)

    def _entry(self, moment: Moment, take_over: Door) -> MenuItem:
        mark = ""
        played = f"(after a close call) {moment.played}" if moment.close_call else moment.played
        if moment is self.review.turning_point:
            mark = " fell most"
        elif moment.advice:
            mark = " way out"
        return MenuItem(
            str(moment.turn),
            partial(take_over, moment.commands),
            detail=lambda: [report.detail(moment)],
            cells=(f"{moment.survival:>4.0%}{mark}", played),
        )

    def _key_of(self, index: int, entry: MenuItem) -> str:
        return ""

    def press(self, key: str) -> None:
        if key == "w":
            self.watch(self.review.moments[self.cursor].commands)
        elif key in ("left", "right"):
            self.cursor = moved(self.cursor, len(self.entries), "up" if key == "left" else "down")
        else:
            super().press("enter" if key == "t" else key)

    def describe(self) -> Dialog:
        moment = self.review.moments[self.cursor]
        chart = survival_chart(self.review, None if moment.close_call else moment.turn)
        height = max(LOWEST_CHART, min(TALLEST_CHART, self.shell.size[1] // 4 | 1))
        drawing = Drawing(lambda width: rows_of(chart.draw(width, height)), report.LABEL)
        above: list[Block] = [drawing, report.verdict(self.review)]
        return replace(super().describe(), above=above, place="page")

    def hints(self) -> Hints:
        return [
            ("↑↓", "browse"),
            ("t", "take over here"),
            ("w", "watch from here"),
            ("Esc", "close"),
        ]


def review_death(shell: Shell, recorded: Recording, take_over: Door, watch: Door) -> None:
    def show(review: Review) -> None:
        shell.push(ReviewScreen(shell, review, take_over, watch))

    title = "A bot is playing the fight again"
    Working(shell, title, reviewing(recorded), WORK, show).start()
