"""How freely the careful bot uses things up: the more it has, the less each is worth keeping."""

from collections import Counter
from typing import Literal

from game.api.game import Game
from game.api.view import ItemView, Scene

# Healing draughts; charged tools; other flasks and scrolls.
Sort = Literal["healing", "tools", "others"]
PLENTY: dict[Sort, int] = {"healing": 8, "tools": 3, "others": 10}


class Supplies:
    def __init__(self, game: Game) -> None:
        self.game = game
        # What each known thing is. That never changes, and asking is slow.
        self._sorts: dict[int, Sort] = {}
        self._counted: tuple[ItemView, ...] | None = None
        self._counts = Counter[Sort]()

    def _sort(self, item: ItemView) -> Sort:
        if item.entity not in self._sorts:
            offers = self.game.item_offers(item.entity)
            is_tool = any(offer.charges is not None for offer in offers)
            heals = item.is_flask and any(offer.intent == "heal" for offer in offers)
            self._sorts[item.entity] = "tools" if is_tool else "healing" if heals else "others"
        return self._sorts[item.entity]

    def has_plenty(self, scene: Scene, sort: Sort) -> bool:
        if scene.pack is not self._counted:
            self._counted, self._counts = scene.pack, Counter()
            for item in scene.pack:
                if item.is_for_fights and item.known:
                    self._counts[self._sort(item)] += item.count
        return self._counts[sort] >= PLENTY[sort]
