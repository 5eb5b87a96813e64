"""A run that is being played and kept: every accepted command is journalled before it is shown."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from game.api.commands import Command
from game.api.details import Line, Section
from game.api.events import Outcome, Rolled, Said
from game.core.errors import GameError
from game.core.files import saving, spare_name, write_atomically
from game.core.grid import Pos
from game.engine.game import RULES_VERSION
from game.play.live_game import LiveGame
from game.replay import recording
from game.replay.race import Race
from game.replay.recorded_game import RecordedGame
from game.replay.recorder import Recorder
from game.replay.summary import creation, deepest_keyframe, last_stretch, summarise
from game.replay.track import Track, track_of
from game.saves.crash_report import report_crash
from game.saves.false_states import FalseState, has_false_snapshot
from game.saves.filing import file_away
from game.saves.habits import HabitFile
from game.saves.migrations import STATE_VERSION
from game.saves.recovery import recover
from game.saves.storage.home import Home
from game.saves.storage.run_folder import RunFolder
from game.saves.storage.snapshots import Snapshot

SNAPSHOT_EVERY = 400


def snapshot_of(engine: LiveGame, commands: int, folder: RunFolder) -> Snapshot:
    return Snapshot(
        RULES_VERSION,
        STATE_VERSION,
        commands,
        folder.line_count,
        folder.journal_checksum,
        engine.snapshot(),
    )


def seed_section(header: recording.Header) -> Section:
    return Section("This run", (Line("Seed", note=header.seed),))


class Run(RecordedGame):
    def __init__(
        self,
        home: Home,
        key: str,
        folder: RunFolder,
        header: recording.Header,
        engine: LiveGame,
        commands: int,
    ) -> None:
        """The folder must hold a snapshot of this state already, unless there are no commands."""
        super().__init__(engine, commands)
        self.home = home
        self.key = key
        self.header = header
        self.habit_file = HabitFile(folder.habits)
        self.notices = list(self.habit_file.notices)
        self.recording_path = folder.journal
        self._folder = folder
        self._saved_commands = commands
        self._saved_floor = engine.view().floor
        self._is_open = True
        self._is_restored = commands > 0
        # Once memory is ahead of the journal or in doubt, it must not be saved.
        self._is_sound = True
        # Only a race needs the track, which takes a reading of the whole journal.
        self.race: Race | None = None
        self._track = Track()
        if os.path.lexists(folder.rival):
            self._join_race()

    def _join_race(self) -> None:
        try:
            self._track = track_of(recording.read(self._folder.journal))
            self.race = Race(recording.read(self._folder.rival))
        except GameError as error:
            self.notices.append(f"{error} The run goes on without its race.")

    def ghost(self) -> Pos | None:
        return self.race.ghost(self._track, self.view()) if self.race else None

    def sheet(self) -> tuple[Section, ...]:
        if not (sections := super().sheet()):
            return ()
        splits = [self.race.splits(self._track)] if self.race else []
        return (*splits, *sections, seed_section(self.header))

    def _with_split(self, race: Race, outcome: Outcome) -> Outcome:
        """It is told to the player, and is no part of the recording."""
        view, track = self.view(), self._track
        track.spend(view.turn, self._lap)
        scene = view.scene
        if scene and (stay := track.stand(view.floor, view.depth, scene.place, scene.hero.at)):
            events = (*outcome.events, race.split(track, stay))
            return Outcome(narrate=lambda: events)
        return outcome

    @property
    def morgue_path(self) -> Path:
        return self.home.morgue_path(self.key)

    @property
    def is_blank(self) -> bool:
        """Whether nothing has been chosen in it, or all of that taken back."""
        return self._is_open and not self.engine.world.run.answers

    @property
    def has_unsaved_commands(self) -> bool:
        """Whether the journal is ahead of the snapshot, which is all that other rules can trust."""
        return self._is_open and self._is_sound and self.recorder.count > self._saved_commands

    def last_messages(self, count: int) -> list[Said | Rolled]:
        try:
            film = last_stretch(recording.read(self.recording_path))
        except GameError:
            return []
        return film.messages_until(len(film) - 1, count)

    def keep(self, line: bytes) -> None:
        self._folder.append(line)

    def submit(self, command: Command) -> Outcome:
        if not self._is_sound:
            return Outcome(refusal="This run must be opened again.")
        self._is_sound = False
        try:
            if self._is_open and self._folder.is_full:
                self._begin_new_journal()
            outcome = super().submit(command)
        except GameError:
            raise
        except Exception as error:
            raise self.crash_report(error, command) from error
        self._is_sound = True
        if self.race and outcome.refusal is None:
            outcome = self._with_split(self.race, outcome)
        view = self.view()
        # The first floor can wait for a pause, so that a new game is on the screen sooner.
        self._saved_floor = self._saved_floor or view.floor
        is_far_ahead = self.recorder.count >= self._saved_commands + SNAPSHOT_EVERY
        if view.ending:
            self.close()
        elif view.floor != self._saved_floor or is_far_ahead or self.recorder.left_out_picture:
            self.save()
        return outcome

    def pause(self) -> None:
        """The player has stopped for a moment. This returns before the snapshot is on disk."""
        if self.has_unsaved_commands:
            self._begin_snapshot()
        if self._is_open:
            self.habit_file.keep()

    def save(self) -> None:
        self.pause()
        self._folder.wait_for_snapshot()

    def _begin_snapshot(self) -> None:
        self._folder.begin_snapshot(snapshot_of(self.engine, self.recorder.count, self._folder))
        self._saved_commands, self._saved_floor = self.recorder.count, self.view().floor

    def _begin_new_journal(self) -> None:
        """The full one is kept as a part, and the new one starts with what a summary needs."""
        folder, full = self._folder, recording.read(self._folder.journal)
        with saving(self.home.replays):
            part = spare_name(self.home.replay_path(self.key), "part")
        write_atomically(part, recording.packed(recording.joined(full.first_line, full.lines)))
        needed = {*creation(full), deepest_keyframe(full)[1] or 0}
        lines = [full.lines[index] for index in sorted(needed)]
        self.header = replace(self.header, rules_version=recording.UNVERIFIABLE)
        self.recorder = Recorder(self.engine, self.recorder.count)
        folder.go_on_from(lines)
        self._begin_snapshot()
        folder.wait_for_snapshot()
        folder.write_journal(recording.header_line(self.header, full.content), lines)

    def close(self) -> None:
        if not self._is_open:
            return
        folder = self._folder
        try:
            if not self._is_sound:
                self._save_what_was_shown()
            elif self.view().ending:
                filed = file_away(self.home, self.key, folder, recording.read(folder.journal))
                self.key, self.recording_path = filed.key, filed.recording
            else:
                self.save()
                self.home.note(self.key, summarise(recording.read(folder.journal)))
        finally:
            self._is_open = False
            folder.close()

    def _save_what_was_shown(self) -> None:
        """Memory is in doubt, so the state is built again from the files, while the rules match."""
        folder = self._folder
        # The first error is the one to tell of, and the journal is whole whatever happens here.
        with suppress(Exception):
            folder.wait_for_snapshot()
            recorded = recording.read(folder.journal)
            recovered = recover(folder, recorded, self.engine.content)
            if recovered.lines == recorded.lines and not recovered.is_saved:
                folder.go_on_from(recovered.lines)
                folder.begin_snapshot(snapshot_of(recovered.engine, recovered.commands, folder))

    def discard(self) -> None:
        """Forget a run in which nothing has been chosen."""
        self._is_open = False
        self._folder.clear_away()
        self.home.forget(self.key)

    def crash_report(self, error: BaseException, command: Command | None = None) -> GameError:
        """Write what it takes to meet the error again, and return what to tell the player."""
        self._is_sound = False
        # A false state can fail in any way, and no report could lead to that failure again.
        if self._is_restored and has_false_snapshot(self._folder, self.engine.content):
            return FalseState(self.header.run_name, self._folder)
        return report_crash(self.home.root, self.key, self.recording_path, error, command)
