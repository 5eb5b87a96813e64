"""A dialog in words."""

import re
from collections.abc import Iterable

from game.core.text import counted
from game.ui.ink import BAD
from game.ui.parts import Block, Dialog, Item, Line, Listing, Prose, lines_of, words_of
from game.ui.shell import Hints

# A longer list or page is read this many lines at a time.
AT_A_TIME = 40
# These are for the eye alone, and a screen reader would spell them out.
_UNSPOKEN = str.maketrans({"→": "to", **dict.fromkeys("…●○├└")})
_SPAN = re.compile(r"(?<![^\s(+−-])([0-9]{1,4}) ?([dhm])(?![^\s.,;:)])")
_UNITS = {"d": "day", "h": "hour", "m": "minute"}
# Keys that a list in words has no use for, or that its prompt covers.
_COVERED = ("↑↓", "←→", "0-9", "letter", "type", "arrows", "Enter", "Esc", "Tab", "Space", "0")


def spoken(text: str) -> str:
    return " ".join(text.translate(_UNSPOKEN).split())


def with_whole_units(text: str) -> str:
    """A screen reader takes 5h for a letter, and 20m for metres."""
    return _SPAN.sub(lambda found: counted(int(found[1]), _UNITS[found[2]]), text)


def said(blocks: Iterable[Block]) -> list[str]:
    """A line that does not wrap is a picture."""
    lines = (each for each in lines_of(blocks) if not isinstance(each, Prose) or each.wraps)
    return [text for line in lines if (text := spoken(words_of(line)))]


def stretch(listing: Listing) -> range:
    """The lines that are read out now: of a page from the focus on, and of a list up to it."""
    if listing.is_document:
        return range(listing.focus, min(listing.total, listing.focus + AT_A_TIME))
    end = min(listing.total, max(AT_A_TIME, listing.focus + 1))
    return range(max(0, end - AT_A_TIME), end)


def line_at(listing: Listing, number: int) -> Line:
    return listing.lines[number - listing.first]


def name_of(line: Line) -> str:
    """Without the glyph that may lead it."""
    if not isinstance(line, Item):
        return spoken(words_of(line))
    spans = [text for text, _ in line.label]
    has_glyph = len(spans) > 1 and len(spans[0].strip()) == 1
    return spoken(
        ", ".join(filter(str.strip, spans[has_glyph:])).replace(",  ", ", ").replace(", (", " (")
    )


def item_words(listing: Listing, number: int) -> str:
    line = line_at(listing, number)
    if not isinstance(line, Item):
        return name_of(line)
    note = spoken("".join(text for text, _ in line.note).strip(" ←→").replace("  ", ", "))
    cells = (
        f"{name} {cell}"
        for name, cell in zip(listing.columns[1:], line.cells, strict=False)
        if cell
    )
    text = ", ".join(filter(None, (name_of(line).removesuffix("." if note else ""), note, *cells)))
    return (
        f"{number + 1}. {text}. Refused: {line.refusal}"
        if line.refusal
        else f"{number + 1}. {text}"
    )


def _list_lines(listing: Listing) -> list[str]:
    if listing.is_document:
        return said(line_at(listing, number) for number in stretch(listing))
    lines, headings = [], dict(listing.headings)
    for number in stretch(listing):
        if number in headings:
            lines.append(f"{headings[number]}:")
        lines.append(item_words(listing, number))
    return lines or [listing.empty]


def _is_problem(block: Block) -> bool:
    return isinstance(block, tuple) and any(ink == BAD for _, ink in block)


def dialog_lines(dialog: Dialog) -> list[str]:
    """The details of a line wait to be asked for, unless they are the point of the dialog."""
    listing = dialog.listing
    title = ", ".join(dict.fromkeys((dialog.title, *dialog.tabs[dialog.tab : dialog.tab + 1])))
    title = spoken(title).rstrip(".")
    lines = [title if title.endswith("?") else f"{title}:", *said(dialog.above)]
    if listing is None:
        return lines + said(dialog.detail)
    lines += _list_lines(listing)
    if listing.takes_numbers and dialog.place != "page":
        lines += said(dialog.detail)
    elif dialog.place == "page":
        lines += said(filter(_is_problem, dialog.detail))
    return list(filter(None, [*lines, "" if listing.is_document else dialog.footer]))


def figure_lines(dialog: Dialog) -> list[str]:
    return [
        f"{spoken(line.label)} {line.value}"
        for section in dialog.figures
        for line in section.lines
        if line.value
    ]


def other_keys(hints: Hints) -> str:
    keys = [f"{key}: {meaning}" for key, meaning in hints if key not in _COVERED]
    return f"{'; '.join(keys)}." if keys else ""


def prompt(dialog: Dialog, hints: Hints) -> str:
    """What can be typed now."""
    listing = dialog.listing
    if dialog.is_question:
        return "Type yes or no." if ("Space", "yes") in hints else "Press Enter to go on."
    if listing is None and dialog.fields:
        field = dialog.fields[dialog.field]
        default = field.text or field.placeholder
        return f"{field.label} (Enter for {default}):" if default else f"{field.label}:"
    if listing is None:
        return other_keys(hints)
    shown, parts = stretch(listing), []
    if shown.stop < listing.total:
        parts.append(f"more reads on, from line {shown.stop + 1} of {listing.total}.")
    if listing.is_document:
        parts += [f"Its parts: {', '.join(dialog.tabs)}."] if dialog.tabs else []
        return " ".join([*parts, "/ and a word searches. back closes."])
    if shown.start:
        parts.append("earlier reads the lines before.")
    if listing.takes_numbers and listing.total == 1:
        parts.append("Type another number, or press Enter to accept.")
    elif listing.takes_numbers:
        parts.append("Type a line and its new value, such as 1 3. Enter accepts.")
    elif dialog.place == "caption" and dialog.above:
        parts.append("Enter takes the place under the cursor.")
    elif listing.total:
        parts.append(f"Type a number or a name; Enter takes {listing.focus + 1}.")
    if dialog.place == "caption":
        parts.append("A direction moves the cursor.")
    parts.append("? reads details." if dialog.detail or dialog.detail_lines else "")
    parts.append("back closes." if any(key == "Esc" for key, _ in hints) else "")
    extra = other_keys(hints) if dialog.place in ("page", "caption") else ""
    return " ".join(filter(None, [*parts, extra]))
