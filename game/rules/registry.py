"""The one place that names the rulesets."""

from game.rules import endurance, mugen
from game.rules.interface import RulesetKind

RULESETS: dict[str, RulesetKind] = {kind.schema.id: kind for kind in (endurance.KIND, mugen.KIND)}
