"""Playing a recording's commands again, to prove it or to take it over."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from game.api.commands import Command, decode
from game.core.text import listed
from game.engine.game import RULES_VERSION
from game.modding.library import stored_content
from game.play.live_game import LiveGame
from game.replay.film import Film
from game.replay.recorded_game import RecordedGame
from game.replay.recording import Recording, Unreadable, loads
from game.rules.registry import RULESETS
from game.world.run import Setup

_FRAME_PARTS = {
    "t": "the turn",
    "d": "the floor",
    "k": "the map",
    "v": "what was in sight",
    "h": "the hero",
    "m": "the monsters",
    "o": "the items on the floor",
    "p": "the pack",
    "x": "the sheet",
    "e": "the messages and rolls",
    "z": "the ending",
}


class Verdict(NamedTuple):
    state: Literal["verified", "diverged", "other rules"]
    text: str


class Diverged(Exception):
    def __init__(self, index: int, turn: int, what: str) -> None:
        super().__init__(f"diverged at turn {turn} (command {index + 1}): {what}")
        self.index = index


def fresh_engine(recorded: Recording) -> LiveGame:
    header = recorded.header
    try:
        if header.rules not in RULESETS:
            raise ValueError("no such ruleset")
        return LiveGame.begin(
            stored_content(recorded.content), Setup(header.name, header.rules, header.seed)
        )
    except ValueError:
        raise Unreadable(recorded.path, "the content that it carries is damaged") from None


def command_at(recorded: Recording, index: int) -> Command:
    try:
        return decode(recorded.entry(index)["c"])
    except ValueError:
        raise Unreadable(recorded.path, f"line {index + 2} holds no command") from None


def replay_onto(
    game: RecordedGame,
    recorded: Recording,
    start: int,
    stop: int,
    on_progress: Callable[[int], None] | None = None,
) -> None:
    """Play these commands, and raise Diverged unless each gives the very line that was recorded."""
    for index in range(start, stop):
        turn = game.view().turn
        if refusal := game.submit(command_at(recorded, index)).refusal:
            raise Diverged(index, turn, f"the command was refused ({refusal})")
        line = game.lines.pop()
        if line != recorded.lines[index] and (
            what := _difference(loads(line), recorded.entry(index))
        ):
            raise Diverged(index, turn, what)
        if on_progress and index % 200 == 0:
            on_progress(index)


def _difference(ours: dict[str, Any], theirs: dict[str, Any]) -> str:
    keys = (
        key for key in {**ours["f"], **theirs["f"]} if ours["f"].get(key) != theirs["f"].get(key)
    )
    parts = list(dict.fromkeys(_FRAME_PARTS.get(key, "the frame") for key in keys))
    parts += ["the dice"] * (ours["s"] != theirs.get("s"))
    return f"the recording differs in {listed(parts)}" if parts else ""


def verify(recorded: Recording, on_progress: Callable[[int], None] | None = None) -> Verdict:
    if recorded.header.rules_version != RULES_VERSION:
        Film(recorded)
        return Verdict(
            "other rules", "recorded under other rules, so it can be watched but not verified"
        )
    game = RecordedGame(fresh_engine(recorded))
    if tuple(game.engine.content.mods) != recorded.header.mods:
        return Verdict(
            "diverged", "diverged at turn 0: its list of mods does not match its content"
        )
    try:
        replay_onto(game, recorded, 0, len(recorded.lines), on_progress)
    except Diverged as divergence:
        return Verdict("diverged", str(divergence))
    ending = game.view().ending
    return Verdict(
        "verified",
        f"verified, {len(recorded.lines)} commands; {ending.text if ending else 'still going'}",
    )
