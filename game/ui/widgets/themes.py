"""The game's themes as Textual's, for the stylesheet."""

from rich.color import Color as RichColor
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme as TextualTheme

from game.ui.ink import Ink
from game.ui.theme import Theme, in_ascii

_ANSI = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
# The ends of a scrollbar's thumb.
_PART_BLOCKS = str.maketrans("▁▂▃▄▅▆▇", " " * 7)


def _css(color: RichColor | None) -> str:
    if color is None or color.is_default:
        return "ansi_default"
    if color.is_system_defined and color.number is not None:
        return f"ansi_{'bright_' if color.number >= len(_ANSI) else ''}{_ANSI[color.number % 8]}"
    return color.get_truecolor().hex


def textual_theme(name: str, theme: Theme) -> TextualTheme:
    """It has the colours that the map's theme gives each role on this terminal."""

    def ink(role: str) -> str:
        return _css(theme.style(Ink(role)).color)

    paper, selected = theme.style(Ink()).bgcolor, theme.style(Ink("text", "selected"))
    is_dark = paper is None or Color.from_rich_color(paper).brightness < 0.5
    return TextualTheme(
        name=name,
        primary=ink("accent"),
        secondary=ink("dim"),
        accent=ink("accent"),
        warning=ink("warning"),
        error=ink("danger"),
        success=ink("good"),
        foreground=ink("text"),
        background=_css(paper),
        surface=_css(paper),
        panel=_css(paper),
        dark=is_dark,
        ansi=theme.depth in ("sixteen", "none"),
        variables={
            "ansi-background": "ansi_default",
            "ansi-foreground": "ansi_default",
            "faint": ink("faint"),
            "selected": _css(selected.bgcolor),
            "selected-style": "bold reverse" if _css(selected.bgcolor) == _css(paper) else "bold",
        },
    )


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment(in_ascii(text.translate(_PART_BLOCKS)), style, control)
            for text, style, control in segments
        ]
