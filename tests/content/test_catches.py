"""Gear with a catch, curses, and the fitter's kit."""

import pytest

from game.api.commands import Attack, Equip, Unequip
from game.engine.mechanics import items
from game.mapgen.generate import generate_floor
from game.packs.schemas.vaults import Machine
from game.world.components import Item
from game.world.run import HERO
from tests.content.gear import hit, kill, lost, staged, take_a_blow
from tests.engine.kit import (
    CONTENT,
    HOPELESS,
    both,
    deed_offers,
    enter_depth,
    harm,
    wait,
    wound,
)


def made(stage, kind, quality):
    item = Item(f"core:{kind}", property=f"core:{quality}")
    entity = items.stow(stage.sim, HERO, items.create(stage.sim, item))
    stage.do(Equip(entity), insist=True)
    return entity


def do_to(stage, deed, item):
    (offer,) = (each for each in deed_offers(stage, deed) if each.command.item == item)
    stage.do(offer.command)


@both
def test_the_signet_buys_off_two_fifths_of_each_harm_while_the_gold_lasts(rules):
    stage = staged(rules)
    stage.give("owners_signet", wear=True)
    stage.world.inventory[HERO].gold = 15
    for expected in ((6, 5), (10, 0)):
        taken = harm(stage, HERO, 10, "fire")
        stage.settle()
        assert (taken, stage.world.inventory[HERO].gold) == expected


@both
def test_the_torc_turns_food_into_health_at_each_kill(rules):
    stage = staged(rules)
    stage.give("hungry_torc", wear=True)
    stage.give("sword", wear=True)
    wound(stage, HERO, 0.5)
    wounds, food = lost(stage, HERO), stage.scene.hero.food_hours
    kill(stage, stage.spawn("peg"))
    assert lost(stage, HERO) < wounds and stage.scene.hero.food_hours == food - 2


@both
@pytest.mark.parametrize("worn", [False, True])
def test_belled_boots_wake_a_sleeper_behind_a_wall(rules, worn):
    stage = staged(rules, "#####\n#@#.#\n#####")
    foe = stage.spawn("peg", stage.beside(2), mood="asleep")
    stage.give("belled_boots", wear=worn)
    wait(stage, 15)
    assert (stage.world.mind[foe].mood != "asleep") == worn


@both
def test_spite_cuts_the_foe_on_a_hit_and_the_hero_on_a_miss(rules):
    stage = staged(rules)
    sword, foe = made(stage, "sword", "spite"), stage.spawn("peg")
    stage.load(18, 18)
    stage.do(Attack(stage.beside()))
    assert (stage.statuses(foe), stage.statuses()) == (["bleeding"], [])
    stage.load(HOPELESS)
    stage.do(Attack(stage.beside()))
    assert stage.statuses() == ["bleeding"] and "curse" in stage.refusal(Unequip(sword))


@both
def test_flint_chips_by_half_a_point_of_quality(rules):
    stage = staged(rules)
    sword = made(stage, "sword", "flint")
    stage.dice.percent = lambda chance: chance > 0
    hit(stage, stage.spawn("peg"))
    assert stage.world.item[sword].strain in (60, 61)


@both
def test_the_limpet_holds_its_wearer_fast_once_hit(rules):
    stage = staged(rules)
    made(stage, "leather_coat", "limpet")
    take_a_blow(stage)
    assert stage.statuses() == ["clamped"] and stage.sim.is_rooted(HERO)


@both
def test_the_powder_jack_throws_off_an_attacker_and_doubles_fire(rules):
    stage = staged(rules)
    stage.give("powder_jack", wear=True)
    foe = take_a_blow(stage)
    assert stage.world.position[foe] == stage.beside(4)
    assert harm(stage, HERO, 5, "fire") == 10


@both
def test_the_sash_hastens_friends_when_its_wearer_is_hit(rules):
    stage = staged(rules)
    stage.give("gangers_sash", wear=True)
    friend = stage.spawn("peg", stage.beside(-2))
    stage.befriend(friend)
    foe = take_a_blow(stage)
    assert [stage.statuses(each) for each in (friend, foe, HERO)] == [["hasted"], [], []]


@both
@pytest.mark.parametrize("name", ["owners_signet", "hungry_torc", "belled_boots"])
@pytest.mark.parametrize("deed", ["file_off_curse", "buy_off_curse"])
def test_a_curse_is_shown_before_it_binds_and_a_kit_or_a_pedlar_lifts_it(rules, name, deed):
    stage = staged(rules)
    item, pack = stage.give(name, known=False), stage.world.inventory[HERO]
    assert "cursed" in stage.refusal(Equip(item))
    stage.do(Equip(item), insist=True)
    assert "curse" in stage.refusal(Unequip(item))
    kit, pack.gold = stage.give("whetstone"), 100
    stage.spawn("pedlar")
    do_to(stage, deed, item)
    stage.do(Unequip(item))
    assert (kit in pack.items, pack.gold) == ((True, 20) if "buy" in deed else (False, 100))


@both
@pytest.mark.parametrize("deed", ["improve_gear", "refill_tool"])
def test_a_kit_does_one_job_on_one_chosen_item(rules, deed):
    stage = staged(rules)
    sword, coat = stage.give("sword", wear=True), stage.give("leather_coat")
    lamp, drill = stage.give("shuttered_lamp"), stage.give("rock_drill")
    charges = stage.world.tables.charges
    charges[lamp] = charges[drill] = 0
    stage.give("whetstone")
    do_to(stage, deed, coat if deed == "improve_gear" else lamp)
    after = stage.world.item[sword].plus, stage.world.item[coat].plus, charges[lamp], charges[drill]
    assert after == ((0, 1, 0, 0) if deed == "improve_gear" else (0, 0, 3, 0))
    assert not deed_offers(stage, "improve_gear") + deed_offers(stage, "refill_tool")


@both
def test_a_kit_is_not_offered_for_gear_at_its_best(rules):
    stage = staged(rules)
    stage.give("sword", plus=7)
    stage.give("whetstone")
    assert not deed_offers(stage, "improve_gear")


def test_kits_lie_on_floors_two_and_six():
    """Any other is the prize of a machine."""
    stage, found = staged("endurance"), []
    for depth in range(2, CONTENT.last_depth + 1):
        enter_depth(stage.sim, depth)
        world, plan = stage.world, generate_floor(CONTENT, "1", stage.world.floor.id, "endurance")
        machines = {at for key, tiles in plan.vaults if key in CONTENT.all(Machine) for at in tiles}
        kits = (
            world.position.get(e) for e, item in world.item.items() if item.kind == "core:whetstone"
        )
        found += [depth] * any(at and at not in machines for at in kits)
    assert found == [2, 6]
