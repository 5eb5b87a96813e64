"""The colours of an Ink under a theme, with the light that falls on it."""

from colorsys import hls_to_rgb, rgb_to_hls
from functools import cache

from game.ui.ink import REMEMBERED, Ink
from game.ui.shade import IN_REACH, Rgb, blend, rgb_of, unpacked

WHITE: Rgb = (1.0, 1.0, 1.0)
# What ground in sight gets with no lamp at all, and what remembered ground fades to and is seen by.
GLOOM: Rgb = (0.52, 0.56, 0.66)
MEMORY: Rgb = (0.36, 0.42, 0.58)
DUSK: Rgb = (0.44, 0.48, 0.58)
# The share of light that shows in the air, so that even dull ground takes its colour.
HAZE = 0.1
GRAIN = 0.3
# The least contrast of a glyph in sight, as WCAG measures it.
FIGURE_CONTRAST, GROUND_CONTRAST = 3.6, 2.2
# A surface darker than this is a hole, and is dark even on paper.
PIT = 0.05
WASH = 0.45
# Brighter than this, a background gains ever less, so that its glyph can still be read.
KNEE = 0.3


def _lit(surface: Rgb, ambient: Rgb, light: Rgb, gain: float, haze: float) -> Rgb:
    red = surface[0] * (ambient[0] + light[0]) * gain + haze * light[0]
    green = surface[1] * (ambient[1] + light[1]) * gain + haze * light[1]
    blue = surface[2] * (ambient[2] + light[2]) * gain + haze * light[2]
    # Too much light keeps its hue.
    most = max(1.0, red, green, blue)
    return red / most, green / most, blue / most


def _held_down(rgb: Rgb) -> Rgb:
    most = max(rgb)
    if most <= KNEE:
        return rgb
    share = (KNEE + (most - KNEE) * 0.45) / most
    return rgb[0] * share, rgb[1] * share, rgb[2] * share


def _luminance(rgb: Rgb) -> float:
    return float(0.2126 * rgb[0] ** 2.2 + 0.7152 * rgb[1] ** 2.2 + 0.0722 * rgb[2] ** 2.2) + 0.05


class Tinting:
    def __init__(self, roles: dict[str, Rgb], tint: str) -> None:
        self._roles, self._tint = roles, tint
        self._adapted = cache(self._adapt)

    def _adapt(self, color: str, is_background: bool) -> Rgb:
        if color in self._roles:
            return self._roles[color]
        hue, lightness, saturation = rgb_to_hls(*rgb_of(color))
        if self._tint == "darken" and is_background:
            lightness = 0.55 if lightness < PIT else 0.99 - lightness * 0.85
        elif self._tint == "darken":
            lightness = min(0.36, 0.56 - lightness / 2.4)
        elif self._tint == "brighten":
            lightness = lightness * 0.55 if is_background else max(0.68, lightness)
        elif self._tint == "shift" and 0.19 < hue < 0.45:
            hue = 0.5  # Greens become cyan, which stays apart from red.
        return hls_to_rgb(hue, lightness, saturation)

    def colors(self, ink: Ink) -> tuple[Rgb, Rgb]:
        """The glyph's and the background's."""
        paper = self._roles["paper"]
        color = self._adapted(ink.color, False)
        background = self._adapted(ink.background, True) if ink.background else paper
        sight, grain, light = unpacked(ink.light)
        if ink.color == "rock":
            rock = self._rock(ink.background or "paper", grain or 0.0)
            return rock, rock
        if grain is None:
            if ink.background and ink.color not in self._roles:
                color = self.legible(color, background, is_figure=True)
            return (blend(color, paper, 0.4) if sight == REMEMBERED else color), background
        shaded = self._on_paper if self._tint == "darken" else self._in_the_dark
        lit_color, lit_background = shaded(color, background, sight, grain, light, ink.bold)
        if ink.light & IN_REACH:
            lit_background = blend(lit_background, self._roles["reach"], WASH)
        if ink.background in self._roles:
            lit_background = background
        if sight != REMEMBERED:
            lit_color = self.legible(lit_color, lit_background, ink.bold)
        return lit_color, lit_background

    def legible(self, color: Rgb, background: Rgb, is_figure: bool) -> Rgb:
        """Paler or darker, as far as it takes to stand out, whatever colours a pack has chosen."""
        behind = _luminance(background)
        least = FIGURE_CONTRAST if is_figure else GROUND_CONTRAST
        for _ in range(8):
            if not 1 / least < _luminance(color) / behind < least:
                break
            color = blend(color, self._roles["flash"], 0.15)
        return color

    def _rock(self, wall: str, grain: float) -> Rgb:
        paper = self._roles["paper"]
        if self._tint == "brighten":
            return paper
        if self._tint == "darken":
            return blend(paper, self._adapted(wall, False), 0.03 + 0.025 * grain)
        return _lit(self._adapted(wall, False), WHITE, (0, 0, 0), 0.14 + 0.05 * grain, 0)

    def _in_the_dark(
        self, color: Rgb, background: Rgb, sight: int, grain: float, light: Rgb, is_figure: bool
    ) -> tuple[Rgb, Rgb]:
        """Figures keep their own colours in sight, since that is how they are known."""
        gain, is_stark = 1 + GRAIN * grain, self._tint == "brighten"
        # A pit stays black, however bright its brink.
        haze = HAZE * min(1.0, max(background) / 0.13) ** 2 * (0.5 if is_stark else 1)
        if sight == REMEMBERED:
            fade = 0.25 if is_figure or is_stark else 0.4
            color = _lit(
                blend(color, MEMORY, fade), WHITE, light, 0.85 if is_figure or is_stark else 0.62, 0
            )
            return color, _held_down(_lit(background, DUSK, light, gain, haze / 2))
        background = _held_down(_lit(background, GLOOM, light, gain, haze))
        if is_figure:
            return blend(color, WHITE, 0.15), _lit(background, WHITE, (0, 0, 0), 0.72, 0)
        return _lit(color, WHITE if is_stark else (0.8, 0.83, 0.9), light, 0.9, 0), background

    def _on_paper(
        self, color: Rgb, background: Rgb, sight: int, grain: float, light: Rgb, is_figure: bool
    ) -> tuple[Rgb, Rgb]:
        """Paper cannot be brighter, so light is a wash of colour and the dark is a shadow."""
        paper, strength = self._roles["paper"], max(light)
        background = _lit(background, WHITE, (0, 0, 0), 0.98 + 0.07 * grain, 0)
        if sight == REMEMBERED:
            faded = blend(blend(color, MEMORY, 0.3), paper, 0.15 if is_figure else 0.35)
            return faded, blend(background, paper, 0.4)
        if is_figure:
            background = blend(background, WHITE, 0.5)
        if strength:
            hue = (light[0] / strength, light[1] / strength, light[2] / strength)
            tinted = _lit(background, blend(WHITE, hue, 0.6), (0, 0, 0), 1.08, 0)
            background = blend(background, tinted, min(1.0, strength))
        return color, _lit(background, WHITE, (0, 0, 0), 0.9 + 0.1 * min(1.0, 2 * strength), 0)
