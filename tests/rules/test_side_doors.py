"""Rulings that need content of their own to show: criticals, searching, charms, gear and ground."""

from itertools import permutations

import pytest

from game.api.commands import Cast, Do, Equip, Feat, PickUp, Step, Throw, Use
from game.engine.effects.describing import grants_text
from game.engine.mechanics.spawning import spawn_feature
from game.engine.queries.appraisal import rating
from game.play.bestiary import Bestiary
from game.world.run import HERO
from tests.engine.kit import HOPELESS, SURE, afflict, attempt, deed_offers, enter_depth
from tests.rules.helpers import HALL, PACK, endurance, line, mugen, pools, set_pools, value
from tests.stage import Stage, content_plus, rolls, said


@pytest.mark.parametrize(("die", "damage", "magic"), [(19, 6, 20), (20, 12, 0)])
def test_m4_a_critical_spell_rolls_twice_the_dice_for_no_magic(die, damage, magic):
    stage = mugen("sage")
    post, before = stage.spawn("t_post"), value(stage, "Magic")
    stage.load(die, 1, others=3)
    stage.do(Cast(stage.id("spell", "t_gift"), stage.beside()))
    assert (5000 - value(stage, "Health", post), before - value(stage, "Magic")) == (damage, magic)


@pytest.mark.parametrize(("die", "turns", "is_kept"), [(19, 12, False), (20, 24, True)])
def test_m4_a_critical_doubles_a_status_and_spares_the_scroll(die, turns, is_kept):
    stage = mugen()
    stage.spawn("t_post")
    scroll = stage.give("scroll_of_ward")
    stage.load(die)
    stage.do(Use(scroll))
    assert [each.turns for each in stage.world.conditions[HERO]] == [turns]
    assert (scroll in stage.world.item) == is_kept


def test_m4_the_odds_of_a_spell_count_its_criticals():
    stage = mugen("sage", frtn=10)
    stage.spawn("t_post")
    (struck,) = stage.engine.aim(Cast(stage.id("spell", "t_gift"), stage.beside())).struck
    # 2d6 or 4d6, and a quarter less for rounding when halved: 7.7 × 0.45 + 3.6 × 0.55.
    assert struck.odds == "55% to resist, 5.4 mean damage, 10% critical"


def test_the_odds_of_healing_say_when_it_heals_nothing():
    stage = mugen()
    drink = Use(stage.give("healing_potion"))
    assert stage.engine.aim(drink).struck[0].odds.startswith("heals nothing")
    stage.sim.rules.vitals.hurt(HERO, 10, "blunt")
    assert stage.engine.aim(drink).struck[0].odds.startswith("heals about 10")


def test_e3_the_maxima_follow_gear_and_the_pools_only_fall_to_fit():
    stage = endurance()
    stage.give("t_belt", wear=True)
    assert (line(stage, "PEP"), line(stage, "MEP")) == ("20/40", "15/25")
    set_pools(stage, pep=33, mep=2)
    stage.do(Equip(stage.give("t_ring")))
    assert (line(stage, "PEP"), line(stage, "MEP")) == ("20/20", "2/15")


def test_e15_the_unconscious_do_not_shake_off_fire_by_reflex():
    stage = endurance()
    post = stage.spawn("t_post")
    set_pools(stage, post, mep=0, out_since=stage.sim.run.turn)
    afflict(stage, "burning", post)
    assert not rolls(stage.do(Step(0, 1)), "save")
    assert stage.statuses(post) == ["burning"]


def hide(stage, feature, gap):
    entity = spawn_feature(stage.sim, stage.id("feature", feature), stage.beside(gap))
    stage.settle()
    return entity


@pytest.mark.parametrize(("die", "found"), [(3, 0), (4, 1), (6, 2)])
def test_e9_a_rogue_boosts_a_search_and_a_better_roll_finds_more(die, found):
    stage = endurance("rogue", cor=3, drawing=HALL)
    secrets = [hide(stage, "snare", 5), hide(stage, "stash", 6), hide(stage, "snare", 25)]
    stage.do(Feat("boost", 3))
    # Level 1, 3 for a Rogue and 3 for the boost, to beat 10 for a snare and 12 for a stash.
    attempt(stage, "search", die)
    assert [each for each in secrets if each not in stage.world.tables.hidden] == secrets[:found]
    assert pools(stage) == (12, 15)


def test_e9_searching_costs_the_same_with_nothing_there_and_walking_costs_nothing():
    stage = endurance("rogue", cor=3, drawing=HALL)
    stage.do(Feat("boost", 3))
    assert "You find nothing" in said(attempt(stage, "search", 19))
    hide(stage, "snare", 3)
    stage.do(Step(1, 0))
    assert pools(stage) == (12, 15)


def test_a_second_trap_on_a_tile_gets_its_own_roll():
    stage = endurance()
    stage.load(HOPELESS, SURE)
    traps = [hide(stage, "snare", 2), hide(stage, "alarm", 2)]
    assert [each in stage.world.tables.hidden for each in traps] == [True, False]


