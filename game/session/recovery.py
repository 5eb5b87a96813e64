"""Opening a kept run again, from whatever a crash, a full disk or an upgrade has left of it."""

from dataclasses import replace

from game.core.errors import GameError
from game.replay import recording
from game.replay.recorder import Recorder
from game.replay.recording import Recording, Unreadable
from game.replay.salvage import ending_of, salvaged
from game.session.engine import RULES_VERSION, Engine
from game.session.run import Run, file_away
from game.session.taped import Taped
from game.session.verify import command_at, fresh_engine
from game.storage.files import set_aside
from game.storage.home import Home
from game.storage.run_folder import RunFolder, Snapshot, checksum_of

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
        taped, blank = self._journal()
        # An ending is a fact in the journal, so no kill, damage or upgrade can undo it.
        if ending := ending_of(taped):
            self._rewrite(taped, taped.header, salvaged(taped))
            file_away(self.home, self.key, self.folder)
            raise GameError(f"The run '{taped.header.name}' is over. {ending}.")
        engine, snapshot = self._latest_state(taped, blank)
        lines = taped.lines[: snapshot.commands]
        same_rules = snapshot.rules_version == RULES_VERSION
        is_whole = checksum_of(lines) == snapshot.journal_checksum
        if same_rules:
            lines += self._catch_up(taped, engine, snapshot.commands)
        if lost := len(taped.lines) - len(lines):
            why = "could not be read" if same_rules else "were played under other rules"
            self.notices.append(
                f"The last {lost} commands {why}, so the run resumes just before them."
            )
        if not is_whole:
            self.notices.append(
                "The run is whole, but part of its recording was damaged and is left out."
            )
            lines = salvaged(replace(taped, lines=lines))
        in_step = is_whole and same_rules
        header = taped.header if in_step else replace(taped.header, rules_version=UNVERIFIABLE)
        self._rewrite(taped, header, lines)
        run = Run(
            self.home, self.key, self.folder, header, engine, Recorder(engine, len(lines), in_step)
        )
        run.notices = self.notices
        if not in_step:
            run.save()
        return run

    def _journal(self) -> tuple[Recording, Engine]:
        folder = self.folder
        try:
            taped = recording.read(folder.journal)
            return taped, fresh_engine(taped)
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

    def _latest_state(self, taped: Recording, blank: Engine) -> tuple[Engine, Snapshot]:
        for path, snapshot in self.folder.snapshots(self.notices):
            try:
                return Engine.restore(blank.content, snapshot.state), snapshot
            except ValueError:
                self.notices.append(f"A damaged snapshot was set aside as {set_aside(path)}.")
        if taped.header.rules_version != RULES_VERSION and taped.lines:
            raise Unreadable(
                self.folder.path, "it has no whole snapshot, and its commands are for other rules"
            )
        return blank, Snapshot(RULES_VERSION, 0, checksum_of([]), {})

    def _catch_up(self, taped: Recording, engine: Engine, start: int) -> list[bytes]:
        """Play the commands after the snapshot, as far as they hold, and return their lines."""
        game = Taped(engine, Recorder(engine, start))
        for index in range(start, len(taped.lines)):
            try:
                if game.submit(command_at(taped, index)).refusal:
                    break
            except Unreadable:
                break
        return game.lines

    def _rewrite(self, taped: Recording, header: recording.Header, lines: list[bytes]) -> None:
        """Make the journal hold just these lines, keeping a copy of anything that goes."""
        folder = self.folder
        if lines != taped.lines:
            self.notices.append(
                f"The journal as it was is kept in {folder.keep_copy_of_journal()}."
            )
        elif folder.is_torn():
            folder.keep_copy_of_journal()
        elif header == taped.header:
            folder.journal_checksum = checksum_of(lines)
            return
        folder.write_journal(recording.header_line(header, taped.content), lines)
