"""Each artefact changes play in the way that it says."""

import pytest

from game.api.commands import Cast, Step, Use
from game.core.text import some
from game.engine.queries.naming import name_of
from game.world.run import HERO
from tests.content.gear import ground, hit, kill, lost, pave, staged, take_a_blow
from tests.engine.kit import HOPELESS, afflict, both, life, wait
from tests.stage import Stage, said


def holding(rules, artefact, *drawing):
    stage = staged(rules, *drawing)
    stage.give(artefact, wear=True)
    return stage


def invoke(stage, ability, at=None):
    stage.load(*[HOPELESS] * 30, others=2)
    stage.do(Cast(f"core:{ability}", at), insist=True)


@both
def test_a_kill_with_hushaby_lulls_the_foes_within_two(rules):
    stage = holding(rules, "hushaby")
    near, far = stage.spawn("peg", stage.beside(-2)), stage.spawn("peg", stage.beside(4))
    kill(stage, stage.spawn("peg"))
    assert [stage.statuses(e) for e in (HERO, near, far)] == [["invisible"], ["asleep"], []]


@both
def test_widows_portion_takes_a_third_of_your_life_to_deal_half_of_it_all_round(rules):
    stage = holding(rules, "widows_portion")
    foes, before = [stage.spawn("peg", stage.beside(dx)) for dx in (1, -1)], life(stage)
    invoke(stage, "widows_third")
    assert [lost(stage, each) for each in foes] == [before // 2] * 2
    assert lost(stage, HERO) == before // 3


@both
@pytest.mark.parametrize("is_cornered", [False, True])
def test_the_foreman_drives_a_foe_back_or_stuns_it_against_a_wall(rules, is_cornered):
    stage = holding(rules, "the_foreman")
    foe = stage.spawn("peg")
    if is_cornered:
        pave(stage, "cellar_wall", stage.beside(2))
    told = said(hit(stage, foe))
    assert stage.world.position[foe] == stage.beside(1 if is_cornered else 3)
    assert ("stunned" in told) == is_cornered


@both
@pytest.mark.parametrize("is_alight", [False, True])
def test_wick_spreads_fire_from_a_burning_foe_to_its_neighbours(rules, is_alight):
    stage = holding(rules, "wick")
    foe, neighbour = stage.spawn("peg"), stage.spawn("peg", stage.beside(2))
    if is_alight:
        afflict(stage, "burning", foe)
    hit(stage, foe)
    assert (stage.statuses(neighbour), stage.statuses()) == (["burning"] * is_alight, [])


@both
@pytest.mark.parametrize(("kind", "gap"), [("peg", 3), ("rock", 0)])
def test_a_hit_with_the_plumb_line_changes_places(rules, kind, gap):
    stage = holding(rules, "plumb_line")
    landing = stage.beside(gap)
    hit(stage, stage.spawn(kind, stage.beside(3)))
    assert stage.beside(0) == landing


@both
@pytest.mark.parametrize(("gap", "percent"), [(2, 70), (8, 160)])
def test_long_answer_hits_harder_from_afar(rules, gap, percent):
    def damage(gap):
        stage = holding(rules, "long_answer")
        foe = stage.spawn("peg", stage.beside(gap))
        hit(stage, foe)
        return lost(stage, foe)

    # At four tiles it is a plain bow.
    assert abs(damage(gap) - damage(4) * percent / 100) <= 1


@both
def test_roll_call_raises_the_dead_only_when_called(rules):
    stage = holding(rules, "roll_call")
    assert "corpse" in stage.refusal(Cast("core:call_the_roll"))
    kill(stage, stage.spawn("peg"))
    assert not stage.world.mind
    invoke(stage, "call_the_roll")
    assert [stage.world.attitude_to_hero(each) for each in stage.world.mind] == ["ally"]
    assert not stage.world.tables.remains


@both
def test_the_coat_is_in_spate_for_as_long_as_its_flood_lasts(rules):
    stage = holding(rules, "lockkeepers_coat")
    assert not stage.statuses()
    invoke(stage, "open_the_gates")
    assert stage.statuses() == ["in_spate"]
    wait(stage, 13)
    assert not stage.statuses()


@both
def test_clinker_leaves_fire_behind_it_in_a_fight_and_only_then(rules):
    stage = holding(rules, "clinker")
    wait(stage, 2)
    assert ground(stage, stage.beside(0)) == "cellar_floor"
    stage.spawn("walker", stage.beside(4))
    wait(stage, 2)
    stage.do(Step(-1, 0))
    assert ground(stage, stage.beside(1)) == "fire" and not lost(stage, HERO)


@both
@pytest.mark.parametrize("blows", [1, 3])
def test_old_grudge_pays_back_a_die_for_each_blow_and_one_more(rules, blows):
    stage = holding(rules, "old_grudge")
    for _ in range(blows):
        stage.world.destroy(take_a_blow(stage))
    foe = stage.spawn("peg")
    invoke(stage, "settle_up", stage.beside())
    assert lost(stage, foe) and (rules == "mugen" or lost(stage, foe) == 2 * (1 + blows))
    assert (stage.statuses(foe), stage.statuses()) == (["stunned"] * (blows == 3), [])


@both
def test_the_slippers_work_in_light(rules):
    stage = holding(rules, "moth_slippers")
    assert not stage.statuses()
    pave(stage, "torch", stage.beside(2))
    wait(stage)
    assert stage.statuses() == ["lamp_drunk"]


@both
@pytest.mark.parametrize(("item", "confuses"), [("might_potion", True), ("dowsing_twig", False)])
def test_last_orders_makes_each_potion_go_to_the_heads_of_near_foes(rules, item, confuses):
    stage = holding(rules, "last_orders")
    near, far = stage.spawn("peg", stage.beside(2)), stage.spawn("peg", stage.beside(4))
    stage.do(Use(stage.give(item)))
    assert (stage.statuses(near), stage.statuses(far)) == (["confused"] * confuses, [])


@pytest.mark.parametrize(
    ("item", "plus", "name"),
    [
        ("hushaby", 0, "Hushaby"),
        ("hushaby", 1, "the +1 Hushaby"),
        ("the_foreman", 2, "the +2 Foreman"),
        ("stone_chip", 0, "the turning chip"),
    ],
)
def test_an_artefact_is_never_one_of_many(item, plus, name):
    stage = Stage("fighter")
    assert some(name_of(stage.sim, stage.world.item[stage.give(item, plus=plus)])) == name
