"""Text fields and tabs."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input, Label, Tab, Tabs

from game.ui.parts import TextField


class FieldRow(Horizontal):
    def __init__(self) -> None:
        super().__init__()
        self.label = Label(markup=False)
        self.input = Input(compact=True, select_on_focus=False)
        self.input.can_focus = False
        self.input.cursor_blink = False

    def compose(self) -> ComposeResult:
        yield self.label
        yield self.input

    def follow(self, field: TextField, has_focus: bool) -> None:
        label = Content.styled(field.label, "bold $accent" if has_focus else "$secondary")
        if not (isinstance(shown := self.label.content, Content) and label.is_same(shown)):
            self.label.update(label, layout=str(shown) != field.label)
        self.input.value, self.input.placeholder = field.text, field.placeholder
        self.input.cursor_position = field.caret


class TabStrip(Tabs, can_focus=False):
    """Its tabs are mounted once, and renamed for each page."""

    def __init__(self, count: int) -> None:
        self.slots = [Tab("", id=f"tab-{number}") for number in range(count)]
        super().__init__(*self.slots)
        self._names: tuple[str, ...] | None = None

    async def make_room(self, count: int) -> None:
        while len(self.slots) < count:
            self.slots.append(Tab("", id=f"tab-{len(self.slots)}"))
            self.slots[-1].display = False
            await self.add_tab(self.slots[-1])

    def follow(self, names: tuple[str, ...], active: int) -> None:
        if names != self._names:
            self._names = names
            for number, slot in enumerate(self.slots):
                slot.display = number < len(names)
                if slot.display:
                    slot.label = Content(names[number])
        self.active = f"tab-{active}"
