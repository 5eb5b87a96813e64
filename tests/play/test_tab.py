"""Tab makes the best plain attack that the hero has, and no clever one."""

import pytest

from game.api.commands import Attack, Cast, Step
from game.assist import fight, trips
from game.bots.tab import TabBot
from game.engine.mechanics import minds
from game.world.run import HERO
from tests.engine.kit import (
    CONTENT,
    HALL,
    afflict,
    attempt,
    both,
    grant,
    life,
    master_everything,
    staged,
)
from tests.play.test_trips import follow
from tests.stage import Stage
from tests.ui.driving import mode_name, press, screen, shell_on


def tab(stage):
    return [
        command for command, _ in follow(stage.engine, trips.Fight(stage.engine.view().turn))[0]
    ]


@both
@pytest.mark.parametrize("gap", [1, 4])
def test_a_caster_casts_and_keeps_its_distance(rules, gap):
    stage = staged(rules, HALL, caster=True)
    foe = stage.spawn("biter", stage.beside(gap))
    afflict(stage, "only_immobile", foe)
    played = tab(stage)
    assert isinstance(played[0], Cast) and Step not in map(type, played)


@both
def test_of_every_shipped_spell_it_casts_only_those_that_just_wound_one_foe(rules):
    stage = staged(rules, HALL, caster=True, level=3, bare=True)
    master_everything(stage.engine)
    afflict(stage, "only_immobile", stage.spawn("biter", stage.beside(3)))
    cast = set()
    for key, spell in CONTENT.spells.items():
        stage.world.tables.talents[HERO].spells[:] = []
        grant(stage, key)
        command = trips.Fight(0).next_command(stage.engine)
        if isinstance(command, Cast) and command.power == key:
            cast.add(key)
            assert spell.shape in ("bolt", "touch")
            assert {each.do for each in spell.effects if each.exists_under(rules)} == {"damage"}
    assert cast


def test_a_vanguard_closes_in_rather_than_throw_untrained_darts():
    stage = staged("mugen", HALL)
    stage.give("dart", 6, wear=True)
    stage.spawn("post", stage.beside(4))
    assert stage.engine.aim(Attack(stage.beside(4))).refusal is None
    pack = [(item.entity, item.count) for item in stage.scene.pack]
    assert tab(stage)[:3] == [Step(1, 0)] * 3
    assert [(item.entity, item.count) for item in stage.scene.pack] == pack


def test_it_throws_them_at_what_it_cannot_walk_to():
    stage = staged(
        "mugen", "#######\n#@::g.#\n#######", {":": "terrain:chasm", "g": "monster:post"}
    )
    stage.give("dart", 6, wear=True)
    assert tab(stage)[0] == Attack(stage.marks["g"])


def test_it_never_casts_a_mystic_toward_death():
    toml = '[monster.ogre_post]\nextends = "goblin"\nflags = ["immobile"]\nattack.damage = 200\n'
    toml += "tactics = []\nendurance = { pep = 4000, mep = 400, dr = 10 }"
    stage = Stage("mystic", HALL, toml=toml)
    stage.spawn("ogre_post", stage.beside(3))
    casts = 0
    while isinstance(command := trips.Fight(0).next_command(stage.engine), Cast):
        stage.do(command)
        casts += 1
    power = stage.scene.hero.meter("power")
    assert casts > 3 and power.value >= fight.POWER_KEPT * power.maximum
    assert stage.scene.hero.life >= fight.LIFE_KEPT


@both
def test_it_does_not_cast_through_a_friend(rules):
    stage = staged(rules, HALL, caster=True)
    friend = stage.spawn("post", stage.beside(1))
    minds.change_sides(stage.sim, friend, joins=True)
    stage.spawn("post", stage.beside(3))
    whole = life(stage, friend)
    assert isinstance(tab(stage)[0], Step) and life(stage, friend) == whole


@both
@pytest.mark.parametrize(("ground", "casts"), [("ash", True), ("oil", False)])
def test_it_starts_no_fire(rules, ground, casts):
    toml = '[spell.singe]\nschool = "alteration"\nlevel = 0\nshape = "bolt"\nrange = 6\n'
    toml += 'effects = [{ do = "damage", dice = "9d6", type = "fire" }]'
    stage = staged(rules, HALL, caster=True, toml=toml)
    master_everything(stage.engine)
    spell = stage.teach("singe")
    stage.world.set_tile(stage.beside(3), stage.world.palette.index[stage.id("terrain", ground)])
    stage.spawn("goblin", stage.beside(3))
    stage.world.tables.talents[HERO].spells[:] = [spell]
    stage.settle()
    assert (trips.Fight(0).next_command(stage.engine) == Cast(spell, stage.beside(3))) == casts


def talkers():
    """Each monster that stops to talk, with the deed that makes it."""
    for monster in CONTENT.monsters.values():
        for key in monster.deeds:
            if any(getattr(each, "to", "") == "listen" for each in CONTENT.deeds[key].success):
                yield monster.id, key


def in_parley(rules, monster, deed):
    stage = staged(rules, level=20)
    foe = stage.spawn(monster, mood="unaware")
    if earlier := CONTENT.deeds[deed].after:
        stage.world.floor.tried[f"{earlier}@{foe}"] = True
    attempt(stage, deed, *([99] if CONTENT.deeds[deed].task else []))
    return stage, foe


@both
@pytest.mark.parametrize(("monster", "deed"), list(talkers()))
def test_it_asks_before_breaking_a_parley(rules, monster, deed):
    stage, foe = in_parley(rules, monster, deed)
    shell = press(shell_on(stage), "tab")
    assert mode_name(shell) == "Question" and "stopped to talk" in screen(shell)
    press(shell, "escape")
    assert stage.world.mind[foe].mood == "unaware"
    press(shell, "tab", "space")
    assert not stage.sim.is_alive(foe) or stage.world.mind[foe].mood == "hunting"


@both
def test_the_tab_bot_goes_ahead_when_asked(rules):
    stage, foe = in_parley(rules, *next(talkers()))
    bot = TabBot(stage.engine, "1")
    bot.play_one()
    assert bot.trip is not None and stage.world.mind[foe].mood == "hunting"


@both
@pytest.mark.parametrize(("status", "gap"), [("afraid", 3), ("charmed", 1)])
def test_it_waits_out_what_stays_its_hand(rules, status, gap):
    stage = staged(rules, HALL, bare=True)
    foe = stage.spawn("post", stage.beside(gap))
    afflict(stage, status, by=foe)
    turn = stage.engine.view().turn
    tab(stage)
    assert stage.engine.view().turn == turn + 1
