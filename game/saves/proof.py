"""Playing a recording's commands again, and proving each against what was recorded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from game.api.commands import Command, Wait
from game.api.events import Outcome
from game.api.outline import Outline
from game.core.text import listed
from game.play.honours import kept_conducts
from game.play.live_game import LiveGame
from game.replay.checkpoints import last_checkpoint
from game.replay.compare import differences
from game.replay.film import apply_line
from game.replay.frames import Entry, Frame, Move
from game.replay.picture import Picture
from game.replay.recorder import Recorder
from game.replay.recording import Recording, Unreadable
from game.replay.rows import HeroRow
from game.replay.summary import last_picture
from game.saves.checkpoints import MOST_ADVANCES_OWED, restored

BYTES_IN_A_BATCH = 48_000
T = TypeVar("T")


class Diverged(Exception):
    def __init__(self, number: int, turn: int, what: str) -> None:
        command = f" (command {number})" if number else ""
        super().__init__(f"diverged at turn {turn}{command}: {what}")


@dataclass(slots=True)
class _Played:
    """A recorded frame, and what the engine did at its command."""

    number: int
    frame: Frame
    outline: Outline
    outcome: Outcome
    out_of_step: list[str]


@dataclass
class Proof:
    """Each method raises Diverged or Unreadable, and the engine may then be a command ahead."""

    engine: LiveGame
    recorded: Recording
    # How many commands the engine has had.
    commands: int = 0
    # Other rules have their own checksums and ids, so under those only what was seen decides.
    is_same_rules: bool = True

    def play_with_frames(
        self, start: int = 0, may_run_ahead: bool = False, picture: Picture | None = None
    ) -> Iterator[int]:
        """From the line at `start` to the end, yielding each index once it is proved.

        It is quicker if the engine may run ahead of the proof, which needs the same rules.
        `picture` is what the earlier lines add up to. Without it, the engine's own is taken.
        """
        recorded = self.recorded
        if picture is None:
            picture = self._picture_now() if self.commands else Picture()
        proved = None
        indexes = range(start, len(recorded.lines))
        entries = self._in_batches(map(self._read, indexes), start)
        plays: Iterator[_Played] = map(self._play, entries)
        if may_run_ahead:
            plays = self._in_batches(plays, start)
        for index, played in enumerate(plays, start):
            frame, turn = played.frame, picture.turn
            apply_line(picture, recorded, index, frame)
            parts = differences(
                picture, frame, played.outline, played.outcome.events, proved, self.is_same_rules
            )
            if parts or played.out_of_step:
                self._judge(played.number, turn, parts + played.out_of_step)
            proved = played.outline.scene
            if not self.is_same_rules and picture.hero:
                self._keep_experience(picture.hero)
            yield index

    def _in_batches(self, work: Iterator[T], start: int) -> Iterator[T]:
        """`work` has a result for each line. A fault is raised only when its turn comes.

        Doing one job many times running keeps its code in the processor's cache.
        """
        batch: list[T] = []
        size = 0
        try:
            for index, result in enumerate(work, start):
                batch.append(result)
                size += len(self.recorded.lines[index])
                if size >= BYTES_IN_A_BATCH:
                    yield from batch
                    batch, size = [], 0
        except (Diverged, Unreadable):
            yield from batch
            raise
        yield from batch

    def _read(self, index: int) -> tuple[Entry, Command]:
        entry = self.recorded.entry(index)
        return entry, self.recorded.command_of(index, entry)

    def _play(self, line: tuple[Entry, Command]) -> _Played:
        entry, command = line
        outcome = self._submit(command)
        outline = self.engine.outline()
        parts, frame = self._out_of_step(entry), entry.frame
        if self.is_same_rules and frame.floor_id not in ("", self.engine.world.floor.id):
            parts.append("the floor's id")
        if frame.conducts and not frame.conducts.keys() <= kept_conducts(self.engine).keys():
            parts.append("the conducts kept")
        return _Played(self.commands, frame, outline, outcome, parts)

    def _keep_experience(self, shown: HeroRow) -> None:
        """Other rules may give other experience for the same foes. What was shown stands."""
        for (_, most, role), value in zip(shown.meters, shown.values, strict=True):
            if role == "progress" and 0 <= value <= MOST_ADVANCES_OWED * most:
                self.engine.set_experience(value, most)

    def skip_towards(self, index: int) -> None:
        """Go to the last checkpoint before this line, if one lies ahead. It is taken on trust.

        So nothing that is scored may follow, unless other play is shown to lead to that state.
        """
        if (found := last_checkpoint(self.recorded, range(self.commands, index))) is not None:
            self.engine, self.commands = restored(self.recorded, found, self.engine), found + 1

    def play_quickly(self, stop: int) -> Iterator[int]:
        """Up to this line with the engine alone, and one whole comparison after the last."""
        engine, recorded = self.engine, self.recorded
        for index in range(self.commands, stop):
            move = recorded.move(index)
            outcome = self._submit(recorded.command_of(index, move))
            parts = self._out_of_step(move)
            if index == stop - 1:
                picture = last_picture(replace(recorded, lines=recorded.lines[:stop]))
                frame = recorded.entry(index).frame
                parts += differences(picture, frame, engine.outline(), outcome.events)
            if parts:
                self._judge(self.commands, engine.view().turn, parts)
            yield index

    def _picture_now(self) -> Picture:
        """From the engine, so that no earlier line is needed, or trusted."""
        picture = Picture()
        keyframe = replace(self.recorded, lines=[Recorder(self.engine).line(Wait(), 0, ())])
        apply_line(picture, keyframe, 0, keyframe.entry(0).frame)
        return picture

    def _submit(self, command: Command) -> Outcome:
        outcome = self.engine.submit(command)
        self.commands += 1
        if outcome.refusal:
            turn = self.engine.view().turn
            raise Diverged(self.commands, turn, f"the command was refused ({outcome.refusal})")
        return outcome

    def _out_of_step(self, move: Move) -> list[str]:
        parts = []
        if self.is_same_rules and move.checksum != self.engine.checksum():
            parts.append("the dice")
        if move.number is not None and move.number != self.commands:
            parts.append("the count of commands")
        return parts

    def _judge(self, number: int, turn: int, parts: Sequence[str]) -> None:
        if parts:
            raise Diverged(number, turn, f"the recording differs in {listed(parts)}")
