"""A run that is being played and kept: every accepted command is journalled before it is shown."""

import traceback
from datetime import UTC, datetime
from pathlib import Path

from game import __version__
from game.api.commands import Command, encode
from game.api.events import Outcome, Rolled, Said
from game.core.errors import GameError
from game.core.files import spare_name, write_atomically
from game.engine.game import RULES_VERSION
from game.play.live_game import LiveGame
from game.replay import export, recording
from game.replay.film import Film
from game.replay.recorded_game import RecordedGame
from game.replay.recorder import Recorder
from game.replay.summary import last_stretch, summarise
from game.saves.storage.home import Home
from game.saves.storage.run_folder import RunFolder, Snapshot

SNAPSHOT_EVERY = 400


class Crash(GameError):
    pass


class Run(RecordedGame):
    def __init__(
        self,
        home: Home,
        key: str,
        folder: RunFolder,
        header: recording.Header,
        engine: LiveGame,
        recorder: Recorder,
    ) -> None:
        super().__init__(engine, recorder)
        self.home = home
        self.key = key
        self.header = header
        self.notices: list[str] = []
        self._folder = folder
        self._snapshot_at = (recorder.count, engine.view().depth)
        # Once memory is ahead of the journal or in doubt, it must not be saved.
        self._is_open = self._is_sound = True

    @property
    def recording_path(self) -> Path:
        return (
            self._folder.journal
            if self._folder.journal.exists()
            else self.home.replay_path(self.key)
        )

    @property
    def morgue_path(self) -> Path:
        return self.home.morgue_path(self.key)

    @property
    def is_blank(self) -> bool:
        """Whether nothing has been chosen in it, or all of that taken back."""
        return self._is_open and not self.engine.world.run.answers

    def last_messages(self, count: int) -> list[Said | Rolled]:
        try:
            film = last_stretch(recording.read(self.recording_path))
            return film.messages_until(len(film) - 1, count)
        except GameError:
            return []

    def keep(self, line: bytes) -> None:
        self._folder.append(line)

    def submit(self, command: Command) -> Outcome:
        if not self._is_sound:
            return Outcome(refusal="This run must be opened again.")
        self._is_sound = False
        try:
            outcome = super().submit(command)
        except GameError:
            raise
        except Exception as error:
            raise self.crash_report(error, command) from error
        self._is_sound = True
        view, (count, depth) = self.view(), self._snapshot_at
        if view.ending:
            self.close()
        elif view.depth != depth or self.recorder.count >= count + SNAPSHOT_EVERY:
            self.save()
        return outcome

    def save(self) -> None:
        self._folder.save_snapshot(
            Snapshot(
                RULES_VERSION,
                self.recorder.count,
                self._folder.journal_checksum,
                self.engine.snapshot(),
            )
        )
        self._snapshot_at = (self.recorder.count, self.view().depth)

    def close(self) -> None:
        if not self._is_open:
            return
        self._is_open = False
        try:
            if self._is_sound and self.view().ending:
                file_away(self.home, self.key, self._folder)
            elif self._is_sound:
                self.save()
                self.home.note(self.key, summarise(recording.read(self._folder.journal)))
        finally:
            self._folder.close()

    def discard(self) -> None:
        """Forget a run in which nothing has been chosen."""
        self._is_open = False
        self._folder.clear_away()
        self.home.forget(self.key)

    def crash_report(self, error: BaseException, command: Command | None = None) -> Crash:
        """Write what it takes to meet the error again, and return what to tell the player."""
        self._is_sound = False
        report = spare_name(self.home.root / "reports" / self.key, "crash")
        journal = self.recording_path.read_bytes()
        if command is not None:
            journal += recording.dumps({"c": encode(command), "s": 0, "f": {}}) + b"\n"
        text = f"Everdelve {__version__}, {datetime.now(UTC):%Y-%m-%d %H:%M} UTC\n"
        text += "To meet it again: everdelve replay verify run.replay\n\n"
        write_atomically(
            report / "error.txt", (text + "".join(traceback.format_exception(error))).encode()
        )
        write_atomically(
            report / "run.replay", journal if journal[:1] != b"{" else recording.packed(journal)
        )
        return Crash(
            f"Everdelve met an error it did not expect ({type(error).__name__}). Your run is kept: "
            f"`everdelve continue` takes it up. Please send us the report in {report}."
        )


def file_away(home: Home, key: str, folder: RunFolder) -> None:
    """Turn an ended run's folder into a recording, a morgue and a line in the history."""
    ended = recording.read(folder.journal)
    morgue = "\n".join(export.morgue(Film(ended))) + "\n"
    home.file_away(key, folder.journal.read_bytes(), summarise(ended), morgue)
    folder.clear_away()
