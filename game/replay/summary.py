"""A run in one record, worked out from its recording, so the run list can always be rebuilt."""

from dataclasses import dataclass, replace
from typing import Literal

from game.replay.film import Film
from game.replay.recorder import KEYFRAME_EVERY, KEYFRAME_MARK
from game.replay.recording import Recording

State = Literal["active", "won", "dead", "abandoned"]


@dataclass(frozen=True)
class Summary:
    name: str
    rules: str
    hero_class: str
    title: str
    seed: str
    state: State
    depth: int
    level: int
    turn: int
    commands: int
    ending: str
    killer: str | None
    started: str
    mods: tuple[str, ...]
    scored: bool
    daily: bool

    @property
    def score(self) -> int:
        return 100 * self.depth + 25 * self.level + 1000 * (self.state == "won")


def last_stretch(recording: Recording) -> Film:
    """The frames from the last keyframe on, which are enough to show how things stand."""
    lines = recording.lines[-KEYFRAME_EVERY:]
    start = max((n for n, line in enumerate(lines) if KEYFRAME_MARK in line), default=0)
    return Film(replace(recording, lines=lines[start:]))


def _chosen_class(recording: Recording) -> str:
    """The first answer of creation that was not taken back."""
    picks: list[str] = []
    for index in range(len(recording.lines)):
        entry = recording.entry(index)
        match entry["c"]:
            case ["answer", str() as pick, _, True]:
                picks.append(pick)
            case ["back"]:
                picks = picks[:-1]
        if "d" in entry["f"]:
            break
    return picks[0].partition(":")[2] if picks else ""


def summarise(recording: Recording) -> Summary:
    header, film = recording.header, last_stretch(recording)
    view = film.view(len(film) - 1) if len(film) else None
    hero = view.scene.hero if view and view.scene else None
    ending = view.ending if view else None
    return Summary(
        header.name,
        header.rules,
        _chosen_class(recording),
        hero.title if hero else "",
        header.seed,
        ending.state if ending else "active",
        view.depth if view else 0,
        hero.level if hero else 0,
        view.turn if view else 0,
        len(recording.lines),
        ending.text if ending else "",
        ending.killer if ending else None,
        header.started,
        header.mods,
        header.scored,
        header.daily,
    )
