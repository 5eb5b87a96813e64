"""The map: lit ground, and all that stands on it or marks it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from game.api.view import MapView, Scene
from game.core.fields import Mask
from game.core.grid import Pos, distance
from game.ui.cells import Cells
from game.ui.drawing.effects import Sparks
from game.ui.drawing.map_camera import followed
from game.ui.drawing.map_ground import Grain, colors_of, rock_color, strata
from game.ui.drawing.map_light import Lighting, Source, source_of
from game.ui.ink import REMEMBERED, SEEN, TEXT, Ink, Row, Span
from game.ui.layout import Box
from game.ui.shade import IN_REACH, Shades, blend, hex_of, packed, rgb_of

HERO_GLYPH = "@"
GHOST_COLOR = "#7fa6d9"
# The colour, reach and power of the light around the hero, and around a boss.
LANTERN = ("#ffe9c4", 7, 0.62)
BOSS_REACH, BOSS_POWER = 3, 0.9
# All the sparks of a frame share this much light, and only so many of them are worked out.
SPARK_REACH, SPARK_POWER, MOST_SPARK_LIGHTS = 5, 0.7, 12
# The camera jumps when the hero is within this share of the panel from an edge.
MARGIN_SHARE = 0.27
CURSOR_MARGIN = 3
# From here, the camera has to choose afresh.
NOWHERE: Pos = (-9999, -9999)
BLANK: Span = (" ", TEXT)
# Plain floor shows the first of these that the chance of being noticed there reaches.
PLAIN_FLOOR = "·"
WATCHED = ((0.5, "•", "#b8483e"), (0.15, "°", "#b8962e"))
# A cell's key is its shade, and below that its terrain.
TERRAIN_BITS = 8
MOST_LOOKS = 20_000


@dataclass
class Marks:
    """What is drawn over the map for the moment."""

    # A background for each tile, and a glyph for where the tile is bare.
    tiles: dict[Pos, tuple[str, str | None]] = field(default_factory=dict)
    sparks: Sparks = field(default_factory=dict)
    cursor: Pos | None = None
    # The chance, on each tile, of being noticed in a turn there.
    watched: dict[Pos, float] = field(default_factory=dict)
    # Where the hero of the run being raced is.
    ghost: Pos | None = None


def _moving_lights(scene: Scene, sparks: Sparks) -> Iterator[Source]:
    yield Source(scene.hero.at, *LANTERN)
    for each in scene.creatures:
        if each.in_sight and each.is_boss:
            color = each.glow.color if each.glow else each.color
            yield Source(each.at, color, BOSS_REACH, BOSS_POWER)
        elif each.in_sight and each.glow:
            yield source_of(each.at, each.glow)
    shining = [(at, each) for at, each in sparks.items() if each.shines and scene.map.in_sight(at)]
    shining = shining[:: 1 + len(shining) // MOST_SPARK_LIGHTS]
    for at, spark in shining:
        power = SPARK_POWER * min(3, len(spark.glyphs)) / 3 / len(shining) ** 0.5
        yield Source(at, spark.color, SPARK_REACH, round(power, 2))


class _Ground:
    """The key of each tile of a map, and the span that each key stands for."""

    def __init__(self, ground: MapView) -> None:
        self.form = (ground.width, ground.height, ground.legend)
        self._lighting, self._grain = Lighting(ground), Grain(ground)
        self._surfaces = [(look.glyph, *colors_of(look)) for look in ground.legend]
        self._remembered_for: object = None
        self._lit_for: object = None
        # The keys as things are; with no light at all; and with nothing in sight.
        self.keys: Shades = np.zeros((ground.height, ground.width), np.int32)
        self._unlit = self._remembered = self.keys
        self.rock = ""
        self.spans: dict[int, Span] = {}
        # The first and last column, and row, of known ground.
        self.extent = ((0, 0), (0, 0))

    def update(self, scene: Scene, sparks: Sparks) -> None:
        ground, lights = scene.map, tuple(_moving_lights(scene, sparks))
        if (ground.known, scene.things) != self._remembered_for:
            self._remembered_for, self._lit_for = (ground.known, scene.things), None
            self._remember(scene)
        if (ground.sight, lights) == self._lit_for:
            return
        self._lit_for = (ground.sight, lights)
        every_sight = np.frombuffer(ground.sight, np.uint8)
        places = (every_sight > 0).nonzero()[0]
        sight = every_sight.take(places).astype(np.int32)
        shades = packed(sight, 0, self._lighting.at(places, sight, lights))
        self.keys = self._remembered.copy()
        self.keys.put(places, shades << TERRAIN_BITS | self._unlit.take(places))

    def _remember(self, scene: Scene) -> None:
        known = np.ndarray(self.keys.shape, np.uint8, scene.map.known)
        self._lighting.cast(known, scene.things)
        self._unlit = packed(REMEMBERED, self._grain.of(known)) << TERRAIN_BITS | known
        lamps = packed(REMEMBERED, 0, self._lighting.remembered())
        self._remembered = lamps << TERRAIN_BITS | self._unlit
        self.extent = (_ends(known.max(axis=0) > 0), _ends(known.max(axis=1) > 0))
        if (rock := rock_color(scene.map)) != self.rock or len(self.spans) > MOST_LOOKS:
            self.rock, self.spans = rock, {}

    def span(self, key: int) -> Span:
        if key not in self.spans:
            shade, index = divmod(key, 1 << TERRAIN_BITS)
            glyph, color, background = (
                self._surfaces[index - 1] if index else (" ", "rock", self.rock)
            )
            self.spans[key] = (glyph, Ink(color, background, False, shade))
        return self.spans[key]

    def seen_through(self, left: int, top: int, width: int, height: int) -> Shades:
        """The keys of a panel's cells."""
        cells = packed(REMEMBERED, strata(left, top, width, height)) << TERRAIN_BITS
        part = self.keys[max(0, top) : max(0, top + height), max(0, left) : max(0, left + width)]
        y, x = max(0, -top), max(0, -left)
        inside = cells[y : y + part.shape[0], x : x + part.shape[1]]
        np.copyto(inside, part, where=part.astype(np.uint8) > 0)
        return cells


