"""Decisions of creation and advancement, as data that any front end can present."""

from typing import NamedTuple

from game.api.commands import Answer
from game.api.events import Refused
from game.core.errors import suggestion
from game.core.text import listed


class Option(NamedTuple):
    key: str
    name: str
    detail: str = ""


class Pick(NamedTuple):
    """Choose one option."""

    key: str
    title: str
    options: tuple[Option, ...]
    recommended: Answer

    def check(self, answer: Answer) -> None:
        if answer.points or all(option.key != answer.pick for option in self.options):
            raise Refused(f"Choose {listed((option.name for option in self.options), 'or')}.")


class AllotRow(NamedTuple):
    key: str
    name: str
    low: int
    high: int
    detail: str = ""
    # Rows of one group are next to each other, under this heading.
    group: str = ""


class Allot(NamedTuple):
    """Give each row a number. A row that the answer leaves out stays at its lowest."""

    key: str
    title: str
    rows: tuple[AllotRow, ...]
    total: int
    # The rule that sets these bounds, quoted in every refusal.
    rule: str
    recommended: Answer
    may_keep_points: bool = False
    # When set, the numbers must be exactly these, in any order.
    scores: tuple[int, ...] = ()
    # The change that one key press should make.
    step: int = 1

    def values(self, answer: Answer) -> dict[str, int]:
        return {row.key: row.low for row in self.rows} | dict(answer.points)

    def check(self, answer: Answer) -> None:
        rows = {row.key: row for row in self.rows}
        values = self.values(answer)
        for key, value in values.items():
            if key not in rows:
                raise Refused(f"'{key}' is not one of {listed(rows)}.{suggestion(key, rows)}")
            if not rows[key].low <= value <= rows[key].high:
                raise Refused(f"{rows[key].name} cannot be {value}. {self.rule}")
        if self.scores and sorted(values.values()) != sorted(self.scores):
            raise Refused(f"Use each rolled score once. {self.rule}")
        spent = sum(values.values())
        if spent > self.total or (spent < self.total and answer.final and not self.may_keep_points):
            raise Refused(f"The points add up to {spent}, not {self.total}. {self.rule}")
        if answer.pick:
            raise Refused(f"This takes points, not a pick. {self.rule}")


Choice = Pick | Allot
