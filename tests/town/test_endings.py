"""Each ending can be reached, and tells what became of the town."""

import pytest

from game.api.commands import Descend, PickUp, Wait
from game.engine.effects.activation import Activation
from game.engine.effects.pushing import Push
from game.engine.mechanics import damage, items, perks
from game.engine.mechanics.spawning import spawn_monster
from game.engine.queries.ground import free_tiles_near
from game.engine.queries.packs import PACK_SIZE, count_of
from game.world.causes import Cause
from game.world.components import Item
from game.world.factions import PARTY
from game.world.run import HERO
from tests.stage import LoadedDice, Stage
from tests.town.kit import Run


def at_the_bottom(*lost, hero_class="fighter"):
    run = Run(hero_class)
    run.lose(*lost)
    run.go("twelve")
    return run


def with_the_stone(run):
    run.clear_foes()
    run.stand_at(run.world.floor.goal)
    run.submit(PickUp(run.find("delving_stone")))
    assert run.ending is None
    return run


def take_exit(run, kind):
    (entity,) = [e for e, way in run.sim.tables.exit.items() if way.kind == f"core:{kind}"]
    run.stand_at(run.world.position[entity])
    run.submit(Descend())


def facing(run, boss):
    run.clear_foes(spare=[run.find(boss)])
    return run.stand_by(boss)


def hurt(run, entity, amount):
    damage.hurt(run.sim, entity, amount, "slash", Cause("attack", "", "", run.world.author(HERO)))
    run.wait(0)


def load_dice(run, *d20s):
    run.sim.run.dice = LoadedDice(1)
    run.sim.run.dice.d20s, run.sim.run.dice.others = list(d20s), 1


def told(run):
    return " ".join(run.ending.epilogue)


def add_companion(run, kind):
    spot = free_tiles_near(run.sim, run.world.position[HERO])[-1]
    return spawn_monster(run.sim, run.sim.content.monsters[f"core:{kind}"], spot, PARTY)


def test_the_flight_wins_at_the_top_and_tells_of_each_street_and_companion():
    run = Run()
    left, dead = add_companion(run, "hurt_miner"), add_companion(run, "lost_pilgrim")
    damage.slay(run.sim, dead, Cause("rule", "", ""))
    run.world.place(left, run.world.floor.goal)
    run.lose("anvil_yard")
    run.go("twelve")
    add_companion(with_the_stone(run), "sellsword")
    take_exit(run, "shaft_foot")
    take_exit(run, "daylight")
    assert (run.ending.state, run.sim.run.ending.ending) == ("won", "core:stone_carried")
    for words in (
        "Anvil Yard is a pond. On still days",
        "Candle Row stands",
        "The sellsword comes up with you",
        "The hurt miner, whom you left",
        "The lost pilgrim has a line",
        "You killed nothing",
    ):
        assert told(run).count(words) == 1


def test_the_shaft_closes_on_one_who_lingers():
    run = with_the_stone(at_the_bottom())
    take_exit(run, "shaft_foot")
    run.submit(Wait())
    run.wait(1)
    assert run.ending.state == "lost" and "stands" not in told(run)


def test_breaking_the_stone_takes_three_blows_and_the_mine_answers():
    run = with_the_stone(at_the_bottom())
    load_dice(run, *[1] * 50)
    for _ in range(2):
        run.do("strike_the_stone")
        assert run.find("night_digger") and run.offer("strike_the_stone").refusal
        run.clear_foes()
    run.do("strike_the_stone")
    assert run.sim.run.ending.ending == "core:stone_broken"


def test_turning_the_stone_gets_easier_and_raises_the_streets():
    run = with_the_stone(at_the_bottom("oven_street"))
    load_dice(run, 1)
    run.do("turn_the_stone")
    run.sim.run.story.notes.variables["core:stone_slips"] = 4
    easier = run.offer("turn_the_stone").chance
    run.sim.run.story.notes.variables["core:stone_slips"] = 10
    load_dice(run, 20, 20, 20)
    run.wait(0)
    assert run.offer("turn_the_stone").chance > easier
    for _ in range(3):
        run.do("turn_the_stone")
    assert run.sim.run.ending.ending == "core:stone_turned"
    assert "Oven Street comes up" in told(run) and "porridge" not in told(run)


