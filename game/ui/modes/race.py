"""Two runs side by side, as at the end of a race."""

from game.replay import side_by_side
from game.replay.recording import Recording
from game.ui.modes.menu import Menu, MenuItem
from game.ui.shell import Hints, Shell


class SideBySide(Menu):
    def __init__(self, shell: Shell, own: Recording, rival: Recording) -> None:
        comparison = side_by_side.compare(own, rival)
        heading, *lines = side_by_side.table(comparison)
        # A cell may be cut short, so the line under the cursor is given in full.
        entries = [
            MenuItem(label, cells=(a, b), detail=f"{heading[1]}: {a}. {heading[2]}: {b}.")
            for label, a, b in lines
        ]
        super().__init__(shell, "Side by side", lambda: entries, columns=heading, keeps_map=False)
        self.preamble = side_by_side.conclusion(comparison)

    def _key_of(self, index: int, entry: MenuItem) -> str:
        return ""

    def hints(self) -> Hints:
        return [("↑↓", "browse"), ("Esc", "close")]
