"""All shipped content can be told apart with no colour, and read under every theme and palette."""

import re
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

from game.api.view import Glow, TerrainLook
from game.mapgen.vaults import _fitting
from game.modding.library import shipped_content
from game.packs.schemas.vaults import Machine, Vault
from game.ui.drawing.map_ground import colors_of
from game.ui.ink import LIT, REMEMBERED, SEEN, Ink
from game.ui.shade import packed
from game.ui.theme import Theme, in_ascii

CONTENT = shipped_content()
TERRAINS = [each for each in CONTENT.terrains.values() if not each.hidden]
FIGURES = [*CONTENT.monsters.values(), *CONTENT.items.values(), *CONTENT.features.values()]
THEMES = ("dark", "light", "high-contrast", "colour-blind")
# The background, the text, colours 1 to 6, and the bright ones that bold may turn those into.
XTERM = "cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff"
TANGO = "cc0000 4e9a06 c4a000 3465a4 75507b 06989a ef2929 8ae234 fce94f 729fcf ad7fa8 34e2e2"
SOLAR = "dc322f 859900 b58900 268bd2 d33682 2aa198 cb4b16 586e75 657b83 839496 6c71c4 93a1a1"
CAMPBELL = "c50f1f 13a10e c19c00 0037da 881798 3a96dd e74856 16c60c f9f1a5 3b78ff b4009e 61d6d6"
PALETTES = {
    "dark": [
        f"000000 e5e5e5 {XTERM}",
        f"2e3436 d3d7cf {TANGO}",
        f"002b36 839496 {SOLAR}",
        f"0c0c0c cccccc {CAMPBELL}",
    ],
    "light": [f"ffffff 000000 {XTERM}", f"eeeeec 2e3436 {TANGO}", f"fdf6e3 657b83 {SOLAR}"],
}


def answer_to(terrain):
    """What a player has to know before stepping on it, the most pressing first."""
    if terrain.falls:
        return "about to be struck"
    if terrain.opens:
        return "opens"
    if not terrain.walkable:
        return "a drop" if terrain.swallows else "in the way"
    if terrain.effects:
        return "harm in the air" if terrain.airborne else "harm"
    if not terrain.transparent:
        return "hides"
    return "noisy" if terrain.noise else "slow" if terrain.cost > 1 else "safe"


def meanings():
    found = defaultdict(lambda: defaultdict(list))
    for each in TERRAINS:
        is_fixture = not each.walkable and (each.light or each.glyph == "&")
        found[each.glyph]["a feature" if is_fixture else answer_to(each)].append(each.id)
    for each in CONTENT.features.values():
        found[each.glyph]["a trap" if each.trigger else "a feature"].append(each.id)
    for each in CONTENT.items.values():
        found[each.glyph]["an item"].append(each.id)
    for each in CONTENT.monsters.values():
        found[each.glyph]["a creature"].append(each.id)
    found["@"]["the hero"].append("")
    return found


def test_a_glyph_has_one_meaning():
    assert {glyph: dict(uses) for glyph, uses in meanings().items() if len(uses) > 1} == {}


def test_letters_are_creatures_and_the_manual_explains_the_rest():
    manual = (Path(__file__).parents[2] / "docs" / "glyphs.md").read_text(encoding="utf-8")
    explained = {"`", *re.findall(r"`(\S)`", manual)}
    unexplained = {
        glyph: dict(uses)
        for glyph, uses in meanings().items()
        if (list(uses) != ["a creature"] if re.match("[A-Za-z]", glyph) else glyph not in explained)
    }
    assert unexplained == {}


def test_in_ascii_no_harm_looks_like_anything_harmless():
    harms = {"about to be struck", "harm", "harm in the air", "a trap"}
    harmful, harmless = set(), set()
    for glyph, uses in meanings().items():
        assert in_ascii(glyph) != "?" or glyph in "?≡¶", f"{glyph} has no ASCII form"
        if "a creature" not in uses:
            (harmful if harms & set(uses) else harmless).add(in_ascii(glyph))
    assert harmful & harmless == set()


def natives_of(floor):
    """Those that the floor may draw at random, and whom they bring."""
    found = []
    for role in CONTENT.roles.values():
        kinds = [
            m for m in CONTENT.monsters.values() if m.role == role.id and m.found_at(floor.level)
        ]
        if role.groups or (role.boss and floor.boss):
            found += [m for m in kinds if floor.region in m.regions] or [
                m for m in kinds if not m.regions
            ]
    return found + [CONTENT.monsters[key] for each in found for key in each.escort]


