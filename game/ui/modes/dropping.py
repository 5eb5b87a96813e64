"""Making room in the pack."""

from dataclasses import replace
from functools import partial

from game.api.commands import Drop
from game.api.details import Offer
from game.api.view import ItemView
from game.assist.clutter import clutter
from game.core.text import capital, counted, listed, some
from game.ui.modes.controller import PlayController
from game.ui.modes.menu import Menu, MenuItem
from game.ui.modes.offers import fullness, item_entry
from game.ui.parts import Dialog

ALL, ALL_KEY = "All the clutter", "*"


class DropMenu(Menu):
    """It stays open while all is calm. What would be missed least comes first."""

    def __init__(self, controller: PlayController) -> None:
        self.controller = controller
        self._last_dropped = ""
        super().__init__(
            controller.shell,
            "",
            self._entries,
            stays=True,
            detail_lines=5,
            keeps_map=False,
        )

    def reload(self) -> None:
        self.title = f"Drop: {fullness(self.controller)}"
        super().reload()

    def describe(self) -> Dialog:
        """The list covers the log, so a slip of the finger must show here."""
        return replace(super().describe(), footer=self._last_dropped)

    def _refusal(self, item: ItemView) -> str | None:
        offers: tuple[Offer, ...] = self.controller.game.item_offers(item.entity)
        return next(each.refusal for each in offers if isinstance(each.command, Drop))

    def _entries(self) -> list[MenuItem]:
        game, scene = self.controller.game, self.controller.scene
        idle, weights = clutter(game, scene), game.burden().weights

        def rank(item: ItemView) -> tuple[bool, bool]:
            return item.entity not in idle, item.is_for_fights or not item.is_spare

        entries = []
        for item in sorted((each for each in scene.pack if not each.worn), key=rank):
            entry = item_entry(
                self.controller, item, partial(self._drop, [item]), self._refusal(item)
            )
            weight = f"weighs {weights[item.entity]:g}" if weights.get(item.entity) else ""
            entry.note = "  ".join(filter(None, (idle.get(item.entity), weight)))
            entries.append(entry)
        return [self._all_at_once(idle), *entries]

    def _all_at_once(self, idle: dict[int, str]) -> MenuItem:
        """It leaves out what the player has a key for, and treasures."""
        controller, habits = self.controller, self.controller.habits
        kept = {*habits.other_arms, *(each.item for each in habits.slots.values())}
        going = idle.keys() - kept - controller.game.burden().treasures
        items = [
            item
            for item in controller.scene.pack
            if item.entity in going and not self._refusal(item)
        ]
        # The line stays, so that Enter never drops what happens to be first.
        if not items:
            return MenuItem(ALL, refusal="You carry none. Choose one thing to drop.", key=ALL_KEY)
        names = f"{capital(listed(item.name for item in items))}."
        refusal = "There is no time for that in a fight." if self._is_pressed() else None
        drop = partial(self._drop, items)
        return MenuItem(ALL, drop, counted(len(items), "thing"), names, refusal, ALL_KEY)

    def _is_pressed(self) -> bool:
        scene = self.controller.scene
        return bool(scene.threats) or scene.hero.in_combat

    def _drop(self, items: list[ItemView]) -> None:
        controller, life = self.controller, self.controller.scene.hero.life
        what = counted(len(items), "thing") if items[1:] else some(items[0].name)
        self._last_dropped = f"Dropped: {what}"
        for item in items:
            is_dropped = controller.submit(Drop(item.entity))
            if self.shell.mode is not self:
                break
            if not is_dropped or self._is_pressed() or controller.scene.hero.life < life:
                self.close()
                break
