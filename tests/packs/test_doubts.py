"""`mod check` warns of whatever can never happen, and of nothing else."""

import re
import textwrap
from pathlib import Path

import pytest

from game.core import paths
from game.engine.effects.base import CreatureEffect
from game.engine.effects.catalogue import EFFECTS
from game.engine.queries.events import BY_NAME
from game.engine.queries.terms import TERMS
from game.modding.checking import check
from game.modding.doubts import hearing, terms
from game.modding.doubts.effects import NEEDS
from game.modding.library import packs_in
from tests.packs.writing import pack

MONSTER = 'glyph = "m"\nlevel = 1\nrole = "brute"'
ITEM = 'glyph = "*"\ncategory = "potion"'
SAY = 'effects = [{ do = "say", text = "x" }]'
# A line that ends in `#! WORDS` must get one warning, with those words. No other line gets any.
CASES = {
    "tags and marks": """
        [item.charm]
        ITEM
        tags = ["lucky"]
        [deed.d]
        offered = "foes"
        tags = ["undead", "undaed"]  #! Did you mean 'undead'
        success = [
            { do = "slay", only = ["lucky"] },  #! Items have it
            { do = "slay", if = "target.tagged(undead)" },
            { do = "slay", if = "target.tagged(zzz)" },  #! no monster has the tag 'zzz'
            { do = "slay", if = "wears_tagged(lucky)" },  #! have no slot
            { do = "slay", at = "pitt" },  #! Did you mean 'pit'
            { do = "send", to = "pit", if = "occupants(pit) == 0" },
            { do = "send", to = "attic" },  #! no vault has the mark
            { do = "slay", if = "stands_in(attic)" },  #! no vault has the mark
        ]
        [deed.e]
        offered = "self"
        picks = "carried"
        if = "item.tagged(lucky, undead)"  #! Monsters have it
        [vault.v]
        map = "###\\n#_#\\n#+#"
        legend._ = { mark = "pit" }
    """,
    "what effects need": """
        [monster.m]
        MONSTER
        deeds = ["talk"]
        on_hit = [
            { do = "buy" },  #! picks = "wares"
            { do = "conceal" },  #! with `picks`
            { do = "group", effects = [
                { do = "steal" },
                { do = "become" },  #! needs a feature
            ] },
            { do = "feed", hours = -1 },
            { do = "feed", hours = 1, on = "self" },  #! only on the hero
            { do = "swap", on = "self" },  #! its own user
            { do = "slay", chance = 0 },  #! chance is 0
        ]
        on_death = [
            { do = "strike" },  #! to do it, alive
            { do = "heal", share = 5, on = "self" },  #! gone by then
            { do = "damage", dice = "1d4", drain = 50 },  #! ignores `drain`
        ]
        [deed.talk]
        replies = ["reply"]
        [deed.reply]
        success = [
            { do = "sway", to = "join" },
            { do = "travel" },  #! only on the hero
            { do = "travel", on = "self" },
            { do = "steal" },  #! needs a monster
            { do = "spring" },  #! needs a feature
            { do = "slay", on = "other" },  #! `other`
        ]
        [item.i]
        ITEM
        effects = [
            { do = "vanish" },  #! only on monsters
            { do = "vanish", within = 3 },
            { do = "slay", only = ["undead"] },  #! has no tags
        ]
        [item.flask]
        ITEM
        splash = 1
        effects = [{ do = "vanish", only = ["undead"] }]
        [feature.trap]
        glyph = "^"
        sort = "trap"
        triggers = [{ when = "stepped_on", effects = [{ do = "become" }] }]
        trigger = [
            { do = "become" },  #! needs a feature
            { do = "leap" },  #! needs a creature
            { do = "slay", on = "self" },  #! no creature has or uses
            { do = "group", on = "self", effects = [{ do = "slay" }] },  #! no `self`
        ]
    """,
    "keys that are ignored": """
        [monster.m]
        MONSTER
        on_hit = [
            { do = "noise", radius = 3, save = "will" },  #! ignores `save`
            { do = "noise", radius = 3, only = ["undead"] },  #! ignores `only`
            { do = "noise", radius = 3, on = "self" },  #! ignores `on`
            { do = "noise", radius = "target.level", on = "hero" },
            { do = "strike", save = "will" },  #! ignores `save`
        ]
        [item.stone]
        ITEM
        bonus = { attack = 1 }  #! no slot
        each_turn = [{ do = "heal", share = 1 }]  #! no slot
        takes = [{ percent = 50 }]
        [property.p]
        slots = ["hand"]
        on_death = [{ do = "noise", radius = 1 }]  #! ends the run
        [deed.d]
        offered = "self"
        moods = ["asleep"]  #! needs a monster
        categories = ["potion"]  #! narrows
        failure = [{ do = "slay" }]  #! cannot fail
    """,
    "terms": """
        [monster.m]
        MONSTER
        takes = [{ percent = "amount", if = "damage_type(fire)" }]  #! `amount`
        each_turn = [
            { do = "heal", dice = "dealt" },  #! no `damage` comes before
            { do = "damage", dice = "other.level" },  #! `other`
            { do = "heal", dice = "dealt" },
            { do = "say", text = "{item}" },  #! no item
            { do = "slay", if = "has_perk(p)" },  #! hero.has_perk
        ]
        [[monster.m.triggers]]
        when = ["moved", "damaged"]
        if = "damage_type(fire) and other.is_hero and item.charges"  #! no item
        after = 3
        effects = [
            { do = "heal", dice = "amount" },
            { do = "slay", if = "cause(trap)" },  #! `cause`
        ]
        [perk.p]  #! only asks about it
        [deed.d]
        offered = "foes"
        if = "tagged(undead)"  #! ask it of `target`
    """,
    "triggers": """
        [monster.m]
        MONSTER
        triggers = [
            { when = "slept", SAY },  #! only to the hero
            { when = "slept", of = "hero", SAY },
            { when = "woke", of = "hero", SAY },  #! only to monsters
            { when = "died", after = 2, SAY },  #! never runs out
            { when = "died", of = "anyone", after = 2, SAY },
            { when = "hour", SAY },
        ]
        [item.i]
        ITEM
        triggers = [
            { when = "died", SAY },  #! `dying`
            { when = "put_on", SAY },  #! no slot
            { when = "eaten", SAY },  #! no food
        ]
        [feature.f]
        glyph = "^"
        sort = "trap"
        triggers = [{ when = "damaged", SAY }]  #! a feature's own events
        [rule.r]
        when = "moved"  #! leave `of` out
        of = "self"
        SAY
    """,
    "variables": """
        [variable.unset]  #! is never set, so it is always 0
        [variable.unread]  #! never read
        [variable.unused]  #! never set or read
        [variable.stranded]  #! only by what never happens
        [variable.seen]
        shown = true
        [variable.mine]
        of = "item"
        [variable.lever]
        of = "feature"
        [rule.r]
        if = "unset or stranded"
        effects = [
            { do = "set", variable = "unread", add = 1 },
            { do = "set", variable = "target.seen", add = 1 },  #! the run has only one
            { do = "set", variable = "mine", to = 1 },  #! no item
            { do = "set", variable = "lever", to = 1 },  #! no feature
            { do = "say", text = "{hero.mine}" },  #! items have it
            { do = "say", text = "{item.lever}" },  #! features have it
        ]
        [trait.t]  #! nothing names it
        each_turn = [{ do = "set", variable = "stranded", to = 1 }]
    """,
    "constant conditions": """
        [variable.v]
        most = 3
        [rule.r]
        effects = [
            { do = "set", variable = "v", add = 1, if = "v >= 3" },
            { do = "slay", if = "v > 3" },  #! never hold
            { do = "slay", if = "2 + 2 == 5" },  #! never hold
            { do = "slay", if = "level == 1 or 2" },  #! always holds
            { do = "slay", if = "in_combat and hour == 24" },  #! never hold
            { do = "slay", if = "not life_percent <= 100" },  #! never hold
        ]
        [quest.q]
        begins = "true"
        stage.a.text = "x"
    """,
    "the story": """
        [quest.never]  #! never begins
        stage.a = { text = "x", effects = [{ do = "end", ending = "never" }] }
        [ending.never]  #! never happens itself
        [quest.q]
        begins = "standing(guild) >= 0"  #! always 0
        stage.a = { text = "x", until = "level > 2", next = "c" }
        stage.b = { text = "x", effects = [{ do = "open", exit = "shut" }] }  #! stage b
        stage.c = { text = "x", effects = [{ do = "open", exit = "ajar" }] }  #! always open
        [faction.guild]
        [patch.monster.goblin]
        faction = "guild"
        [exit.shut]
        open = false  #! never open
        to = "behind"
        [floor.behind]  #! never turns up
        depth = 2
        region = "cellars"
        side = true
        way_back = true
        vaults = { hidden = [1, 1] }
        [vault.v]  #! never turns up
        sort = "hidden"
        map = "###\\n#.#\\n#+#"
        [exit.ajar]
        ending = "ajar"
        [ending.ajar]
        [exit.lost]  #! never placed
        ending = "lost"
        [ending.lost]  #! never reached
        [patch.floor.two]
        exits.add = ["shut", "ajar"]
    """,
    "what leads to what": """
        [monster.egg]  #! never happens itself
        MONSTER
        frequency = 0
        on_death = [{ do = "summon", monster = "hen" }]
        [monster.hen]  #! never happens itself
        extends = "pattern"
        on_death = [{ do = "summon", monster = "egg" }]
        [monster.pattern]
        MONSTER
        frequency = 0
        [status.rare]  #! only asks about it
        [patch.monster.goblin]
        immune = ["rare"]
        on_hit = [{ do = "pilfer" }]  #! picks = "wares"
        [role.keeper]
        [monster.keeper]
        extends = "goblin_free"
        role = "keeper"
        [monster.goblin_free]
        MONSTER
        [vault.v]
        map = "###\\n#k#\\n#+#"
        legend.k = { role = "keeper" }
    """,
}


