"""The verdict on a recording."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from game.core.text import listed
from game.engine.game import RULES_VERSION
from game.packs.content import Content
from game.replay.film import Film
from game.replay.recording import Recording
from game.replay.summary import can_be_scored
from game.saves.carried import carried_content, fresh_engine, hides_a_mod
from game.saves.proof import Diverged, Proof

PROGRESS_EVERY = 200
_DAILY_SEED = re.compile("daily [0-9]{4}-[0-9]{2}-[0-9]{2}")


class Verdict(NamedTuple):
    state: Literal["verified", "diverged", "other rules"]
    text: str


def _false_claim(recorded: Recording, content: Content) -> str | None:
    header = recorded.header
    if tuple(content.mods) != header.mods:
        return "its list of mods does not match its content"
    if hides_a_mod(recorded):
        return "it names no mods, but its content is not that of any release"
    if header.daily and not _DAILY_SEED.fullmatch(header.seed):
        return "it claims to be a daily dungeon, but has another seed"
    if header.scored != can_be_scored(header.scored, header.daily, header.mods):
        return "it claims a score for a daily dungeon with mods"
    return None


def verify(recorded: Recording, on_progress: Callable[[int], None] | None = None) -> Verdict:
    """Raises Unreadable if it is damaged."""
    if recorded.header.rules_version != RULES_VERSION:
        Film(recorded)
        return Verdict(
            "other rules", "recorded under other rules, so it can be watched but not verified"
        )
    content = carried_content(recorded)
    if claim := _false_claim(recorded, content):
        return Verdict("diverged", f"diverged at turn 0: {claim}")
    engine = fresh_engine(recorded, content)
    try:
        for index in Proof(engine, recorded).play_with_frames(may_run_ahead=True):
            if on_progress and index % PROGRESS_EVERY == 0:
                on_progress(index)
    except Diverged as divergence:
        return Verdict("diverged", str(divergence))
    ending = engine.view().ending
    text = f"verified, {len(recorded.lines)} commands; {ending.text if ending else 'still going'}"
    if content.mods:
        text += f"; with its own copy of {listed(content.mods)}"
    return Verdict("verified", text)
