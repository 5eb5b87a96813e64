"""From an Ink to what this terminal can show."""

import unicodedata
from colorsys import rgb_to_hls
from functools import lru_cache
from typing import Literal

import tomli
from rich.color import Color, ColorSystem
from rich.style import Style

from game.core.paths import ASSETS
from game.ui.ink import LIT, REMEMBERED, Ink
from game.ui.shade import IN_REACH, Rgb, rgb_of, unpacked
from game.ui.tinting import Tinting

Depth = Literal["full", "256", "sixteen", "none"]

MOST_STYLES = 50_000
_ASCII = (
    str.maketrans("·×−–…─│╭╮╰╯├┤▸█━↑↓←→◆“”’•°", '.x--~-|++++++>#=^v<>*""\'*1')
    # The map's own. ASCII has too few symbols for them all, but no harm shares one with safe ground.
    | str.maketrans("▲≈§∴¤☼▒░╫╪║±„∞□◊■♣♠≡Ω†¶¬♀♦☺", "^{5^4*#3|||+;~-_=&7?&%?-=*8")
    | dict.fromkeys(map(ord, "▘▝▀▖▌▞▛▗▚▐▜▄▙▟"), ord("*"))
)
_SIXTEEN = {
    "faint": "bright_black",
    "accent": "yellow",
    "good": "green",
    "bad": "red",
    "warning": "yellow",
    "danger": "bright_red",
    "flash": "red",
}
_SIXTEEN_BACKGROUNDS = {
    "life": "red",
    "boss_life": "magenta",
    "power": "blue",
    "action": "magenta",
    "progress": "green",
    "accent": "magenta",
    "aim": "blue",
    "threat": "red",
}
_REVERSED, _UNDERLINED = ("selected", "hero", "boss"), ("reach", "ally")
# Round the colour wheel. Plain blue is lost on black, and yellow and cyan on white.
_HUES_ON_DARK = ("red", "yellow", "green", "cyan", "bright_blue", "magenta")
_HUES_ON_LIGHT = ("red", "default", "green", "blue", "blue", "magenta")
# With 256 colours, a surface keeps its hue if its strongest part passes the first of these, and its
# weakest is under the second's share of that.
DARKEST_HUE, STRONG_HUE = 0.18, 0.36
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)


def _bytes(rgb: Rgb) -> tuple[int, int, int]:
    return round(255 * rgb[0]), round(255 * rgb[1]), round(255 * rgb[2])


def _pure(rgb: Rgb) -> Rgb | None:
    """A strong, dark colour as 256 colours can show it. None for any other."""
    most = max(rgb)
    if not DARKEST_HUE < most < 0.7 or min(rgb) > most * STRONG_HUE:
        return None
    red, green, blue = ((part / most) ** 2 * max(most, _CUBE_LEVELS[1] / 255) for part in rgb)
    return red, green, blue


def _nearest_of_256(rgb: Rgb) -> int:
    """Rich rounds dull colours to black or to a glare, where a grey is much nearer."""
    parts = _bytes(rgb)
    steps = [min(range(6), key=lambda step: abs(_CUBE_LEVELS[step] - part)) for part in parts]
    grey = max(0, min(23, round((sum(parts) / 3 - 8) / 10)))
    off_cube = sum(
        (_CUBE_LEVELS[step] - part) ** 2 for step, part in zip(steps, parts, strict=True)
    )
    if sum((8 + 10 * grey - part) ** 2 for part in parts) < off_cube:
        return 232 + grey
    return 16 + 36 * steps[0] + 6 * steps[1] + steps[2]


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
        tint = roles.pop("tint")
        self.roles = {role: rgb_of(color) for role, color in roles.items()}
        self.depth = depth
        self.ascii_only = ascii_only
        self._tinting = Tinting(self.roles, tint)
        self._is_light = tint == "darken"
        self._hues = _HUES_ON_LIGHT if self._is_light else _HUES_ON_DARK
        self.style = lru_cache(MOST_STYLES)(self._style)
        self.sequence = lru_cache(MOST_STYLES)(self._sequence)

    def _style(self, ink: Ink) -> Style:
        if self.depth == "none":
            return _colorless(ink)
        if self.depth == "sixteen":
            return self._sixteen(ink)
        color, background = self._tinting.colors(ink)
        if self.depth == "256":
            return self._of_256(ink, color, background)
        return Style(
            color=Color.from_rgb(*_bytes(color)),
            bgcolor=Color.from_rgb(*_bytes(background)),
            bold=ink.bold,
        )

    def _of_256(self, ink: Ink, color: Rgb, background: Rgb) -> Style:
        """They hold no dark shades, so water and fire keep one colour in any light."""
        surface = self._tinting.colors(Ink(ink.color, ink.background))[1]
        if pure := _pure(surface):
            background, color = pure, self._tinting.legible(color, pure, ink.bold)
        return Style(
            color=Color.from_ansi(_nearest_of_256(color)),
            bgcolor=Color.from_ansi(_nearest_of_256(background)),
            bold=ink.bold,
            underline=_is_underlined(ink),
        )

    def _sequence(self, ink: Ink) -> str:
        """The escape sequence that selects its style. Light makes many inks, and Styles are slow."""
        if self.depth != "full":
            styled = self.style(ink).render(" ", color_system=ColorSystem.EIGHT_BIT)
            return "\x1b[0;" + styled.partition(" ")[0].removeprefix("\x1b[")
        color, background = self._tinting.colors(ink)
        return "\x1b[{};38;2;{};{};{};48;2;{};{};{}m".format(
            "0;1" if ink.bold else "0", *_bytes(color), *_bytes(background)
        )

    def _sixteen(self, ink: Ink) -> Style:
        """The terminal's own palette and background, so nothing dark can vanish into black."""
        sight = unpacked(ink.light).sight
        if ink.color in self.roles:
            color = _SIXTEEN.get(ink.color, "default")
        else:
            hue, _, saturation = rgb_to_hls(*rgb_of(ink.color))
            color = "default" if saturation < 0.25 else self._hues[round(hue * 6) % 6]
        if self._is_light and color == "yellow":
            color = "magenta"
        background = _SIXTEEN_BACKGROUNDS.get(ink.background or "", "default")
        return Style(
            color="bright_white" if background != "default" else color,
            bgcolor=background,
            # Many terminals brighten what is bold, which washes it out on white.
            bold=_is_bold(ink, sight) and not (self._is_light and color != "default"),
            dim=sight == REMEMBERED,
            reverse=ink.background in _REVERSED or ink.color == "flash",
            underline=_is_underlined(ink),
        )


def _is_bold(ink: Ink, sight: int) -> bool:
    return sight == LIT or (ink.bold and sight != REMEMBERED)


def _is_underlined(ink: Ink) -> bool:
    return ink.background in _UNDERLINED or bool(ink.light & IN_REACH)


def _colorless(ink: Ink) -> Style:
    sight = unpacked(ink.light).sight
    is_filled = ink.background in _REVERSED or ink.background in _SIXTEEN_BACKGROUNDS
    return Style(
        color="default",
        bgcolor="default",
        bold=_is_bold(ink, sight),
        dim=sight == REMEMBERED or ink.color == "faint",
        reverse=is_filled or ink.color == "flash",
        # The hero is in reverse anyway, and must look different on marked ground.
        underline=_is_underlined(ink) or ink.background == "threat",
    )
