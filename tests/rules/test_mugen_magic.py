"""M6, M14, M15 and M17's limit on healing."""

import pytest

from game.api.commands import Attack, Cast, Sleep, Use, Wait
from game.packs.schemas.heroes import Ancient
from game.rules.mugen.schema import Calling
from game.world.run import HERO
from tests.rules.helpers import bonus, mugen, play, set_pools, strike, train, value
from tests.stage import Stage, content_plus, rolls


def magic_after_waits(stage, count):
    seen = []
    for _ in range(count):
        stage.do(Wait())
        seen.append(value(stage, "Magic"))
    return seen


@pytest.mark.parametrize(
    ("calling", "level", "cog", "gain"),
    [("soldier", 1, 1, 6), ("soldier", 5, 10, 15), ("sage", 5, 10, 18)],
)
def test_m6_in_combat_5_plus_cognition_comes_at_the_start_of_each_turn(calling, level, cog, gain):
    stage = mugen(calling, level=level, cog=cog)
    stage.spawn("t_post")
    set_pools(stage, magic=0)
    strike(stage, 2)
    assert value(stage, "Magic") == 0
    assert magic_after_waits(stage, 2) == [gain, 2 * gain]


def test_m6_outside_combat_the_same_amount_comes_by_the_minute():
    stage = mugen()
    set_pools(stage, magic=0)
    assert stage.world.run.turn == 1
    assert magic_after_waits(stage, 19) == [0] * 8 + [10] * 10 + [20]


def test_m6_regeneration_stops_at_the_maximum():
    stage = mugen()
    stage.spawn("t_post")
    set_pools(stage, magic=75)
    assert magic_after_waits(stage, 1) == [78]


def test_m6_entering_and_leaving_combat_gives_no_extra_regeneration():
    stage = mugen()
    set_pools(stage, magic=0)
    magic_after_waits(stage, 8)  # One turn short of a minute.
    stage.spawn("t_straw")
    assert value(stage, "Magic") == 0
    strike(stage, 19)
    assert magic_after_waits(stage, 11) == [10] * 10 + [20]


def armed(gun="t_gun"):
    stage = mugen(cog=8, dex=6)
    stage.give(gun, wear=True)
    stage.post = stage.spawn("t_post", stage.beside(3))
    return stage, Attack(stage.beside(3))


def test_m14_a_gun_fires_only_while_its_spell_lasts():
    stage, shot = armed()
    assert "M14" in stage.refusal(shot)
    stage.do(Cast(stage.teach("t_power")))
    stage.do(shot)
    magic_after_waits(stage, 3)
    stage.world.place(stage.post, shot.at)  # It had closed in.
    assert "M14" in stage.refusal(shot)


def test_m14_a_shot_has_its_models_dice_ap_and_magic_and_uses_mugen_guns():
    stage, shot = armed()
    train(stage, mugen_guns=10, finesse_weapons=20)
    stage.do(Cast(stage.teach("t_power")))
    (roll,) = play(stage, shot, 10, others=7)
    assert (bonus(roll), roll.damage) == (3 + 2, 21 + 3 - 2)
    assert (value(stage, "AP"), value(stage, "Magic")) == (77 - 15 - 30, 78 - 10 - 25)
    set_pools(stage, magic=24)
    assert "takes 25 magic" in stage.refusal(shot)


@pytest.mark.parametrize(("foe", "weapon"), [("goblin", "hailspitter"), ("rime_mite", "dagger")])
def test_m14_up_close_the_blade_is_used_where_the_foe_would_shrug_off_the_gun(foe, weapon):
    stage = Stage("gunsage")
    stage.give("hailspitter", wear=True, plus=3)
    stage.do(Cast(stage.id("spell", "kindle_chamber")))
    stage.spawn(foe)
    assert rolls(stage.do(Attack(stage.beside())), "attack")[0].label == weapon


def test_m14_an_ordinary_gun_needs_no_power_and_is_a_finesse_weapon():
    stage, shot = armed("t_pistol")
    train(stage, mugen_guns=10, finesse_weapons=20)
    assert bonus(play(stage, shot, 10)[0]) == 1 + 4
    assert value(stage, "Magic") == 78


@pytest.mark.parametrize("spell", ["t_gift", "t_blast"], ids=["ancient", "class"])
def test_m15_what_class_and_ancient_grant_is_personal_magic(spell):
    stage = mugen("sage", level=3)
    train(stage, personal_magic=20, evocation=5)
    post = stage.spawn("t_post")
    _, check = play(stage, Cast(stage.id("spell", spell), stage.beside()), 1, 1, others=3)
    assert (check.target, value(stage, "Health", post)) == (10 + 2, 5000 - 6 - 4)


def test_m15_the_same_spell_learned_by_study_needs_its_school():
    stage = mugen(level=3)
    train(stage, personal_magic=20, evocation=19)
    assert "20 points in Evocation" in stage.refusal(Cast(stage.teach("t_blast"), stage.beside()))
    assert "no such power" in stage.refusal(Cast(stage.id("spell", "t_gift"), stage.beside()))


def test_m15_there_are_three_ancients_and_each_grants_a_power():
    ancients = content_plus("").all(Ancient).values()
    assert len(ancients) >= 3
    assert all(ancient.spells or ancient.abilities for ancient in ancients)


@pytest.mark.parametrize("calling", list(content_plus("").all(Calling)))
def test_m15_a_shipped_class_can_cast_all_that_it_is_granted(calling):
    stage = Stage(calling, level=11)
    studied = stage.world.tables.talents[HERO].spells
    granted = [offer for offer in stage.engine.powers() if offer.command.power not in studied]
    assert granted
    assert not [offer.refusal for offer in granted if "points in" in (offer.refusal or "")]


def heal_by_magic(stage, casts):
    before, cure = value(stage, "Health"), stage.id("spell", "t_cure")
    for _ in range(casts):
        set_pools(stage, magic=50)
        stage.engine.submit(Cast(cure))
    return value(stage, "Health") - before


@pytest.mark.parametrize(("skill", "limit"), [(0, 61), (20, 110)])  # 25% and 45% of 245
def test_m17_magic_heals_a_share_of_health_that_grows_with_healing_magic(skill, limit):
    stage = mugen()
    train(stage, healing_magic=skill)
    stage.teach("t_cure")
    set_pools(stage, health=1)
    assert heal_by_magic(stage, 5) == limit


def test_m17_a_potion_is_not_limited_and_a_camp_renews_the_share():
    stage = mugen()
    stage.teach("t_cure")
    stage.give("t_food", 2)
    set_pools(stage, health=1)
    heal_by_magic(stage, 2)
    stage.do(Use(stage.give("t_tonic")))
    assert value(stage, "Health") == 1 + 61 + 100
    assert heal_by_magic(stage, 1) == 0
    set_pools(stage, health=1)
    stage.do(Sleep(8))
    assert value(stage, "Health") == 161
    assert heal_by_magic(stage, 3) == 61
