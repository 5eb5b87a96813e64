"""Every loaded spell, ability, consumable, scroll and book does what it says."""

from game.api.commands import Cast, Throw, Use
from game.engine.actions.cast import Casting, plan_cast
from game.engine.effects.lists import live
from game.engine.mechanics.spawning import spawn_feature
from game.world.run import HERO
from tests.engine.kit import (
    CONTENT,
    HALL,
    HOPELESS,
    grant,
    master_everything,
    staged,
    under_each_ruleset,
    wait,
)
from tests.engine.witness import Witness, written

ITEMS = CONTENT.items.values()
POWERS = CONTENT.powers.values()
DONE_TO_HEROES = {"steal", "corrode", "split"}


def adept(rules, level=3):
    stage = staged(rules, HALL, caster=True, level=level)
    master_everything(stage.engine)
    return stage


def set_up(stage, power):
    """Put a foe and a corpse where the power can reach them. Returns the foe and the aim point."""
    effects = live(stage.sim, power.effects)
    kinds = {each.do for each in effects}
    hand_to_hand = effects.effects[0].do not in ("leap", "push") and any(
        e.do == "strike" and not e.ranged for e in effects
    )
    gap = 1 if hand_to_hand else max(1, min(2, power.reach or power.radius))
    foe = stage.spawn("everyman", stage.beside(gap))
    at = stage.world.position[foe]
    if "raise" in kinds:
        corpse = spawn_feature(stage.sim, stage.content.dungeon.corpse, at)
        stage.world.tables.remains[corpse] = stage.world.creature[foe].kind
    if "strike" in kinds:
        stage.give("short_bow", wear=True)
    for item in (each.item for each in effects if each.do == "consume"):
        stage.give(item)
    kindly = power.affects == "friends" or effects.intent in ("heal", "help")
    kindly = kindly and "leap" not in kinds
    if kindly and any(each.only for each in effects):
        stage.befriend(foe)
        kindly = False
    stage.load(*[HOPELESS] * 20, others=2)
    return foe, stage.beside(0) if kindly and power.shape not in ("beam", "cone") else at


def check_power(rules, key, monkeypatch, lucky):
    # Whatever weapon, hold or phase its `if` asks for is taken as given.
    monkeypatch.setattr("game.engine.actions.cast.holds", lambda scope, condition: True)
    stage = adept(rules)
    power = stage.content.powers[key]
    foe, at = set_up(stage, power)
    witness = Witness(stage, monkeypatch, power.effects, lucky=lucky, with_ifs=True)
    if DONE_TO_HEROES.isdisjoint(each.do for each in written(power.effects)):
        stage.do(Cast(grant(stage, key), at), insist=True)
    else:
        stage.sim.rules.pacing.begin_turn(foe)
        plan_cast(stage.sim, Casting(foe, power, stage.world.position[HERO])).run()
        wait(stage, 2)
    witness.assert_all_seen()


@under_each_ruleset(POWERS)
def test_a_power_has_each_of_its_effects(rules, key, monkeypatch):
    check_power(rules, key, monkeypatch, lucky=True)


@under_each_ruleset(
    each
    for each in POWERS
    if any((e.do == "roll" and e.failure) or e.do == "one_of" for e in written(each.effects))
)
def test_a_power_whose_roll_is_lost_has_its_price(rules, key, monkeypatch):
    check_power(rules, key, monkeypatch, lucky=False)


@under_each_ruleset(each for each in ITEMS if each.casts)
def test_a_scroll_casts_its_spell_and_is_used_up(rules, key, monkeypatch):
    stage = adept(rules)
    spell = stage.content.spells[stage.content.items[key].casts]
    scroll, (_, at) = stage.give(key), set_up(stage, spell)
    witness = Witness(stage, monkeypatch, spell.effects)
    stage.do(Use(scroll, at), insist=True)
    witness.assert_all_seen()
    assert scroll not in stage.world.item


@under_each_ruleset(each for each in ITEMS if each.effects)
def test_a_consumable_has_each_of_its_effects(rules, key, monkeypatch):
    stage = staged(rules, HALL, level=3)
    kind, item = stage.content.items[key], stage.give(key)
    count = stage.world.item[item].count
    witness = Witness(stage, monkeypatch, kind.effects)
    if kind.splash is not None and any(e.is_hostile(stage.content) for e in witness.unseen):
        foe = stage.spawn("everyman", stage.beside(5))
        stage.load(20, *[HOPELESS] * 9, others=2)
        stage.do(Throw(item, stage.world.position[foe]))
    else:
        stage.load(*[HOPELESS] * 9, others=2)
        stage.do(Use(item), insist=True)
    witness.assert_all_seen()
    assert sum(each.count for e, each in stage.world.item.items() if e == item) == count - 1


@under_each_ruleset(each for each in ITEMS if each.teaches)
def test_a_book_teaches_its_spells(rules, key):
    stage = adept(rules, level=13)
    stage.world.tables.talents[HERO].spells = []
    stage.do(Use(stage.give(key)))
    spells = (stage.content.spells[each] for each in stage.content.items[key].teaches)
    offered = {offer.command.power for offer in stage.engine.powers()}
    assert offered >= {each.id for each in spells if each.exists_under(rules)}


@under_each_ruleset(each for each in ITEMS if each.food)
def test_food_is_eaten_when_the_hero_is_hungry(rules, key):
    stage = staged(rules, bare=True)
    stage.world.run.fed_until = stage.world.run.turn + 1
    meal = stage.give(key)
    wait(stage)
    assert meal not in stage.world.item
    assert stage.scene.hero.food_hours == stage.content.items[key].food
