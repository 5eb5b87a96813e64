"""M11, M12, M17's rules of movement, and the turn."""

import pytest

from game.api.commands import Attack, Cast, Equip, Step, Use, Wait
from game.world.run import HERO
from tests.rules.helpers import HALL, attempt, mugen, play, strike, value

EAST, WEST = Step(1, 0), Step(-1, 0)


def fighting(monster="t_post", away=1, **options):
    """At the start of a turn of combat."""
    stage = mugen(**options)
    stage.foe = stage.spawn(monster, stage.beside(away))
    play(stage, Wait(), 1, 1)
    return stage


def running(**scores):
    """In a long hall, with a foe that keeps the fight going and cannot follow."""
    stage = mugen(drawing=HALL, **scores)
    x, y = stage.world.position[HERO]
    stage.world.place(HERO, (x + 2, y))
    stage.spawn("t_post", (x, y))
    return stage


def ap(stage):
    return value(stage, "AP")


@pytest.mark.parametrize(("dex", "budget", "blows"), [(1, 67, 2), (5, 75, 3), (10, 85, 3)])
def test_m11_ap_is_65_plus_twice_dexterity_and_each_attack_costs_its_weapons(dex, budget, blows):
    stage = fighting(dex=dex)
    stage.give("t_sword", wear=True)
    for made in range(blows):
        assert ap(stage) == budget - 25 * made
        strike(stage, 2)
    assert "takes 25 AP" in stage.refusal(Attack(stage.beside()))


def test_m11_ap_refills_each_turn_and_is_not_banked():
    stage = fighting()
    strike(stage, 2)
    for _ in range(2):
        stage.do(Wait())
        assert ap(stage) == 75


def test_m11_spells_items_and_skills_draw_on_one_budget():
    stage = fighting(dex=10)
    stage.do(Cast(stage.teach("t_bolt"), stage.beside()))
    assert ap(stage) == 50
    attempt(stage, "lore", 5)
    assert ap(stage) == 20
    stage.do(Use(stage.give("t_tonic")), insist=True)
    assert ap(stage) == 0


def test_m11_ap_stops_at_150_and_costs_at_half_rounded_up():
    stage = fighting()
    stage.give("t_charm", wear=True)
    stage.give("t_sword", wear=True)
    stage.do(Wait())
    assert ap(stage) == 150
    strike(stage, 2)
    assert ap(stage) == 150 - 13
    stage.do(Cast(stage.teach("t_bolt"), stage.beside()))
    assert ap(stage) == 150 - 13 - 18


def test_m11_a_smaller_reduction_applies_in_full():
    stage = fighting()
    stage.give("t_watch", wear=True)
    strike(stage, 2)
    assert ap(stage) == 75 - 16


def test_m11_gear_put_on_in_mid_turn_gives_no_ap_until_the_next():
    stage = fighting()
    stage.do(Equip(stage.give("t_charm")))
    assert ap(stage) == 55


@pytest.mark.parametrize(("dex", "steps"), [(4, 6), (5, 7), (9, 7), (10, 8)])
def test_m12_each_5_dexterity_add_a_tile_to_the_base_6_apart_from_ap(dex, steps):
    stage = running(dex=dex)
    for _ in range(steps):
        stage.do(EAST)
    assert (stage.scene.hero.budget.steps, ap(stage)) == (0, 65 + 2 * dex)


@pytest.mark.parametrize(("dex", "target"), [(1, 6), (5, 10), (10, 15)])
def test_m12_base_dodge_is_the_dexterity_modifier(dex, target):
    stage = fighting("t_ogre", dex=dex)
    assert play(stage, Wait(), 2)[0].target == target


def test_m17_ap_buys_one_second_move_a_turn():
    stage = running(dex=10)
    # There and back, since a foe that is left far behind stops hunting.
    for step in [EAST] * 8 + [WEST] * 8:
        stage.do(step)
    assert ap(stage) == 85 - 40
    assert "no movement left" in stage.refusal(EAST)


def test_m17_leaving_melee_gives_the_foe_one_free_attack_a_rotation():
    stage = fighting("t_ogre")
    steps = (Step(0, 1), Step(0, -1), WEST, EAST, WEST)
    assert [len(play(stage, step, 15, others=3)) for step in steps] == [0, 0, 1, 0, 0]
    assert value(stage, "Health") == 235


def test_m11_the_turn_creatures_act_in_dexterity_order():
    stage = fighting("t_ogre")
    quick = stage.spawn("t_whirl", stage.beside(-1))
    play(stage, Wait(), *[1] * 9)
    stage.load(*[1] * 9)
    events = stage.do(Wait())
    blows = [(event.actor, event.turn) for event in events if hasattr(event, "roll")]
    name, turn = stage.world.creature[quick].name, stage.world.run.turn
    assert blows == [(stage.world.creature[stage.foe].name, turn - 1), (name, turn), (name, turn)]


def test_m11_the_turn_mixes_moves_and_blows_and_ends_when_nothing_is_left():
    stage = fighting()
    turn = stage.world.run.turn
    for _ in range(3):
        stage.do(Step(0, 1))
        stage.do(Step(0, -1))
        strike(stage, 2)
    assert (stage.world.run.turn, ap(stage)) == (turn, 15)
    stage.do(Step(0, 1))
    assert (stage.world.run.turn, ap(stage)) == (turn + 1, 75)


@pytest.mark.parametrize("hold", ["t_glue", "t_frost"])
def test_m11_the_turn_ends_when_only_steps_that_cannot_be_taken_are_left(hold):
    stage = fighting(dex=1 if hold == "t_glue" else 5)
    turn = stage.world.run.turn
    stage.do(Use(stage.give(hold)), insist=True)
    play(stage, WEST, 1)  # This leaves 17 AP when held, and 25 in ice, where a struggle takes 30.
    assert stage.world.run.turn == turn + 1


def test_m11_the_turn_outside_combat_is_one_step():
    stage = mugen()
    turn = stage.world.run.turn
    stage.do(EAST)
    assert (stage.world.run.turn, stage.scene.hero.budget) == (turn + 1, None)


def test_m11_the_turn_entering_combat_refunds_no_ap():
    stage = mugen()
    stage.spawn("t_post", mood="asleep")
    turn = stage.world.run.turn
    strike(stage, 15)
    assert stage.scene.hero.budget is not None
    assert (stage.world.run.turn, ap(stage)) == (turn, 55)


def test_m11_the_turn_combat_outlasts_its_last_foe_by_a_rotation():
    stage = fighting("t_frail")
    strike(stage, 15, others=1)
    strike(stage, 20, others=6)
    strike(stage, 20, others=6)
    assert not stage.sim.is_alive(stage.foe)
    stage.do(Wait())
    assert stage.scene.hero.budget is not None
    stage.do(Wait())
    assert stage.scene.hero.budget is None
