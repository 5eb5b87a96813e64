"""The shipped errands, path by path, and the three factions."""

import pytest

from game.api.commands import Equip, Use
from game.engine.mechanics import floors, minds, statuses, story
from game.mapgen.generate import generate
from game.modding.library import shipped_content
from game.packs.schemas.vaults import Machine
from game.world.components import Condition
from game.world.run import HERO
from tests.content.set_pieces import HOPELESS, Visit, in_turn
from tests.language.kit import both, harm
from tests.stage import said

GIVERS = {
    "wats_dinner": "nan_pell",
    "the_writ": "writ_clerk",
    "larch": "prop_wright",
    "the_canary": "bird_fancier",
    "the_roll": "lamp_boy",
    "the_tally": "burial_secretary",
    "the_peg": "company_surveyor",
    "prop_eater": "night_deputy",
    "the_recruit": "pia_dunnock",
    "sealed_box": "company_courier",
    "one_dose": "winded_runner",
    "the_vow": "corpse_washer",
    "the_splinter": "old_lapidary",
}
ROLL = ">four read_first_name >seven read_second_name >ten read_third_name"
# The errand, how it is played once begun, the stage that it ends at, and the standing that leaves.
PATHS = [
    ("wats_dinner", ">two greet_wat give_wat_pie", "home", {}),
    ("wats_dinner", ">two greet_wat order_wat_home", "home", {}),
    (
        "wats_dinner",
        ">two greet_wat !order_wat_home greet_wat let_wat_stay",
        "stayed",
        {"underfolk": 5},
    ),
    ("wats_dinner", ">four", "missed", {}),
    ("the_writ", ">four greet_ansel tear_writ", "torn", {"underfolk": 5, "company": -6}),
    ("the_writ", ">wood_four greet_ansel pay_writ", "paid", {"underfolk": 4, "company": 4}),
    ("the_writ", ">four greet_ansel serve_writ", "served", {"underfolk": -6, "company": 6}),
    ("the_writ", ">seven", "missed", {}),
    ("larch", ">five look_at_larch chalk_half", "shared", {"lodge": 4, "underfolk": 2}),
    ("larch", ">wood_five look_at_larch chalk_all", "taken", {"lodge": 6, "underfolk": -8}),
    (
        "larch",
        ">five look_at_larch !chalk_half look_at_larch chalk_none",
        "left",
        {"lodge": -4, "underfolk": 6},
    ),
    ("the_canary", ">five greet_tester hand_over_canary", "handed", {"lodge": 6}),
    ("the_canary", ">five greet_tester free_canary", "freed", {"lodge": -4}),
    ("the_roll", f"{ROLL} tell_lamp_boy", "told", {}),
    ("the_roll", f"{ROLL} spare_lamp_boy", "untold", {}),
    ("the_roll", ">four read_first_name >ten", "missed", {}),
    ("the_tally", ">five greet_jory keep_jory_dead", "dead", {"lodge": 4, "company": -4}),
    ("the_tally", ">five greet_jory report_jory", "alive", {"lodge": -6, "company": 6}),
    ("the_peg", ">seven peg_to_waste", "waste", {"lodge": 4, "company": -8}),
    ("the_peg", ">wind_seven peg_to_ore", "ore", {"lodge": -5, "company": 8}),
    ("the_peg", ">seven peg_to_squats", "squats", {"lodge": 3, "company": 3, "underfolk": -14}),
    ("prop_eater", ">seven lead_off_eater", "spared", {"lodge": 3, "underfolk": 3}),
    ("prop_eater", ">wind_seven +firewood feed_eater", "spared", {"lodge": 3, "underfolk": 3}),
    ("the_recruit", ">eight send_pia_up", "home", {}),
    ("the_recruit", ">wind_eight keep_pia", "stays", {}),
    (
        "sealed_box",
        ">ten greet_shotfirer deliver_box",
        "delivered",
        {"company": 8, "underfolk": -14},
    ),
    ("sealed_box", ">ten greet_shotfirer damp_the_box", "damped", {"underfolk": 5}),
    ("one_dose", ">eight look_at_sickbed split_dose", "both", {"lodge": 5, "underfolk": 5}),
    ("one_dose", ">eight look_at_sickbed dose_hewer", "hewer", {"lodge": 6, "underfolk": -4}),
    ("one_dose", ">wind_eight look_at_sickbed dose_nurse", "nurse", {"lodge": -4, "underfolk": 6}),
    ("the_vow", ">three >four", "kept", {"underfolk": 4}),
]


