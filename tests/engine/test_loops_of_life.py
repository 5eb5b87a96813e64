"""No round of actions makes life, magic, experience or allies without limit."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.api.commands import Attack, Cast, Drop, Equip, Feat, Insist, Unequip, Wait
from game.core.rng import Stream
from game.engine.effects.lists import live
from game.engine.effects.minds import MOST_SERVANTS
from game.engine.mechanics import items
from game.world.factions import PARTY
from game.world.run import HERO
from tests.engine.kit import (
    CONTENT,
    HALL,
    SURE,
    afflict,
    attempt,
    both,
    grant,
    harm,
    life,
    master_everything,
    staged,
    wait,
    wound,
    xp,
)

seeds = st.integers(0, 10**6).map(lambda n: Stream.named(str(n)))
HEALING = [
    spell
    for spell in CONTENT.spells.values()
    if any(
        each.do == "heal"
        or getattr(each, "drain", 0)
        or (each.do == "status" and CONTENT.statuses[each.status].each_turn)
        for each in spell.effects
    )
]


def healer(rules):
    stage = staged(rules, HALL, caster=True, level=5)
    master_everything(stage.engine)
    spells = [grant(stage, each.id) for each in HEALING if each.exists_under(rules)]
    stage.spawn("post", stage.beside(2))
    wound(stage, HERO, 0.8)
    return stage, spells


@given(seeds)
def test_converting_and_healing_never_adds_to_pep_and_mep(stream):
    stage, spells = healer("endurance")
    most = life(stage)
    for _ in range(25):
        spell = Cast(stream.pick(spells), stage.beside(stream.pick((0, 2))), stream.below(3))
        stage.engine.submit(stream.pick((spell, spell, Feat("convert", stream.die(6)), Wait())))
        assert life(stage) <= most


def test_stalling_in_combat_stops_healing_at_the_limit_between_camps():
    (stage, spells), stream = healer("mugen"), Stream.named("stall")
    powers = stage.content.powers
    spells = [
        key for key in spells if live(stage.sim, powers[key].effects).intent in ("heal", "help")
    ]
    gains = []
    for _ in range(60):
        stage.sim.rules.vitals.hurt(HERO, life(stage) - 1, "blunt")
        stage.engine.submit(Cast(stream.pick(spells), stage.beside(0)))
        wait(stage)
        gains.append(life(stage) - 1)
    assert stage.scene.hero.in_combat
    assert sum(gains[:30]) > 0 == sum(gains[30:])


@both
def test_swapping_any_gear_never_heals(rules):
    stage = staged(rules, bare=True)
    wound(stage, HERO, 0.5)
    for kind in CONTENT.items.values():
        if kind.slot and kind.exists_under(rules) and not kind.each_turn:
            item, before = stage.give(kind.id), life(stage)
            for _ in range(2):
                stage.do(Equip(item), insist=True)
                items.set_cursed(stage.sim, item, False)
                stage.do(Unequip(item))
            assert life(stage) <= before, kind.id
            stage.world.destroy(items.take_out(stage.sim, HERO, item))


@both
def test_armour_cannot_be_shed_in_a_fight_by_dropping_it(rules):
    stage = staged(rules)
    stage.spawn("post")
    assert "armour" in stage.refusal(Drop(stage.world.inventory[HERO].worn["body"]))


@both
def test_draining_ones_own_summons_gives_nothing(rules):
    stage = staged(rules, HALL)
    wound(stage, HERO, 0.5)
    stage.do(Cast(grant(stage, "call_splitter")))
    before, sip = life(stage), grant(stage, "sip")
    stage.do(Cast(sip, stage.scene.creatures[0].at), insist=True)
    assert life(stage) == before
    stage.do(Cast(sip, stage.world.position[stage.spawn("post", stage.beside(-2))]))
    assert life(stage) > before


@both
@pytest.mark.parametrize("source", ["caller", "splitter"])
def test_what_was_summoned_or_split_off_gives_nothing_and_will_not_enlist(rules, source):
    stage = staged(rules, HALL, level=5)
    parent, before = stage.spawn(source), xp(stage)
    for _ in range(4):
        stage.load(19)
        stage.engine.submit(Attack(stage.beside()))
        wait(stage)
    brood = [each for each in stage.world.mind if each != parent]
    assert len(brood) >= 2
    nearest = next(each.at for each in stage.scene.creatures if each.entity in brood)
    stage.do(Cast(grant(stage, "enlist"), nearest))
    assert sorted(stage.world.attitude_to_hero(each) for each in brood)[-1] == "neutral"
    for each in brood:
        harm(stage, each, 10**5, "blunt", by=HERO)
    assert xp(stage) == before
    assert not [each for each in stage.world.position if each not in stage.world.creature]


@both
def test_a_splitter_that_is_healed_cannot_fill_the_floor_or_outlast_its_summons(rules):
    stage = staged(rules, HALL)
    stage.do(Cast(grant(stage, "call_splitter")))
    for _ in range(30):
        for each in stage.world.mind:
            stage.sim.rules.vitals.heal(each, 10**5, magical=True)
        stage.load(19, 19)
        stage.engine.submit(Insist(Attack(stage.scene.creatures[0].at)))
    assert 1 < len(stage.world.mind) <= 12
    wait(stage, 45)
    assert not stage.world.mind


@both
def test_summons_are_capped_and_a_charmed_summoners_go_with_the_charm(rules):
    stage = staged(rules, HALL)
    caller = stage.spawn("caller", stage.beside(2))
    stage.spawn("post", stage.beside(5))
    afflict(stage, "charmed", caller, turns=12)
    most = 0
    for _ in range(16):
        wait(stage)
        allies = [e for e in stage.world.mind if stage.world.tables.faction[e] == PARTY]
        most = max(most, len(allies))
    assert (most, allies) == (MOST_SERVANTS, [])


@both
@pytest.mark.parametrize("means", ["talk_down", "demand_surrender", "pacify", "enlist", "mind"])
def test_a_foe_gives_its_experience_once_however_it_is_overcome(rules, means):
    stage = staged(rules)
    foe, before = stage.spawn("thug"), xp(stage)
    if means in ("pacify", "enlist"):
        stage.do(Cast(grant(stage, means), stage.beside()))
        assert stage.world.attitude_to_hero(foe) != "hostile"
    elif means == "mind":
        harm(stage, foe, 10**4, "mind", by=HERO)
    else:
        attempt(stage, means, SURE)
    once = xp(stage)
    if stage.sim.is_alive(foe):
        harm(stage, foe, 10**4, "blunt", by=HERO)
    assert before < once == xp(stage)
