"""The shipped techniques, perks, gifts and conducts."""

from collections import Counter

import pytest

from game.api.commands import Cast, Do, Use
from game.engine import facts
from game.engine.mechanics import growth
from game.packs.schemas.heroes import HeroBuild
from game.rules.mugen.names import SKILLS, WEAPON_SKILLS
from game.rules.mugen.schema import Calling, Gifts, Milestone
from game.rules.mugen.scores import training_bonus
from game.world.run import HERO
from tests.language.kit import harm, text_of
from tests.rules.helpers import set_pools, value
from tests.rules.sparring import GOOD, PACK, Spar
from tests.stage import Stage, content_plus

CONTENT = content_plus("")


def test_each_weapon_skill_has_two_techniques_and_each_other_one():
    weapons = {"unarmed", "mugen_guns", *(key for each in WEAPON_SKILLS.values() for key in each)}
    counts = Counter(each.skill for each in CONTENT.all(Milestone).values())
    assert counts == {key: 2 if key in weapons else 1 for key in SKILLS}


def test_each_rank_offers_three_perks_and_each_build_advises_one():
    for build in CONTENT.all(HeroBuild).values():
        if calling := CONTENT.all(Calling).get(build.hero_class):
            assert [len(each) for each in calling.choices] == [3] * 5
            assert all(len(set(each) & set(build.picks)) == 1 for each in calling.choices), build.id


@pytest.mark.parametrize(("points", "bonus"), [(4, 0), (20, 4), (40, 8), (49, 8), (75, 11)])
def test_m16_points_past_40_count_half(points, bonus):
    assert training_bonus(points) == bonus


def test_m16_the_die_matters_to_a_master_on_floor_12():
    stage = Stage("vanguard", level=12, depth=12)
    foe = stage.spawn("pale_lynx")
    assert 0.5 <= stage.engine.matchup(foe).yours.hit <= 0.8


@pytest.mark.parametrize(
    ("perk", "gear", "gap", "its", "percent"),
    [
        ("dirty_boxing", "", 1, "grappled", 200),
        ("anvil_work", "mace", 1, "prone", 150),
        ("knife_in_the_board", "javelin", 3, "webbed", 200),
        ("iron_grip", "sword", 1, "grappled", 150),
        ("trample", "sword", 1, "prone", 120),
        ("marksman", "crossbow", 3, "exposed", 115),
        ("knife_work", "dagger", 1, "blind", 120),
        ("sitting_target", "crossbow", 3, "webbed", 130),
        ("footwork", "sword", 1, "confused", 150),
        ("steady_aim", "pistol", 3, "exposed", 115),
        ("cold_comfort", "pistol", 3, "slowed", 150),
        ("hot_pursuit", "sword", 1, "blind", 130),
    ],
)
def test_a_perk_pays_off_a_status_and_does_nothing_without_it(perk, gear, gap, its, percent):
    def dealt(perks, status):
        spar = Spar(perks, gear, gap=gap, its=status)
        spar.hit()
        return spar.lost()

    assert dealt(perk, its) == dealt("", its) * percent // 100
    assert dealt(perk, "") == dealt("", "")


@pytest.mark.parametrize(
    ("perk", "kind", "its", "dealt"),
    [
        ("cracked_by_cold", "shock", "slowed", 140),
        ("seeing_is_believing", "mind", "confused", 200),
        ("cruel_wit", "mind", "off_balance", 150),
        ("cruel_wit", "fire", "off_balance", 100),
    ],
)
def test_one_spell_sets_up_another(perk, kind, its, dealt):
    spar = Spar(perk, its=its)
    harm(spar, spar.foe, 100, kind)
    assert spar.lost() == dealt


