"""Turning an ended run's folder into a recording, a morgue and a line in the history."""

from dataclasses import replace

from game.replay import export, recording
from game.replay.film import Film
from game.replay.recording import UNVERIFIABLE, Recording, Unreadable
from game.replay.salvage import salvaged
from game.replay.summary import summarise
from game.saves.bookmarks import with_bookmarks
from game.saves.carried import vetted
from game.saves.storage.home import Home, Record
from game.saves.storage.run_folder import RunFolder


def file_away(home: Home, key: str, folder: RunFolder, ended: Recording) -> Record:
    ended = with_bookmarks(home, vetted(ended))
    try:
        morgue = list(export.morgue(Film(ended)))
    except Unreadable:
        folder.keep_copy_of_journal()
        header = replace(ended.header, rules_version=UNVERIFIABLE)
        first_line = recording.header_line(header, ended.content)
        ended = Recording(ended.path, header, first_line, salvaged(ended))
        morgue = list(export.morgue(Film(ended)))
    summary = summarise(ended)
    key = home.file_away(key, ended.journal, summary, "\n".join(morgue) + "\n")
    folder.clear_away()
    return Record(key, summary, home.replay_path(key), 0.0, is_filed=True)
