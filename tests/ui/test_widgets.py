"""What Textual really draws for a dialog, and what a click on it does."""

import asyncio
import re
from itertools import product

import pytest
from textual import events
from textual.content import Content

from game.core.paths import DOCS
from game.play.bestiary import Bestiary
from game.ui.app import USUAL_PARTS, Everdelve
from game.ui.ink import plain
from game.ui.modes.dialogs import Page
from game.ui.modes.menu import Menu, MenuItem
from game.ui.parts import table
from game.ui.widgets.visuals import _bands, _pieces
from tests.stage import Stage
from tests.ui.driving import mode_name, shell_on


class Window:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def send(self, event):
        self.app.post_message(event)
        await self.pilot.pause()
        await self.pilot.pause()

    async def press(self, *keys):
        for key in keys[:-1]:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.send(events.Key(keys[-1], keys[-1] if len(keys[-1]) == 1 else None))
        return "\n".join(self.rows)

    async def click(self, text):
        y = next(number for number, row in enumerate(self.rows) if text in row)
        x = self.rows[y].index(text)
        await self.send(events.MouseDown(None, x, y, 0, 0, 1, False, False, False, x, y))

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def row_with_cursor(self):
        return self.rows[self.app.cursor_position.y]


def watch(shell, look, size=(80, 24)):
    async def run():
        app = Everdelve(shell)
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            await look(Window(app, pilot))
        assert app.failure is None

    asyncio.run(run())


def test_no_dialog_of_a_fight_covers_the_hero_the_foe_or_the_meters():
    stage = Stage("mystic")
    stage.spawn("ogre", stage.beside(2, 1))

    async def look(window):
        for keys, title in [
            ("a", "Spells"),
            ("e", "Here you can"),
            ("q", "Drink"),
            ("x", "Cellar ogre:"),
        ]:
            above, _, dialog = (await window.press("escape", *keys)).partition(title)
            ground = "".join(row[:52] for row in above.split("\n")[:-2])
            assert dialog and "@" in ground and re.search("·O·", ground) and "30/30" in above

    watch(shell_on(stage), look)


def test_a_long_log_keeps_its_focus_in_view_and_is_searched():
    shell = shell_on(Stage("fighter"))
    for number in range(1, 10_001):
        shell.mode.controller.log.say(f"Line {number}.")

    async def look(window):
        assert "10,000 of 10,000" in await window.press("m")
        assert "Line 9800." in await window.press(*["pageup"] * 20)
        assert "Line 9799." in await window.press("up")
        assert "Line 1." in await window.press("home")
        assert re.findall(r"Line (\d+)", await window.press(*"7777"))[-1] == "7777"

    watch(shell, look)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_names_are_whole_and_never_markup_and_the_cursor_and_clicks_find_their_line(size):
    shell, chosen = shell_on(Stage("fighter")), []
    note = "two sprigs of marsh wort, a pinch of salt, one clean flask and a steady fire, 65%"
    names = ["Potion of [bold]healing[/] [/]", "Salve", "Tonic"]
    entries = [MenuItem(name, lambda name=name: chosen.append(name), note, "x") for name in names]
    shell.push(Menu(shell, "Brew [red]", lambda: entries))

    async def look(window):
        text = await window.press("down")
        assert names[0] in text and "Brew [red]" in text and text.count("65%") == 3
        assert "Salve" in window.row_with_cursor
        await window.click("Tonic")
        assert "Tonic" in window.row_with_cursor and not chosen
        await window.click("Tonic")
        assert chosen == ["Tonic"]

    watch(shell, look, size)


def test_a_table_follows_keys_and_clicks():
    shell, chosen = shell_on(Stage("fighter")), []
    entries = [
        MenuItem(f"Run {n}", lambda n=n: chosen.append(n), cells=("[/]",)) for n in range(40)
    ]
    shell.push(Menu(shell, "Scores", lambda: entries, columns=("Name", "Fate")))

    async def look(window):
        assert "Fate" in await window.press("end")
        assert re.search(r"Run 39 +\[/\]", window.row_with_cursor)
        await window.click("Run 37")
        assert chosen == [37]

    watch(shell, look)


def test_paging_skips_no_word_and_a_tab_is_clicked():
    shell = shell_on(Stage("fighter"))
    words = [f"w{number}x" for number in range(1500)]
    blocks = [
        " ".join(words[:500]),
        *(plain(" ".join(words[n : n + 25])) for n in range(500, 1500, 25)),
    ]
    shell.push(Page(shell, "Tale", tabs={"First": lambda: blocks, "Second": lambda: ["The end."]}))

    async def look(window):
        seen = await window.press("home")
        for _ in range(12):
            seen += await window.press("space")
        assert set(re.findall(r"w\d+x", seen)) == set(words)
        await window.click("Second")
        assert "The end." in "".join(window.rows) and mode_name(shell) == "Page"

    watch(shell, look)


def test_the_focus_shows_without_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")

    async def look(window):
        await window.press("i", "down")
        x, y = window.app.cursor_position
        reversed_rows = [window.app.screen.get_style_at(x + 5, y + n).reverse for n in (-1, 0, 1)]
        assert list(map(bool, reversed_rows)) == [False, True, False]

    watch(shell_on(Stage("fighter")), look)


def test_the_quick_wrapping_breaks_lines_where_textual_does():
    paragraphs = (DOCS / "rules-mugen.md").read_text(encoding="utf-8").split("\n\n")
    texts = [each.replace("\n", "  ") for each in paragraphs if "--" not in each]
    for text, width in product(texts, (45, 76)):
        if len(text) > width >= max(map(len, text.split())):
            expected = [line.plain.rstrip() for line in Content(text)._wrap_and_format(width)]
            assert [text[each.start : each.stop] for each in _pieces(text, width)] == expected
    assert _pieces("a 地下 b", 4) is None
    assert _pieces("an overlong word", 4) is None


def test_a_bestiary_made_ready_in_pieces_is_the_same(monkeypatch):
    content = Stage("fighter").content
    whole, in_pieces = Bestiary(content, "endurance").levels, Bestiary(content, "endurance")
    monkeypatch.setattr("game.play.bestiary.MONSTERS_IN_A_PIECE", 40)
    assert len(list(iter(in_pieces.work_ahead, False))) > 2
    assert in_pieces.levels == whole


def test_tabs_that_are_made_ready_behind_an_open_page_stay_hidden():
    shell = shell_on(Stage("fighter"))
    shell.push(Page(shell, "Tale", tabs={"First": lambda: ["One."], "Second": lambda: ["Two."]}))

    async def look(window):
        await window.app._prepare(USUAL_PARTS[-1])
        await window.press("right")
        assert sum(tab.display for tab in window.app._dialog.tabs.slots) == 2

    watch(shell, look)


def test_a_long_note_goes_below_its_label_only_where_its_column_is_narrow():
    note = plain("Self: summons a spirit hound for 12 turns. " * 2)
    (fact,) = table([(plain("Call hound"), plain("incantation 1"), note)])
    assert [band[-1] for band in _bands(fact, 50)] == [((), 23), (note, 48)]
    assert [band[-1] for band in _bands(fact, 76)] == [(note, 49)]
