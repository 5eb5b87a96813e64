"""Getting by without a blow: stealth, the answer to each kind of creature, mercy and parleys."""

import pytest

from game.api.commands import Do, Wait
from game.assist.deeds import in_a_fight
from game.bots.talking import Peacemaker
from game.engine.actions.occasions import bloodless_answers
from game.engine.actions.take_exit import go_to
from game.engine.mechanics import minds
from game.engine.queries.levels import experience_in
from game.engine.queries.senses import sneak_check
from game.engine.queries.strikes import strike_of
from game.mapgen.exits import main_floor
from game.rules.arms import arms
from game.ui.drawing.map import MapDrawer, Marks
from game.ui.layout import Box
from game.world.factions import is_born_hostile
from game.world.run import HERO
from tests.engine.kit import afflict
from tests.language.kit import all_of, both, harm, left, offers, put_hero, staged, text_of
from tests.stage import ROOM, said

SURE, HOPELESS = 60, -60
TOML = """
[monster.dummy]
glyph = "d"
level = 1
role = "soldier"
frequency = 0
life = 1000
attack = { damage = 0 }
flags = ["immobile"]

[monster.coward]
glyph = "c"
level = 1
role = "soldier"
frequency = 0
tactics = ["cowardly"]
""" + "".join(
    f'[monster.a_{tag}]\nextends = "dummy"\ntags = ["{tag}"]\n'
    for tag in ("folk", "beast", "undead", "construct", "spirit", "ooze", "plant")
)


def room(rules, drawing=ROOM, legend=None, **options):
    stage = staged(rules, TOML, drawing, legend, **options)
    stage.world.inventory[HERO].gold = 200
    return stage


def choose(stage):
    while choice := stage.engine.view().choice:
        stage.do(choice.recommended)


def say(stage, *deeds, die=SURE):
    events = []
    for deed in deeds:
        stage.load(die)
        events += stage.do(offers(stage, deed)[0].command, insist=True)
        choose(stage)
    return said(events)


def chance(stage, deed):
    return offers(stage, deed)[0].chance


def descend(stage):
    go_to(stage.sim, main_floor(stage.content, "1", stage.world.floor.depth + 1))
    return said(stage.engine.settle().events)


def is_beaten(stage, foe):
    return not (stage.sim.is_alive(foe) and stage.world.is_hostile(foe))


# Stealth.


@both
def test_the_map_shows_the_odds_that_will_be_rolled(rules):
    stage = room(rules)
    assert stage.engine.watched() == {}
    foe = stage.spawn("a_folk", stage.beside(4), "unaware")
    shown = stage.engine.watched()
    for at in (stage.beside(-3), stage.beside(0, 1), stage.beside(3, 1)):
        put_hero(stage, at)
        assert shown[at] == pytest.approx(1 - sneak_check(stage.sim, foe).chance)
    assert "Noticed here" in text_of(stage.engine.examine(stage.beside(-1)))
    minds.set_on_hero(stage.sim, foe)
    assert stage.engine.watched() == {}


def test_watched_floor_is_drawn_in_glyphs_of_its_own():
    stage = room("endurance")
    chances = {stage.beside(1): 0.1, stage.beside(2): 0.15, stage.beside(3): 0.5}
    rows = MapDrawer().draw(stage.scene, Box(0, 0, 52, 19), Marks(watched=chances))
    assert any("@·°•·#" in "".join(text for text, _ in row) for row in rows)


def test_a_pillar_hides_and_an_unseen_foe_is_not_given_away():
    drawing = """
        #########
        #...@...#
        #.#.....#
        #########
    """
    stage = room("endurance", drawing)
    foe = stage.spawn("a_folk", stage.beside(2, 1), "unaware")
    assert stage.beside(-1, 1) in stage.engine.watched()
    assert stage.beside(-3, 1) not in stage.engine.watched()
    stage.world.tables.hidden[foe] = True
    assert stage.engine.watched() == {}


