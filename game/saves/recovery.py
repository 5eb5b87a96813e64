"""Working out a run's state from whatever a crash, a full disk or an upgrade has left of it.

Nothing here writes, so a run that is refused is left untouched.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path

from game.core.errors import GameError
from game.core.text import counted
from game.engine.game import RULES_VERSION
from game.packs.content import Content
from game.play.live_game import LiveGame
from game.replay import recording
from game.replay.recording import Recording, Unreadable
from game.replay.salvage import ending_of, entry_if_whole, salvaged
from game.replay.summary import summarise
from game.saves.carried import carried_content, fresh_engine
from game.saves.checkpoints import check_state
from game.saves.migrations import STATE_VERSION, migrated_state
from game.saves.proof import Proof
from game.saves.storage.database import Damaged
from game.saves.storage.run_folder import RunFolder, checksum_of
from game.saves.storage.snapshots import Snapshot, read_snapshot

# How far damage is taken to have shifted lines that bear no numbers.
FARTHEST_SHIFT = 100


@dataclass
class Journal:
    recorded: Recording
    # None if the run has ended, when it is not needed.
    content: Content | None
    # Its own first line was damaged or gone.
    is_patched: bool = False


def read_journal(folder: RunFolder) -> Journal:
    def with_content(recorded: Recording) -> Journal:
        has_ended = ending_of(recorded) is not None
        return Journal(recorded, None if has_ended else carried_content(recorded))

    with suppress(Unreadable):
        return with_content(recording.read(folder.journal))
    start = recording.read(folder.start)
    recorded = replace(start, path=folder.journal)
    if folder.journal.exists():
        recorded = recording.read(folder.journal, start.first_line)
    return replace(with_content(recorded), is_patched=True)


@dataclass
class Recovered:
    engine: LiveGame
    commands: int
    # What the journal should now hold.
    lines: list[bytes]
    # Some of the earlier lines were damaged, and are left out.
    has_gaps: bool
    # The lines tell the whole run, under today's rules.
    can_be_verified: bool
    # The newest snapshot holds just this state, in today's form.
    is_saved: bool
    # What was dropped, and why.
    losses: list[str]
    damaged_snapshots: list[Path] = field(default_factory=list)


def recover(folder: RunFolder, recorded: Recording, content: Content) -> Recovered:
    """From the newest snapshot that can be used, or from the start if none can."""
    damaged: list[Path] = []
    # Those that may yet be whole, and so must not be given up for less.
    out_of_reach: list[Unreadable] = []
    found: _Start | None = None
    for path in folder.snapshots:
        try:
            snapshot = read_snapshot(path)
            if snapshot and not found:
                found = _restored(path, snapshot, recorded, content)
        except Damaged:
            damaged.append(path)
        except Unreadable as error:
            if not found:
                out_of_reach.append(error)
        except ValueError:
            damaged.append(path)
            out_of_reach.append(Unreadable(path, "this version cannot restore the state in it"))
    if not found:
        blank = Snapshot(recorded.header.rules_version, STATE_VERSION, 0, 0, checksum_of([]), {})
        restore = partial(fresh_engine, recorded, content)
        found = _Start(blank, restore, restore())
    recovered = _Recovery(recorded, found).run()
    if recovered.losses and out_of_reach:
        raise GameError(
            f"{out_of_reach[0]} The run is untouched. Mend that file, or move it away to resume "
            f"from turn {recovered.engine.view().turn}."
        )
    return replace(recovered, damaged_snapshots=damaged)


@dataclass
class _Start:
    snapshot: Snapshot
    restore: Callable[[], LiveGame]
    # One that is restored already, and has played nothing.
    spare: LiveGame | None

    def engine(self) -> LiveGame:
        engine, self.spare = self.spare or self.restore(), None
        return engine


def _restored(path: Path, snapshot: Snapshot, recorded: Recording, content: Content) -> _Start:
    state = migrated_state(path, snapshot.state, snapshot.state_version, content)

    def restore() -> LiveGame:
        return LiveGame.restore(content, state)

    engine = restore()
    # Where the journal cannot stand in for it, a doubtful snapshot is better than none.
    if recorded.header.rules_version == RULES_VERSION:
        check_state(engine)
    return _Start(snapshot, restore, engine)


class _Recovery:
    def __init__(self, recorded: Recording, start: _Start) -> None:
        self.recorded = recorded
        self.start = start
        self.snapshot = start.snapshot
        self.is_same_rules = start.snapshot.rules_version == RULES_VERSION
        self.losses: list[str] = []

    def run(self) -> Recovered:
        recorded, snapshot = self.recorded, self.snapshot
        is_whole = checksum_of(recorded.lines[: snapshot.lines]) == snapshot.journal_checksum
        place = snapshot.lines if is_whole else self._place_after_damage()
        engine, played = self._play_from(place)
        if played < len(recorded.lines) - place:
            self._tell_of_dropping(place + played, snapshot.commands + played, engine)
        kept = replace(recorded, lines=recorded.lines[: place + played])
        if not (is_whole and _can_be_summarised(kept)):
            is_whole = False
            kept = replace(kept, lines=salvaged(kept))
        is_as_before = is_whole and self.is_same_rules
        return Recovered(
            engine=engine,
            commands=snapshot.commands + played,
            lines=kept.lines,
            has_gaps=not is_whole,
            can_be_verified=is_as_before,
            is_saved=is_as_before and not played and snapshot.state_version == STATE_VERSION,
            losses=self.losses,
        )

    def _proof(self) -> Proof:
        return Proof(self.start.engine(), self.recorded, self.snapshot.commands, self.is_same_rules)

    def _play_from(self, place: int) -> tuple[LiveGame, int]:
        """The state after as many lines as can be proved, and how many that is."""
        proof = self._proof()
        played = _count_proved(proof, place)
        if played < len(self.recorded.lines) - place:
            # The line that failed may have changed the state.
            proof = self._proof()
            for _ in islice(proof.play_with_frames(place), played):
                pass
        return proof.engine, played

    def _place_after_damage(self) -> int:
        """The index of the first line that came after the snapshot."""
        if self.snapshot.state_version == 1:
            return self._place_by_trial()
        lines = self.recorded.lines
        for index in reversed(range(len(lines))):
            entry = entry_if_whole(self.recorded, index)
            if entry and (entry.number or 0) <= self.snapshot.commands:
                return self._past_older_damage(index + 1, entry.number or 0)
        return self._past_older_damage(0, 0)

    def _past_older_damage(self, place: int, number: int) -> int:
        """Damaged lines here came before the snapshot, if the line after it follows them."""
        if number == self.snapshot.commands:
            return place
        for index in range(place, len(self.recorded.lines)):
            if entry_if_whole(self.recorded, index):
                return index
        if place < len(self.recorded.lines):
            self._tell_of_doubt()
        return len(self.recorded.lines)

    def _place_by_trial(self) -> int:
        """Version 1 did not number its lines. The place is the one from which all the rest plays."""
        lines, expected = len(self.recorded.lines), self.snapshot.lines
        near = range(max(0, expected - FARTHEST_SHIFT), min(lines, expected + FARTHEST_SHIFT))
        fitting = [place for place in near if _count_proved(self._proof(), place) == lines - place]
        if len(fitting) != 1:
            self._tell_of_doubt()
        return fitting[-1] if fitting else lines

    def _tell_of_doubt(self) -> None:
        self.losses.append(
            f"The journal is too damaged to prove what followed command {self.snapshot.commands}, "
            "which the snapshot holds. Later commands, if there were any, may be dropped."
        )

    def _tell_of_dropping(self, first: int, commands: int, engine: LiveGame) -> None:
        last = entry_if_whole(self.recorded, -1)
        count = len(self.recorded.lines) - first
        if last and last.number:
            count = max(count, last.number - commands)
        why = (
            "could not be proved"
            if self.is_same_rules
            else "could not be matched under the new rules"
        )
        self.losses.append(
            f"The last {counted(count, 'command')} {why}, so the run resumes just before, "
            f"on turn {engine.view().turn}."
        )


def _count_proved(proof: Proof, place: int) -> int:
    proved = 0
    # Even a fault in the engine only ends the proof, or it would shut the player out for good.
    with suppress(Exception):
        for _ in proof.play_with_frames(place):
            proved += 1
    return proved


def _can_be_summarised(recorded: Recording) -> bool:
    try:
        summarise(recorded)
    except Unreadable:
        return False
    return True
