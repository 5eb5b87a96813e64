"""What is hidden changes nothing that is shown; questions change nothing; previews are true."""

import re
from dataclasses import replace

import pytest

from game.api.commands import Attack, Cast, Feat, Step, Throw, Use
from game.core.rng import Stream
from game.engine.mechanics import items
from game.engine.mechanics.spawning import spawn_feature, spawn_monster
from game.engine.queries.naming import look
from game.world.components import Item
from game.world.run import HERO
from tests.engine.kit import (
    CONTENT,
    HALL,
    SURE,
    attempt,
    both,
    deed_offers,
    everything_shown,
    grant,
    life,
    staged,
    wound,
)

PIT = """
    ###########
    #.........#
    #....#....#
    #...@:.#..#
    #......#..#
    ###########
"""
SHAPES = ("prick", "poke", "jab", "ray", "fan", "blast", "nova")


def _lurker(stage, at):
    spawn_monster(stage.sim, stage.content.monsters[stage.id("monster", "lurker")], at)


def _trap(stage, at):
    spawn_feature(stage.sim, stage.id("feature", "snare"), at)


def _door(stage, at):
    stage.world.set_tile(at, stage.world.palette.index[stage.id("terrain", "secret_door")])


def equipped(rules):
    stage = staged(rules, PIT, {":": "terrain:chasm"}, bare=True)
    for power in ("jab", "ray", "blast", "hop", "heave", "flit", "build", "trade_places"):
        grant(stage, power)
    stage.give("fire_potion")
    stage.give("dart", 3, wear=True)
    stage.give("trap_kit")
    wound(stage, HERO, 0.3)
    stage.spawn("post", stage.beside(-2), "unaware")
    return stage


@both
def test_lurkers_traps_and_hidden_doors_change_nothing_that_is_shown(rules):
    stage = equipped(rules)
    shown = everything_shown(stage.engine)
    # Beside the hero, behind a target, across the pit, in a line of fire and out of sight.
    for offset in ((0, 1), (-3, 0), (2, 0), (-1, 0), (4, 1)):
        _lurker(stage, stage.beside(*offset))
    for offset in ((0, 0), (0, -1), (2, 0)):
        _trap(stage, stage.beside(*offset))
    _door(stage, stage.beside(1, -1))
    # Settling would roll to find them, so the View is only thrown away.
    stage.engine._view = None
    changed = everything_shown(stage.engine)
    assert [part for part in shown if shown[part] != changed[part]] == []


@both
def test_stepping_into_a_lurker_takes_the_step_and_finds_it(rules):
    stage = staged(rules)
    here = stage.beside(0)
    _lurker(stage, stage.beside())
    stage.do(Step(1, 0))
    assert stage.world.position[HERO] == here
    assert [each.mood for each in stage.scene.creatures] == ["hunting"]


def _shown_with(rules, kind):
    stage = staged(rules, bare=True)
    stage.world.run.identified.clear()
    trader = stage.spawn("trader")
    items.stow(stage.sim, trader, items.create(stage.sim, Item(kind.id)))
    stage.world.place(items.create(stage.sim, Item(kind.id)), stage.beside(0))
    stage.give(kind.id, known=False)
    text = repr(everything_shown(stage.engine, radius=1)).lower()
    return re.sub(r"color='[^']*'", "", text.replace(look(stage.sim, kind).name, "it"))


@both
@pytest.mark.parametrize("category", list(CONTENT.dungeon.disguises))
def test_unknown_items_differ_only_in_their_disguises(rules, category):
    kinds = [k for k in CONTENT.items.values() if k.category == category and k.exists_under(rules)]
    texts = {kind.id: _shown_with(rules, kind) for kind in kinds}
    usual = texts[kinds[0].id]
    assert [key for key, text in texts.items() if text != usual] == []


@both
def test_the_order_of_wares_does_not_name_an_unknown_potion(rules):
    def shelf(*kinds):
        stage = staged(rules, bare=True)
        stage.world.run.identified.clear()
        trader = stage.spawn("trader")
        for kind in kinds:
            item = items.create(stage.sim, Item(stage.id("item", kind)))
            items.stow(stage.sim, trader, item)
        return [offer.label for offer in deed_offers(stage, "buy")]

    assert len(shelf("healing_potion", "fume_potion")) == 2
    assert shelf("healing_potion", "fume_potion") == shelf("fume_potion", "healing_potion")


@both
def test_questions_change_no_state_and_roll_no_dice(rules):
    stage = equipped(rules)
    stage.spawn("trader", stage.beside(0, 1))
    stage.spawn("thug", stage.beside(-1))
    before = stage.engine.snapshot()
    everything_shown(stage.engine, radius=2)
    assert stage.refusal(Attack((0, 0)))
    assert stage.engine.snapshot() == before


def crowded(rules, stream):
    stage = staged(rules, HALL, level=3)
    wall = stage.world.palette.index[stage.world.region.wall]
    around = [stage.beside(x, y) for x in range(-3, 5) for y in range(-3, 4) if x or y]
    around.remove(stage.beside())
    stage.spawn("post")
    spots = stream.shuffled(around)
    for at in spots[:6]:
        stage.world.set_tile(at, wall)
    for at in spots[6:22]:
        stage.spawn("post", at)
    return stage


@both
@pytest.mark.parametrize("means", [*SHAPES, "short_bow", "dart", "frost_potion"])
def test_the_real_shot_follows_the_preview(rules, means):
    stream, fired = Stream.named(means, rules), 0
    stage = crowded(rules, stream)
    if means in SHAPES:
        command = Cast(grant(stage, means))
    elif means == "short_bow":
        stage.give(means, wear=True)
        command = Attack((0, 0))
    else:
        command = Throw(stage.give(means, 20))
    stage.engine.submit(Feat("extra_attack", 0))
    for foe in [stage.beside(), *stream.shuffled([each.at for each in stage.scene.creatures])[:7]]:
        stage.sim.rules.pacing.begin_turn(HERO)
        aim = stage.engine.aim(replace(command, at=foe))
        if aim.refusal or any(each.name == "you" for each in aim.struck if means != "prick"):
            continue
        seen = {e: life(stage, e) for e in stage.world.creature if stage.sim.sees(e)}
        stage.load(*[19] * 30, others=4)
        stage.do(replace(command, at=foe), insist=True)
        hit = {stage.world.position[each] for each in seen if life(stage, each) < seen[each]}
        assert hit == {each.at for each in aim.struck}
        fired += bool(hit)
    assert fired


@both
def test_a_climb_onto_a_lurker_is_offered_and_turned_back(rules):
    stage = staged(rules, PIT, {":": "terrain:chasm"})
    here = stage.beside(0)
    _lurker(stage, stage.beside(2))
    attempt(stage, "climb", SURE)
    assert stage.world.position[HERO] == here


@both
def test_reading_an_unknown_scroll_that_needs_an_aim_does_not_waste_it(rules):
    stage = staged(rules, caster=True, bare=True)
    scroll = stage.give("scroll_of_far_step", known=False)
    stage.do(Use(scroll))
    assert [(each.entity, each.known) for each in stage.scene.pack] == [(scroll, True)]
