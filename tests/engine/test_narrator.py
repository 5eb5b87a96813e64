"""The narrator words every fact that the hero perceived, and no other, and only when asked."""

from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from game.api.commands import Attack, Cast, Feat, Wait
from game.api.events import Milestone, Roll, Rolled, Said
from game.engine import facts
from game.packs.schemas.heroes import Perk
from game.play import live_game
from game.rules.terms import Arm
from game.ui.drawing.log import Log
from game.view.narration.narrator import SILENT, narrate
from game.world.causes import Cause
from game.world.run import HERO, Fate
from tests.engine.kit import HOPELESS, afflict, both, facts_of_waiting, grant, only, staged
from tests.stage import content_plus, rolls, said

YOU = facts.Who(HERO, "Tess", True, "ally")
CONTENT = content_plus("""
[exit.gate]
to = "two"
[quest.errand.stage.begun]
text = "Go."
[faction.guild]
[conduct.vow]
broken_by = [{ when = "killed" }]
""")
RAT = facts.Who(7, "rat", True, "hostile")
UNSEEN = facts.Who(8, "secret", False, "hostile")
BITE = Arm("bite", "bite", "pierce", 1)
KINDS = facts.Fact.__subclasses__()
# A value for each field of a fact, by the field's name, or else by its type.
BY_NAME = {
    "floor": "core:two",
    "power": "core:spark",
    "spell": "core:spark",
    "status": "core:poisoned",
    "deed": "core:set_trap",
    "monster": next(key for key, each in CONTENT.monsters.items() if each.greeting),
    "roll": Roll("check", "Will", (12,), (), 10, "DC", True, damage=3),
    "undone": [],
    "names": ("haste", "oil"),
    "resistances": (),
    "tiles": ((1, 1),),
    "last_acts": [],
    "found": ["snare"],
    "at": (1, 1),
    "to": (1, 1),
    "author": None,
    "price": None,
    "name": "thing",
    "cause": Cause("power", "core:spark", "spark"),
    "what": facts.What("core:sword", "sword"),
    "fate": Fate("won"),
    "arm": BITE,
    "exit": "test:gate",
    "into": "core:rat",
    "perk": next(iter(CONTENT.all(Perk))),
    "quest": "test:errand",
    "stage": "begun",
    "faction": "test:guild",
    "conduct": "test:vow",
    "stake": "core:anvil_yard",
    "next": "core:candle_row",
    "seen_from": (5, 5),
    "creature": None,
    "feature": None,
    "item": None,
}
BY_TYPE = {int: 3, str: "ache", bool: True}
BY_FACT = {
    facts.Damaged: {"roll": None},
    facts.Healed: {"roll": facts.HealingRoll(3, share=10)},
    facts.TrapSprung: {"kind": "core:snare"},
    facts.Identified: {"kind": "core:healing_potion"},
    facts.Collapsed: {"terrain": "core:sagging_roof"},
    facts.Sold: {"price": 3},
}
TWO_ROOMS = """
    ###########
    #.@.#.....#
    #...#.a.b.#
    #...#..^..#
    ###########
"""


def samples(kind, who):
    """One for each value of the field that says which sort of this fact it is."""
    values, variants = {}, [{}]
    for name, hint in get_type_hints(kind).items():
        if get_origin(hint) is Literal:
            variants = [{name: each} for each in get_args(hint)]
        elif hint in (facts.Who, facts.Who | None):
            values[name] = who
        elif hint == list[facts.Who]:
            values[name] = [who]
        else:
            values[name] = BY_NAME[name] if name in BY_NAME else BY_TYPE[hint]
    return [kind(**values | BY_FACT.get(kind, {}) | variant) for variant in variants]


def blow(damage, attacker=RAT, defender=YOU, turn=1, arm=BITE, is_free=False):
    """A miss if `damage` is None."""
    roll = Roll("attack", "bite", (damage or 1,), (), 10, "DR", damage is not None, damage)
    return facts.Attacked(attacker, defender, arm, turn, roll, [], damage or 0, (), is_free, None)


