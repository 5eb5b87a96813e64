"""What chests and the like hold. The seed and the place fix it, so it is known before they are opened."""

from collections.abc import Iterator
from typing import NamedTuple

from game.core.grid import Pos
from game.core.rng import Stream
from game.mapgen.loot import Allows, common_item
from game.packs.content import Content
from game.world.components import Item


class Cache(NamedTuple):
    seed: str
    # The floor's `key` and `danger`.
    key: str
    danger: int
    at: Pos
    category: str

    def items(
        self, content: Content, count: int, allows: Allows, ruleset: str, luck: int = 0
    ) -> Iterator[Item]:
        """`luck` is the chance, in percent, that gear is a point better. It changes nothing else."""
        stream = Stream.named(self.seed, "cache", self.key, *self.at, self.category)
        depth = min(self.danger + 1, content.highest_danger)
        for _ in range(count):
            item = common_item(content, stream, depth, (self.category,), allows, ruleset)
            if item:
                if stream.percent(luck) and content.items[item.kind].has_quality:
                    item.plus += 1
                yield item
