"""Lists and documents in an OptionList."""

from rich.segment import Segment
from rich.style import Style
from textual.events import Resize
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from game.ui.ink import DIM, plain
from game.ui.parts import Heading, Line, Listing, Prose
from game.ui.theme import Theme
from game.ui.widgets.visuals import Lines

HIGHLIGHT = "option-list--option-highlighted"
REVERSED = Style(color="default", bgcolor="default", reverse=True)


class LineList(OptionList, can_focus=False):
    def __init__(self) -> None:
        super().__init__(markup=False, compact=True)
        self.auto_links = False
        self.listing = Listing((), 0, 0, 0)
        self._look: tuple[Theme, int] | None = None
        self._visuals: list[Lines] = []
        # For each option, its number in the whole list. A heading has that of the line below it.
        self._numbers: list[int] = []
        # The number of the first line in view.
        self._top = 0
        self._scrolled = 0
        self._focus_row = 0

    def load(self, listing: Listing, theme: Theme, width: int, is_new: bool) -> None:
        old, self.listing = self.listing, listing
        if is_new:
            self._top = 0
        lines = (listing.lines, listing.first, listing.headings, listing.empty, (theme, width))
        if lines == (old.lines, old.first, old.headings, old.empty, self._look):
            return
        # Those that stay keep the heights that were worked out for them.
        known = (
            {each.lines[0]: each for each in self._visuals} if (theme, width) == self._look else {}
        )
        self._look, headings = (theme, width), dict(listing.headings)
        entries: list[tuple[int, Line]] = []
        for number, line in enumerate(listing.lines, listing.first):
            if number in headings:
                entries.append((number, Heading(headings[number])))
            entries.append((number, line))
        entries = entries or [(0, Prose(plain(listing.empty, DIM)))]
        self._numbers = [number for number, _ in entries]
        self._visuals = [known.get(line) or Lines([line], theme, width) for _, line in entries]
        self.set_options(Option(each) for each in self._visuals)

    @property
    def rows_wanted(self) -> int:
        return sum(each.height for each in self._visuals)

    @property
    def scrollable_content_region(self) -> Region:
        """It has no scrollbars to allow for, and Textual asks this thrice for every line."""
        return self.content_region

    def follow(self, room: int) -> tuple[int, int]:
        """Scroll to the focus. Returns the first line in view, and how many are."""
        listing, numbers = self.listing, self._numbers
        heights = [each.height for each in self._visuals]
        focus = self._option_of_focus()
        top = next((n for n, number in enumerate(numbers) if number >= self._top), focus)
        top = (
            numbers.index(numbers[focus])
            if listing.is_document
            else min(top, numbers.index(numbers[focus]))
        )
        while top < focus and sum(heights[top : focus + 1]) > room:
            top += 1
        self._top = numbers[top]
        self._scrolled = max(0, min(sum(heights[:top]), sum(heights) - room))
        self._focus_row = sum(heights[:focus]) - self._scrolled
        is_whole = sum(heights) <= room
        has_highlight = listing.total and not (listing.is_document and is_whole and not focus)
        self.highlighted = focus if has_highlight else None
        self.settle()
        if is_whole:
            return 0, listing.total
        rows, seen = 0, set()
        for number, height in zip(numbers, heights, strict=True):
            if self._scrolled <= rows < self._scrolled + room:
                seen.add(number)
            rows += height
        return min(seen, default=listing.focus), max(1, min(len(seen), listing.total - 1))

    def render_line(self, y: int) -> Strip:
        """OptionList leaves `reverse` out of a highlight, and without colours nothing else shows."""
        strip = super().render_line(y)
        if self.highlighted is None or not self.get_component_styles(HIGHLIGHT).text_style.reverse:
            return strip
        if not 0 <= y - self._focus_row < self._visuals[self.highlighted].height:
            return strip
        return Strip([Segment(strip.text, REVERSED)]).apply_meta({"option": self.highlighted})

    def settle(self) -> None:
        if self.scroll_y != self._scrolled:
            self.set_scroll(None, self._scrolled)
            self.refresh()

    def scroll_to_highlight(self, top: bool = False) -> None:
        """Textual calls this before it has laid the list out, when `follow` knows better."""
        self.settle()

    def on_resize(self, event: Resize) -> None:
        """Its lines were made for the new size already, so they need no second drawing."""
        event.prevent_default()
        self.settle()

    def _option_of_focus(self) -> int:
        return max(n for n, number in enumerate(self._numbers) if number <= self.listing.focus)

    def line_at(self, x: int, y: int) -> int | None:
        option: int = self.screen.get_style_at(x, y).meta.get("option", -1)
        is_line = 0 <= option < len(self._numbers) and self.listing.total
        return self._numbers[option] if is_line else None

    @property
    def focus_cell(self) -> Offset:
        return self.content_region.offset + Offset(0, self._focus_row)
