"""The map, seen through a camera that moves in jumps."""

from dataclasses import dataclass, field
from itertools import groupby

from game.api.view import MapView, Scene
from game.core.grid import Pos
from game.ui.ink import REMEMBERED, SEEN, TEXT, Ink, Row, Span
from game.ui.layout import Box

HERO: Span = ("@", Ink("text", "selected", True))
# The camera jumps when the hero is this near an edge of the panel.
MARGIN = (9, 5)
BLANK: Span = (" ", TEXT)
# Plain floor shows the first of these that the chance of being noticed there reaches.
PLAIN_FLOOR = "·"
WATCHED = ((0.5, "•", "bad"), (0.15, "°", "warning"))


@dataclass
class Marks:
    """What is drawn over the map for the moment."""

    # A background for each tile, and a glyph for where the tile is bare.
    tiles: dict[Pos, tuple[str, str | None]] = field(default_factory=dict)
    sparks: dict[Pos, Span] = field(default_factory=dict)
    cursor: Pos | None = None
    # The chance, on each tile, of being noticed in a turn there.
    watched: dict[Pos, float] = field(default_factory=dict)


def _followed(
    corner: int, size: int, extent: int, focus: int, margin: int, others: list[int]
) -> int:
    """Along one axis: where the panel starts on the map."""
    if extent <= size:
        return -((size - extent) // 2)
    wanted = [focus - margin, focus + margin, *others]
    low, high = max(0, min(wanted)), min(extent - 1, max(wanted))
    if high - low >= size:
        low, high = max(0, focus - margin), min(extent - 1, focus + margin)
    if low < corner or high >= corner + size:
        corner = max(high - size + 1, min(low, focus - size // 2))
    return max(0, min(extent - size, corner))


class MapDrawer:
    def __init__(self) -> None:
        self.corner: Pos = (-999, -999)
        self._box = Box(0, 0, 0, 0)
        self._rows: dict[int, tuple[object, Row]] = {}
        self._legend: object = None
        self._looks: dict[tuple[int, int], Span] = {}

    def tile_at(self, x: int, y: int) -> Pos | None:
        box = self._box
        return (x - box.x + self.corner[0], y - box.y + self.corner[1]) if box.holds(x, y) else None

    def draw(self, scene: Scene, box: Box, marks: Marks) -> list[Row]:
        ground, focus = scene.map, marks.cursor or scene.hero.at
        foes = [] if marks.cursor else [each.at for each in scene.threats]
        left, top = self.corner = (
            _followed(
                self.corner[0], box.width, ground.width, focus[0], MARGIN[0], [x for x, _ in foes]
            ),
            _followed(
                self.corner[1], box.height, ground.height, focus[1], MARGIN[1], [y for _, y in foes]
            ),
        )
        self._box = box
        if ground.legend is not self._legend and ground.legend != self._legend:
            self._legend, self._looks, self._rows = ground.legend, {}, {}
        overlays: dict[int, dict[int, Span]] = {}
        for (x, y), span in self._overlays(scene, marks).items():
            overlays.setdefault(y, {})[x] = span
        return [
            self._row(ground, y, left, box.width, overlays.get(y))
            for y in range(top, top + box.height)
        ]

    def _look(self, ground: MapView, index: int, light: int) -> Span:
        if (index, light) not in self._looks:
            look = ground.legend[index - 1] if index else None
            self._looks[index, light] = (
                (look.glyph, Ink(look.color, look.background, False, light)) if look else BLANK
            )
        return self._looks[index, light]

    def _ground(self, ground: MapView, at: Pos) -> Span:
        if ground.terrain(at) is None:
            return BLANK
        place = at[1] * ground.width + at[0]
        return self._look(ground, ground.known[place], ground.sight[place])

    def _overlays(self, scene: Scene, marks: Marks) -> dict[Pos, Span]:
        ground, cells = scene.map, dict[Pos, Span]()

        def put(at: Pos, glyph: str, color: str, bold: bool) -> None:
            under = self._ground(ground, at)[1]
            light = under.light
            if not ground.in_sight(at):
                light = SEEN if bold else REMEMBERED
            cells[at] = (glyph, Ink(color, under.background, bold, light))

        for at, chance in marks.watched.items():
            shown = next((each for each in WATCHED if chance >= each[0]), None)
            if shown and self._ground(ground, at)[0] == PLAIN_FLOOR:
                put(at, shown[1], shown[2], False)
        for thing in sorted(scene.things, key=lambda thing: (thing.harmful, thing.is_item)):
            put(thing.at, thing.glyph, thing.color, False)
        for each in scene.creatures:
            put(each.at, each.glyph, each.color, True)
            if each.is_ally:
                cells[each.at] = (each.glyph, cells[each.at][1]._replace(background="reach"))
        cells[scene.hero.at] = HERO
        threats = dict.fromkeys(ground.threatened, ("threat", "×"))
        for at, (background, bare_glyph) in (marks.tiles | threats).items():
            glyph, ink = cells.get(at) or self._ground(ground, at)
            cells[at] = (
                glyph if at in cells else bare_glyph or glyph,
                ink._replace(background=background),
            )
        standing = {scene.hero.at, *(each.at for each in scene.creatures)}
        for at, (glyph, ink) in marks.sparks.items():
            cells[at] = (cells[at][0] if at in standing else glyph, ink)
        if marks.cursor:
            glyph, _ = cells.get(marks.cursor) or self._ground(ground, marks.cursor)
            cells[marks.cursor] = (glyph, Ink("paper", "accent", True))
        return cells

    def _row(
        self, ground: MapView, y: int, left: int, width: int, overlay: dict[int, Span] | None
    ) -> Row:
        if not 0 <= y < ground.height:
            return ()
        first, last = max(0, left), min(ground.width, left + width)
        part = slice(y * ground.width + first, y * ground.width + last)
        known, sight = ground.known[part], ground.sight[part]
        key = (known, sight, left, width, overlay)
        if (cached := self._rows.get(y)) and cached[0] == key:
            return cached[1]
        looks = self._looks
        cells = [
            looks.get(pair) or self._look(ground, *pair) for pair in zip(known, sight, strict=True)
        ]
        for x, span in (overlay or {}).items():
            if first <= x < last:
                cells[x - first] = span
        cells = [BLANK] * (first - left) + cells + [BLANK] * (left + width - last)
        row = tuple((glyph * len(list(run)), ink) for (glyph, ink), run in groupby(cells))
        self._rows[y] = (key, row)
        return row
