"""The content that a recording carries: playing with it, and checking the header's word for it."""

import hashlib
from dataclasses import replace
from functools import cache

from game.core.paths import ASSETS
from game.engine.game import RULES_VERSION
from game.modding.library import shipped_content, shipped_content_if, stored_content
from game.packs.content import Content
from game.play.live_game import LiveGame
from game.replay.jsonl import dumps
from game.replay.recording import Recording, Unreadable
from game.rules.registry import RULESETS
from game.saves.migrations import migrated_content
from game.world.run import Setup

# One digest a line, and the release that first shipped it.
RELEASED = ASSETS / "released-content.txt"
# By digest. Most recordings carry one of these, so each is loaded once.
_released_contents: dict[str, Content] = {}


def carried_content(recorded: Recording) -> Content:
    """The stored copy is never rewritten, so it keeps the digest that it was released with."""
    if shipped := shipped_content_if(recorded.content_as_written):
        return shipped
    digest = _digest_as_written(recorded)
    if digest in _released_contents:
        return _released_contents[digest]
    try:
        content = stored_content(migrated_content(recorded.path, recorded.content))
    except ValueError:
        raise Unreadable(recorded.path, "the content that it carries is damaged") from None
    if digest in released_digests():
        _released_contents[digest] = content
    return content


def check_content(recorded: Recording) -> Recording:
    """For work that needs only frames, so that it refuses whatever `verify` finds damaged."""
    if recorded.header.rules_version == RULES_VERSION:
        fresh_engine(recorded, carried_content(recorded))
    return recorded


def _digest_as_written(recorded: Recording) -> str:
    """The digest can mostly be taken without parsing the content."""
    return hashlib.sha256(recorded.content_as_written).hexdigest()


def fresh_engine(recorded: Recording, content: Content) -> LiveGame:
    header = recorded.header
    if header.rules not in RULESETS:
        raise Unreadable(recorded.path, f"there is no ruleset '{header.rules}'")
    if header.rules not in content.rulesets:
        raise Unreadable(recorded.path, f"its content has no class for '{header.rules}'")
    if header.campaign != content.campaign_id:
        raise Unreadable(recorded.path, "its content is not of the campaign that it names")
    try:
        return LiveGame.begin(
            content, Setup(header.name, header.rules, header.seed, header.difficulty)
        )
    except ValueError as error:
        raise Unreadable(recorded.path, str(error)) from None


def digest_of(stored: object) -> str:
    return hashlib.sha256(dumps(stored)).hexdigest()


@cache
def released_digests() -> set[str]:
    return {line.split()[0] for line in RELEASED.read_text(encoding="utf-8").splitlines()}


def hides_a_mod(recorded: Recording) -> bool:
    """Whether it names no mods, and yet carries content that the game never shipped."""
    if recorded.header.mods:
        return False
    if _digest_as_written(recorded) in released_digests():
        return False
    stored = dumps(recorded.content)
    is_released = hashlib.sha256(stored).hexdigest() in released_digests()
    return not is_released and stored != shipped_content().as_json


def vetted(recorded: Recording) -> Recording:
    """As it should be listed and shown: unscored, if it hides a mod."""
    if recorded.header.scored and hides_a_mod(recorded):
        return replace(recorded, header=replace(recorded.header, scored=False))
    return recorded
