"""The pack format that this engine plays: the shared kinds, with its rulesets and its effects."""

from game.engine.effects.catalogue import EFFECTS
from game.packs.content import Format
from game.rules.registry import RULESETS

FORMAT = Format(tuple(kind.schema for kind in RULESETS.values()), EFFECTS)
