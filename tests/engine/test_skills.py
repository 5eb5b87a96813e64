"""With the same die, a higher score changes what happens, for every skill and save."""

from copy import copy

import pytest

from game.api.commands import Attack, Cast, Step, Throw
from game.engine.mechanics.spawning import spawn_feature
from game.play.live_game import LiveGame
from game.rules.mugen.names import SKILLS
from game.world.run import HERO
from tests.engine.kit import HALL, deed_offers, life, wait, wound
from tests.stage import LoadedDice, Stage


def deed(name, monster=None, feature=None, goods=()):
    def arrange(stage):
        if monster:
            stage.spawn(monster, mood="unaware" if name == "pick_pocket" else "hunting")
        if feature:
            spawn_feature(stage.sim, stage.id("feature", feature), stage.beside(), in_the_open=True)
        for item in goods:
            stage.give(item, 2)
        stage.settle()

        def play(stage):
            stage.do(deed_offers(stage, name)[0].command)
            tried = stage.world.floor.tried.items()
            return any(won for key, won in tried if key.startswith(stage.id("deed", name)))

        return play

    return arrange


def blow(weapon, gap=1, power=None):
    def arrange(stage):
        item = weapon and stage.give(weapon, wear=True)
        if power:
            stage.do(Cast(stage.teach(power)))
        foe = stage.spawn("ogre", stage.beside(gap), "unaware")
        at = stage.beside(gap)

        def play(stage):
            stage.do(Throw(item, at) if weapon == "dart" else Attack(at))
            return -life(stage, foe) if stage.sim.is_alive(foe) else 0

        return play

    return arrange


def spell(name):
    def arrange(stage):
        key, foe = stage.teach(name), stage.spawn("ogre", stage.beside(), "unaware")
        wound(stage, HERO, 0.9)
        at = stage.beside(0 if name == "mend" else 1)

        def play(stage):
            # The first die is the casting roll.
            stage.dice.d20s = [1, *stage.dice.d20s, *[1] * 9]
            before = life(stage)
            stage.do(Cast(key, at))
            harm = -life(stage, foe) if stage.sim.is_alive(foe) else 0
            return (
                life(stage) - before
                if name == "mend"
                else (len(stage.world.conditions.get(foe, ())), harm)
            )

        return play

    return arrange


def walk(toward, good):
    """A step east with a trap or some terrain there, or with a trap coming into range."""

    def arrange(stage):
        kind, name, gap = toward
        if kind == "terrain":
            stage.world.set_tile(stage.beside(gap), stage.world.palette.index[stage.id(kind, name)])
        else:
            trap = spawn_feature(stage.sim, stage.id(kind, name), stage.beside(gap))
            if gap == 1:
                stage.world.floor.tried[f"search@{trap}"] = False

        def play(stage):
            stage.dice.d20s *= 2
            stage.do(Step(1, 0), insist=True)
            return good(stage)

        return play

    return arrange


def sneak(stage):
    foe = stage.spawn("goblin", stage.beside(4), "unaware")

    def play(stage):
        stage.dice.d20s *= 2
        wait(stage, 2)
        return stage.world.mind[foe].mood == "unaware"

    return play


MUGEN = {
    "unarmed": blow(None),
    "bladed_melee": blow("sword"),
    "blunt_melee": blow("mace"),
    "two_handed": blow("greatsword"),
    "mugen_guns": blow("sparklock", 3, "kindle_chamber"),
    "bows": blow("short_bow", 3),
    "thrown_weapons": blow("dart", 3),
    "finesse_weapons": blow("whip"),
    "traps": deed("disarm", feature="snare"),
    "lockpick": deed("pick_chest", feature="chest"),
    "awareness": walk(("feature", "snare", 3), lambda stage: bool(stage.scene.things)),
    "survival": deed("gather_mushrooms", feature="mushrooms"),
    "tracking": deed("hunt", feature="tracks"),
    "perform_music": deed("lull", "goblin", goods=["pipes"]),
    "intimidation": deed("frighten", "goblin"),
    "barter": deed("haggle", "pedlar"),
    "persuasion": deed("talk_down", "goblin"),
    "deception": deed("bluff_guard", "turnkey"),
    "medicine": deed("tend_stranger", "hurt_miner"),
    "crafting": deed("make_key", goods=["scrap"]),
    "alchemy": deed("brew_healing", goods=["bitterleaf", "spring_water"]),
    "alteration": spell("shove"),
    "incantation": spell("hush"),
    "evocation": spell("spark"),
    "healing_magic": spell("mend"),
    "illusion": spell("mind_needle"),
    "necromancy": spell("grave_touch"),
    "personal_magic": spell("flare"),
    "sneaking": sneak,
    "sleight_of_hand": deed("pick_pocket", "goblin"),
    "perform_routine": deed("distract", "goblin"),
}
ENDURANCE = {
    "physical": deed("force_chest", feature="chest"),
    "subterfuge": deed("pick_chest", feature="chest"),
    "knowledge": deed("decipher", feature="inscription"),
    "communication": deed("haggle", "pedlar"),
}
SAVES = {
    ("fortitude", "str"): walk(("terrain", "poison_gas", 1), lambda stage: life(stage)),
    ("reflex", "cor"): walk(("terrain", "web", 1), lambda stage: not stage.statuses()),
    ("will", "awr"): walk(("feature", "dread_glyph", 1), lambda stage: not stage.statuses()),
}


def matters(stage, arrange, set_score):
    """Whether there is a die with which the higher score does better than the lower."""
    set_score(stage, True)
    stage.settle()
    play, snapshot = arrange(stage), stage.engine.snapshot()

    def outcome(die, is_high):
        twin = copy(stage)
        twin.engine = LiveGame.restore(stage.content, snapshot)
        twin.sim, twin.world = twin.engine.sim, twin.engine.world
        twin.dice = twin.world.run.dice = LoadedDice(twin.world.run.dice.state)
        set_score(twin, is_high)
        twin.sim.changed(HERO)
        twin.load(die, others=2)
        return play(twin)

    return any(outcome(die, True) > outcome(die, False) for die in range(2, 20))


@pytest.mark.parametrize("skill", SKILLS)
def test_a_mugen_skill_matters(skill):
    def set_score(stage, is_high):
        stage.world.ruleset_tables.career[HERO].skills[skill] = 30 if is_high else 10

    stage = Stage("minstrel", HALL, level=3, depth=5, bare=True)
    stage.world.ruleset_tables.career[HERO].spells_owed = 0
    assert matters(stage, MUGEN[skill], set_score)


@pytest.mark.parametrize("skill", ENDURANCE)
def test_an_endurance_skill_matters(skill):
    stage = Stage("mystic", HALL)
    races = stage.content.all(stage.content.format.kinds["race"]).values()
    gifted = next(race.id for race in races if skill in race.bonus)

    def set_score(stage, is_high):
        stage.world.tables.talents[HERO].boons = [("race", gifted)] if is_high else []

    assert matters(stage, ENDURANCE[skill], set_score)


@pytest.mark.parametrize(("save", "attribute"), SAVES)
def test_a_save_matters(save, attribute):
    def set_score(stage, is_high):
        base = stage.world.ruleset_tables.attributes[HERO].base
        base.update({"str": 0, "cor": 0, "awr": 0, attribute: 2 if is_high else 0})

    stage = Stage("fighter", HALL, attributes={"cor": 3}, bare=True)
    assert matters(stage, SAVES[save, attribute], set_score)