def test_awareness_finds_a_stash_with_an_item_in_it():
    stage = mugen()
    stage.load(SURE)
    hide(stage, "stash", 1)
    assert "You get" in said(attempt(stage, "empty_stash"))


@pytest.mark.parametrize(
    ("failed", "other", "monster", "feature"),
    [
        ("tend_stranger", "feed_stranger", "hurt_miner", None),
        ("demand_surrender", "talk_down", "goblin", None),
        ("hunt", "read_trail", None, "tracks"),
        ("butcher", "skin", None, "corpse"),
    ],
)
def test_failing_one_deed_leaves_an_unrelated_one(failed, other, monster, feature):
    stage = endurance()
    if monster:
        stage.spawn(monster)
    else:
        stage.world.tables.remains[hide(stage, feature, 1)] = stage.id("monster", "t_post")
    attempt(stage, failed, HOPELESS)
    assert deed_offers(stage, other)


def test_the_last_boss_won_over_lets_the_hero_take_the_prize():
    stage = Stage("minstrel")
    enter_depth(stage.sim, 12)
    world, goal = stage.world, stage.world.floor.goal
    boss = next(each for each in world.mind if world.is_boss(each))
    for other in [each for each in world.mind if each != boss]:
        world.destroy(other)
    world.place(HERO, goal)
    stage.settle()
    take = PickUp(world.items_at(goal)[0])
    for key in ("ask_orla", "tell_of_the_streets", "ask_for_the_pick"):
        assert "bars the way" in stage.refusal(take)
        stage.load(*[SURE] * 9)
        stage.do(Do(stage.id("deed", key), world.position[boss]))
    while choice := stage.engine.view().choice:
        stage.do(choice.recommended)
    stage.do(take)
    assert "core:delving_stone" in [world.item[each].kind for each in world.inventory[HERO].items]


def test_a_charmed_hero_harms_anyone_but_the_charmer():
    stage = endurance("mystic", awr=3)
    charmer, bolt = stage.spawn("t_post", stage.beside(3)), stage.teach("t_bolt")
    stage.spawn("t_post", stage.beside(-3))
    afflict(stage, "charmed", by=charmer)
    scroll, flask = stage.give("t_scroll"), stage.give("fire_potion")
    unknown = stage.give("healing_potion", known=False)
    stage.world.run.identified[:] = [stage.id("item", each) for each in ("t_scroll", "fire_potion")]
    for gap, is_refused in ((3, True), (-3, False)):
        at = stage.beside(gap)
        splash = Throw(flask, stage.beside(gap, 1))
        for command in (Cast(bolt, at), Use(scroll, at), Throw(unknown, at), splash):
            assert ("bring yourself" in (stage.engine.aim(command).refusal or "")) == is_refused


@pytest.mark.parametrize(("chance", "ground"), [(0, "grass"), (100, "fire")])
@pytest.mark.parametrize("is_occupied", [False, True])
def test_the_ground_reacts_only_to_damage_that_happens(chance, ground, is_occupied):
    effect = f'{{ do = "damage", dice = "1", type = "fire", chance = {chance} }}'
    toml = PACK + f"[patch.spell.t_bolt]\neffects = [{effect}]\n"
    stage = endurance("mystic", awr=3, toml=toml)
    at = stage.beside(3)
    stage.world.set_tile(at, stage.world.palette.index["core:grass"])
    if is_occupied:
        stage.spawn("t_post", at)
    stage.do(Cast(stage.teach("t_bolt"), at))
    assert stage.world.terrain(at).id == f"core:{ground}"


@pytest.mark.parametrize("hero_class", ["fighter", "vanguard"])
def test_the_order_of_weapons_does_not_depend_on_what_is_held(hero_class):
    stage = Stage(hero_class, bare=True)
    names = ("the_foreman", "widows_portion", "sword", "long_answer", "pavise")
    gear = [stage.give(name) for name in names]

    def ratings():
        return [rating(stage.sim, each, stage.world.item[each]) for each in gear[:-1]]

    at_first = ratings()
    # The two artefacts have the same dice, and the first gives strength.
    assert at_first[0] > at_first[1]
    afflict(stage, "weakened", turns=500)
    for pair in permutations(gear, 2):
        for item in pair:
            stage.engine.submit(Equip(item))
        assert ratings() == at_first


def test_a_foe_is_shown_at_the_level_that_its_attacks_add():
    stage = endurance()
    stage.spawn("t_old_straw")
    assert "level 5 " in stage.engine.examine(stage.beside())[0].title
    page = Bestiary(content_plus(PACK), "endurance").page(stage.id("monster", "t_old_straw"))
    assert "level 5 " in page[0].title


def test_like_bonuses_are_told_once():
    stage = endurance()
    assert grants_text(stage.sim, stage.content.statuses["core:exposed"], 1) == "-4 DR"
