"""From an Ink to what this terminal can show."""

import unicodedata
from colorsys import hls_to_rgb, rgb_to_hls
from typing import Literal

import tomli
from rich.color import Color
from rich.style import Style

from game.core.paths import ASSETS
from game.ui.ink import LIT, REMEMBERED, Ink

Depth = Literal["full", "sixteen", "none"]
Rgb = tuple[float, float, float]

LAMPLIGHT: Rgb = (1.0, 0.78, 0.42)
MEMORY: Rgb = (0.36, 0.42, 0.58)
_ASCII = str.maketrans("·×−–…─│╭╮╰╯├┤▸█━§¤↑↓←→◆“”’•°", '.x--~-|++++++>#=&*^v<>*""\'o`')
_SIXTEEN = {
    "text": "default",
    "dim": "default",
    "faint": "bright_black",
    "accent": "yellow",
    "good": "green",
    "bad": "red",
    "warning": "yellow",
    "danger": "bright_red",
}
_SIXTEEN_BACKGROUNDS = {
    "life": "red",
    "power": "blue",
    "action": "magenta",
    "progress": "green",
    "accent": "magenta",
    "aim": "blue",
    "threat": "red",
}
_HUES = ("red", "yellow", "green", "cyan", "blue", "magenta")


def _rgb(color: str) -> Rgb:
    red, green, blue = bytes.fromhex(color[1:])
    return red / 255, green / 255, blue / 255


def _blend(base: Rgb, toward: Rgb, share: float) -> Rgb:
    red, green, blue = (a + (b - a) * share for a, b in zip(base, toward, strict=True))
    return red, green, blue


def _color(rgb: Rgb) -> Color:
    return Color.from_rgb(*(round(255 * part) for part in rgb))


def in_ascii(text: str) -> str:
    """Each cell becomes one ASCII character, so that nothing moves."""
    if text.isascii():
        return text
    cells = []
    for character in text.translate(_ASCII):
        base = unicodedata.normalize("NFKD", character)[0]
        wide = unicodedata.east_asian_width(character) in "WF"
        if unicodedata.combining(character):
            continue
        if wide:
            cells.append("??")
        else:
            cells.append(base if base.isascii() else "?")
    return "".join(cells)


class Theme:
    def __init__(self, name: str, depth: Depth, ascii_only: bool) -> None:
        roles = tomli.loads((ASSETS / "themes.toml").read_text(encoding="utf-8"))[name]
        self.tint = roles.pop("tint")
        self.roles = {role: _rgb(color) for role, color in roles.items()}
        self.depth = depth
        self.ascii_only = ascii_only
        self._styles: dict[Ink, Style] = {}

    def style(self, ink: Ink) -> Style:
        if ink not in self._styles:
            make = {"full": self._full, "sixteen": self._sixteen, "none": self._colorless}[
                self.depth
            ]
            self._styles[ink] = make(ink)
        return self._styles[ink]

    def _adapted(self, color: str, is_background: bool) -> Rgb:
        if color in self.roles:
            return self.roles[color]
        hue, lightness, saturation = rgb_to_hls(*_rgb(color))
        if self.tint == "darken":
            lightness = 0.92 - lightness / 2 if is_background else min(0.42, 0.62 - lightness / 2.4)
        elif self.tint == "brighten":
            lightness = lightness if is_background else max(0.68, lightness)
        elif self.tint == "shift" and 0.19 < hue < 0.45:
            hue = 0.5  # Greens become cyan, which stays apart from red.
        return hls_to_rgb(hue, lightness, saturation)

    def _full(self, ink: Ink) -> Style:
        paper = self.roles["paper"]
        color = self._adapted(ink.color, False)
        background = self._adapted(ink.background, True) if ink.background else paper
        is_marked = ink.background in self.roles
        if ink.light == REMEMBERED:
            color = _blend(
                _blend(color, MEMORY, 0.6), paper, 0.1 if self.tint == "brighten" else 0.38
            )
            background = background if is_marked else _blend(background, paper, 0.65)
        elif ink.light == LIT and not is_marked:
            color = color if self.tint == "darken" else _blend(color, LAMPLIGHT, 0.22)
            background = _blend(background, LAMPLIGHT, 0.3 if self.tint == "darken" else 0.11)
        return Style(color=_color(color), bgcolor=_color(background), bold=ink.bold)

    def _sixteen(self, ink: Ink) -> Style:
        """The terminal's own palette and background, so nothing dark can vanish into black."""
        if ink.color in self.roles:
            color = _SIXTEEN.get(ink.color, "default")
        else:
            hue, lightness, saturation = rgb_to_hls(*_rgb(ink.color))
            color = "default" if saturation < 0.25 else _HUES[round(hue * 6) % 6]
            color = f"bright_{color}" if color != "default" and lightness > 0.6 else color
        background = _SIXTEEN_BACKGROUNDS.get(ink.background or "", "default")
        color = "bright_black" if ink.light == REMEMBERED else color
        return Style(
            color="bright_white" if background != "default" else color,
            bgcolor=background,
            bold=ink.bold or ink.light == LIT,
            reverse=ink.background == "selected",
            underline=ink.background == "reach",
        )

    def _colorless(self, ink: Ink) -> Style:
        return Style(
            color="default",
            bgcolor="default",
            bold=ink.bold or ink.light == LIT,
            dim=ink.light == REMEMBERED or ink.color == "faint",
            reverse=ink.background == "selected" or ink.background in _SIXTEEN_BACKGROUNDS,
            underline=ink.background == "reach",
        )
