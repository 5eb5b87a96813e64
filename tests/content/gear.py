"""What the tests of tools, catches and artefacts share."""

from game.api.commands import Attack, Use, Wait
from game.world.run import HERO
from tests.engine.kit import HALL, HOPELESS
from tests.language.kit import HEROES
from tests.stage import Stage

# A peg has no armour and never acts, but it can be pushed.
PEGS = """
[monster.peg]
glyph = "p"
level = 1
role = "soldier"
frequency = 0
attack = { damage = 0 }
flags = ["immobile"]
endurance = { pep = 900, mep = 900 }
mugen = { health = 9000, armor = 0 }

[monster]
rock = { extends = "peg", flags = ["immobile", "steadfast"] }
dead_peg = { extends = "peg", tags = ["undead"] }
walker = { extends = "peg", flags = [] }
puncher = { extends = "peg", attack = { damage = 20 } }
slammer = { extends = "peg", abilities = ["slam"] }

[ability.slam]
shape = "touch"
windup = true
cooldown = 50
effects = [{ do = "damage", dice = "2d6" }]
"""


def staged(rules, drawing=HALL, legend=None, **options):
    return Stage(HEROES[rules], drawing, legend, toml=PEGS, bare=True, **options)


def use(stage, tool, at=None):
    """Every save against it fails, and every other die shows 2."""
    stage.load(*[HOPELESS] * 30, others=2)
    item = stage.give(tool)
    if "AP" in (stage.engine.aim(Use(item, at)).refusal or ""):
        stage.do(Wait())
    stage.do(Use(item, at), insist=True)
    return item


def hit(stage, foe):
    stage.load(18, *[HOPELESS] * 30, others=2)
    return stage.do(Attack(stage.world.position[foe]), insist=True)


def kill(stage, foe):
    vitals = stage.sim.rules.vitals
    vitals.hurt(foe, vitals.remaining(foe) - 1, "blunt")
    hit(stage, foe)
    assert not stage.sim.is_alive(foe)


def take_a_blow(stage, at=None):
    """Returns the foe that has just hit the hero, once."""
    foe = stage.spawn("puncher", at)
    before = lost(stage, HERO)
    # A Fighter makes it roll twice, and the first wait may only begin the fight.
    stage.load(*[18] * 9, others=2)
    for _ in range(2):
        stage.do(Wait())
        if lost(stage, HERO) > before:
            return foe
    raise AssertionError("It did not hit.")


def lost(stage, entity):
    vitals = stage.sim.rules.vitals
    return vitals.capacity(entity) - vitals.remaining(entity)


def ground(stage, at):
    return stage.world.terrain(at).id.partition(":")[2]


def pave(stage, terrain, *tiles):
    for at in tiles:
        stage.world.set_tile(at, stage.world.palette.index[stage.id("terrain", terrain)])
    stage.settle()
