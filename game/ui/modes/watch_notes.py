"""Bookmarking a moment, in play and in the viewer."""

from collections.abc import Callable

from game.replay.recording import Header
from game.saves.bookmarks import bookmarks_of, set_bookmark
from game.ui.drawing.log import Log
from game.ui.modes.dialogs import Field, Form
from game.ui.shell import Shell


def ask_for_note(shell: Shell, header: Header, command: int, tell: Callable[[str], object]) -> None:
    """A new bookmark needs no note. One that is there already goes if it is left with none."""
    old = dict(bookmarks_of(shell.home, header)).get(command)

    def done(texts: list[str]) -> None:
        is_removed = old is not None and not texts[0]
        set_bookmark(shell.home, header, command, None if is_removed else texts[0])
        tell("The bookmark is removed." if is_removed else "This moment is bookmarked.")

    title = "Bookmark this moment" if old is None else "Change the note, or empty it to remove it"
    shell.push(Form(shell, title, [Field("Note", old or "")], done))


def bookmark_run(shell: Shell, log: Log) -> None:
    if run := shell.run:
        ask_for_note(shell, run.header, run.recorder.count, lambda text: log.say(text, "good"))
    else:
        log.say("Nothing is recorded here, so there is nothing to bookmark.", "warning")
