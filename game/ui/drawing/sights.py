"""The things and the kinds of ground that are in sight, for the sidebar to name."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from game.api.view import Scene, TerrainLook

# Nobody needs these explained: plain ground, walls, and doors that simply open.
PLAIN_GLYPHS = "·#+'"


class Sight(NamedTuple):
    glyph: str
    color: str
    name: str
    is_harmful: bool
    is_ground: bool
    number: int = 1


def is_worth_naming(look: TerrainLook) -> bool:
    return look.harmful or look.has_deeds or look.glyph not in PLAIN_GLYPHS


def _ground(look: TerrainLook) -> Sight:
    return Sight(look.glyph, look.color, look.name, look.harmful or look.glyph == "×", True)


class Sights:
    def __init__(self) -> None:
        self._state: object = None
        self._sights: tuple[Sight, ...] = ()

    def of(self, scene: Scene) -> tuple[Sight, ...]:
        """Harm first, then finds, then the rest. A step does not reorder them."""
        ground = scene.map
        known, sight = (np.frombuffer(layer, np.uint8) for layer in (ground.known, ground.sight))
        terrains = set(known[sight > 0].tobytes()) - {0}
        things = [each for each in scene.things if ground.in_sight(each.at)]
        exits = [each for each in scene.exits if ground.in_sight(each.at)]
        state = (terrains, things, exits, ground.legend)
        if state == self._state:
            return self._sights
        looks = [ground.legend[index - 1] for index in sorted(terrains)]
        sights = Counter(
            Sight(each.glyph, each.color, each.name, each.harmful, False)
            for each in sorted(things, key=lambda each: (not each.notable, not each.is_item))
        )
        for way in exits:
            if look := ground.terrain(way.at):
                sights[Sight(look.glyph, look.color, way.name, False, False)] += 1
                looks = [each for each in looks if each != look]
        for look in looks:
            if is_worth_naming(look):
                sights[_ground(look)] = 1
        counted = (each._replace(number=number) for each, number in sights.items())
        self._state = state
        self._sights = tuple(sorted(counted, key=lambda each: not each.is_harmful))
        return self._sights
