"""Mugen. Comments cite docs/rules-mugen.md."""

from functools import partial

from game.rules.interface import Ruleset, RulesetKind
from game.rules.mugen.attacks import MugenAttacks
from game.rules.mugen.checks import MugenChecks
from game.rules.mugen.components import MugenTables
from game.rules.mugen.creation import MugenCreation
from game.rules.mugen.feats import MugenFeats
from game.rules.mugen.growth import MugenGrowth
from game.rules.mugen.magic import MugenMagic
from game.rules.mugen.pacing import MugenPacing
from game.rules.mugen.schema import SCHEMA, Calling
from game.rules.mugen.scores import Scores
from game.rules.mugen.sheets import MugenSheets
from game.rules.mugen.vitals import MugenVitals
from game.rules.shared import classes_with
from game.world.world import World


def _bind(world: World) -> Ruleset:
    scores = Scores(world)
    return Ruleset(
        SCHEMA.id,
        MugenCreation(scores),
        MugenGrowth(scores),
        MugenVitals(scores),
        MugenAttacks(scores),
        MugenChecks(scores),
        MugenMagic(scores),
        MugenPacing(scores),
        MugenFeats(scores),
        MugenSheets(scores),
    )


KIND = RulesetKind(
    "Mugen",
    "Seven attributes, 31 skills and a deep well of Health. In a fight you move and spend Action "
    "Points on several blows or spells each turn. For players who like to build and to plan.",
    SCHEMA,
    MugenTables,
    _bind,
    partial(classes_with, table=Calling),
)
