"""Moving a cursor over the map, to examine or to aim."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any

from game.api.commands import Plain, with_fields
from game.api.details import Amount
from game.assist.fight import targets
from game.assist.trips import Travel
from game.core.grid import Pos, distance
from game.core.text import capital, listed
from game.ui.drawing.map import Marks
from game.ui.ink import BAD, DIM, TEXT, WARNING, Row, plain
from game.ui.keymap import DIRECTIONS
from game.ui.layout import Frame
from game.ui.modes.controller import PlayController
from game.ui.modes.dialogs import Page
from game.ui.parts import Block, Dialog, Item, Listing, Prose, section_lines
from game.ui.shell import CLOSE_KEYS, Button, Hints, Mode, Situation
from game.ui.surroundings import exact_place
from game.ui.wording import without_rule_numbers

RUN_TILES = 5
POWERS = "Powers and traits"


class Cursor(Mode):
    covers_screen = True

    def __init__(self, controller: PlayController, stops: list[Pos]) -> None:
        super().__init__(controller.shell)
        self.controller = controller
        # The places that Tab steps through.
        self.stops = stops
        self.at = stops[0] if stops else controller.scene.hero.at

    @abstractmethod
    def confirm(self) -> None: ...

    @abstractmethod
    def describe(self) -> Dialog: ...

    def _stop_item(self, at: Pos) -> Item:
        scene = self.controller.scene
        names = [each.name for each in scene.creatures if each.at == at]
        names += [each.name for each in scene.things if each.at == at]
        name = "yourself" if at == scene.hero.at or not names else names[0]
        return Item(plain(f"{capital(name)}, {exact_place(scene, at)}"))

    def describe_aloud(self) -> Dialog:
        """The places that Tab steps through are a list. Anywhere else, the cursor says what it is on."""
        dialog, items = self.describe(), [self._stop_item(at) for at in self.stops]
        if self.at in self.stops:
            listing = Listing(items, self.stops.index(self.at), 0, len(items))
            title = self._list_title()
            return replace(dialog, title=title, above=(), detail=dialog.above, listing=listing)
        place = f"The cursor is {exact_place(self.controller.scene, self.at)}."
        return replace(
            dialog, above=[place, *dialog.above], listing=Listing(items, 0, 0, len(items))
        )

    @abstractmethod
    def _list_title(self) -> str: ...

    def focus_on(self, index: int) -> None:
        self.at = self.stops[index]

    def situation(self) -> Situation:
        return Situation(self.controller.log, self.controller.game.view())

    def press(self, key: str) -> None:
        keymap = self.shell.keymap
        action = keymap.action(key)
        if heading := DIRECTIONS.get(action.removeprefix("run_")):
            tiles = RUN_TILES if action.startswith("run_") else 1
            self.move_to((self.at[0] + heading[0] * tiles, self.at[1] + heading[1] * tiles))
        elif key in ("tab", "shift+tab") and self.stops:
            index = self.stops.index(self.at) if self.at in self.stops else -1
            self.at = self.stops[(index + (1 if key == "tab" else -1)) % len(self.stops)]
        elif key in CLOSE_KEYS:
            self.close()
        elif key == "enter":
            self.confirm()

    def move_to(self, at: Pos) -> None:
        ground = self.controller.scene.map
        self.at = max(0, min(ground.width - 1, at[0])), max(0, min(ground.height - 1, at[1]))

    def click(self, x: int, y: int, button: Button) -> None:
        at = self.controller.board.map.tile_at(x, y)
        if button == "right":
            self.close()
        elif at == self.at:
            self.confirm()
        elif at:
            self.move_to(at)


class Examine(Cursor):
    def __init__(self, controller: PlayController, at: Pos | None = None) -> None:
        scene = controller.scene
        things = sorted(
            (t.at for t in scene.things if scene.map.in_sight(t.at)),
            key=lambda p: distance(p, scene.hero.at),
        )
        creatures = sorted(scene.creatures, key=lambda each: not each.is_foe)
        super().__init__(
            controller, list(dict.fromkeys([*(each.at for each in creatures), *things]))
        )
        self.move_to(at or self.at)

    def confirm(self) -> None:
        if sections := self.controller.game.examine(self.at):
            self.shell.push(Page(self.shell, "Examine", sections))

    def press(self, key: str) -> None:
        action = self.shell.keymap.action(key)
        if action == "examine":
            self.close()
        elif action == "pick_up":
            self.go_there()
        else:
            super().press(key)

    def _list_title(self) -> str:
        return "Examine"

    def go_there(self) -> None:
        self.close()
        self.controller.start(Travel(self.at))

    def draw(self, frame: Frame) -> None:
        self.controller.draw(frame, Marks(cursor=self.at))

    def describe(self) -> Dialog:
        sections = self.controller.game.examine(self.at)
        if not sections:
            return Dialog("Unknown", above=["You have not seen this place."], place="caption")
        first, *rest = sections
        is_foe = any(each.at == self.at for each in self.controller.scene.foes)
        odds = [section for section in rest if section.title == "Odds" and is_foe]
        blocks: list[Block] = [line for each in (*odds, first) for line in section_lines(each)]
        blocks += [each for each in rest if each not in odds]
        powers = [line.label for each in rest if each.title == POWERS for line in each.lines]
        if names := ", ".join(filter(None, powers)):
            blocks.insert(0, Prose(plain(f"{POWERS}: {names}", WARNING), wraps=False))
        return Dialog(first.title, above=blocks, place="caption")

    def hints(self) -> Hints:
        walk = self.shell.keymap.key("pick_up")
        return [
            ("arrows", "move"),
            ("Tab", "next"),
            ("Enter", "full details"),
            (walk, "go there"),
            ("Esc", "close"),
        ]


class Aiming(Cursor):
    def __init__(
        self,
        controller: PlayController,
        title: str,
        command: Plain,
        reach: int,
        at_foes: bool,
        amounts: tuple[Amount, ...] = (),
        start: Pos | None = None,
    ) -> None:
        scene = controller.scene
        foes = [each.at for each in targets(scene, reach)]
        friends = [scene.hero.at, *(each.at for each in scene.creatures if each.is_ally)]
        super().__init__(controller, foes if at_foes else friends + foes)
        self.at = start or self.at
        self.title = title
        self.amounts = amounts
        # The action whose key opened it, and confirms it at a second press.
        self.opened_by: str | None = None
        self._command = command
        self._values: dict[str, Any] = {
            each.field: getattr(command, each.field) for each in amounts
        }

    @property
    def command(self) -> Plain:
        return with_fields(self._command, {"at": self.at, **self._values})

    def confirm(self) -> None:
        if self.controller.game.aim(self.command).refusal is None:
            self.close()
            self.controller.submit(self.command)

    def press(self, key: str) -> None:
        for amount, (less, more) in zip(self.amounts, (("-", "+"), ("[", "]")), strict=False):
            value = self._values[amount.field]
            if key == more or (key, more) == ("=", "+"):
                value += 1
            elif key == less:
                value -= 1
            self._values[amount.field] = max(amount.low, min(amount.high, value))
        if self.shell.keymap.action(key) in ("fire", "repeat_power", self.opened_by):
            self.confirm()
        else:
            super().press(key)

    def draw(self, frame: Frame) -> None:
        aim = self.controller.game.aim(self.command)
        marks = Marks(
            dict.fromkeys(aim.path, ("aim", "·")) | dict.fromkeys(aim.area, ("aim", "*")),
            cursor=self.at,
        )
        self.controller.draw(frame, marks)

    def describe(self) -> Dialog:
        aim = self.controller.game.aim(self.command)
        rows: list[Row] = [plain(without_rule_numbers(aim.refusal), BAD)] if aim.refusal else []
        struck = sorted(aim.struck, key=lambda each: each.name != "you")
        for each in struck:
            is_friend = all(foe.at != each.at for foe in self.controller.scene.foes)
            rows.append(
                (
                    (capital(each.name), BAD if is_friend and aim.worth < 0 else TEXT),
                    (f"  {each.odds}", DIM),
                )
            )
        # There may be more than the caption has room for.
        count = f"strikes {len(struck)}" if len(struck) > 2 else ""
        return Dialog(self._title(aim.cost, count), above=rows, place="caption")

    def _title(self, *notes: str) -> str:
        spent = ((self._values[each.field], each.unit) for each in self.amounts)
        extras = [f"{value} {unit}" for value, unit in spent if value]
        return ", ".join(filter(None, (self.title, *notes, *extras)))

    def _list_title(self) -> str:
        return self._title(self.controller.game.aim(self.command).cost)

    def _stop_item(self, at: Pos) -> Item:
        aim = self.controller.game.aim(with_fields(self.command, {"at": at}))
        parts = [each.odds for each in aim.struck if each.at == at]
        if others := [each.name for each in aim.struck if each.at != at]:
            parts.append(f"{'also' if parts else 'instead'} strikes {listed(others)}")
        odds = "; ".join(parts)
        refusal = without_rule_numbers(aim.refusal or "")
        return replace(
            super()._stop_item(at),
            note=plain(odds or ("" if refusal else "strikes nobody")),
            refusal=refusal,
        )

    def hints(self) -> Hints:
        enhance = [
            (keys, amount.field) for keys, amount in zip(("+ -", "[ ]"), self.amounts, strict=False)
        ]
        return [("Enter", "go"), *enhance, ("Tab", "next"), ("arrows", "move"), ("Esc", "cancel")]