def shown(*commands):
    """The lines under the map, after the events of these commands."""
    log = Log()
    for events in commands:
        log.add(events)
    return [line.shown for line in log.recent(9)]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_every_fact_is_worded_or_listed_as_silent(kind):
    for fact in samples(kind, YOU):
        events = narrate(CONTENT, (), [fact])
        # The casting that follows tells of a scroll's reading.
        is_silent = kind in SILENT or vars(fact).get("how") == "read"
        # And a deed's own words tell how a beaten foe went.
        is_silent = is_silent or vars(fact).get("is_beaten", False)
        assert bool(events) != is_silent, vars(fact)
        for event in only(Said | Rolled, events):
            assert "{" not in event.text and "None" not in event.text


def test_no_fact_names_a_creature_that_the_hero_did_not_see():
    about_others = [
        fact
        for kind in KINDS
        for fact in samples(kind, UNSEEN)
        if UNSEEN in vars(fact).values() and not hasattr(fact, "hero")
    ]
    assert len(about_others) > 30
    told = set()
    for fact in about_others:
        if events := narrate(CONTENT, (), [fact]):
            told.add(type(fact))
            assert "secret" not in repr(events)
    # Each of these has a sign of its own: it touches the hero, or its place is in sight.
    signs = {facts.Blundered, facts.PowerUsed, facts.TrapSprung, facts.GoldTaken}
    # And these are the hero's own doing.
    assert told == signs | {facts.Ordered, facts.SpellRolled}


@both
def test_a_fight_behind_a_wall_is_not_told_of(rules):
    stage = staged(rules, TWO_ROOMS, {"^": "feature:snare"})
    red = stage.spawn("red", stage.marks["a"], "unaware")
    stage.spawn("blue", stage.marks["b"], "unaware")
    stage.spawn("red_caller", stage.beside(7), "unaware")
    afflict(stage, "poisoned", red)
    happened = facts_of_waiting(stage, 12)
    for kind in (facts.Attacked, facts.Damaged, facts.StatusChanged, facts.PowerUsed):
        assert only(kind, happened), kind
    assert narrate(stage.content, (), happened) == ()


def test_a_blow_from_the_dark_is_told_of_without_a_name():
    (line,) = narrate(CONTENT, (), [blow(3, attacker=UNSEEN)])
    assert (line.text, line.actor) == ("Something bites you for 3.", "something")


def test_a_hero_who_is_swapped_by_something_unseen_is_told_so():
    events = narrate(CONTENT, (), [facts.Swapped(UNSEEN, YOU)])
    assert said(events) == "Something changes places with you."


def test_events_are_worded_once_and_only_if_they_are_read(monkeypatch):
    stage, wordings = staged("endurance"), []
    stage.spawn("post")

    def counting(*arguments):
        wordings.append(arguments)
        return narrate(*arguments)

    monkeypatch.setattr(live_game, "narrate", counting)
    outcome = stage.engine.submit(Attack(stage.beside()))
    stage.engine.view()
    assert not wordings
    assert outcome.events and outcome.events is outcome.events
    assert len(wordings) == 1


def test_events_that_are_read_late_tell_of_things_as_they_stood():
    stage = staged("endurance")
    foe = stage.spawn("post")
    stage.load(*[HOPELESS] * 5)
    outcome = stage.engine.submit(Attack(stage.beside()))
    stage.world.destroy(foe)
    afflict(stage, "blind")
    assert said(outcome.events).startswith("You miss the post.")


