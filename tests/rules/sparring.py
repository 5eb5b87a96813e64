"""A shipped Mugen hero, with chosen perks, gear and statuses, against a foe of known numbers."""

from game.api.commands import Attack, Cast, Wait
from game.engine.mechanics import statuses
from game.world.components import Condition
from game.world.run import HERO
from tests.rules.helpers import Bout, value

PACK = """
[monster.partner]
glyph = "p"
level = 1
role = "soldier"
frequency = 0
tags = ["folk"]
attack = { damage = 0 }
mugen = { health = 1000, armor = 0, dodge = 0, fort = 1, dex = 1 }

[monster.hitter]
extends = "partner"
name = "hitter"
attack = { damage = 100 }
mugen = { to_hit = 30, dice = "1d2", damage = 43 }

[monster.engine]
extends = "partner"
name = "engine"
tags = ["construct"]
"""
YARD = "\n".join(["#" * 17, *["#" + "." * 15 + "#"] * 3, "#.......@.......#", "#" + "." * 15 + "#"])
YARD += "\n" + "#" * 17
# It passes the hero's rolls in these tests, is no critical, and passes a foe's save.
GOOD = 17


class Spar(Bout):
    """A Vanguard: Vigor +5, 81 AP and Armor 4. The foe is `gap` tiles to the east."""

    def __init__(self, perks="", gear="", foe="partner", gap=1, own="", its="", level=1):
        super().__init__("vanguard", YARD, toml=PACK, bare=True, level=level)
        boons = self.world.tables.talents[HERO].boons
        boons[:] = [("perk", self.id("perk", perk)) for perk in perks.split()]
        self.sim.changed(HERO)
        for item in gear.split():
            self.give(item, wear=bool(self.content.items[self.id("item", item)].slot))
        self.foe = self.spawn("partner")
        self.do(Wait())
        self.world.destroy(self.foe)
        self.foe = self.spawn(foe, self.beside(gap))
        for holder, names in ((HERO, own), (self.foe, its)):
            for name in names.split():
                self.afflict(holder, name)

    def afflict(self, holder, name):
        status = Condition(self.id("status", name), 9, 1, self.world.author(HERO))
        statuses.start(self.sim, holder, status)
        self.settle()

    @property
    def at(self):
        return self.world.position[self.foe]

    @property
    def gap(self):
        return self.at[0] - self.world.position[HERO][0]

    def lost(self, entity=None):
        meter = self.meter("Health", entity or self.foe)
        return meter.maximum - meter.value

    def use(self, name, *d20s):
        """Every other die shows 1."""
        power = self.content.powers[f"mugen:{name}" if ":" not in name else name]
        self.load(*d20s or [GOOD], *[2] * 9, others=1)
        return self.do(Cast(power.id, self.at if power.reach else None), insist=True)

    def hit(self, die=GOOD):
        self.load(die, *[2] * 9, others=1)
        return self.do(Attack(self.at))

    def pass_turn(self):
        self.load(*[GOOD] * 9, others=1)
        return self.do(Wait())

    def ap(self):
        return value(self, "AP")
