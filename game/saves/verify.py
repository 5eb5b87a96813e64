"""The verdict on a recording."""

import re
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from game.core.errors import GameError
from game.core.steps import finish
from game.core.text import listed
from game.engine.game import RULES_VERSION
from game.packs.content import Content
from game.play.honours import hardness
from game.play.live_game import LiveGame
from game.replay.film import Film
from game.replay.recording import UNVERIFIABLE, Recording
from game.replay.summary import can_be_scored, is_the_days_own
from game.saves.carried import carried_content, fresh_engine, hides_a_mod
from game.saves.proof import Diverged, Proof
from game.saves.stretches import Stretch, played_through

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
    hard = hardness(content, header.difficulty)
    if header.difficulty_rank != hard.rank or header.difficulty_name not in ("", hard.name):
        return "its difficulty is not what it claims"
    if header.daily and header.scored and not is_the_days_own(header):
        return "it claims a score for a daily dungeon of another day or difficulty"
    return None


def verifying(recorded: Recording) -> Generator[int, None, Verdict]:
    """It yields how many commands are proved. Raises Unreadable if the recording is damaged."""
    if recorded.header.rules_version != RULES_VERSION:
        Film(recorded)
        return Verdict(
            "other rules", "recorded under other rules, so it can be watched but not verified"
        )
    try:
        engine = _honest_engine(recorded)
        yield from Proof(engine, recorded).play_with_frames(may_run_ahead=True)
    except Diverged as divergence:
        return Verdict("diverged", str(divergence))
    return _passed(recorded, engine)


def _passed(recorded: Recording, engine: LiveGame) -> Verdict:
    ending, mods = engine.outline().ending, engine.content.mods
    text = f"verified, {len(recorded.lines)} commands; {ending.text if ending else 'still going'}"
    if mods:
        text += f"; with its own copy of {listed(mods)}"
    return Verdict("verified", text)


def verify(recorded: Recording, on_progress: Callable[[int], None] | None = None) -> Verdict:
    return finish(verifying(recorded), on_progress)


def verify_stretch(stretch: Stretch) -> Verdict | None:
    """If none of a recording's stretches gives None, the last gives its verdict.

    Otherwise only `verify` can tell whether the run is at fault, or just a checkpoint.
    """
    recorded = stretch.recorded
    if recorded.header.rules_version != RULES_VERSION:
        return None
    try:
        return _passed(recorded, played_through(stretch, _honest_engine(recorded)))
    except Exception:  # A false checkpoint can fail in any way.
        return None


def _honest_engine(recorded: Recording) -> LiveGame:
    content = carried_content(recorded)
    engine = fresh_engine(recorded, content)
    if claim := _false_claim(recorded, content):
        raise Diverged(0, 0, claim)
    return engine


def replaying(
    recorded: Recording,
    purpose: str,
    only: Sequence[range] | None = None,
    checks_claims: bool = True,
) -> Iterator[tuple[int, LiveGame]]:
    """Each index that is played, and the engine as it stands after that command.

    It raises GameError wherever `verify` would not pass. `purpose` is a word such as "raced".
    With `only`, it skips by checkpoints to each of those stretches, and proves nothing between.
    Without `checks_claims`, the header's word on its content and its score is not asked about.
    """
    if recorded.header.rules_version != RULES_VERSION:
        Film(recorded)
        raise GameError(f"{recorded.path} cannot be {purpose}: {_why_unplayable(recorded)}")
    try:
        if checks_claims:
            proof = Proof(_honest_engine(recorded), recorded)
        else:
            proof = Proof(fresh_engine(recorded, carried_content(recorded)), recorded)
        for stretch in [range(len(recorded.lines))] if only is None else only:
            proof.skip_towards(stretch.start)
            start = proof.commands
            for index in islice(proof.play_with_frames(start), max(0, stretch.stop - start)):
                yield index, proof.engine
    except Diverged as divergence:
        raise GameError(f"{recorded.path}: {divergence}") from None


def _why_unplayable(recorded: Recording) -> str:
    header = recorded.header
    why = f"it was recorded under other rules, those of Everdelve {header.game_version}"
    if header.rules_version == UNVERIFIABLE:
        why = "part of it is missing, or was recorded under other rules"
    return (
        f"{why}, so this version cannot play the same game again. "
        "It can still be watched, compared and clipped."
    )