def test_orla_outlives_a_killing_blow_and_two_reasons_end_the_shift():
    run = at_the_bottom("oven_street")
    orla = facing(run, "first_delver")
    hurt(run, orla, 10_000)
    damage.hurt(run.sim, orla, 10_000, "fire", Cause("terrain", "core:fire", "fire"))
    run.wait(0)
    assert run.sim.is_alive(orla) and not run.world.is_hostile(orla)
    items.stow(run.sim, HERO, items.create(run.sim, Item("core:window_lamp")))
    run.purse.gold = 600
    run.do("ask_her_to_ring")
    assert run.offer("show_the_names").refusal
    run.do("give_back_the_lamp")
    assert run.offer("ring_off").refusal
    assert run.offer("show_the_gold").is_reply, "the talk goes on after the first reason"
    run.do("show_the_gold")
    assert run.offer("ring_off").is_reply
    run.do("ring_off")
    assert run.sim.run.ending.ending == "core:shift_ended"
    assert "Tib Harrow bakes on a shovel" in told(run)


def test_orla_can_still_be_killed_on_purpose():
    run = at_the_bottom()
    orla = facing(run, "first_delver")
    for _ in range(2):
        hurt(run, orla, 10_000)
    assert not run.sim.is_alive(orla) and "core:bloodless" in run.sim.run.story.broken_conducts


def test_the_oath_turns_the_party_s_kills_into_victories():
    run = Run()
    run.stand_by("chaplain")
    assert run.offer("swear_to_spare").intent == "hinder"
    run.do("swear_to_spare")
    foe = next(each for each in run.world.mind if each in run.sim.tables.bounty)
    before = run.engine.view().scene.hero.meter("progress").value
    hurt(run, foe, 10_000)
    assert not run.sim.is_alive(foe) and not run.sim.run.story.broken_conducts
    assert run.engine.view().scene.hero.meter("progress").value > before


@pytest.mark.parametrize("is_sworn", [False, True])
def test_the_sworn_push_nobody_over_a_brink(is_sworn):
    stage = Stage("fighter", "#@g:.#", {"g": "monster:goblin", ":": "terrain:chasm"})
    goblin = stage.world.occupant[stage.marks["g"]]
    if is_sworn:
        perks.gain_perk(stage.sim, "core:sparing_oath")
    cause = Cause("power", "", "", stage.world.author(HERO))
    push = Push.model_construct(do="push", tiles=1)
    push.affect(Activation.by(stage.sim, HERO, cause, [goblin]), goblin)
    assert stage.sim.is_alive(goblin) == is_sworn


def test_a_bloodless_hero_can_pass_every_boss_with_no_roll():
    for hero_class in ("fighter", "minstrel"):
        run = Run(hero_class)
        load_dice(run, *[1] * 500)
        for floor in ("three", "six", "nine"):
            run.go(floor)
            boss = next(e for e in run.world.mind if run.world.is_boss(e))
            facing(run, run.world.creature[boss].kind.partition(":")[2])
            run.do("give_a_street")
            assert not run.world.is_hostile(boss)
        assert len(run.town.lost) == 3
        run.go("twelve")
        orla = facing(run, "first_delver")
        assert run.offer("give_a_street") is run.offer("read_the_petition") is None
        run.sim.run.story.notes.variables["core:names"] = 7
        run.wait(0)
        run.do("read_the_petition")
        assert not run.world.is_hostile(orla)
        assert "core:bloodless" not in run.sim.run.story.broken_conducts


def test_the_stone_enters_a_full_pack():
    run = at_the_bottom()
    while len(run.purse.items) < PACK_SIZE:
        items.stow(run.sim, HERO, items.create(run.sim, Item("core:dagger")))
    assert with_the_stone(run).find("delving_stone") in run.purse.items


def test_the_diggers_are_of_the_floor_s_level_however_high_the_hero_s():
    run = with_the_stone(at_the_bottom())
    run.world.creature[HERO].level = 20
    run.do("strike_the_stone")
    digger = run.find("night_digger")
    assert run.world.creature[digger].level == run.world.floor.danger < 20


def test_orla_shares_her_dinner_once():
    run = at_the_bottom("oven_street")
    hurt(run, facing(run, "first_delver"), 10_000)
    run.wait(0)
    before = count_of(run.sim, HERO, "core:ration")
    for _ in range(2):
        run.do("ask_her_to_ring")
        run.wait(1)
        assert count_of(run.sim, HERO, "core:ration") == before + 2