@both
def test_a_takedown_is_silent_and_a_failed_one_is_not(rules):
    for die in (SURE, HOPELESS):
        stage = room(rules)
        foe = stage.spawn("a_folk", mood="unaware")
        other = stage.spawn("dummy", stage.beside(-4), "unaware")
        del stage.world.tables.keeps_post[other]
        minds.ignore_hero(stage.sim, other, 9)
        stage.world.mind[other].goal = None
        at, text = stage.beside(), say(stage, "take_down", die=die)
        if die == SURE:
            assert not stage.sim.is_alive(foe) and "XP" in text
            assert stage.world.mind[other].goal != at
        else:
            assert stage.world.mind[foe].mood == "hunting" and "off balance" in text
            assert not offers(stage, "take_down")


@both
@pytest.mark.parametrize(("gap", "is_noticed", "pays"), [(4, 0, 1), (4, 1, 0), (5, 0, 0)])
def test_slipping_past_pays_half_once(rules, gap, is_noticed, pays):
    stage = room(rules)
    put_hero(stage, stage.beside(-2))
    foe, floor = stage.spawn("a_folk", stage.beside(gap), "unaware"), stage.world.floor.id
    half = experience_in(stage.sim, foe) // 2
    for die in (SURE, SURE, HOPELESS if is_noticed else SURE):
        stage.load(die)
        stage.do(Wait())
    assert (f"slipped past 1 foe. You gain {half} XP" in descend(stage)) == bool(pays)
    go_to(stage.sim, floor)
    stage.settle()
    assert bool(experience_in(stage.sim, foe)) != bool(pays)
    assert "slipped" not in descend(stage)


@both
def test_the_first_to_flee_on_a_floor_leaves_a_trail_to_its_savings(rules):
    stage = room(rules, bare=True)
    cowards = [stage.spawn("coward", stage.beside(dx)) for dx in (1, -1)]
    for coward in cowards:
        minds.rout(stage.sim, coward, 6)
        stage.settle()
    assert len(stage.world.feature) == 1
    for coward in cowards:
        stage.world.destroy(coward)
    for _ in range(12):
        stage.do(Wait())
    say(stage, "follow_to_lair")
    assert [item.category for item in stage.scene.pack] == ["potion"]
    assert stage.scene.hero.gold > 200 and not stage.world.feature


# The answers.


@both
def test_every_hostile_monster_has_a_bloodless_answer(rules):
    stage, lacking = room(rules), []
    for monster in stage.content.monsters.values():
        role = stage.content.roles[monster.role]
        is_met = is_born_hostile(stage.content, monster) and role.name != "servant"
        if monster.id.startswith("test:") or role.boss or not is_met:
            continue
        foe = stage.spawn(monster.id)
        if not bloodless_answers(stage.sim, foe):
            lacking.append(monster.id)
        stage.world.destroy(foe)
    assert lacking == []


ANSWERS = {
    "folk": ("demand_surrender", lambda s, foe: "enraged" in s.statuses(foe)),
    "beast": ("feed_beast", lambda s, foe: not any(i.name == "ration" for i in s.scene.pack)),
    "undead": ("lay_to_rest", lambda s, foe: "cursed" in s.statuses() and s.scene.hero.gold == 190),
    "construct": ("pull_the_pin", lambda s, foe: s.scene.hero.life < 1),
    "spirit": ("tell_of_morning", lambda s, foe: "confused" in s.statuses()),
    "ooze": ("curdle", lambda s, foe: any(item.strain for item in s.world.item.values())),
    "plant": ("train_back", lambda s, foe: "webbed" in s.statuses()),
}


@both
@pytest.mark.parametrize("kind", ANSWERS)
@pytest.mark.parametrize("die", [SURE, HOPELESS])
def test_each_answer_ends_the_fight_or_exacts_its_price(rules, kind, die):
    (deed, has_paid), stage = ANSWERS[kind], room(rules, bare=True)
    stage.give("ration")
    stage.give("mace", wear=True)
    foe = stage.spawn(f"a_{kind}")
    assert stage.content.deeds[stage.id("deed", deed)].name in text_of(
        stage.engine.examine(stage.beside())
    )
    text = say(stage, deed, die=die)
    assert is_beaten(stage, foe) == ("XP" in text) == (die == SURE)
    assert die == SURE or has_paid(stage, foe)
    assert not offers(stage, deed)


