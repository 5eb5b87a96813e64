"""A list in which a quick slot's key puts the line under the cursor in that slot."""

from collections.abc import Sequence
from typing import Any

from game.api.details import Offer
from game.ui.modes.controller import PlayController
from game.ui.modes.menu import Menu, MenuItem
from game.ui.modes.moving import MOVES
from game.ui.shell import Hints
from game.ui.shortcuts import SLOTS, shortcut_to, slot_action


def fill_slot(controller: PlayController, number: int, offer: Offer) -> None:
    """A thing is in one slot at a time, so this takes it out of any other."""
    shortcut, slots = shortcut_to(controller.game, offer), controller.habits.slots
    if shortcut is None:
        return
    for other, held in list(slots.items()):
        is_same_kind = (held.verb, held.key) == (shortcut.verb, shortcut.key)
        if is_same_kind and (held.verb != "equip" or held.item == shortcut.item):
            del slots[other]
    slots[number] = shortcut
    controller.keep_habits()
    look = next(each for each in controller.slots() if each.number == number)
    key = controller.shell.keymap.key(slot_action(number)) or f"slot {number}"
    controller.log.say(f"[{key}] is now: {look.words}.", "good")


class SlotMenu(Menu):
    def __init__(
        self,
        controller: PlayController,
        title: str,
        lines: Sequence[tuple[MenuItem, Offer | None]],
        **options: Any,
    ) -> None:
        self._lines = list(lines)
        super().__init__(controller.shell, title, self._entries, **options)
        self.controller = controller
        # By key: lines that are left out until it is pressed, and then say why they cannot be done.
        self.unlisted: dict[str, tuple[MenuItem, Offer | None]] = {}

    def _entries(self) -> list[MenuItem]:
        return [entry for entry, _ in self._lines]

    @property
    def _offers(self) -> list[Offer | None]:
        return [offer for _, offer in self._lines]

    def reveal(self, key: str) -> None:
        if key in self.unlisted:
            self._lines.append(self.unlisted.pop(key))
            self.reload()

    def press(self, key: str) -> None:
        self.reveal(key)
        action = self.shell.keymap.action(key)
        number = next((each for each in SLOTS if slot_action(each) == action), None)
        # A slot may have been given a key that lists need.
        is_the_lists = key in ("enter", "tab", "backspace", *MOVES) or any(
            each.key == key for each in self.entries
        )
        if number is None or is_the_lists:
            super().press(key)
        elif self.entries and (offer := self._offers[self.cursor]):
            self.close()
            fill_slot(self.controller, number, offer)

    def hints(self) -> Hints:
        *rest, close = super().hints()
        first, last = (self.shell.keymap.key(slot_action(n)) for n in (SLOTS[0], SLOTS[-1]))
        can_fill = self.entries and self._offers[self.cursor] and first and last
        return [*rest, *([(f"{first}-{last}", "quick slot")] if can_fill else []), close]
