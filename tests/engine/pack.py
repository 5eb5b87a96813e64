"""The monsters and powers that these tests need exact numbers for."""

from typing import get_args

from game.modding.library import shipped_content
from game.packs.schemas.grants import Flag

EVERY_TAG = sorted({tag for each in shipped_content().monsters.values() for tag in each.tags})
# One pack for the whole folder, since each different text has to be loaded afresh.
PACK = """
    # These tests give a Mystic any number of powers.
    [patch.endurance_rules.standard]
    repertoire = "999"

    [monster.dummy]
    glyph = "d"
    level = 1
    role = "soldier"
    frequency = 0
    tags = ["folk"]
    gold = 50
    attack = { damage = 0 }
    endurance = { pep = 400, mep = 400, dr = 10 }
    mugen = { health = 9000, dodge = 0, armor = 0 }

    [monster.biter]
    glyph = "b"
    level = 1
    role = "soldier"
    frequency = 0
    tags = ["beast"]
    attack = { damage = 25 }

    [monster]
    post = { extends = "dummy", flags = ["immobile"] }
    lurker = { extends = "post", flags = ["immobile", "sneaks"] }
    thug = { extends = "biter", tags = ["folk"], thinks = true, gold = 10 }
    archer = { extends = "biter", attack = { range = 6 } }
    coward = { extends = "biter", tactics = ["cowardly"] }
    splitter = { extends = "dummy", when_hit = [{ do = "split", on = "self" }] }
    filch = { extends = "thug", on_hit = [{ do = "steal" }] }
    medic = { extends = "post", abilities = ["patch_up"] }
    bomber = { extends = "post", abilities = ["lob"] }
    smasher = { extends = "post", abilities = ["wound_up"] }
    caller = { extends = "post", abilities = ["call_biter"] }
    needler = { extends = "post", abilities = ["jab"] }
    stinker = { extends = "post", on_death = [{ do = "terrain", into = "poison_gas" }] }
    brawler = { extends = "post", attack = { damage = 1 }, when_hit = [{ do = "strike" }] }
    thistle = { extends = "post", when_hit = [{ do = "status", status = "blind" }] }
    adder = { extends = "biter", on_hit = [{ do = "status", status = "poisoned", turns = 50 }] }
    red = { extends = "dummy", faction = "reds", attack = { damage = 25 } }
    blue = { extends = "red", faction = "blues" }
    monk = { extends = "red", faction = "monks" }
    red_caller = { extends = "caller", faction = "reds" }
    red_splitter = { extends = "splitter", faction = "reds" }
    ditherer = { extends = "post", abilities = ["hex", "jinx"] }
    waverer = { extends = "post", abilities = ["jinx", "hex"] }
    everyman = { extends = "dummy", tags = EVERY_TAG }

    [monster.trader]
    extends = "dummy"
    side = "neutral"
    gold = 300
    deeds = ["buy", "sell", "haggle", "shoplift", "deny_theft", "busk", "dance", "pay_for_repairs"]

    [monster.keg]
    extends = "biter"
    flags = ["immobile"]
    attack = { damage = 0 }
    on_death = [{ do = "damage", dice = "900" }]

    [faction]
    reds = { foes = ["blues"] }
    blues = {}
    monks = { side = "neutral", foes = ["reds"] }

    [item.keepsake]
    extends = "healing_potion"
    name = "keepsake"
    frequency = 0
    stack = [3, 3]
    stackable = false

    [status.trance]
    flags = ["stunned"]
    each_turn = [{ do = "damage", dice = "1" }, { do = "heal", dice = "1d4+1" }]

    [status.swindled]
    bonus = { price = -99 }

    [ability.jab]
    shape = "bolt"
    range = 5
    cooldown = 0
    effects = [{ do = "damage", dice = "2", type = "decay" }]

    [ability.smite]
    extends = "jab"
    effects = [
        { do = "damage", dice = "900" },
        { do = "status", status = "mighty", on = "self" },
    ]

    [ability.hex]
    extends = "jab"
    effects = [
        { do = "status", status = "blind", turns = 1 },
        { do = "status", status = "cursed", turns = 1 },
        { do = "status", status = "afraid", turns = 3 },
    ]

    [ability.jinx]
    extends = "jab"
    effects = [
        { do = "status", status = "afraid", turns = 3 },
        { do = "status", status = "cursed", turns = 1 },
        { do = "status", status = "blind", turns = 1 },
    ]

    [ability]
    poke = { extends = "jab", shape = "touch" }
    ray = { extends = "jab", shape = "beam" }
    fan = { extends = "jab", shape = "cone" }
    blast = { extends = "jab", shape = "burst", radius = 2 }
    nova = { extends = "jab", shape = "burst", range = 0, radius = 2 }
    prick = { extends = "jab", shape = "self" }
    lob = { extends = "blast", radius = 1, effects = [{ do = "damage", dice = "8" }] }
    wound_up = { extends = "lob", radius = 0, windup = true, cooldown = 50 }
    patch_up = { extends = "blast", radius = 0, affects = "friends", effects = [{ do = "heal", share = 30 }] }
    call_biter = { extends = "prick", effects = [{ do = "summon", monster = "biter" }] }
    call_splitter = { extends = "prick", effects = [{ do = "summon", monster = "splitter", turns = 40 }] }
    hop = { extends = "blast", radius = 0, range = 8, effects = [{ do = "leap" }] }
    rush = { extends = "ray", range = 8, effects = [{ do = "leap" }] }
    trade_places = { extends = "jab", range = 8, effects = [{ do = "swap" }] }
    flit = { extends = "prick", effects = [{ do = "blink", tiles = 8 }] }
    heave = { extends = "jab", effects = [{ do = "push", tiles = 4 }] }
    sip = { extends = "jab", effects = [{ do = "damage", dice = "4", drain = 100 }] }
    pacify = { extends = "jab", effects = [{ do = "sway", to = "yield" }] }
    enlist = { extends = "jab", effects = [{ do = "sway", to = "join" }] }
    wall_up = { extends = "blast", radius = 0, effects = [{ do = "terrain", into = "cellar_wall" }] }
    strew = { extends = "wall_up", effects = [{ do = "terrain", into = "coals" }] }
    build = { extends = "wall_up", effects = [{ do = "place", feature = "anvil" }] }
    lay_snare = { extends = "wall_up", effects = [{ do = "place", feature = "snare" }] }
    ignite = { extends = "wall_up", effects = [{ do = "damage", dice = "1", type = "fire" }] }
    daze = { extends = "prick", effects = [{ do = "status", status = "trance", turns = 600 }] }
    trinkets = { extends = "prick", effects = [{ do = "give", item = "keepsake", count = 3 }] }
    last_resort = { extends = "prick", uses = 1 }
    fume = { extends = "wall_up", effects = [{ do = "terrain", into = "poison_gas" }] }
""".replace("EVERY_TAG", str(EVERY_TAG))
PACK += "".join(f'    [status.only_{flag}]\n    flags = ["{flag}"]\n' for flag in get_args(Flag))