@pytest.mark.parametrize(
    ("damages", "line"),
    [
        ([3], "The rat bites you for 3."),
        ([3, 4], "The rat bites you twice for 7."),
        ([None, None, None], "The rat misses you 3 times."),
        ([None, 4], "The rat bites you for 4, and misses once."),
        ([2, None, 3, None, 4], "The rat bites you 3 times for 9, and misses twice."),
    ],
)
def test_like_blows_fold_into_one_line_and_keep_their_rolls(damages, line):
    events = narrate(CONTENT, (), [blow(damage) for damage in damages])
    assert shown(events) == [line]
    assert [roll.damage for roll in rolls(events)] == damages


@pytest.mark.parametrize(
    ("later", "lines"),
    [
        ([blow(4, turn=2)], ["The rat bites you for 4."]),
        ([blow(4, attacker=RAT._replace(entity=9))], ["The rat bites you for 4."]),
        ([blow(4, arm=Arm("claw", "claw", "slash", 1))], ["The rat claws you for 4."]),
        ([blow(4, is_free=True)], ["The rat bites you for 4 as you leave."]),
        ([blow(4, attacker=YOU, defender=RAT)], ["You bite the rat for 4."]),
        (
            [facts.StatusChanged(YOU, "core:poisoned", "started"), blow(4)],
            ["You are poisoned.", "The rat bites you for 4."],
        ),
    ],
)
def test_blows_that_differ_or_are_parted_keep_their_own_lines(later, lines):
    assert shown(narrate(CONTENT, (), [blow(3), *later])) == ["The rat bites you for 3.", *lines]


def test_what_the_hero_did_not_perceive_does_not_part_like_blows():
    happened = [blow(3), facts.MindChanged(UNSEEN, "woke"), blow(4)]
    assert shown(narrate(CONTENT, (), happened)) == ["The rat bites you twice for 7."]


def test_an_extra_attack_folds_into_the_first_and_names_its_price():
    stage = staged("endurance", bare=True)
    stage.spawn("post")
    stage.do(Feat("extra_attack", 1))
    stage.load(HOPELESS, HOPELESS)
    events = stage.do(Attack(stage.beside()))
    assert shown(events) == ["You miss the post twice (extra attack, 2 PEP)."]


def test_the_commands_of_one_mugen_turn_fold_and_the_next_turn_starts_afresh():
    stage = staged("mugen", bare=True)
    stage.spawn("post")
    stage.do(Wait())
    stage.load(*[HOPELESS] * 9)
    turn, swing = stage.world.run.turn, Attack(stage.beside())
    first, second = stage.do(swing), stage.do(swing)
    assert stage.refusal(Attack((0, 0)))
    third = stage.do(swing)
    assert shown(first, second) == ["You miss the post twice."]
    assert shown(first, second, third) == ["You miss the post 3 times."]
    if stage.world.run.turn == turn:
        stage.do(Wait())
    later = stage.do(swing)
    assert shown(first, second, third, later) == [
        "You miss the post 3 times.",
        "You miss the post.",
    ]


def test_a_long_trance_is_cut_to_its_first_and_last_lines():
    stage = staged("endurance")
    events = stage.do(Cast(grant(stage, "daze")), insist=True)
    assert stage.world.run.turn > 590
    assert len(events) == 100 + 1 + 300
    assert events[0].text == "You use daze."
    assert events[100].text.startswith("Much else happens")
    assert events[-1].text == "You are no longer trance."


@pytest.mark.parametrize(("count", "kept"), [(400, 400), (402, 401), (5000, 401)])
def test_lines_are_left_out_only_past_four_hundred(count, kept):
    events = narrate(CONTENT, (), [facts.ExperienceGained(n, False) for n in range(count)])
    assert len(events) == kept
    assert (events[0].text, events[-1].text) == ("You gain 0 XP.", f"You gain {count - 1} XP.")


def test_a_milestone_among_the_lines_left_out_is_kept():
    filler = [facts.FoundNothing()] * 500
    events = narrate(CONTENT, (), [*filler, facts.LevelGained(2), *filler])
    assert events[100:102] == (
        Said("Much else happens: 602 lines are left out."),
        Milestone("advance", "Reached level 2"),
    )
