"""Two runs set side by side, from their frames, so that those of any rules version will do."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from game.api.commands import Answer, Command, plain_of
from game.core.text import capital
from game.replay import rows
from game.replay.recording import Recording
from game.replay.stopwatch import clock_time
from game.replay.summary import Summary, creation, creation_answers, summarise
from game.replay.track import Stay, Track, track_of


class Side(NamedTuple):
    summary: Summary
    track: Track

    def time_of(self, spent: Stay | Track) -> int | None:
        return spent.milliseconds if self.track.is_timed else None


class FloorPair(NamedTuple):
    # A floor that only recordings of 0.1.0 reached goes by its depth.
    id: str
    depth: int
    place: str
    a: Stay | None
    b: Stay | None


@dataclass(frozen=True)
class Comparison:
    a: Side
    b: Side
    floors: list[FloorPair]
    # The turn on which they part: 0 if they began differently, and None if they never do.
    first_difference: int | None

    @property
    def same_seed(self) -> bool:
        return self.a.summary.seed == self.b.summary.seed


def _pairs(a: Track, b: Track) -> list[FloorPair]:
    unpaired = {id(stay): stay for stay in b.stays.values()}
    pairs: list[tuple[Stay, Stay | None, Stay | None]] = []
    for stay in a.stays.values():
        other = unpaired.pop(id(b.stay_like(stay)), None)
        pairs.append((other if other and not stay.id else stay, stay, other))
    pairs += [(stay, None, stay) for stay in unpaired.values()]
    return [
        FloorPair(named.id or str(named.depth), named.depth, named.place[: rows.LONGEST_NAME], *two)
        for named, *two in sorted(pairs, key=lambda each: each[0].depth)
    ]


class _Act(NamedTuple):
    turn: int
    command: Command


def _acts(recording: Recording) -> Iterator[_Act]:
    """What the hero did once made. Drafts and questions are only the way to a command."""
    turn, made = 0, len(creation(recording))
    for index in range(len(recording.lines)):
        entry = recording.entry(index)
        command = plain_of(recording.command_of(index, entry))
        if index >= made and not (isinstance(command, Answer) and not command.final):
            yield _Act(turn, command)
        turn = entry.frame.turns + (0 if entry.frame.is_key else turn)


def _beginning(recording: Recording) -> object:
    header = recording.header
    answers = [(each.pick, sorted(each.points)) for each in creation_answers(recording)]
    return header.seed, header.rules, header.campaign, header.mods, header.difficulty_rank, answers


def _first_difference(a: Recording, b: Recording) -> int | None:
    """Both are read to the end, so that a damaged command is never passed over."""
    found = None if _beginning(a) == _beginning(b) else 0
    for one, other in zip_longest(_acts(a), _acts(b)):
        if found is None and one != other:
            found = min(each.turn for each in (one, other) if each)
    return found


def compare(a: Recording, b: Recording) -> Comparison:
    """Raises Unreadable if either is damaged."""
    first, second = track_of(a), track_of(b)
    sides = Side(summarise(a), first), Side(summarise(b), second)
    return Comparison(*sides, _pairs(first, second), _first_difference(a, b))


def _spent(side: Side, spent: Stay | Track | None) -> str:
    if spent is None:
        return "-"
    turns = spent.turns if isinstance(spent, Stay) else sum(s.turns for s in spent.stays.values())
    time = side.time_of(spent)
    return f"{turns:,} turns" if time is None else f"{turns:,} turns, {clock_time(time)}"


def _facts(run: Summary) -> dict[str, str]:
    return {
        "": run.name,
        "Hero": f"level {run.level} {run.title}" if run.title else "being made",
        "Seed": run.seed,
        "Campaign": run.campaign_name,
        "Difficulty": capital(run.difficulty_name),
        "Mods": ", ".join(run.other_mods),
        "Ending": run.ending or "Still going",
        "Conducts kept": "; ".join(run.conducts),
    }


def table(comparison: Comparison) -> list[tuple[str, str, str]]:
    a, b = comparison.a, comparison.b
    first, second = _facts(a.summary), _facts(b.summary)
    lines = [(key, first[key] or "-", second[key] or "-") for key in first]
    lines = [line for line in lines if line[1:] != ("-", "-")]
    for pair in comparison.floors:
        lines.append((f"{pair.depth:>2} {pair.place}", _spent(a, pair.a), _spent(b, pair.b)))
    return [*lines, ("In all", _spent(a, a.track), _spent(b, b.track))]


def conclusion(comparison: Comparison) -> str:
    if not comparison.same_seed:
        return "The seeds differ, so these are not the same floors."
    if comparison.first_difference is None:
        return "The two runs are the same, command for command."
    if comparison.first_difference == 0:
        return "The seed is the same, and the runs differ from the start."
    return f"The runs are the same until turn {comparison.first_difference}."
