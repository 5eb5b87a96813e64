"""What the player has set up for one run: quick slots, letters, notes, auto-pickup and what was
last used.

None of it is a command. It only decides which commands the interface gives, so no recording holds it.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from string import ascii_letters
from typing import Annotated, Literal

from pydantic import Field

from game.api.kinds import Kind
from game.core.adapters import as_data, from_data
from game.core.errors import GameError, UsageError
from game.core.files import set_aside
from game.core.text import has_control_characters
from game.saves.storage.database import Damaged, read_table, write_table

TABLE = "habits"
LONGEST_NOTE = 30
PickupRule = Literal["always", "never"]


@dataclass(frozen=True)
class Shortcut:
    """A power, or one way of using a kind of item."""

    verb: Literal["cast", "use", "throw", "equip"]
    # The power's id, or the kind's key.
    key: str
    # What to call it while it is not to hand.
    name: str
    # Of several of the kind, this one.
    item: int | None = None


@dataclass(frozen=True)
class KindRule:
    name: str
    rule: PickupRule


@dataclass(frozen=True)
class Note:
    text: Annotated[str, Field(max_length=LONGEST_NOTE)]
    # So that the kind can be listed when none of it is at hand.
    glyph: str
    color: str
    category: str


@dataclass
class Habits:
    slots: dict[int, Shortcut] = field(default_factory=dict)
    # By the key of a kind.
    notes: dict[str, Note] = field(default_factory=dict)
    kind_rules: dict[str, KindRule] = field(default_factory=dict)
    category_rules: dict[str, PickupRule] = field(default_factory=dict)
    picks_up: bool = True
    # By the power's id. One that is lost keeps its letter, in case it comes back.
    power_letters: dict[str, str] = field(default_factory=dict)
    last_power: str | None = None
    last_thrown: Shortcut | None = None
    # The weapon that was last put away, and the shield that went with it.
    other_arms: list[int] = field(default_factory=list)

    def give_letters(self, known: Sequence[str]) -> bool:
        """To each of these powers that has none, while there are any. Returns whether it did."""
        letters, before = self.power_letters, dict(self.power_letters)
        for power in (each for each in known if each not in before):
            unused = [each for each in ascii_letters if each not in letters.values()]
            lost = next((each for each in letters if each not in known), None)
            if lost and not (unused and unused[0].islower()):
                letters[power] = letters.pop(lost)
            elif unused:
                letters[power] = unused[0]
        return letters != before

    def set_note(self, kind: Kind, text: str) -> None:
        """An empty one removes it."""
        note = unicodedata.normalize("NFC", text).strip()
        if len(note) > LONGEST_NOTE or has_control_characters(note):
            raise UsageError(f"A note is one line of at most {LONGEST_NOTE} characters.")
        self.notes.pop(kind.key, None)
        if note:
            self.notes[kind.key] = Note(note, kind.glyph, kind.color, kind.category)


class HabitFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.habits = Habits()
        # What the player should be told about reading it.
        self.notices: list[str] = []
        self._is_writable = True
        lost = "Your quick slots, notes and auto-pickup rules"
        try:
            self.habits = self._read()
        except Damaged:
            self.notices.append(f"{lost} were damaged, and are set aside as {set_aside(path)}.")
        except GameError as error:
            self._is_writable = False
            self.notices.append(f"{error} {lost} are left as they are, and changes are not kept.")
        self._written = as_data(Habits, self.habits)

    def _read(self) -> Habits:
        documents = read_table(self.path, TABLE).documents
        try:
            habits: Habits = from_data(Habits, documents[0]) if documents else Habits()
        except ValueError:
            raise Damaged from None
        return habits

    def keep(self) -> None:
        """It writes only if something has changed."""
        data = as_data(Habits, self.habits)
        if self._is_writable and data != self._written:
            write_table(self.path, TABLE, [data])
            self._written = data
