"""Say what is new, read a line, and hand it to the mode."""

import io
import sys
from collections.abc import Callable

from game.core.text import printable
from game.ui.modes.cursor import Cursor
from game.ui.modes.play import Play
from game.ui.parts import Dialog
from game.ui.plain import reading
from game.ui.plain.answers import WHICH_ONE, Answers
from game.ui.plain.news import News, status
from game.ui.plain.words import WordKeymap
from game.ui.shell import Mode, Shell
from game.ui.sitting import see_through
from game.ui.theme import in_ascii

LONGEST_LINE = 200
WELCOME = "Type a line and press Enter. help lists the commands, and quit saves and quits."


def prepare(shell: Shell) -> None:
    """Before the first mode opens, since that may already name a key."""
    problems = list(shell.settings.problems)
    shell.keymap, shell.is_plain = WordKeymap(shell.settings), True
    # The first keymap has reported them.
    shell.settings.problems = problems


class Session:
    def __init__(self, shell: Shell, write: Callable[[str], None] = print) -> None:
        assert isinstance(shell.keymap, WordKeymap)
        self.shell = shell
        self.write = write
        self.answers = Answers(shell, shell.keymap, self.say)
        self.news = News()
        # The mode whose dialog was last read out, with its lines, its figures and its prompt.
        self._mode: Mode | None = None
        self._lines: list[str] = []
        self._figures: list[str] = []
        self._prompt = ""
        # The lines last read out of each dialog that is still open.
        self._heard: dict[Mode, list[str]] = {}
        self._said: list[str] = []

    def say(self, text: str) -> None:
        self._said.append(text)
        text = printable(reading.with_whole_units(text))
        self.write(in_ascii(text) if self.shell.settings.values.ascii else text)

    def tell(self) -> None:
        """All that has changed, and then what is being asked."""
        shell = self.shell
        while shell.modes:
            while shell.mode.is_busy:
                shell.tick()
            if situation := shell.base.situation():
                for line in self.news.of(situation, self.answers.is_steering):
                    self.say(line)
            mode, dialog = shell.mode, shell.mode.describe_aloud()
            if dialog is None:
                if mode is not self._mode and not isinstance(mode, Play):
                    self.say(reading.other_keys(mode.hints()) + " right and left step.")
                self._mode = mode
                return
            if self._read(mode, dialog):
                return
            shell.press("escape")

    def _read(self, mode: Mode, dialog: Dialog) -> bool:
        """Of the same dialog as before, only what differs. Returns whether it awaits an answer."""
        lines, figures = reading.dialog_lines(dialog), reading.figure_lines(dialog)
        listing, is_new = dialog.listing, mode is not self._mode
        is_document = bool(listing and listing.is_document)
        is_whole = is_new or (lines != self._lines and (is_document or bool(dialog.fields)))
        if is_new and not is_document and lines == self._heard.get(mode):
            self.say(f"Back in {lines[0].removesuffix(':')}.")
        elif WHICH_ONE not in self._said:
            # What a person says has just been read as a message.
            told = set(reading.said(dialog.above)) & set(self._said)
            for line in lines:
                if (is_whole or line not in self._lines) and line not in told:
                    self.say(line)
        self._heard = {each: old for each, old in self._heard.items() if each in self.shell.modes}
        self._heard[mode] = lines
        if not is_new and (changed := [each for each in figures if each not in self._figures]):
            self.say(f"Now: {', '.join(changed)}.")
        self._mode, self._lines, self._figures = mode, lines, figures
        if (
            listing
            and is_document
            and not dialog.tabs
            and reading.stretch(listing).stop == listing.total
        ):
            return False
        if listing and not listing.total and not isinstance(mode, Cursor):
            return False
        prompt = reading.prompt(dialog, mode.hints())
        if is_whole or (prompt != self._prompt and (listing is None or is_document)):
            self.say(prompt)
        self._prompt = prompt
        return True

    def hear(self, line: str) -> None:
        shell, word = self.shell, line.casefold()
        situation, dialog = shell.base.situation(), shell.mode.describe_aloud()
        is_form = bool(dialog and dialog.fields and not dialog.listing)
        last, self._said = self._said, []
        if is_form:
            self.answers.take(line)
        elif word == "quit":
            shell.modes.clear()
        elif word == "repeat":
            self._mode, self._heard = None if dialog else self._mode, {}
            for text in () if dialog else last:
                self.say(text)
        elif word == "status" and situation and situation.view.scene:
            for text in filter(None, status(situation.view, situation.view.scene)):
                self.say(text)
        else:
            self.answers.take(line)

    def answer(self, line: str) -> None:
        """Silence could be a game that has hung, so every line gets some reply."""
        modes = self.shell.modes
        depth = len(modes)
        self.hear(line)
        self.tell()
        if modes and not self._said:
            self.say("Closed." if len(modes) < depth else "Nothing new.")

    def play(self) -> Exception | None:
        try:
            self.say(WELCOME)
            self.tell()
            while self.shell.modes:
                self.shell.pause()
                sys.stdout.flush()
                line = input("> " if sys.stdin.isatty() else "")
                self.answer(line.lstrip("\ufeff").strip()[:LONGEST_LINE])
        except (EOFError, KeyboardInterrupt, BrokenPipeError):
            pass
        except Exception as error:
            return error
        return None


def run(shell: Shell) -> int:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    see_through(shell, Session(shell).play)
    return 0