@pytest.mark.parametrize(
    ("perk", "move", "setting", "status", "gap"),
    [
        ("open_vein", "", {"gear": "sword", "its": "exposed"}, "bleeding", 1),
        ("skull_ringer", "", {"gear": "mace", "its": "exposed"}, "stunned", 1),
        ("felling_blow", "", {"gear": "greatsword", "its": "off_balance"}, "prone", 1),
        ("muzzle_blast", "", {"gear": "sparklock", "own": "kindled"}, "prone", 3),
        ("ankle_cut", "", {"gear": "whip", "its": "confused", "gap": 2}, "prone", 2),
        ("snap_trap", "", {"gear": "trap_kit", "its": "exposed"}, "webbed", 1),
        ("pull_a_pin", "", {"foe": "engine"}, "stunned", 1),
        ("cradle_song", "", {"gear": "pipes", "gap": 3}, "asleep", 3),
        ("grit_in_the_eye", "", {}, "blind", 1),
        ("handspring", "", {}, "off_balance", 4),
        ("bull_rush", "", {}, "off_balance", 4),
        ("come_here", "", {"gap": 5}, "off_balance", 1),
        ("ground_stamp", "", {}, "prone", 1),
        ("rockfall", "", {}, "stunned", 1),
        ("strew_thorns", "", {"gap": 3}, "webbed", 3),
        ("death_mark", "", {}, "quarry", 1),
        ("shadow_step", "", {"gap": 4}, "blind", 1),
        ("heckle", "", {}, "off_balance", 1),
        ("dirge", "", {}, "cursed", 1),
        ("wild_reel", "", {}, "prone", 3),
        ("showstopper", "", {}, "stunned", 1),
        ("repulse", "", {}, "prone", 4),
        ("transpose", "", {"gap": 3}, "confused", -3),
        ("flare_round", "", {"gear": "pistol"}, "blind", 1),
        ("anchor_round", "", {"gear": "pistol"}, "webbed", 1),
        ("bursting_round", "", {"gap": 3}, "prone", 3),
        ("unsure_ground", "barge", {}, "slowed", 2),
        ("ember_trail", "barge", {}, "burning", 2),
        ("root_hold", "aimed_blow", {"its": "webbed"}, "weakened", 1),
        ("spoiling_throw", None, {"gear": "dart", "its": "off_balance", "gap": 3}, "prone", 3),
    ],
)
def test_what_it_does_to_a_foe(perk, move, setting, status, gap):
    spar = Spar(perk, **setting)
    set_pools(spar, magic=200)
    if move is None:
        spar.hit()
    else:
        is_a_shot = "round" in perk and "gear" in setting
        spar.use(move or perk, *[GOOD] * (2 if is_a_shot else 1))
    assert (status in spar.statuses(spar.foe), spar.gap) == (True, gap)


@pytest.mark.parametrize(
    ("perks", "move", "gear", "status"),
    [
        ("economy", "barge", "", "flowing"),
        ("quick_hands", "aimed_shot", "pistol", "flowing"),
        ("fanning", "aimed_shot", "pistol", "flowing"),
        ("encore cutting_verse", "discord", "", "hasted"),
        ("overpressure kindling", "kindle_chamber", "", "overpressed"),
        ("one_with_the_gun vent_chamber", "vent_chamber", "", "kindled"),
        ("envenom", "envenom", "", "venomous"),
        ("understudy", "understudy", "", "blurred"),
    ],
)
def test_what_a_move_does_for_its_user(perks, move, gear, status):
    spar = Spar(perks, gear)
    spar.use(move)
    assert status in spar.statuses()


@pytest.mark.parametrize(
    ("perk", "gear", "own", "status"),
    [
        ("counter_cut", "sword", "guarded", "off_balance"),
        ("turn_the_blow", "", "guarded", "prone"),
        ("shield_jar", "buckler", "guarded", "off_balance"),
        ("grasping_earth", "", "warded", "webbed"),
    ],
)
def test_what_answers_a_blow(perk, gear, own, status):
    ready, unready = Spar(perk, gear, "hitter", own=own), Spar(perk, gear, "hitter")
    ready.pass_turn()
    unready.pass_turn()
    assert (ready.statuses(ready.foe), unready.statuses(unready.foe)) == ([status], [])


@pytest.mark.parametrize(("die", "magic", "health"), [(GOOD, 0, 0), (20, 30, 5)])
def test_a_lucky_break_follows_only_a_critical(die, magic, health):
    spar = Spar("lucky_break", "sword")
    set_pools(spar, health=100, magic=0)
    spar.hit(die)
    assert value(spar, "Magic") == spar.meter("Magic").maximum * magic // 100
    assert value(spar, "Health") == 100 + spar.meter("Health").maximum * health // 100


def test_a_ward_throws_back_and_is_spent():
    spar = Spar("ward_break", foe="hitter", own="warded")
    spar.pass_turn()
    assert (spar.gap, spar.statuses()) == (3, [])


@pytest.mark.parametrize(
    ("perk", "its", "own", "others"),
    [
        ("momentum", "", ["hasted"], []),
        ("no_witness", "", ["invisible"], []),
        ("unbroken_wall", "", ["guarded"], []),
        ("spellstorm", "", ["brimming"], []),
        ("tragic_chorus", "", [], ["confused"]),
        ("make_an_example", "prone", [], ["afraid"]),
        ("catching_rot", "cursed", [], ["weakened"]),
    ],
)
def test_what_follows_a_kill(perk, its, own, others):
    spar = Spar(perk, its=its)
    witness = spar.spawn("partner", spar.beside(2))
    spar.load(GOOD)
    harm(spar, spar.foe, 5000)
    assert (spar.statuses(), spar.statuses(witness)) == (own, others)


