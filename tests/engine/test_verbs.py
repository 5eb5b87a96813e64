"""The English of every shipped verb, against forms that are written out here."""

import re

import pytest

from game.core.grammar import YOU, Noun
from tests.engine.kit import CONTENT

# Every verb that is not one word that takes a plain s, in the third person.
THIRD_PERSON = {
    "bear down": "bears down",
    "beat its wings": "beats its wings",
    "beckon, and a slab works loose overhead": "beckons, and a slab works loose overhead",
    "begin to turn with the stone": "begins to turn with the stone",
    "belch fumes": "belches fumes",
    "blow a scorching gust": "blows a scorching gust",
    "blow the whistle": "blows the whistle",
    "breathe a long, warm sigh": "breathes a long, warm sigh",
    "breathe flame": "breathes flame",
    "bring down an icicle": "brings down an icicle",
    "bring the club down": "brings the club down",
    "brush": "brushes",
    "burst up through the floor": "bursts up through the floor",
    "call double time": "calls double time",
    "call the roll": "calls the roll",
    "cast a barbed line": "casts a barbed line",
    "cast a net of silk": "casts a net of silk",
    "cast its net": "casts its net",
    "cast the grapnel": "casts the grapnel",
    "cast the hook": "casts the hook",
    "clutch": "clutches",
    "come down like a sack of ore": "comes down like a sack of ore",
    "come on at full tilt": "comes on at full tilt",
    "come sliding on its shell": "comes sliding on its shell",
    "cosh": "coshes",
    "cough up black water": "coughs up black water",
    "crack, and run molten": "cracks, and runs molten",
    "crank the drill": "cranks the drill",
    "crank the magneto": "cranks the magneto",
    "crush": "crushes",
    "cut at the straps": "cuts at the straps",
    "drain the cup": "drains the cup",
    "drink through a thread": "drinks through a thread",
    "drop the hammer": "drops the hammer",
    "duck behind the mantlet": "ducks behind the mantlet",
    "fade from sight": "fades from sight",
    "feed a fire": "feeds a fire",
    "fill the air with sweetness": "fills the air with sweetness",
    "find the gap": "finds the gap",
    "finish its hex": "finishes its hex",
    "fish with a long hook": "fishes with a long hook",
    "flare white": "flares white",
    "flick out its tongue": "flicks out its tongue",
    "fling a barrel": "flings a barrel",
    "fling a rope of weed": "flings a rope of weed",
    "fling a shovelful of coals": "flings a shovelful of coals",
    "fling fire from the blade": "flings fire from the blade",
    "fling freezing brine": "flings freezing brine",
    "hammer the ground": "hammers the ground",
    "haul on a line": "hauls on a line",
    "haul on the rope": "hauls on the rope",
    "haul the dead to their feet": "hauls the dead to their feet",
    "heave on a crowbar": "heaves on a crowbar",
    "hook a leg": "hooks a leg",
    "hum, and every buckle strains": "hums, and every buckle strains",
    "hurl her strongbox": "hurls her strongbox",
    "knock open a mould": "knocks open a mould",
    "knock, and a slab works loose overhead": "knocks, and a slab works loose overhead",
    "knock, and the walls answer": "knocks, and the walls answer",
    "lash": "lashes",
    "lash out with its tail": "lashes out with its tail",
    "lay a finger to his lips": "lays a finger to his lips",
    "let fly": "lets fly",
    "let fly a jolt": "lets fly a jolt",
    "let out the firedamp": "lets out the firedamp",
    "let the axe take a third": "lets the axe take a third",
    "lob a pot of embers": "lobs a pot of embers",
    "look for a weakness": "looks for a weakness",
    "loose a torrent": "looses a torrent",
    "loose a white ray": "looses a white ray",
    "loose an arc": "looses an arc",
    "loose down the whole line": "looses down the whole line",
    "lunge and latch on": "lunges and latches on",
    "mouth a blessing": "mouths a blessing",
    "mutter over a wound": "mutters over a wound",
    "open all its eyes": "opens all its eyes",
    "open the blowlamp": "opens the blowlamp",
    "open the gates": "opens the gates",
    "pack its wounds with weed": "packs its wounds with weed",
    "pinch": "pinches",
    "pour white iron": "pours white iron",
    "pump the bellows": "pumps the bellows",
    "put out a palm": "puts out a palm",
    "raise a doubt": "raises a doubt",
    "ram the shield home": "rams the shield home",
    "ring for the next shift": "rings for the next shift",
    "roll over with its catch": "rolls over with its catch",
    "rule a line of frost": "rules a line of frost",
    "rush": "rushes",
    "rush behind its shield": "rushes behind its shield",
    "rush in": "rushes in",
    "say it all back": "says it all back",
    "scorch": "scorches",
    "scratch": "scratches",
    "screech": "screeches",
    "send a block skidding": "sends a block skidding",
    "send the knocker off": "sends the knocker off",
    "settle up": "settles up",
    "shake out grey dust": "shakes out grey dust",
    "shoot low": "shoots low",
    "shriek encouragement": "shrieks encouragement",
    "sink a shaft": "sinks a shaft",
    "slash": "slashes",
    "sling a mud poultice": "slings a mud poultice",
    "slop over": "slops over",
    "smash": "smashes",
    "snap its beak shut": "snaps its beak shut",
    "snap its tongs shut": "snaps its tongs shut",
    "spear with its bill": "spears with its bill",
    "spin a web": "spins a web",
    "spit a web": "spits a web",
    "splash": "splashes",
    "split the floor": "splits the floor",
    "spray": "sprays",
    "spray oil": "sprays oil",
    "squirt hot oil": "squirts hot oil",
    "stamp, and a crack runs out": "stamps, and a crack runs out",
    "stand still and freeze over": "stands still and freezes over",
    "stare a killing frost": "stares a killing frost",
    "step inside the blow": "steps inside the blow",
    "step out of itself": "steps out of itself",
    "stop the air": "stops the air",
    "strike behind the ear": "strikes behind the ear",
    "strike the vein": "strikes the vein",
    "string up the dead": "strings up the dead",
    "sweep all round": "sweeps all round",
    "sweep its arms round": "sweeps its arms round",
    "sweep low": "sweeps low",
    "swing a dripping arm": "swings a dripping arm",
    "swing all round": "swings all round",
    "swing for the head": "swings for the head",
    "swing her pick full circle": "swings her pick full circle",
    "swing on the line": "swings on the line",
    "throw a bag of hot soot": "throws a bag of hot soot",
    "throw a gout of slag": "throws a gout of slag",
    "throw grit": "throws grit",
    "throw open the sluices": "throws open the sluices",
    "throw out a creeper": "throws out a creeper",
    "throw out a frozen chain": "throws out a frozen chain",
    "throw the shutter open": "throws the shutter open",
    "throw to spoil the blow": "throws to spoil the blow",
    "toss a hot rivet into a crack": "tosses a hot rivet into a crack",
    "toss a lit charge": "tosses a lit charge",
    "turn the lamp": "turns the lamp",
    "turn the room about": "turns the room about",
    "twist at the weapon": "twists at the weapon",
    "uncover the pot": "uncovers the pot",
    "vent her heat": "vents her heat",
    "wait to riposte": "waits to riposte",
    "wedge the props": "wedges the props",
    "whirl the strongbox on its chain": "whirls the strongbox on its chain",
    "whistle for help": "whistles for help",
    "wind the room inward": "winds the room inward",
    "wish the floor away": "wishes the floor away",
    "work the pump": "works the pump",
    "wring out a flood": "wrings out a flood",
}
# For "you", where the phrase does not stay as it is written.
SECOND_PERSON = {
    "beat its wings": "beat your wings",
    "cast its net": "cast your net",
    "come sliding on its shell": "come sliding on your shell",
    "finish its hex": "finish your hex",
    "flick out its tongue": "flick out your tongue",
    "hurl her strongbox": "hurl your strongbox",
    "lash out with its tail": "lash out with your tail",
    "lay a finger to his lips": "lay a finger to your lips",
    "open all its eyes": "open all your eyes",
    "pack its wounds with weed": "pack your wounds with weed",
    "roll over with its catch": "roll over with your catch",
    "rush behind its shield": "rush behind your shield",
    "say it all back": "say it all back",
    "snap its beak shut": "snap your beak shut",
    "snap its tongs shut": "snap your tongs shut",
    "spear with its bill": "spear with your bill",
    "step out of itself": "step out of yourself",
    "sweep its arms round": "sweep your arms round",
    "swing her pick full circle": "swing your pick full circle",
    "vent her heat": "vent your heat",
    "whirl the strongbox on its chain": "whirl the strongbox on your chain",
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
