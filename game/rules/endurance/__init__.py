"""Endurance, after a tabletop ruleset by Ewookie. Comments cite docs/rules-endurance.md."""

from functools import partial

from game.rules.endurance.attacks import EnduranceAttacks
from game.rules.endurance.checks import EnduranceChecks
from game.rules.endurance.components import EnduranceTables
from game.rules.endurance.creation import EnduranceCreation
from game.rules.endurance.feats import EnduranceFeats
from game.rules.endurance.growth import EnduranceGrowth
from game.rules.endurance.magic import EnduranceMagic
from game.rules.endurance.pacing import EndurancePacing
from game.rules.endurance.schema import SCHEMA, Path
from game.rules.endurance.scores import Scores
from game.rules.endurance.sheets import EnduranceSheets
from game.rules.endurance.vitals import EnduranceVitals
from game.rules.interface import Ruleset, RulesetKind
from game.rules.shared import classes_with
from game.world.world import World


def _bind(world: World) -> Ruleset:
    scores = Scores(world)
    return Ruleset(
        SCHEMA.id,
        EnduranceCreation(scores),
        EnduranceGrowth(scores),
        EnduranceVitals(scores),
        EnduranceAttacks(scores),
        EnduranceChecks(scores),
        EnduranceMagic(scores),
        EndurancePacing(scores),
        EnduranceFeats(scores),
        EnduranceSheets(scores),
    )


KIND = RulesetKind(
    "Endurance",
    "Three attributes, and two small pools that are both your health and your fuel: Physical and "
    "Mental Endurance (PEP and MEP). One action a turn; the margin of a hit is its damage. "
    "Quick to learn.",
    SCHEMA,
    EnduranceTables,
    _bind,
    partial(classes_with, table=Path),
)
