"""E15, E16 and long spans."""

import pytest

from game.api.commands import Cast, Feat, Sleep, Use, Wait
from game.world.run import HERO
from tests.rules.helpers import HALL, PACK, endurance, play, pools, set_pools, strike
from tests.stage import rolls, said

HOUR = 600  # A turn is 6 seconds.


def last_spell(**scores):
    """A Mystic, and a spell that takes all of the 2 MEP left."""
    stage = endurance("mystic", **scores)
    set_pools(stage, mep=2)
    return stage, Cast(stage.teach("t_bolt"), stage.beside(-1))


def test_e15_spending_the_last_mep_asks_first():
    stage, spell = last_spell()
    assert stage.engine.submit(spell).is_question
    assert pools(stage) == (20, 2)


def test_e15_turning_the_last_mep_into_pep_asks_first():
    stage = endurance()
    set_pools(stage, pep=0, mep=5)
    assert stage.engine.submit(Feat("convert", 5)).is_question
    stage.do(Feat("convert", 5), insist=True)
    assert pools(stage) == (5, 1)


def test_e15_unconsciousness_ends_after_an_hour_with_1_mep():
    stage, spell = last_spell()
    turn = stage.world.run.turn
    stage.do(spell, insist=True)
    assert (stage.world.run.turn - turn, pools(stage)) == (HOUR, (20, 1))


@pytest.mark.parametrize(("pep", "mep", "reason"), [(20, 1, "takes 2 MEP"), (0, 2, "kill you")])
def test_e15_spending_never_overdraws_or_kills(pep, mep, reason):
    stage, spell = last_spell()
    set_pools(stage, pep=pep, mep=mep)
    outcome = stage.engine.submit(spell)
    assert reason in outcome.refusal
    assert not outcome.is_question


def test_e15_an_unconscious_heros_dr_is_the_armour_alone_and_beasts_maul():
    stage, spell = last_spell()
    stage.give("t_coat", wear=True)
    stage.give("t_shield", wear=True)
    stage.spawn("t_ogre")
    stage.load(*[2] * 9)
    blows = rolls(stage.do(spell, insist=True))
    assert [(roll.target, roll.damage) for roll in blows] == [(3, 5)] * 4
    assert stage.engine.view().ending is not None


def test_e15_an_unconscious_monster_cannot_act_and_has_only_its_armour():
    stage = endurance("mystic", cor=3)
    ogre = stage.spawn("t_ogre")
    stage.sim.rules.vitals.hurt(ogre, 500, "mind")
    assert play(stage, Wait()) == []
    assert strike(stage, 5).target == 0  # Its DR of 12 was 10 + COR 2.


def test_e15_long_spans_a_thinking_foe_robs_the_hero_and_leaves():
    stage, spell = last_spell()
    stage.world.inventory[HERO].gold = 30
    stage.spawn("t_thief")
    assert "steals 15 gold" in said(stage.do(spell, insist=True))
    assert pools(stage) == (20, 1)


def test_e15_long_spans_jump_the_clock_instead_of_ticking(monkeypatch):
    stage, spell = last_spell()
    stage.give("t_food", 3)
    pacing, turns = stage.sim.rules.pacing, []
    begin = pacing.begin_turn
    monkeypatch.setattr(pacing, "begin_turn", lambda entity: (turns.append(entity), begin(entity)))
    stage.do(spell, insist=True)
    stage.do(Sleep(24))
    assert stage.world.run.turn > 25 * HOUR
    assert len(turns) < 10


def test_e16_long_spans_stop_for_the_hourly_wanderer():
    stage = endurance(drawing=HALL, toml=PACK.replace("wanderers = 0", "wanderers = 100"))
    stage.give("t_food", 3)
    set_pools(stage, mep=1)
    stage.load(*[1] * 50)
    assert "woken" in said(stage.do(Sleep(48)))
    hours = stage.world.run.turn // HOUR
    assert hours < 48
    assert pools(stage)[1] == min(15, 1 + hours)


@pytest.mark.parametrize(
    ("hours", "after"), [(1, (5, 2)), (11, (5, 12)), (12, (6, 13)), (24, (7, 15)), (48, (9, 15))]
)
def test_e16_sleep_gives_1_mep_an_hour_and_pep_returns_at_2_a_day(hours, after):
    stage = endurance()
    stage.give("t_food", 3)
    set_pools(stage, pep=5, mep=1)
    stage.do(Sleep(hours))
    assert pools(stage) == after


def test_e16_awake_pep_returns_and_mep_does_not():
    stage = endurance()
    set_pools(stage, pep=5, mep=1)
    stage.world.run.turn = 12 * HOUR - 2
    stage.do(Wait())
    assert pools(stage) == (5, 1)
    stage.do(Wait())
    assert pools(stage) == (6, 1)


@pytest.mark.parametrize("path", ["fighter", "rogue", "mystic"])
def test_e16_a_potion_restores_only_pep(path):
    stage = endurance(path)
    set_pools(stage, pep=5, mep=1)
    stage.do(Use(stage.give("t_tonic")))
    assert pools(stage) == (20, 1)