@both
def test_a_modifier_changes_the_odds_and_is_named(rules):
    stage = room(rules)
    foe = stage.spawn("a_folk")
    harm(stage, foe, left(stage, foe) // 3)
    alone = chance(stage, "talk_down")
    stage.spawn("dummy", stage.beside(2))
    assert chance(stage, "talk_down") == pytest.approx(alone - 0.1)
    assert "-2 for its friends beside it" in offers(stage, "talk_down")[0].detail


# Mercy.

FATES = ["question_captive", "spare_captive", "rob_captive", "enlist_captive"]


def captive(stage):
    foe = stage.spawn("a_folk")
    say(stage, "talk_down")
    return foe


@both
@pytest.mark.parametrize("fate", FATES)
def test_a_captive_meets_one_fate_only(rules, fate):
    stage = room(rules)
    foe = captive(stage)
    assert all(offers(stage, each)[0].is_reply for each in FATES)
    stage.do(Wait())
    text = say(stage, fate)
    assert not any(offers(stage, each) for each in FATES)
    assert {
        "question_captive": "has not paid her crew" in text,
        "spare_captive": not stage.sim.is_alive(foe),
        "rob_captive": stage.scene.hero.gold == 215,
        "enlist_captive": stage.sim.is_alive(foe) and stage.world.is_ally(foe),
    }[fate]


def test_a_wanderer_that_yields_has_nothing_to_give():
    stage = room("endurance")
    stage.world.tables.conjured[captive(stage)] = True
    assert not any(offers(stage, each) for each in FATES)


@both
@pytest.mark.parametrize(
    ("fate", "shift", "comer"),
    [("spare_captive", 2, "grateful_cousin"), ("rob_captive", -2, "collector")],
)
def test_what_is_done_to_two_captives_is_remembered(rules, fate, shift, comer):
    stage = room(rules)
    for _ in range(2):
        foe = captive(stage)
        say(stage, fate)
        if stage.sim.is_alive(foe):
            stage.world.destroy(foe)
        stage.do(Wait())
    stage.spawn("a_folk")
    assert f"{shift:+} for your name" in offers(stage, "talk_down")[0].detail
    assert f"{-shift:+} for your name" in offers(stage, "demand_surrender")[0].detail
    descend(stage)
    (first,) = all_of(stage, comer)
    stage.world.destroy(first)
    descend(stage)
    assert not all_of(stage, comer)


def test_striking_one_who_has_yielded_gets_about():
    stage = room("endurance")
    assert "will get about" in said(harm(stage, captive(stage), 1))


@pytest.mark.parametrize("status", ["bleeding", "burning", "poisoned"])
def test_harm_from_the_fight_does_not_break_the_peace(status):
    stage = room("endurance")
    foe = stage.spawn("a_folk")
    afflict(stage, status, foe, by=HERO)
    say(stage, "talk_down")
    life = stage.sim.rules.vitals.remaining(foe)
    told = "".join(said(stage.do(Wait())) for _ in range(3))
    assert stage.world.is_neutral(foe) and "will get about" not in told
    assert stage.sim.rules.vitals.remaining(foe) == life


# Talk.

PARLEYS = [
    ("mag", 3, "hear_terms reason_with_mag promise_a_gate"),
    ("mag", 3, "hear_terms treat_her_cough reason_with_mag pay_token"),
    ("mag", 3, "hear_terms lie_to_mag name_the_payer"),
    ("pumpwarden", 6, "hear_the_warden show_the_dust release_the_warden take_his_oath"),
    ("pumpwarden", 6, "hear_the_warden explain_the_pumps sign_his_discharge"),
    ("pumpwarden", 6, "hear_the_warden pose_as_inspector sign_his_discharge"),
    ("crucible", 9, "read_her_plate slake_her tally_the_picks give_notice"),
    ("first_delver", 12, "ask_orla break_bread tell_of_the_streets ask_for_the_pick"),
    ("first_delver", 12, "ask_orla claim_the_strike quote_the_assay"),
    ("turnkey", 1, "answer_the_guard draw_out_guard bluff_guard"),
    ("turnkey", 1, "answer_the_guard send_guard_home"),
]


@both
@pytest.mark.parametrize(("monster", "depth", "lines"), PARLEYS)
def test_a_parley_is_won_by_its_last_line_and_no_sooner(rules, monster, depth, lines):
    stage = room(rules, depth=depth, level=depth)
    for item in ("healing_potion", "bone_dust", "spring_water", "ration"):
        stage.give(item)
    foe = stage.spawn(monster, stage.beside(3))
    for number, line in enumerate(lines.split()):
        assert not is_beaten(stage, foe)
        assert offers(stage, line)[0].is_reply == bool(number)
        say(stage, line)
    assert is_beaten(stage, foe)


@both
@pytest.mark.parametrize(("monster", "depth", "lines"), PARLEYS)
def test_one_who_is_listening_cannot_be_surprised(rules, monster, depth, lines):
    stage = room(rules, depth=depth, level=depth)
    foe = stage.spawn(monster, stage.beside())
    say(stage, lines.split()[0])
    assert stage.world.mind[foe].mood == "unaware"
    assert not strike_of(stage.sim, HERO, foe, arms(stage.world, HERO)[0]).surprised


@both
def test_a_jammed_crucible_can_have_her_fire_drawn(rules):
    stage = room(rules, depth=9, level=14)
    foe = stage.spawn("crucible")
    assert not offers(stage, "draw_her_fire")
    say(stage, "jam_the_crucible", "draw_her_fire")
    assert is_beaten(stage, foe) and left(stage)


@both
@pytest.mark.parametrize(
    ("monster", "depth", "opening", "word", "plea"),
    [
        ("mag", 3, "hear_terms", "mention_wages", "reason_with_mag"),
        ("pumpwarden", 6, "hear_the_warden", "speak_of_tam", "release_the_warden"),
        ("crucible", 9, "read_her_plate", "knock_off", "tally_the_picks"),
        ("first_delver", 12, "ask_orla", "speak_of_the_lamp", "tell_of_the_streets"),
    ],
)
def test_what_a_traveller_tells_weighs_with_the_boss(rules, monster, depth, opening, word, plea):
    stage = room(rules, depth=depth, level=depth)
    stage.spawn("sellsword", stage.beside(-1))
    say(stage, "pass_the_time", "ask_who_rules")
    stage.spawn(monster, stage.beside(3))
    say(stage, opening, word)
    assert "+3 for what went home" in offers(stage, plea)[0].detail
    assert not offers(stage, word)


@both
@pytest.mark.parametrize(("last_die", "percent"), [(SURE, 55), (HOPELESS, 120)])
def test_a_bargain_is_pressed_step_by_step_and_can_be_lost(rules, last_die, percent):
    stage = room(rules)
    pedlar = stage.spawn("pedlar")

    def price():
        return 100 + stage.sim.profile(pedlar).total("price")

    say(stage, "haggle")
    assert price() == 85
    say(stage, "find_fault")
    assert price() == 70
    say(stage, "walk_away", die=last_die)
    assert price() == percent


# The menu and the bot.


@both
def test_a_fight_lists_each_usable_deed_once_and_the_best_first(rules):
    stage = room(rules)
    stage.spawn("a_folk", stage.beside(1))
    hurt = stage.spawn("a_folk", stage.beside(-3))
    harm(stage, hurt, left(stage, hurt) // 3)
    listed, on_others = in_a_fight(stage.engine.deeds())
    assert {each.command.at for each in on_others} == {stage.beside(1)}
    worths = [each.worth for each in listed if each.worth is not None]
    assert worths == sorted(worths, reverse=True) and len(worths) > 2
    assert len({each.label for each in listed}) == len(listed)
    assert not any(each.refusal for each in listed)


@both
def test_the_bot_tries_an_answer_only_when_it_beats_a_blow(rules):
    stage = room(rules, level=6)
    stage.spawn("a_folk", mood="unaware")

    def wishes(best_blow):
        return list(Peacemaker(stage.engine).wishes(stage.scene, stage.scene.foes[0], best_blow))

    assert wishes(0.1)[0] == Do(stage.id("deed", "take_down"), stage.beside())
    assert wishes(1.0) == []
