"""The English of every shipped verb, against forms that are written out here."""

import re

import pytest

from game.core.grammar import YOU, Noun
from tests.engine.kit import CONTENT

# Every verb that is not one word that takes a plain s, in the third person.
THIRD_PERSON = {
    "brush": "brushes",
    "clutch": "clutches",
    "cosh": "coshes",
    "crush": "crushes",
    "lash": "lashes",
    "pinch": "pinches",
    "scorch": "scorches",
    "scratch": "scratches",
    "slash": "slashes",
    "smash": "smashes",
    "splash": "splashes",
    "begin to turn with the stone": "begins to turn with the stone",
    "belch fumes": "belches fumes",
    "blow a scorching gust": "blows a scorching gust",
    "breathe a long, warm sigh": "breathes a long, warm sigh",
    "breathe flame": "breathes flame",
    "bring down an icicle": "brings down an icicle",
    "bring the club down": "brings the club down",
    "burst up through the floor": "bursts up through the floor",
    "call double time": "calls double time",
    "cast a barbed line": "casts a barbed line",
    "cast a net of silk": "casts a net of silk",
    "cast the hook": "casts the hook",
    "come down like a sack of ore": "comes down like a sack of ore",
    "come on at full tilt": "comes on at full tilt",
    "cough up black water": "coughs up black water",
    "crack, and run molten": "cracks, and runs molten",
    "drain the cup": "drains the cup",
    "drink through a thread": "drinks through a thread",
    "drop the hammer": "drops the hammer",
    "fade from sight": "fades from sight",
    "fill the air with sweetness": "fills the air with sweetness",
    "fish with a long hook": "fishes with a long hook",
    "flare white": "flares white",
    "flick out its tongue": "flicks out its tongue",
    "fling a shovelful of coals": "flings a shovelful of coals",
    "fling fire from the blade": "flings fire from the blade",
    "fling freezing brine": "flings freezing brine",
    "hammer the ground": "hammers the ground",
    "haul the dead to their feet": "hauls the dead to their feet",
    "hum, and every buckle strains": "hums, and every buckle strains",
    "hurl her strongbox": "hurls her strongbox",
    "knock open a mould": "knocks open a mould",
    "knock, and the walls answer": "knocks, and the walls answer",
    "lash out with its tail": "lashes out with its tail",
    "lay a finger to his lips": "lays a finger to his lips",
    "let fly a jolt": "lets fly a jolt",
    "loose a torrent": "looses a torrent",
    "loose a white ray": "looses a white ray",
    "loose down the whole line": "looses down the whole line",
    "lunge and latch on": "lunges and latches on",
    "mouth a blessing": "mouths a blessing",
    "mutter over a wound": "mutters over a wound",
    "open all its eyes": "opens all its eyes",
    "pack its wounds with weed": "packs its wounds with weed",
    "pour white iron": "pours white iron",
    "raise a doubt": "raises a doubt",
    "ram the shield home": "rams the shield home",
    "ring for the next shift": "rings for the next shift",
    "shake out grey dust": "shakes out grey dust",
    "shriek encouragement": "shrieks encouragement",
    "sling a mud poultice": "slings a mud poultice",
    "snap its beak shut": "snaps its beak shut",
    "spear with its bill": "spears with its bill",
    "spin a web": "spins a web",
    "spit a web": "spits a web",
    "split the floor": "splits the floor",
    "spray": "sprays",
    "squirt hot oil": "squirts hot oil",
    "stand still and freeze over": "stands still and freezes over",
    "stare a killing frost": "stares a killing frost",
    "step out of itself": "steps out of itself",
    "stop the air": "stops the air",
    "strike the vein": "strikes the vein",
    "string up the dead": "strings up the dead",
    "sweep its arms round": "sweeps its arms round",
    "swing her pick full circle": "swings her pick full circle",
    "swing on the line": "swings on the line",
    "think aloud": "thinks aloud",
    "throw a bag of hot soot": "throws a bag of hot soot",
    "throw a gout of slag": "throws a gout of slag",
    "throw open the sluices": "throws open the sluices",
    "throw out a creeper": "throws out a creeper",
    "throw out a frozen chain": "throws out a frozen chain",
    "toss a hot rivet into a crack": "tosses a hot rivet into a crack",
    "turn the room about": "turns the room about",
    "vent her heat": "vents her heat",
    "whistle for help": "whistles for help",
    "wind the room inward": "winds the room inward",
    "wring out a flood": "wrings out a flood",
}
# For "you", where the phrase does not stay as it is written.
SECOND_PERSON = {
    "flick out its tongue": "flick out your tongue",
    "hurl her strongbox": "hurl your strongbox",
    "lash out with its tail": "lash out with your tail",
    "lay a finger to his lips": "lay a finger to your lips",
    "open all its eyes": "open all your eyes",
    "pack its wounds with weed": "pack your wounds with weed",
    "snap its beak shut": "snap your beak shut",
    "spear with its bill": "spear with your bill",
    "step out of itself": "step out of yourself",
    "sweep its arms round": "sweep your arms round",
    "swing her pick full circle": "swing your pick full circle",
    "vent her heat": "vent your heat",
}
VERBS = sorted(
    {monster.attack.verb for monster in CONTENT.monsters.values()}
    | {ability.verb for ability in CONTENT.abilities.values() if ability.verb}
    | {item.weapon.verb for item in CONTENT.items.values() if item.weapon}
    | {item.verb for item in CONTENT.items.values()}
)


def is_plain(verb):
    return bool(re.fullmatch(r"[a-z]+", verb)) and not re.search(r"([sxzoy]|ch|sh)$", verb)


def test_the_tables_hold_every_verb_that_is_not_plain_and_no_other():
    assert sorted(THIRD_PERSON) == [verb for verb in VERBS if not is_plain(verb)]
    has_pronoun = re.compile(r"\b(it|its|itself|he|him|his|himself|she|her|herself)\b").search
    assert sorted(SECOND_PERSON) == list(filter(has_pronoun, VERBS))


def test_every_verb_in_the_third_person():
    written = {verb: f"The rat {THIRD_PERSON.get(verb, verb + 's')}" for verb in VERBS}
    assert {verb: Noun("the rat").does(verb) for verb in VERBS} == written


def test_every_verb_for_you():
    written = {verb: f"You {SECOND_PERSON.get(verb, verb)}" for verb in VERBS}
    assert {verb: YOU.does(verb) for verb in VERBS} == written


@pytest.mark.parametrize(
    ("phrase", "agreed"),
    [
        ("spit fire and ash", "spits fire and ash"),
        ("parry", "parries"),
        ("go limp, then fall over", "goes limp, then falls over"),
        ("have a fit", "has a fit"),
    ],
)
def test_phrases_that_a_mod_might_write(phrase, agreed):
    assert Noun("it").does(phrase) == f"It {agreed}"


def test_a_name_after_the_verb_is_left_alone():
    assert Noun("it").does("hit", "Hook and Line") == "It hits Hook and Line"
    assert YOU.does("hit", "her ladyship") == "You hit her ladyship"
