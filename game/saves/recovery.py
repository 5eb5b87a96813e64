"""Opening a kept run again, from whatever a crash, a full disk or an upgrade has left of it."""

from dataclasses import replace

from game.core.errors import GameError
from game.core.files import set_aside
from game.engine.game import RULES_VERSION
from game.play.live_game import LiveGame
from game.replay import recording
from game.replay.recorded_game import RecordedGame
from game.replay.recorder import Recorder
from game.replay.recording import Recording, Unreadable
from game.replay.salvage import ending_of, salvaged
from game.saves.run import Run, file_away
from game.saves.storage.home import Home
from game.saves.storage.run_folder import RunFolder, Snapshot, checksum_of
from game.saves.verify import command_at, fresh_engine

UNVERIFIABLE = 0


def resume(home: Home, key: str, name: str) -> Run:
    """Raises GameError if the run cannot be opened, or turns out to be over."""
    folder = home.folder(key)
    folder.lock(name)
    try:
        return _Recovery(home, key, folder).run()
    except BaseException:
        folder.close()
        raise


class _Recovery:
    def __init__(self, home: Home, key: str, folder: RunFolder) -> None:
        self.home = home
        self.key = key
        self.folder = folder
        self.notices: list[str] = []

    def run(self) -> Run:
        recorded, blank = self._journal()
        # An ending is a fact in the journal, so no kill, damage or upgrade can undo it.
        if ending := ending_of(recorded):
            self._rewrite(recorded, recorded.header, salvaged(recorded))
            file_away(self.home, self.key, self.folder)
            raise GameError(f"The run '{recorded.header.name}' is over. {ending}.")
        engine, snapshot = self._latest_state(recorded, blank)
        lines = recorded.lines[: snapshot.commands]
        same_rules = snapshot.rules_version == RULES_VERSION
        is_whole = checksum_of(lines) == snapshot.journal_checksum
        if same_rules:
            lines += self._catch_up(recorded, engine, snapshot.commands)
        if lost := len(recorded.lines) - len(lines):
            why = "could not be read" if same_rules else "were played under other rules"
            self.notices.append(
                f"The last {lost} commands {why}, so the run resumes just before them."
            )
        if not is_whole:
            self.notices.append(
                "The run is whole, but part of its recording was damaged and is left out."
            )
            lines = salvaged(replace(recorded, lines=lines))
        in_step = is_whole and same_rules
        header = (
            recorded.header if in_step else replace(recorded.header, rules_version=UNVERIFIABLE)
        )
        self._rewrite(recorded, header, lines)
        run = Run(
            self.home, self.key, self.folder, header, engine, Recorder(engine, len(lines), in_step)
        )
        run.notices = self.notices
        if not in_step:
            run.save()
        return run

    def _journal(self) -> tuple[Recording, LiveGame]:
        folder = self.folder
        try:
            recorded = recording.read(folder.journal)
            return recorded, fresh_engine(recorded)
        except Unreadable:
            start = recording.read(folder.start)
            blank = fresh_engine(start)
        lines: list[bytes] = []
        if folder.journal.exists():
            lines = [
                line for line in folder.journal.read_bytes().split(b"\n")[1:-1] if line.strip()
            ]
            self.notices.append(f"The damaged journal is kept as {folder.keep_copy_of_journal()}.")
        folder.write_journal(recording.header_line(start.header, start.content), lines)
        return replace(start, path=folder.journal, lines=lines), blank

    def _latest_state(self, recorded: Recording, blank: LiveGame) -> tuple[LiveGame, Snapshot]:
        for path, snapshot in self.folder.snapshots(self.notices):
            try:
                return LiveGame.restore(blank.content, snapshot.state), snapshot
            except ValueError:
                self.notices.append(f"A damaged snapshot was set aside as {set_aside(path)}.")
        if recorded.header.rules_version != RULES_VERSION and recorded.lines:
            raise Unreadable(
                self.folder.path, "it has no whole snapshot, and its commands are for other rules"
            )
        return blank, Snapshot(RULES_VERSION, 0, checksum_of([]), {})

    def _catch_up(self, recorded: Recording, engine: LiveGame, start: int) -> list[bytes]:
        """Play the commands after the snapshot, as far as they hold, and return their lines."""
        game = RecordedGame(engine, Recorder(engine, start))
        for index in range(start, len(recorded.lines)):
            try:
                if game.submit(command_at(recorded, index)).refusal:
                    break
            except Unreadable:
                break
        return game.lines

    def _rewrite(self, recorded: Recording, header: recording.Header, lines: list[bytes]) -> None:
        """Make the journal hold just these lines, keeping a copy of anything that goes."""
        folder = self.folder
        if lines != recorded.lines:
            self.notices.append(
                f"The journal as it was is kept in {folder.keep_copy_of_journal()}."
            )
        elif folder.is_torn():
            folder.keep_copy_of_journal()
        elif header == recorded.header:
            folder.journal_checksum = checksum_of(lines)
            return
        folder.write_journal(recording.header_line(header, recorded.content), lines)