@pytest.mark.parametrize(
    ("perk", "gear", "own", "times"),
    [("headsman", "greatsword", "", 2), ("empty_the_chamber", "sparklock", "kindled", 3)],
)
def test_a_finishing_blow_multiplies(perk, gear, own, times):
    spar = Spar(perk, gear, own=own, its="prone")
    spar.use(perk)
    blow = 3 + 5 if gear == "greatsword" else 4 - 2
    assert (spar.lost(), spar.statuses()) == (times * blow, [])


def test_a_parting_shot_is_made_from_four_tiles_back():
    spar = Spar("parting_shot", "short_bow", "hitter")
    spar.use("parting_shot")
    assert (spar.gap, spar.lost(), spar.lost(HERO)) == (5, 3 + 3, 0)


def test_changing_partners_gets_out_of_a_crowd():
    spar = Spar("change_partners", "whip")
    spar.spawn("partner", spar.beside(-1))
    spar.use("change_partners")
    assert (spar.gap, spar.statuses(spar.foe)) == (-1, ["confused"])


def test_a_ricochet_wounds_the_target_and_its_neighbour_by_half():
    spar = Spar("ricochet", "pistol", gap=3)
    other = spar.spawn("partner", spar.beside(4))
    spar.hit()
    assert spar.lost(other) == (4 + 3) // 2


def test_a_mercy_stroke_kills_the_fallen_and_badly_hurt():
    spar = Spar("mercy_stroke", "dagger", its="prone")
    set_pools(spar, spar.foe, health=300)
    spar.hit()
    assert not spar.sim.is_alive(spar.foe)


def test_from_the_ashes_saves_one_life():
    spar = Spar("from_the_ashes")
    harm(spar, HERO, 5000, by=spar.foe)
    assert value(spar, "Health") > 1 and spar.lost()
    harm(spar, HERO, 5000, by=spar.foe)
    assert spar.world.run.ending


@pytest.mark.parametrize("perk", ["second_well", "blood_price"])
def test_magic_can_be_won_back(perk):
    spar = Spar(perk)
    set_pools(spar, magic=0)
    spar.use(perk)
    assert value(spar, "Magic") > 25


@pytest.mark.parametrize(
    ("perk", "deed"),
    [("better_offer",) * 2, ("turncoat", "turn_its_coat"), ("look_behind_you",) * 2],
)
def test_a_technique_of_talk_is_only_for_those_who_have_it(perk, deed):
    for perks in ("", perk):
        spar = Spar(perks)
        spar.world.inventory[HERO].gold = 30
        set_pools(spar, spar.foe, health=300)
        spar.load(19)
        refusal = spar.engine.submit(Do(f"mugen:{deed}", spar.at)).refusal
        is_swayed = not spar.world.is_hostile(spar.foe) or "stunned" in spar.statuses(spar.foe)
        assert (refusal is None, is_swayed) == (bool(perks), bool(perks))


@pytest.mark.parametrize(
    ("perk", "fact", "holder", "status"),
    [
        ("read_the_swing", facts.WindupLost, 1, "exposed"),
        ("blood_trail", lambda who: facts.MindChanged(who, "routed"), 0, "hasted"),
    ],
)
def test_what_answers_a_foes_own_doing(perk, fact, holder, status):
    spar = Spar(perk)
    spar.sim.emit(fact(spar.sim.who(spar.foe)))
    spar.settle()
    assert status in spar.statuses((HERO, spar.foe)[holder])


def breach(stage, calling):
    if calling == "stalker":
        return Cast("mugen:guard")
    if calling == "arcanist":
        return Use(stage.give("scroll_of_ward"))
    return Use(stage.give("mantlet"))


@pytest.mark.parametrize("calling", ["vanguard", "arcanist", "stalker"])
@pytest.mark.parametrize("breaks", [False, True])
def test_a_conduct_warns_and_once_broken_ends_the_gifts(calling, breaks):
    stage = Stage(calling, level=3, toml=PACK)
    gifts = CONTENT.all(Gifts)[stage.world.run.answers["ancient"].pick]
    assert text_of(stage.engine.journal()).count("offers no more gifts") == 1
    stage.spawn("partner")
    command = breach(stage, calling)
    assert "break your conduct" in stage.refusal(command)
    if breaks:
        stage.do(command, insist=True)
    growth.gain_experience(stage.sim, 300 + 400 + 500 + 600)
    offered = [offer.perks for offer in stage.world.tables.talents[HERO].offers]
    assert (gifts.choices[1] in offered) != breaks


def test_a_conduct_does_not_bind_before_the_first_gift():
    stage = Stage("arcanist", level=2)
    stage.do(breach(stage, "arcanist"))
    assert not stage.world.run.story.broken_conducts
