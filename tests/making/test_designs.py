"""Gear of the player's own."""

import pytest

from game.api.commands import Attack, Design, Equip
from game.bots.careful import CarefulBot
from game.engine.mechanics import statuses
from game.engine.queries.packs import count_of
from game.engine.queries.strikes import strike_of
from game.rules.arms import arms
from game.world.components import Condition
from game.world.run import HERO
from tests.making.kit import started
from tests.stage import Stage, rolls, twin_of

SWORD = Design("core:sword", "core:larch", "core:embers")
GOODS = ("scrap", "hide", "firewood", "brimstone", "bone_dust")


def smith(hero="fighter", **keys):
    stage = Stage(hero, bare=True, **keys)
    for name in GOODS:
        stage.give(name, 4)
    return stage


def gear(stage):
    return [each for each in stage.scene.pack if each.slot]


def left(stage):
    return [count_of(stage.sim, HERO, f"core:{name}") for name in GOODS]


def wearing(base, material, added="", hero="fighter"):
    stage = smith(hero)
    stage.load(19, 19)
    stage.do(Design(f"core:{base}", f"core:{material}", added and f"core:{added}"))
    stage.do(Equip(gear(stage)[0].entity))
    return stage


def designs(stage):
    return [each for each in stage.engine.deeds() if isinstance(each.command, Design)]


def test_it_is_one_line_and_only_with_a_base_and_a_material():
    stage = Stage("fighter", bare=True)
    stage.give("scrap")
    assert not designs(stage)
    stage.give("firewood")
    (offer,) = designs(stage)
    assert offer.refusal is None and offer.command == Design("core:dagger", "core:larch")


def test_under_mugen_designing_is_intellect_and_building_is_crafting():
    stage = smith("vanguard")
    assert stage.engine.bench(SWORD).offer.skill.startswith("Intellect")
    stage.load(19, 19)
    assert [each.label for each in rolls(stage.do(SWORD))] == ["Intellect", "Crafting"]


@pytest.mark.parametrize("hero", ["fighter", "vanguard"])
@pytest.mark.parametrize(
    ("dice", "names"),
    [((19, 19), ["sword of larch and embers"]), ((1, 19), ["sword of larch"]), ((19, 1), [])],
)
def test_each_roll_decides_its_own_part(hero, dice, names):
    stage = smith(hero)
    stage.load(*dice)
    stage.do(SWORD)
    assert [each.name for each in gear(stage)] == names
    assert left(stage) == [2, 4, 3, 3, 4]


def test_it_is_as_good_as_the_floor_s_finds_and_better_for_a_critical():
    stage = smith("vanguard", depth=6, level=12)
    stage.load(20)
    stage.do(Design("core:sword", "core:larch"))
    assert gear(stage)[0].name == "+3 sword of larch"


def test_the_bench_shows_the_catch_and_every_option_leads_to_a_bench():
    stage = smith("vanguard")
    bench = stage.engine.bench(SWORD)
    assert all(word in bench.forecast for word in ("+2", "-2", "fire damage"))
    for option in (each for part in bench.parts for each in part.options):
        assert bool(stage.engine.bench(option.command).offer.refusal) == bool(option.refusal)


def test_e4_only_bases_that_the_hero_may_use_are_listed():
    bases = smith("mystic").engine.bench(SWORD).parts[0].options
    assert not {"Mail shirt", "Battle axe", "Short bow"} & {each.label for each in bases}


@pytest.mark.parametrize(
    "command",
    [
        Design("core:sword", "core:fur"),
        Design("core:sword", "core:keen"),
        Design("core:sword", "core:bone", "core:larch"),
        Design("core:sword", "core:bone", "core:warding"),
        Design("core:sword", "+core:bone+core:keen"),
        Design("core:ration", "core:bone"),
        Design("test:prize", "core:bone"),
        Design("core:sword", None),
    ],
)
def test_nonsense_is_refused(command):
    stage = smith(toml='[item.prize]\nextends = "sword"\nfrequency = 0')
    stage.refusal(command)
    assert stage.engine.bench(command) is None and left(stage) == [4] * 5


def test_a_material_that_two_parts_need_is_counted_twice():
    stage = Stage("fighter", bare=True)
    stage.give("scrap", 2)
    assert "3 pieces of scrap" in stage.refusal(Design("core:sword", "core:pig_iron"))


def test_a_material_and_a_property_both_count_and_survive_a_save():
    stage = wearing("leather_coat", "fur", "hearth")
    for engine in (stage.engine, twin_of(stage.engine)):
        profile = engine.sim.profile(HERO)
        # Fire is doubled and then cut by 40%; cold is halved and then cut by 40%.
        assert [profile.resisted(100, kind) for kind in ("fire", "cold", "blunt")] == [120, 30, 75]


@pytest.mark.parametrize(
    ("base", "material", "totals"),
    [
        ("dagger", "larch", {"defense": 2}),
        ("leather_coat", "bone_scales", {"armor": 3, "core:sneak": -3}),
        ("leather_coat", "wicker", {"armor": 1, "speed": 25}),
    ],
)
def test_materials_change_the_hero(base, material, totals):
    profile = wearing(base, material).sim.profile(HERO)
    assert {stat: profile.total(stat) for stat in totals} == totals


@pytest.mark.parametrize(
    ("material", "status"), [("pig_iron", "off_balance"), ("slag_glass", "bleeding")]
)
def test_materials_act_on_a_hit(material, status):
    stage = wearing("dagger", material)
    stage.spawn("ogre", mood="asleep")
    stage.dice.percent = lambda chance: True
    stage.load(12)
    assert status in started(stage.facts(Attack(stage.beside())))


@pytest.mark.parametrize(
    ("material", "monster", "status", "share"),
    [
        ("bone", "ogre", "prone", -60),
        ("bone", "ogre", "bleeding", 0),
        ("slag_glass", "ogre", "prone", 0),
        ("slag_glass", "skeleton", "prone", 50),
    ],
)
def test_materials_suit_some_foes_and_not_others(material, monster, status, share):
    stage = wearing("dagger", material)
    foe = stage.spawn(monster)
    statuses.start(stage.sim, foe, Condition(f"core:{status}", 2, 1, None))
    strike = strike_of(stage.sim, HERO, foe, arms(stage.world, HERO)[0])
    assert sum(n for name, n in strike.resistances if material[:4] in name) == share


def test_the_careful_bot_arms_itself_and_then_stops():
    stage = smith(level=3)
    stage.give("ration", 3)
    stage.spawn("pedlar", mood="waiting")
    stage.load(*[19] * 40)
    bot = CarefulBot(stage.engine, "1")
    for _ in range(30):
        bot.play_one()
    assert {"hand", "body"} <= {each.slot for each in gear(stage) if each.worn}
    assert all(each.ware is None for each in designs(stage))