def filled(case):
    text = textwrap.dedent(case).lstrip("\n")
    return text.replace("MONSTER", MONSTER).replace("ITEM", ITEM).replace("SAY", SAY)


def warnings(folder):
    found = (re.search(r"a\.toml:(\d+): warning: (.*)", w) for w in check([str(folder)]).warnings)
    return sorted((int(match[1]), match[2]) for match in found)


@pytest.mark.parametrize("name", CASES)
def test_each_is_warned_of_at_its_own_line(tmp_path, name):
    text = filled(CASES[name])
    lines = enumerate(text.split("\n"), 1)
    wanted = [(number, line.partition("#! ")[2]) for number, line in lines if "#! " in line]
    found = warnings(pack(tmp_path, text))
    assert [number for number, _ in found] == [number for number, _ in wanted], found
    for (_, message), (_, words) in zip(found, wanted, strict=True):
        assert words in message


def test_the_shipped_packs_and_examples_check_clean():
    folders = [*packs_in(paths.CONTENT), *packs_in(paths.CONTENT / "examples")]
    assert check([str(each) for each in folders[:3]]).warnings == []
    for folder in (*folders[3:], Path(__file__).parent / "everything"):
        assert check([str(folder)]).warnings == []


def test_every_effect_says_what_it_needs():
    assert NEEDS.keys() == EFFECTS.keys()
    on_creatures = (key for key, model in EFFECTS.items() if issubclass(model, CreatureEffect))
    assert [key for key in on_creatures if NEEDS[key].target is None] == []


def test_the_tables_name_only_events_and_terms_that_exist():
    events = (*hearing.MONSTERS_EVENTS, *hearing.HEROS_EVENTS, *hearing.FEATURES_EVENTS)
    assert set(events) <= BY_NAME.keys()
    assert {("creature", name) for name in (*terms.OF_MONSTERS, *terms.OF_THE_HERO)} <= TERMS.keys()
