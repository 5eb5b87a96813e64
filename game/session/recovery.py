"""Opening a kept run again, from whatever a crash, a full disk or an upgrade has left of it."""

from dataclasses import replace

from game.core.errors import GameError
from game.replay import recording
from game.replay.recorder import Recorder
from game.replay.recording import Recording, Unreadable
from game.session.engine import RULES_VERSION, Engine
from game.session.run import Run, file_away
from game.session.verify import command_at, fresh_engine
from game.storage.files import set_aside
from game.storage.home import Home
from game.storage.run_folder import RunFolder


class Ended(GameError):
    """The run turned out to be over. It has now been filed away."""


def resume(home: Home, key: str, name: str) -> Run:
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
        if (
            taped.lines
            and b'"z":[' in taped.lines[-1]
            and (ending := taped.entry(-1)["f"].get("z"))
        ):
            self._file_away(taped)
            raise Ended(f"The run '{taped.header.name}' is over. {ending[1]}.")
        engine, count, same_rules = self._latest_state(taped, blank)
        whole = count <= len(taped.lines)
        if whole and same_rules:
            count = self._catch_up(taped, engine, count)
        in_step = whole and same_rules
        if count < len(taped.lines):
            lost, copy = len(taped.lines) - count, self.folder.keep_copy_of_journal("tail")
            why = "could not be read" if same_rules else "were played under other rules"
            self.notices.append(
                f"The last {lost} commands {why}, so the run resumes just before them. "
                f"They are kept in {copy}."
            )
        header = taped.header if in_step else replace(taped.header, rules_version=0)
        lines = taped.lines[:count]
        if header != taped.header or len(lines) < len(taped.lines) or not self._is_tidy():
            self.folder.write_journal(recording.header_line(header, taped.content), lines)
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
            self.notices.append(
                f"The damaged journal was set aside as {folder.keep_copy_of_journal('damaged')}."
            )
        folder.write_journal(recording.header_line(start.header, start.content), lines)
        return replace(start, path=folder.journal, lines=lines), blank

    def _is_tidy(self) -> bool:
        """A torn last line has to go before more can be appended."""
        with self.folder.journal.open("rb") as file:
            file.seek(-1, 2)
            is_whole = file.read(1) == b"\n"
        if not is_whole:
            self.folder.keep_copy_of_journal("torn")
        return is_whole

    def _latest_state(self, taped: Recording, blank: Engine) -> tuple[Engine, int, bool]:
        for path, snapshot in self.folder.snapshots(self.notices):
            try:
                engine = Engine.restore(blank.content, snapshot.state)
            except ValueError:
                self.notices.append(f"A damaged snapshot was set aside as {set_aside(path)}.")
                continue
            return engine, snapshot.commands, snapshot.rules_version == RULES_VERSION
        if taped.header.rules_version != RULES_VERSION and taped.lines:
            raise Unreadable(
                self.folder.path, "it has no whole snapshot, and its commands are for other rules"
            )
        return blank, 0, True

    def _catch_up(self, taped: Recording, engine: Engine, count: int) -> int:
        """Play the commands after the snapshot, as far as they hold."""
        for index in range(count, len(taped.lines)):
            try:
                if engine.submit(command_at(taped, index)).refusal:
                    return index
            except Unreadable:
                return index
        return len(taped.lines)

    def _file_away(self, taped: Recording) -> None:
        if not self._is_tidy():
            self.folder.write_journal(
                recording.header_line(taped.header, taped.content), taped.lines
            )
        file_away(self.home, self.key, self.folder)
