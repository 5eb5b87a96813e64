"""The pack format that this engine plays: the shared kinds, with its rulesets and its effects."""

from typing import get_args

from game.api.view import Mood
from game.engine.effects.catalogue import EFFECTS
from game.engine.queries.events import BY_NAME
from game.engine.queries.terms import TERMS
from game.packs.content import Format
from game.packs.schemas.grants import Flag
from game.packs.schemas.powers import Family
from game.rules.registry import RULESETS
from game.world.causes import CauseKind

FORMAT = Format(
    tuple(kind.schema for kind in RULESETS.values()),
    EFFECTS,
    {key: kind.takes for key, kind in TERMS.items()},
    {
        "event": tuple(BY_NAME),
        "cause": get_args(CauseKind),
        "mood": get_args(Mood),
        "family": get_args(Family),
        "flag": get_args(Flag),
    },
)
