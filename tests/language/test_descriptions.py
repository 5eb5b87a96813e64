"""Descriptions are made from what an entry does, conditions included."""

import pytest

from game.engine import facts
from game.engine.effects.describing import grants_text
from game.engine.queries.events import BY_FACT
from tests.language.kit import staged, text_of

WORDS = """
[variable.heads]
of = "creature"
shown = true
[variable.secrets]
[quest.errand]
name = "An errand"
stage.one = { text = "Go." }
"""


def described(grants, kind="trait", rules="endurance"):
    extra = 'glyph = "="\ncategory = "trinket"\nslot = "ring"\n' if kind == "item" else ""
    stage = staged(rules, f"{WORDS}\n[{kind}.it]\n{extra}{grants}\n")
    return grants_text(stage.sim, stage.content.all(stage.content.format.kinds[kind])["test:it"], 1)


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("has(poisoned)", "it is poisoned"),
        ("not has(poisoned, burning)", "it is not poisoned or burning"),
        ("not hero.carries(sword)", "you do not carry a sword"),
        ("not (life < 5 and target.is_boss)", "it has at least 5 life or the target is not a boss"),
        (
            "heads > 2 and (in_combat or depth == 3)",
            "it has more than 2 heads, and either you are in a fight or the depth is 3",
        ),
        ("hero.life_percent < 40", "you are below 40% of your life"),
        ("not life_percent > 70", "it is at or below 70% of its life"),
        ("hero.foes_beside > 1", "you are beside two or more foes"),
        ("foes_beside == 0", "it is not beside a foe"),
        ("target.distance > 1", "the target is at least 2 tiles away"),
        ("target.distance < 4", "the target is within 3 tiles"),
        ("has(poisoned) >= 3", "it has three or more stacks of poisoned"),
        ("secrets", "there are secrets"),
        ("heads == 0", "it has no heads"),
        ("not cause(attack)", "that does not come from an attack"),
        ("not uses_slot(hand)", "it does not have a weapon in use"),
        (
            "target.is_foe and (target.is_boss or target.is_lit)",
            "the target is a foe and either is a boss or stands in light",
        ),
        (
            "is_lit and is_boss or in_combat",
            "you are in a fight, or it stands in light and is a boss",
        ),
        ("not visited(two)", "you have not been to the Root Cellars, floor 2"),
        ("at_stage(errand, one)", "“An errand” stands at “one”"),
        ("target.life * 2 <= max_life", "the target's life × 2 is at most its full life"),
    ],
)
def test_a_condition_is_put_in_words(condition, words):
    text = described(f'deals = [{{ percent = 200, if = "{condition}" }}]')
    assert text == f"deals 200% damage if {words}"


@pytest.mark.parametrize(
    ("kind", "trigger", "words"),
    [
        (
            "trait",
            'when = "hit", effects = [{ do = "heal", on = "self", dice = "amount / 2" }]',
            "when it hits, heals (the damage / 2) (on itself)",
        ),
        (
            "item",
            'when = "put_on", times = 1, effects = [{ do = "curse" }]',
            "when you put it on, only once, curses it",
        ),
        (
            "item",
            'every = 9, if = "charges < 2", effects = [{ do = "recharge", by = 1 }]',
            "every 9 turns while it has at most one charge, gives it back 1 charge",
        ),
        (
            "trait",
            'when = "dying", cooldown = 9, effects = [{ do = "set", variable = "secrets", add = 1 }]',
            "when it would die, at most once in 9 turns, leaves 1 life instead",
        ),
        (
            "status",
            'after = 3, unless = "is_lit", effects = [{ do = "slay", within = 2, times = "heads" }]',
            "after 3 turns, unless it stands in light, kills outright (within 2, as many times as its heads)",
        ),
        (
            "trait",
            'when = "damaged", if = "damage_type(fire)", effects = [{ do = "slay" }]',
            "when it is hurt by fire damage, kills outright",
        ),
        ("trait", 'when = "hit", secret = true, effects = [{ do = "slay" }]', ""),
    ],
)
def test_a_trigger_is_put_in_words(kind, trigger, words):
    assert described(f"triggers = [{{ {trigger} }}]", kind) == words


def test_the_kind_and_the_cause_of_damage_are_said_of_the_damage():
    takes = (
        'takes = [{ percent = 50, if = "cause(attack) and is_lit and damage_type(fire, cold)" }]'
    )
    assert described(takes) == "takes 50% fire or cold damage from attacks if it stands in light"


def test_effects_within_an_effect_take_no_second_brackets():
    inner = '[{ do = "status", status = "stunned", turns = 1 }, { do = "push", tiles = 2 }]'
    text = described(f'on_hit = [{{ do = "group", if = "dealt == 0", effects = {inner} }}]')
    assert text == (
        "on a hit, if that does no damage: stunned for 1 turn [cannot act], and pushes 2 tiles"
    )


def test_mugen_scales_dice_and_not_what_is_reckoned_in_life():
    grants = 'on_hit = [{ do = "damage", dice = "1d6 + life / 3" }]'
    assert described(grants) == "on a hit, deals (1d6 + its life / 3) blunt damage"
    scaled = described(grants, rules="mugen")
    assert scaled.endswith("% of (1d6) + its life / 3) blunt damage")


def test_entries_that_name_each_other_are_described_to_an_end():
    toml = """
        [status.a]
        keeps = [{ status = "b" }]
        triggers = [{ when = "hit", effects = [{ do = "status", status = "a" }] }]
        [status.b]
        keeps = [{ status = "a" }]
        [item.it]
        glyph = "="
        category = "trinket"
        keeps = [{ status = "a" }]
    """
    stage = staged("endurance", toml)
    assert "a [b; when it hits, a for 5 turns]" in text_of(
        stage.engine.describe_item(stage.give("it"))
    )


def test_every_fact_is_an_event_but_those_that_only_show_something():
    # These repeat a part of another fact, or are only words; and nothing follows a run's end.
    unheard = {facts.Swept, facts.CaughtUp, facts.FoundNothing, facts.Collapsed}
    unheard |= {facts.Told, facts.RanAway, facts.Traced, facts.RunEnded}
    assert set(facts.Fact.__subclasses__()) - set(BY_FACT) == unheard


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ('percent = "100 + 30 * has(braced)"', "100% damage, +30% for each stack of braced"),
        (
            'percent = "110 - 10 * has(braced)", if = "cause(attack) and is_lit"',
            "110% damage with attacks, -10% for each stack of braced, if it stands in light",
        ),
        ('percent = "100 + 5 * heads"', "(100 + 5 × its heads)% damage"),
    ],
)
def test_a_share_that_goes_by_stacks_needs_no_formula(change, words):
    assert described(f"deals = [{{ {change} }}]") == f"deals {words}"


@pytest.mark.parametrize(("rules", "words"), [("endurance", "deals 200% damage"), ("mugen", "")])
def test_a_share_under_one_ruleset_is_told_only_there(rules, words):
    assert described('deals = [{ percent = 200, if = "ruleset(endurance)" }]', rules=rules) == words