def _ends(used: Mask) -> tuple[int, int]:
    return int(used.argmax()), len(used) - 1 - int(used[::-1].argmax())


class MapDrawer:
    """Its rows are the same objects until they change."""

    def __init__(self) -> None:
        self.corner = NOWHERE
        self._corners: dict[Box, Pos] = {}
        self._box = Box(0, 0, 0, 0)
        self._ground: _Ground | None = None
        # As last drawn. A key of −1 marks a cell that has something over its ground.
        self._keys: Shades = np.zeros((0, 0), np.int32)
        self._cells: list[list[Span]] = []
        self._rows: list[Row] = []
        self._spans: object = None

    def start_afresh(self) -> None:
        """On another floor, where the camera stood means nothing."""
        self.corner, self._corners = NOWHERE, {}

    def tile_at(self, x: int, y: int) -> Pos | None:
        box = self._box
        return (x - box.x + self.corner[0], y - box.y + self.corner[1]) if box.holds(x, y) else None

    def cell_of(self, at: Pos) -> Pos | None:
        box = self._box
        x, y = at[0] - self.corner[0] + box.x, at[1] - self.corner[1] + box.y
        return (x, y) if box.holds(x, y) else None

    def draw(self, scene: Scene, box: Box, marks: Marks, corner: Pos | None = None) -> list[Row]:
        """Unless it is given the tile for the top left `corner`, it follows the hero."""
        ground = self._ground
        if ground is None or ground.form != (scene.map.width, scene.map.height, scene.map.legend):
            ground = self._ground = _Ground(scene.map)
        ground.update(scene, marks.sparks)
        if box != self._box:
            # A menu that takes part of the panel for a while leaves the view as it found it.
            self._corners[self._box] = self.corner
            self._box, self.corner = box, self._corners.pop(box, NOWHERE)
        left, top = self.corner = corner or self._followed(scene, marks.cursor, ground)
        keys = ground.seen_through(left, top, box.width, box.height)
        if keys.shape != self._keys.shape or ground.spans is not self._spans:
            self._keys, self._spans = np.full_like(keys, -1), ground.spans
            self._cells = [[BLANK] * box.width for _ in range(box.height)]
            self._rows = [()] * box.height
        changed = np.nonzero(keys != self._keys)
        rows, columns = changed[0].tolist(), changed[1].tolist()
        cells, spans, touched = self._cells, ground.spans, set(rows)
        for y, x, key in zip(rows, columns, keys[changed].tolist(), strict=True):
            cells[y][x] = spans.get(key) or ground.span(key)
        for (x, y), span in _Overlay(scene, ground).cells(marks).items():
            if 0 <= x - left < box.width and 0 <= y - top < box.height:
                cells[y - top][x - left], keys[y - top, x - left] = span, -1
                touched.add(y - top)
        self._keys = keys
        for y in touched:
            if (row := Cells(cells[y])) != self._rows[y]:
                self._rows[y] = row
        return list(self._rows)

    def _followed(self, scene: Scene, cursor: Pos | None, ground: _Ground) -> Pos:
        here = scene.hero.at
        near = (each for each in scene.creatures if each.is_threat or distance(here, each.at) == 1)
        others = [here] if cursor else [each.at for each in near]
        x, y = (
            followed(
                self.corner[axis],
                size,
                (cursor or here)[axis],
                CURSOR_MARGIN if cursor else round(size * MARGIN_SHARE),
                [at[axis] for at in others],
                ground.extent[axis],
            )
            for axis, size in enumerate((self._box.width, self._box.height))
        )
        return x, y