def begun(rules, quest):
    giver = GIVERS[quest]
    stage = Visit(rules).show("vault", f"{giver}_room")
    stage.play(f"ask_{giver} oblige_{giver}")
    assert stage_of(stage, quest) == "seek"
    return stage


def stage_of(stage, quest):
    return stage.world.run.story.quests[f"core:{quest}"][-1]


def held(stage, name):
    world = stage.world
    return next(
        (e for e in world.inventory[HERO].items if world.item[e].kind == f"core:{name}"), None
    )


def creature(stage, name):
    return stage.world.occupant[stage.find(name)[0]]


def kill(stage, name):
    return harm(stage, creature(stage, name), 9999)


def regard(stage, faction, by):
    story.change_standing(stage.sim, stage.content.factions[f"core:{faction}"], by)
    stage.settle()


@pytest.mark.parametrize(("rules", "quest", "script", "end", "standing"), in_turn(PATHS))
def test_each_path_ends_where_it_says(rules, quest, script, end, standing):
    stage = begun(rules, quest)
    stage.play(script)
    assert (stage_of(stage, quest), stage.standing()) == (end, standing)


@pytest.mark.parametrize(("reply", "stays"), [("order_wat_home", True), ("give_wat_pie", False)])
def test_wat_goes_home_only_when_he_is_won_over_and_then_shores_up_his_street(reply, stays):
    stage = begun("endurance", "wats_dinner")
    stage.play(">two greet_wat")
    told = said(stage.try_deed(reply, HOPELESS))
    assert bool(stage.find("wat_pell")) == stays != ("Oven Street is shored up" in told)


def test_what_is_sought_turns_up_once_even_on_a_floor_that_was_seen_before():
    stage = Visit("endurance")
    stage.enter("five")
    stage.show("vault", "burial_secretary_room")
    home = stage.world.floor.id
    stage.play("ask_burial_secretary oblige_burial_secretary")
    for floor in ("core:five", home, "core:five"):
        floors.enter_floor(stage.sim, floor)
        stage.settle()
    assert len(stage.find("jory_venn")) == 1


def test_nobody_is_sought_on_a_side_floor():
    stage = begun("endurance", "the_writ")
    aside = next(f for f in stage.content.floors.values() if f.is_aside and f.depth == 4)
    stage.enter(aside.id[5:])
    assert not stage.find("ansel_croft")


@pytest.mark.parametrize(
    ("quest", "script", "victim", "end", "words"),
    [
        ("the_writ", ">four", "ansel_croft", "harmed", "Ansel Croft came to harm"),
        ("the_recruit", "", "pia_dunnock", "harmed", "Pia Dunnock came to harm"),
        ("the_vow", "", "corpse_washer", "broken", "Your party killed"),
        ("prop_eater", ">seven", "prop_eater", "slain", "prop-eater is dead"),
    ],
)
def test_a_death_ends_an_errand_and_says_why(quest, script, victim, end, words):
    stage = begun("endurance", quest)
    stage.play(script)
    assert words in said(kill(stage, victim)) and stage_of(stage, quest) == end
    assert "clean_handed" not in stage.statuses()


@pytest.mark.parametrize(
    ("quest", "item", "end"),
    [("sealed_box", "company_box_sealed", "opened"), ("one_dose", "fever_dose", "drunk")],
)
def test_using_what_was_entrusted_ends_the_errand(quest, item, end):
    stage = begun("mugen", quest)
    stage.do(Use(held(stage, item)), insist=True)
    assert stage_of(stage, quest) == end


def test_the_fever_does_not_wait():
    stage = begun("endurance", "one_dose")
    stage.world.run.turn += 890
    stage.wait(1)
    assert stage_of(stage, "one_dose") == "seek"
    stage.wait(10)
    assert stage_of(stage, "one_dose") == "late"


def test_the_canary_stands_two_bad_breaths_and_not_three():
    stage, stages = begun("mugen", "the_canary"), []
    for _ in range(3):
        statuses.start(stage.sim, HERO, Condition("core:poisoned", 1, 1))
        stage.settle()
        stage.wait(21)
        stages.append(stage_of(stage, "the_canary"))
    assert stages == ["seek", "seek", "choked"] and not held(stage, "canary")


@both
@pytest.mark.parametrize("end", ["kept", "returned"])
def test_the_chip_is_worn_or_carried_back(rules, end):
    stage = begun(rules, "the_splinter")
    stage.play(">eleven take_chip")
    if end == "kept":
        stage.do(Equip(held(stage, "stone_chip")), insist=True)
    else:
        floors.enter_floor(stage.sim, "core:ten")
        stage.settle()
        stage.play("return_splinter")
    assert stage_of(stage, "the_splinter") == end


# Factions.


