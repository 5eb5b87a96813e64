"""A run in one record, worked out from its recording, so the run list can always be rebuilt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from pydantic import ConfigDict, with_config

from game.api.commands import Answer, Back, plain_of
from game.replay.film import Film
from game.replay.frames import KEYFRAME_EVERY, KEYFRAME_MARK
from game.replay.picture import Picture
from game.replay.recording import Header, Recording
from game.replay.rows import LONGEST_NAME
from game.replay.salvage import entry_if_whole

State = Literal["active", "won", "lost", "dead", "abandoned"]
# So that no file can swell the run list.
LONGEST_WORDS, MOST_CONDUCTS = 400, 20
_DEPTH = re.compile(rb'"d":\[([0-9]{1,9})')


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Summary:
    name: str
    rules: str
    hero_class: str
    title: str
    seed: str
    state: State
    depth: int
    deepest: int
    level: int
    turn: int
    commands: int
    ending: str
    killer: str | None
    started: str
    mods: tuple[str, ...]
    scored: bool
    daily: bool
    run_id: str
    campaign: str = ""
    campaign_name: str = ""
    difficulty: str = ""
    difficulty_name: str = ""
    difficulty_rank: int = 0
    # The names of those kept to the end.
    conducts: tuple[str, ...] = ()
    # These two are what a home knows of its copy, and no part of the run.
    imported: bool = field(default=False, compare=False)
    verified: bool = field(default=False, compare=False)

    @property
    def awaits_verifying(self) -> bool:
        return self.imported and not self.verified

    @property
    def counts(self) -> bool:
        """Whether it has a place in the scores."""
        return self.scored and self.state != "active"

    @property
    def score(self) -> int:
        return 100 * self.deepest + 25 * self.level + (1000 if self.state == "won" else 0)

    @property
    def other_mods(self) -> list[str]:
        """Besides the campaign's own pack."""
        return [mod for mod in self.mods if mod != self.campaign.partition(":")[0]]

    @property
    def identity(self) -> tuple[str, ...]:
        """The same for every copy of one run. Those begun by 0.1.0 have no id."""
        return self.run_id, self.name, self.rules, self.seed, self.started


def last_stretch(recording: Recording) -> Film:
    """The frames from the last keyframe on, which are enough to show how things stand."""
    lines = recording.lines
    near_the_end = range(max(0, len(lines) - KEYFRAME_EVERY - 1), len(lines))
    keyframes = (index for index in reversed(near_the_end) if KEYFRAME_MARK in lines[index])
    return Film(recording, next(keyframes, 0))


def last_picture(recording: Recording) -> Picture:
    film = last_stretch(recording)
    return film.picture(len(film) - 1) if len(film) else Picture()


def deepest_keyframe(recording: Recording, below: int = 0) -> tuple[int, int | None]:
    """The greatest depth that a keyframe shows past `below`, and its index. Each floor has one."""
    deepest, found = below, None
    for index, line in enumerate(recording.lines):
        # Keyframes are long, so only one that seems to go deeper is read.
        seems = _DEPTH.search(line) if KEYFRAME_MARK in line else None
        entry = entry_if_whole(recording, index) if seems and int(seems[1]) > deepest else None
        if entry and entry.frame.floor and entry.frame.floor[0] > deepest:
            deepest, found = entry.frame.floor[0], index
    return deepest, found


def creation(recording: Recording) -> range:
    """The indexes of the commands that made the hero."""
    for index in range(len(recording.lines)):
        if recording.entry(index).frame.floor:
            return range(index + 1)
    return range(len(recording.lines))


def creation_answers(recording: Recording) -> list[Answer]:
    """Those that were not taken back."""
    answers: list[Answer] = []
    for index in creation(recording):
        command = recording.command_of(index, recording.move(index))
        match plain_of(command):
            case Answer(final=True) as answer:
                answers.append(answer)
            case Back():
                del answers[-1:]
    return answers


def _chosen_class(recording: Recording) -> str:
    answers = creation_answers(recording)
    return answers[0].pick.partition(":")[2] if answers else ""


def summarise(recording: Recording) -> Summary:
    header, picture = recording.header, last_picture(recording)
    end: tuple[State, str, str | None] = picture.ending or ("active", "", None)
    state, ending, killer = end
    last = recording.entry(-1) if recording.lines else None
    conducts = list(last.frame.conducts.values()) if last and last.frame.conducts else []
    return Summary(
        name=header.run_name,
        rules=header.rules,
        hero_class=_chosen_class(recording)[:LONGEST_WORDS],
        title=picture.hero.title[:LONGEST_WORDS] if picture.hero else "",
        seed=header.seed,
        state=state,
        depth=picture.depth,
        deepest=deepest_keyframe(recording, picture.depth)[0],
        level=picture.hero.level if picture.hero else 0,
        turn=picture.turn,
        commands=(last and last.number) or len(recording.lines),
        ending=ending[:LONGEST_WORDS],
        killer=killer and killer[:LONGEST_WORDS],
        started=header.started,
        mods=header.mods,
        scored=can_be_scored(header.scored, header.daily, header.mods),
        daily=header.daily,
        run_id=header.run_id,
        campaign=header.campaign,
        campaign_name=header.campaign_name,
        difficulty=header.difficulty,
        difficulty_name=header.difficulty_name,
        difficulty_rank=header.difficulty_rank,
        conducts=tuple(name[:LONGEST_NAME] for name in conducts[:MOST_CONDUCTS]),
    )


def can_be_scored(is_wanted: bool, is_daily: bool, mods: Sequence[str]) -> bool:
    """The daily dungeon is the same for everyone, so with mods it is only practice."""
    return is_wanted and not (is_daily and mods)


def daily_seed_of(day: str) -> str:
    return f"daily {day}"


def is_the_days_own(header: Header) -> bool:
    """Whether it was begun on its seed's own day, at the difficulty that everyone plays."""
    return header.seed == daily_seed_of(header.started[:10]) and not header.difficulty_rank