@lru_cache(maxsize=1024)
def _figure(glyph: str, color: str, under: Ink) -> Span:
    """It stands on its ground and shares its light. What is only detected has neither."""
    return glyph, Ink(color, under.background, True, REMEMBERED if under == TEXT else under.light)


class _Overlay:
    """All that is drawn over the ground, each layer over the last."""

    def __init__(self, scene: Scene, ground: _Ground) -> None:
        self._scene, self._ground = scene, ground
        self._cells: dict[Pos, Span] = {}

    def cells(self, marks: Marks) -> dict[Pos, Span]:
        scene, cells = self._scene, self._cells
        for at, chance in marks.watched.items():
            shown = next((each for each in WATCHED if chance >= each[0]), None)
            glyph, ink = self._under(at)
            if shown and glyph == PLAIN_FLOOR:
                cells[at] = (shown[1], ink._replace(color=shown[2]))
        if marks.ghost:
            cells[marks.ghost] = (HERO_GLYPH, Ink(GHOST_COLOR, "track"))
        for thing in sorted(scene.things, key=lambda thing: (thing.harmful, thing.is_item)):
            self._put(thing.at, thing.glyph, thing.color)
        self._put_creatures()
        threats = dict.fromkeys(scene.map.threatened, ("threat", "×"))
        for at, (background, bare_glyph) in (marks.tiles | threats).items():
            glyph, ink = cells.get(at) or self._under(at)
            glyph = glyph if at in cells else bare_glyph or glyph
            if background != "reach":
                cells[at] = (glyph, ink._replace(background=background))
            elif at != scene.hero.at:
                cells[at] = (glyph, ink._replace(light=ink.light | IN_REACH))
        self._put_sparks(marks.sparks)
        if marks.cursor:
            glyph, _ = cells.get(marks.cursor) or self._under(marks.cursor)
            cells[marks.cursor] = (glyph, Ink("paper", "accent", True))
        return cells

    def _under(self, at: Pos) -> Span:
        (x, y), ground = at, self._ground
        height, width = ground.keys.shape
        key = ground.keys.item(y, x) if 0 <= x < width and 0 <= y < height else 0
        return ground.span(key) if key % (1 << TERRAIN_BITS) else BLANK

    def _put(self, at: Pos, glyph: str, color: str) -> None:
        self._cells[at] = _figure(glyph, color, self._under(at)[1])

    def _put_creatures(self) -> None:
        scene, cells = self._scene, self._cells
        for each in scene.creatures:
            self._put(each.at, each.glyph, each.color)
            ink = cells[each.at][1]
            if not each.in_sight:
                ink = Ink(each.color, None, True, SEEN)
            if each.is_ally:
                ink = Ink(each.color, "ally", True)
            elif each.is_boss and each.in_sight:
                ink = Ink(each.color, "boss", True)
            cells[each.at] = (each.glyph, ink)
        cells[scene.hero.at] = (HERO_GLYPH, Ink("text", "hero", True))

    def _put_sparks(self, sparks: Sparks) -> None:
        scene, cells = self._scene, self._cells
        standing = {scene.hero.at, *(each.at for each in scene.creatures)} if sparks else set()
        for at, spark in sparks.items():
            glyph, _ = cells.get(at) or self._under(at)
            if at not in standing and spark.glyphs[0] != " ":
                glyph = spark.glyphs[0]
            heat = 0.2 * min(3, len(spark.glyphs)) + 0.2 * (at in standing)
            background = hex_of(blend((0, 0, 0), rgb_of(spark.color), heat))
            cells[at] = (glyph, Ink("flash" if at in standing else spark.color, background, True))