def post(name, rules="endurance"):
    return Visit(rules).show("vault", name)


@pytest.mark.parametrize(
    ("vault", "hail", "gift", "favour", "trade"),
    [
        ("lodge_cabin", "hail_steward", "pay_lodge_dues", "use_lodge_ways", "buy_from_lodge"),
        ("company_office", "hail_factor", "inform_company", "use_company_pass", "buy_from_company"),
        ("underfolk_squat", "hail_elder", "feed_underfolk", "use_crawlway", "buy_from_underfolk"),
    ],
)
def test_a_gift_opens_a_post_s_trade_and_its_favour(vault, hail, gift, favour, trade):
    stage = post(vault)
    stage.play(f"+ration {hail}")
    assert stage.offer(favour).refusal and not stage.offer(trade)
    stage.play(gift)
    assert stage.offer(trade)
    depth = stage.world.floor.depth
    stage.play(f"{hail} {favour}")
    assert stage.world.floor.depth == depth + (favour == "use_crawlway")


@both
def test_a_thief_who_is_caught_has_enemies_until_the_fine_is_paid(rules):
    stage = post("lodge_cabin", rules)
    stage.play("!rob_lodge_box")
    assert len(stage.foes()) == 2
    stage.play("pay_lodge_fine")
    assert not stage.foes() and stage.standing() == {"lodge": -5}


def test_blows_deaths_and_mercy_are_remembered():
    stage = post("company_office")
    bailiff = creature(stage, "company_bailiff")
    minds.provoke(stage.sim, bailiff, HERO)
    stage.settle()
    assert stage.standing() == {"company": -8}
    minds.change_sides(stage.sim, bailiff, joins=False)
    stage.settle()
    assert stage.standing() == {"company": -5}
    kill(stage, "company_factor")
    assert stage.standing()["company"] <= -9


@pytest.mark.parametrize(
    ("vault", "deed", "winner", "loser"),
    [
        ("lodge_picket", "back_pickets", "lodge", "company"),
        ("eviction", "back_bailiffs", "company", "underfolk"),
        ("timber_raid", "guard_rafters", "underfolk", "lodge"),
    ],
)
def test_a_stand_off_waits_for_the_hero_and_then_is_a_fight(vault, deed, winner, loser):
    stage = post(vault)

    def wounds():
        return sum(map(stage.sim.rules.vitals.wounds, stage.world.mind))

    stage.wait(10)
    assert len(stage.world.mind) == 4 and not wounds()
    stage.play(f"{deed} 8")
    assert wounds() or len(stage.world.mind) < 4
    assert stage.standing() == {winner: 5, loser: -6}


def test_a_stand_off_can_be_settled():
    stage = post("eviction")
    stage.play("settle_eviction")
    assert not stage.world.mind and stage.standing() == {"company": 3, "underfolk": 3}


@pytest.mark.parametrize(
    ("faction", "member"),
    [("lodge", "lodge_hewer"), ("company", "company_bailiff"), ("underfolk", "underfolk_slater")],
)
def test_an_enemy_faction_lies_in_wait_on_three_floors(faction, member):
    stage, met = Visit("endurance"), []
    regard(stage, faction, -11)
    for floor in ("two", "five", "eight", "eleven"):
        stage.enter(floor)
        met.append(len(stage.find(member)))
        assert len(stage.foes()) >= met[-1]
    assert met == [2, 2, 2, 0]


@pytest.mark.parametrize(
    ("faction", "help"),
    [("lodge", "The Lodge voted"), ("company", "plan of"), ("underfolk", "chalked")],
)
def test_a_friendly_faction_helps_from_a_standing_of_ten(faction, help):
    stage = Visit("endurance")
    regard(stage, faction, 9)
    assert help not in said(stage.enter("two"))
    regard(stage, faction, 1)
    assert help in said(stage.enter("five"))


# How the seed deals them.


def test_runs_meet_different_set_pieces_and_none_twice():
    content = shipped_content()
    givers = {f"core:{each}" for each in GIVERS.values()}
    tokens = {
        stamp.feature: machine.id
        for machine in content.all(Machine).values()
        if machine.once
        for stamp in content.vaults[machine.parts[0].vault].legend.values()
        if stamp.feature
    }
    runs = []
    for seed in "1234":
        met = []
        for plan in (generate(content, seed, depth) for depth in range(1, 12)):
            met += givers.intersection(each.monster for each in plan.monsters)
            met += {tokens[kind] for kind, _ in plan.features if kind in tokens}
        assert len(met) == len(set(met)) >= 6
        runs.append(frozenset(met))
    assert len(set(runs)) == 4