def guests_of(floor):
    """Those that a vault may put on the floor by name."""
    vaults, machines = CONTENT.all(Vault), CONTENT.all(Machine)
    entries = [vaults[key] for key in (floor.map, *floor.sure_vaults) if key]
    entries += [machines[key] for key in floor.sure_machines]
    if not floor.map:
        for sort, (_, most) in (CONTENT.regions[floor.region].vaults | floor.vaults).items():
            entries += _fitting(CONTENT, sort, floor.id) if most else []
    parts = (part for each in entries if isinstance(each, Machine) for part in each.parts)
    rooms = [vaults[key] for part in parts for key, _ in part.options]
    rooms += [each for each in entries if isinstance(each, Vault)]
    tiles = (tile for room in rooms for stamp in room.legend.values() for tile in stamp.outcomes)
    return [CONTENT.monsters[tile.monster] for tile in tiles if tile.monster]


def test_no_two_foes_of_one_floor_share_a_letter():
    letters = defaultdict(set)
    for floor in CONTENT.floors.values():
        for each in (*(natives_of(floor) if floor.monster_percent else ()), *guests_of(floor)):
            if each.side == "hostile" and each.glyph.isalpha():
                letters[floor.id, each.glyph].add(each.id)
    assert len(letters) > 100
    assert {(glyph, *sorted(ids)) for (_, glyph), ids in letters.items() if len(ids) > 1} == set()


def luminance(rgb):
    linear = (
        c / 12.92 if c <= 0.03928 else ((c + 0.055) / 1.055) ** 2.4 for c in np.divide(rgb, 255)
    )
    return np.dot(list(linear), (0.2126, 0.7152, 0.0722))


def contrast(one, other):
    low, high = sorted((luminance(one), luminance(other)))
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize("name", PALETTES)
def test_sixteen_colours_show_on_common_palettes(name):
    theme = Theme(name, "sixteen", False)
    inks = [Ink(each.color, None, bold) for each in (*TERRAINS, *FIGURES) for bold in (False, True)]
    for style in {theme.style(ink) for ink in inks}:
        number = style.color.number
        place = 1 if number is None else number + 1 if number < 8 else number - 1
        for palette in PALETTES[name]:
            colors = [tuple(bytes.fromhex(each)) for each in palette.split()]
            for shown in (place, place + 6) if style.bold and 1 < place < 8 else (place,):
                assert contrast(colors[shown], colors[0]) > 1.85, (style, palette)


def shade(sight, *light):
    return int(packed(sight, np.array(8), np.array(light)))


def colors_in(theme, ink):
    style = theme.style(ink)
    return tuple(style.color.get_truecolor()), tuple(style.bgcolor.get_truecolor())


def ground_ink(terrain, light):
    glow = Glow(terrain.color, terrain.light) if terrain.light else None
    look = TerrainLook(
        *("", terrain.glyph, terrain.color, terrain.background, 1, False, terrain.solid, False),
        blocks_sight=not terrain.transparent,
        glow=glow,
    )
    return Ink(*colors_of(look), False, light)


LIGHTS = [shade(SEEN, 0, 0, 0), shade(SEEN, 5, 5, 4), shade(LIT, 15, 12, 6), shade(LIT, 6, 12, 15)]


@pytest.mark.parametrize("name", THEMES)
def test_figures_and_harm_stand_out_in_any_light(name):
    theme, faint = Theme(name, "full", False), set()
    floors = {CONTENT.terrains[each.floor].id for each in CONTENT.regions.values()}
    for light in LIGHTS:
        for terrain in TERRAINS:
            ink = ground_ink(terrain, light)
            if terrain.effects and contrast(*colors_in(theme, ink)) < 2:
                faint.add(terrain.id)
            if terrain.id in floors or terrain.name == "shallow water":
                for color in {each.color for each in FIGURES}:
                    if contrast(*colors_in(theme, ink._replace(color=color, bold=True))) < 3.2:
                        faint.add((color, terrain.id))
    assert faint == set()


@pytest.mark.parametrize("name", THEMES)
def test_remembered_water_floor_and_wall_differ_in_their_surfaces(name):
    theme, memory = Theme(name, "full", False), shade(REMEMBERED, 0, 0, 0)
    for region in CONTENT.regions.values():
        water, floor, wall = (
            np.array(colors_in(theme, ground_ink(CONTENT.terrains[key], memory))[1])
            for key in ("core:water", region.floor, region.wall)
        )
        assert min(abs(water - wall).sum(), abs(floor - wall).sum()) >= 12, region.id
