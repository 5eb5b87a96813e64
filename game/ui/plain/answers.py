"""From a typed line to what the keys would have done."""

import re
from collections.abc import Callable
from itertools import pairwise, takewhile

from game.core.errors import suggestion
from game.core.text import folded, listed
from game.ui.keymap import DIRECTIONS, NAMED_KEYS
from game.ui.modes.choice import Choosing
from game.ui.modes.cursor import Cursor, Examine
from game.ui.modes.flow import EndMenu
from game.ui.modes.play import Play
from game.ui.parts import Dialog, Item, Listing
from game.ui.plain import reading
from game.ui.plain.words import COMPASS, WordKeymap
from game.ui.shell import Shell

BACK = ("back", "cancel", "close", "esc", "escape")
MOST_STEPS = 99
WHICH_ONE = "Which one?"


def _number(word: str) -> int | None:
    return int(word) if re.fullmatch(r"[0-9]{1,6}", word) else None


def _steps(words: list[str]) -> list[str]:
    """Of a walk such as `n`, `w 4`, `2 west 1 south` or `north then west`. Empty for anything else."""
    words = [word for word in words if word != "then"]
    if words and _number(words[0]) is not None:
        words = [word for at in range(0, len(words), 2) for word in words[at : at + 2][::-1]]
    steps: list[str] = []
    for before, word in pairwise(["", *words]):
        if word in COMPASS:
            steps.append(COMPASS[word])
        elif before in COMPASS and (count := _number(word)):
            steps += steps[-1:] * (min(MOST_STEPS, count) - 1)
        else:
            return []
    return steps[:MOST_STEPS]


def _lines_called(listing: Listing, words: list[str]) -> list[int]:
    """Those with just this name, or else those whose name has all its words."""
    names = dict(
        enumerate((folded(reading.name_of(each)) for each in listing.lines), listing.first)
    )
    found = [n for n, name in names.items() if name.split() == words]
    return found or [n for n, name in names.items() if all(word in name for word in words)]


