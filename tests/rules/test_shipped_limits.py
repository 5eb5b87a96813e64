"""The shipped gear and perks reach the limits of M4 and M11, whatever they are called."""

import pytest

from game.api.commands import Equip, Use, Wait
from game.rules.mugen.schema import Calling
from game.world.run import HERO
from tests.rules.helpers import line, value
from tests.stage import Stage, content_plus

CONTENT = content_plus("")
FOUND = [
    kind
    for kind in CONTENT.items.values()
    if kind.exists_under("mugen") and any(kind.found_at(depth) for depth in range(1, 13))
]


def outfitted(stat, sign):
    """The class whose perks do most for a stat, wearing the best that the dungeon has for it."""

    def good(grants):
        return sign * grants.bonus.get(stat, 0)

    callings = CONTENT.all(Calling)
    perks = CONTENT.all(CONTENT.format.kinds["perk"])

    def best_perks(calling):
        picked = (max(each, key=lambda key: good(perks[key])) for each in calling.choices)
        return [*calling.perks, *picked]

    best = max(
        callings,
        key=lambda key: (
            sum(good(perks[perk]) for perk in best_perks(callings[key])),
            callings[key].attributes["dex"],
        ),
    )
    stage = Stage(best, level=11, bare=True)
    boons = stage.world.tables.talents[HERO].boons
    boons[:] = [("perk", key) for key in best_perks(callings[best])]
    stage.sim.changed(HERO)
    helpful = sorted((kind for kind in FOUND if kind.slot and good(kind) > 0), key=good)
    for kind in helpful:
        stage.do(Equip(stage.give(kind.id)))
    return stage


def test_m4_shipped_gear_and_perks_reach_a_ct_of_16():
    assert line(outfitted("ct", -1), "Skill critical from") == "16"


def test_m11_shipped_gear_perks_and_a_potion_reach_150_ap():
    stage = outfitted("ap", 1)
    for kind in FOUND:
        given = [CONTENT.statuses[each.status] for each in kind.effects if each.do == "status"]
        if any(status.bonus.get("ap", 0) > 0 for status in given):
            stage.do(Use(stage.give(kind.id)))
    stage.do(Wait())
    assert value(stage, "AP") == 150


@pytest.mark.parametrize(("cost", "floor"), [(20, 10), (25, 13), (60, 30)])
def test_m11_shipped_gear_and_perks_reach_the_floor_of_half_cost(cost, floor):
    stage = outfitted("ap_cost", -1)
    assert stage.sim.rules.pacing.scores.reduced(HERO, cost) == floor