class Answers:
    def __init__(self, shell: Shell, keymap: WordKeymap, say: Callable[[str], None]) -> None:
        self.shell = shell
        self.keymap = keymap
        self.say = say
        # The last line was a walk by directions.
        self.is_steering = False

    def take(self, line: str) -> None:
        shell = self.shell
        shell.mode.reveal(line)
        dialog, self.is_steering = shell.mode.describe_aloud(), False
        if folded(line) in BACK:
            shell.press("escape")
        elif dialog is None:
            self._command(line)
        elif dialog.is_question:
            self._answer_question(folded(line))
        elif dialog.listing is None and dialog.fields:
            self._fill_in(dialog, line)
        elif dialog.listing is None:
            self._key(line)
        elif dialog.listing.is_document:
            self._read_on(dialog, dialog.listing, line)
        else:
            self._use_list(dialog, dialog.listing, line)

    def _key(self, line: str) -> None:
        name = line if len(line) == 1 else folded(line)
        if len(name) == 1 or name in (*NAMED_KEYS, "space"):
            self.shell.press(name)
        else:
            self.say(f"That means nothing here. {reading.other_keys(self.shell.mode.hints())}")

    def _command(self, line: str) -> None:
        mode, words = self.shell.mode, folded(line).split()
        if not isinstance(mode, Play):
            self._key(line)
        elif not words:
            self.say("Type a command, or help.")
        elif _number(line) is not None:
            self.say("No list is open.")
        elif len(line) == 1 and line.isupper():
            self.shell.press(line)
        elif steps := _steps(words):
            self._walk(mode, steps)
        elif len(line) == 1 or folded(line) in ("tab", "enter"):
            self._press_in_play(mode, line if len(line) == 1 else folded(line))
        else:
            self._word(mode, words)

    def _press_in_play(self, mode: Play, key: str) -> None:
        """A key that steps is refused, since b or u is more likely a slip than a step."""
        action = self.keymap.action(key)
        if action in DIRECTIONS:
            self.say("To step, type n, s, e, w, ne, nw, se or sw.")
        elif action or any(key == each for each, _ in mode.hints()):
            self.shell.press(key)
        else:
            self.say(f"There is no command '{key}'. help lists them.")

    def _word(self, mode: Play, words: list[str]) -> None:
        if words[0] == "run" and words[1:] and words[1] in COMPASS:
            mode.do(f"run_{COMPASS[words[1]]}")
            return
        length = 2 if words[1:] and self.keymap.named(" ".join(words[:2])) else 1
        word, rest = " ".join(words[:length]), words[length:]
        actions = self.keymap.named(word) if len(word) > 1 else []
        if len(actions) > 1:
            self.say(f"That could be {listed(map(self.keymap.key, actions), 'or')}.")
        elif not actions:
            known = [self.keymap.key(each) for each in self.keymap.actions]
            self.say(f"There is no command '{word}'.{suggestion(word, known)} help lists them.")
        else:
            mode.do(actions[0])
            self._answer_ahead(rest)

    def _answer_ahead(self, words: list[str]) -> None:
        """Each number answers one list, and words in a row name a line. No question is answered."""
        while words:
            mode = self.shell.mode
            dialog = mode.describe_aloud()
            if dialog is None or dialog.listing is None:
                return
            name = list(takewhile(lambda word: _number(word) is None, words))
            sizes = range(len(name), 0, -1)
            size = next(
                (n for n in sizes if _lines_called(dialog.listing, name[:n])), len(name) or 1
            )
            self.take(" ".join(words[:size]))
            words = words[size:]
            if self.shell.modes[-1:] in ([], [mode]):
                return

    def _walk(self, mode: Play, steps: list[str]) -> None:
        """Several steps stop at a wall, a wound, a foe that was not there or newly marked ground."""
        self.is_steering = True
        for name in steps:
            before = mode.controller.scene
            mode.do(name)
            if self.shell.modes[-1:] != [mode]:
                return
            after = mode.controller.scene
            is_stopped = after.hero.at == before.hero.at or after.hero.life < before.hero.life
            if is_stopped or len(after.threats) > len(before.threats):
                return
            if after.hero.at in after.map.threatened - before.map.threatened:
                return

    def _answer_question(self, word: str) -> None:
        is_choice = ("Space", "yes") in self.shell.mode.hints()
        if word in ("yes", "y") or not (is_choice or word):
            self.shell.press("space")
        elif word == "no" or (word == "n" and is_choice):
            self.shell.press("escape")
        else:
            self.say("Type yes or no." if is_choice else "Press Enter to go on.")

    def _fill_in(self, dialog: Dialog, line: str) -> None:
        shell = self.shell
        if line:
            self._retype(line)
        is_last = dialog.field == len(dialog.fields) - 1
        shell.press("tab")
        if is_last:
            shell.press("enter")

    def _retype(self, text: str) -> None:
        self.shell.press("ctrl+e")
        self.shell.press("ctrl+u")
        self.shell.paste(text)

    def _read_on(self, dialog: Dialog, listing: Listing, line: str) -> None:
        shell, word, end = self.shell, folded(line), reading.stretch(listing).stop
        tabs = [n for n, name in enumerate(dialog.tabs) if word and folded(name).startswith(word)]
        if word in ("", "more") and end < listing.total:
            shell.mode.focus_on(end)
        elif word.startswith("/") and word[1:].strip():
            shell.press("/")
            shell.paste(word[1:])
            shell.press("enter")
        elif tabs and len(word) > 1:
            shell.mode.turn_to(tabs[0])
        else:
            # Whoever types a command has done with reading.
            shell.press("escape")
            if word not in ("", "more") and shell.modes:
                self.take(line)

    def _use_list(self, dialog: Dialog, listing: Listing, line: str) -> None:
        shell, mode, words = self.shell, self.shell.mode, folded(line).split()
        shown = reading.stretch(listing)
        if not words:
            self._choose(listing.focus)
        elif line.startswith("?"):
            self._details(listing, folded(line[1:].strip()))
        elif words == ["more"]:
            mode.focus_on(min(listing.total, shown.stop + reading.AT_A_TIME) - 1)
        elif words == ["earlier"]:
            mode.focus_on(max(0, shown.start - 1))
        elif isinstance(mode, Cursor) and (steps := _steps(words)):
            for dx, dy in map(DIRECTIONS.__getitem__, steps):
                mode.move_to((mode.at[0] + dx, mode.at[1] + dy))
        elif isinstance(mode, Examine) and words == [self.keymap.key("pick_up")]:
            mode.go_there()
        elif listing.takes_numbers and (value := _number(words[-1])) is not None:
            self._set_number(listing, " ".join(words[:-1]), value)
        elif not dialog.fields and self._is_command_instead(listing, words):
            shell.press("escape")
            self.take(line)
        elif dialog.fields and _number(line) is None:
            self._search(line)
        elif (len(line) == 1 and not line.isalnum()) or (
            len(line) == 1 and line.isalpha() and listing.takes_numbers
        ):
            shell.press(line)
        elif (index := self._line_named(listing, " ".join(words))) is not None:
            if listing.takes_numbers:
                self._details(listing, " ".join(words))
            else:
                mode.focus_on(index)
                self._choose(index)

    def _is_command_instead(self, listing: Listing, words: list[str]) -> bool:
        """A whole command that names no line leaves a list, if that is all there is over the map."""
        modes = self.shell.modes
        is_closable = len(modes) == 2 and isinstance(modes[0], Play)
        is_command = any(words[0] == self.keymap.key(each) for each in self.keymap.actions)
        is_named = any(words[0] in folded(reading.name_of(each)) for each in listing.lines)
        is_closable = is_closable and not isinstance(modes[-1], Choosing | EndMenu)
        return is_closable and is_command and not is_named

    def _choose(self, index: int) -> None:
        listing = self._listing()
        line = reading.line_at(listing, index) if listing.total else None
        if isinstance(line, Item) and line.refusal and not isinstance(self.shell.mode, Cursor):
            self.say(line.refusal)
            return
        mode, before = self.shell.mode, self.shell.mode.describe_aloud()
        self.shell.press("enter")
        after = mode.describe_aloud() if self.shell.modes[-1:] == [mode] else None
        # Where choosing does nothing, as in the log, the details are all there is to it.
        if before and after and reading.dialog_lines(after) == reading.dialog_lines(before):
            self._say_all(reading.said([*after.above, *after.detail]))

    def _listing(self) -> Listing:
        dialog = self.shell.mode.describe_aloud()
        return (dialog.listing if dialog else None) or Listing((), 0, 0, 0)

    def _search(self, text: str) -> None:
        """A name that leaves one line, or is the whole of the first line's, chooses it."""
        self._retype(text)
        listing = self._listing()
        if not listing.total:
            self.say(f"Nothing matches '{text}'.")
            self._retype("")
        elif listing.total == 1 or folded(reading.name_of(listing.lines[0])) == folded(text):
            self._choose(listing.focus)

    def _line_named(self, listing: Listing, name: str) -> int | None:
        for index, line in enumerate(listing.lines, listing.first):
            if isinstance(line, Item) and name.isalpha() and line.key == name:
                return index
        if (number := _number(name)) is not None:
            if 1 <= number <= listing.total:
                return number - 1
            self.say(f"There is no line {number}.")
            return None
        found = _lines_called(listing, name.split())
        if len(found) == 1 and len(name) > 1:
            return found[0]
        if found and len(name) > 1:
            self.say(WHICH_ONE)
            self._say_all([reading.item_words(listing, n) for n in found])
        else:
            self.say(
                f"Nothing here is called '{name}'. Type a number; repeat reads the list again."
            )
        return None

    def _set_number(self, listing: Listing, name: str, value: int) -> None:
        if not name and listing.total > 1:
            self.say("Type the line and then its new value, such as 1 3.")
        elif (index := self._line_named(listing, name or "1")) is not None:
            self.shell.mode.focus_on(index)
            self.shell.mode.set_number(value)

    def _details(self, listing: Listing, name: str) -> None:
        """Of one line, with its figures; or of all that were read out."""
        mode = self.shell.mode
        index = self._line_named(listing, name) if name else None
        if name and index is None:
            return
        for number in reading.stretch(listing) if index is None else [index]:
            mode.focus_on(number)
            if (dialog := mode.describe_aloud()) and dialog.listing:
                line = reading.item_words(dialog.listing, number)
                self._say_all(
                    [line, *(each for each in reading.said(dialog.detail) if each not in line)]
                )
                if name and dialog.figures:
                    self.say(f"{', '.join(reading.figure_lines(dialog))}.")
        if listing.total:
            mode.focus_on(listing.focus)

    def _say_all(self, lines: list[str]) -> None:
        for line in lines:
            self.say(line)
