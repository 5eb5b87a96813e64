"""Every loaded perk and status changes play in each of the ways that it says."""

from typing import get_args

import pytest

from game.api.commands import Attack, Cast, Step
from game.core.grid import distance
from game.engine.mechanics import statuses
from game.packs.fields import SaveKind
from game.packs.schemas.grants import Flag
from game.rules.mugen.schema import WeaponNumbers
from game.rules.terms import Challenge
from game.world.components import Talents
from game.world.run import HERO
from tests.engine.kit import (
    CONTENT,
    HALL,
    HOPELESS,
    afflict,
    both,
    deed_offers,
    grant,
    harm,
    life,
    named_by,
    staged,
    under_each_ruleset,
    wait,
)
from tests.engine.witness import Witness

PERKS = CONTENT.all(CONTENT.format.kinds["perk"])
TRIGGERS = ("each_turn", "on_hit", "when_hit", "on_kill")


def stage_with(rules, key):
    """A hero who has this perk or status, or with no key one who has neither."""
    stage = staged(rules, HALL, caster=True, level=2)
    stage.world.tables.talents[HERO].boons = [("perk", key)] if key in PERKS else []
    stage.world.touch(HERO)
    if key in CONTENT.statuses:
        is_held = CONTENT.statuses[key].tethered
        holder = stage.spawn("post", stage.beside(-1, -1)) if is_held else None
        afflict(stage, key, turns=50, by=holder)
    stage.settle()
    return stage


def numbers(stage):
    """All that a bonus can bear on."""
    sim, rules, fair = stage.sim, stage.sim.rules, Challenge(12, 1)
    stage.spawn("trader", stage.beside(-1))
    foe = stage.spawn("biter", stage.beside(0, 1))
    checks = [rules.checks.task(HERO, task, fair) for task in stage.content.tasks.values()]
    checks += [rules.checks.save(HERO, kind, fair) for kind in get_args(SaveKind)]
    found = [
        [(sum(n for _, n in each.modifiers), each.critical_from) for each in checks],
        [meter.maximum for meter in rules.sheets.meters(HERO)],
        [offer.cost for offer in (*stage.engine.powers(), *deed_offers(stage, "sell"))],
        (
            stage.engine.matchup(foe),
            sim.sight_radius(HERO),
            rules.vitals.capabilities(HERO).spare_load,
        ),
    ]
    stage.world.destroy(foe)
    stage.spawn("post", stage.beside(0, 2))
    if rules.id == "mugen":
        stage.world.ruleset_tables.pools[HERO].magic = 0
        wait(stage)
        return [*found, stage.scene.hero.meter("power").value, stage.scene.hero.budget]
    for step in range(6):
        stage.engine.submit(Step(-1 if step % 2 else 1, 0))
    return [*found, sim.run.turn]


def set_off(stage, trigger):
    if trigger == "each_turn":
        stage.load(*[HOPELESS] * 9, others=2)
        return wait(stage)
    stage.load(19, *[HOPELESS] * 9, others=2)
    foe = stage.spawn({"on_hit": "everyman", "when_hit": "biter", "on_kill": "coward"}[trigger])
    if trigger == "on_kill":
        stage.sim.rules.vitals.hurt(foe, life(stage, foe) - 1, "blunt")
    return wait(stage, 2) if trigger == "when_hit" else stage.do(Attack(stage.beside()))


def check_grants(rules, key, monkeypatch):
    stage = stage_with(rules, key)
    grants = {**stage.content.all(CONTENT.format.kinds["perk"]), **stage.content.statuses}[key]
    # A hero who cannot act is not asked again until the status has run out.
    assert set(grants.flags) <= stage.world.profile(HERO).flags or stage.world.run.turn > 50
    assert {*grants.spells, *grants.abilities} <= {o.command.power for o in stage.engine.powers()}
    for status in grants.immune:
        afflict(stage, status)
        assert not statuses.find(stage.sim, HERO, status)
    for terrain in grants.at_home:
        assert not stage.world.profile(HERO).touches(stage.content.terrains[terrain])
    for kind, share in grants.resist.items():
        assert harm(stage_with(rules, key), HERO, 10, kind) == (100 - share) // 10
    if grants.tasks or any(stage.sim.rules.sheets.bonus(*each) for each in grants.bonus.items()):
        assert numbers(stage) != numbers(stage_with(rules, None))
    for trigger in TRIGGERS:
        if effects := [each for each in getattr(grants, trigger) if each.do != "split"]:
            stage = stage_with(rules, key)
            witness = Witness(stage, monkeypatch, effects)
            set_off(stage, trigger)
            witness.assert_all_seen()
    ways = set(type(grants).__mro__[1].model_fields) - {"id", "name", "description"}
    fuels = {each.powered_by for each in CONTENT.all(WeaponNumbers).values()}
    awaited = {status for deed in CONTENT.deeds.values() for status in deed.statuses}
    awaited |= named_by(CONTENT.deeds.values(), "has_perk")
    awaited |= named_by(CONTENT.powers.values(), "has")
    assert key in fuels | awaited or any(getattr(grants, way) for way in ways), "it does nothing"


@pytest.mark.parametrize("key", PERKS)
def test_a_perk_does_what_it_says(key, monkeypatch):
    check_grants("endurance" if key.startswith("endurance:") else "mugen", key, monkeypatch)


@under_each_ruleset(each for each in CONTENT.statuses.values())
def test_a_status_does_what_it_says(rules, key, monkeypatch):
    check_grants(rules, key, monkeypatch)


@both
def test_echoes_are_said_back_once_there_are_two(rules):
    stage = staged(rules, HALL)
    command = Cast(grant(stage, "say_it_back"), stage.beside(4))
    afflict(stage, "echoing")
    assert "echoing" in stage.refusal(command)
    afflict(stage, "echoing")
    stage.do(command)
    assert "echoing" not in stage.statuses()


def _shows(stage, flag):
    """Whether play now goes the way that this flag, on the hero, should make it go."""
    submit, here = stage.engine.submit, stage.beside(0)
    if flag in ("helpless", "stunned"):
        return stage.world.run.turn > 10
    if flag in ("immobile", "confused"):
        stage.load(HOPELESS)
        stage.dice.percent, stage.dice.pick = lambda chance: True, lambda options: options[0]
        submit(Step(1, 0))
        return stage.world.position[HERO] != (here[0] + 1, here[1])
    if flag == "flying":
        stage.world.set_tile(
            stage.beside(), stage.world.palette.index[stage.id("terrain", "coals")]
        )
        return stage.engine.submit(Step(1, 0)).refusal is None
    if flag in ("silenced", "encased"):
        return submit(Cast(stage.teach("ward"))).refusal is not None
    if flag in ("true_sight", "senses", "blind"):
        far = (here[0] + 14, here[1])
        stage.spawn(
            "post" if flag != "true_sight" else "lurker",
            far if flag == "senses" else stage.beside(6),
            "unaware",
        )
        return bool(stage.scene.creatures) != (flag == "blind")
    if flag == "sparing":
        foe = stage.spawn("post")
        stage.world.set_tile(
            stage.beside(2), stage.world.palette.index[stage.id("terrain", "chasm")]
        )
        stage.load(*[HOPELESS] * 9)
        stage.do(Cast(grant(stage, "heave"), stage.beside()), insist=True)
        return stage.sim.is_alive(foe)
    if flag in ("ready", "covering"):
        if flag == "covering":
            stage.give("short_bow", wear=True)
        foe = stage.spawn("dummy", stage.beside(5 if flag == "covering" else 2))
        before = life(stage, foe)
        stage.load(*[19] * 9)
        wait(stage, 2)
        return life(stage, foe) < before
    foe = stage.spawn("post", stage.beside(1 if flag == "charmed" else 3), "unaware")
    for condition in stage.world.conditions[HERO]:
        condition.author = stage.world.author(foe)
    if flag in ("afraid", "charmed"):
        return submit(Step(1, 0)).refusal is not None
    stage.load(*[HOPELESS] * 9)
    if flag == "steadfast":
        stage.world.tables.talents[foe] = Talents(spells=[stage.id("ability", "heave")])
        stage.world.touch(foe)
    wait(stage, 4)
    if flag == "invisible":
        return stage.world.mind[foe].mood == "unaware"
    return stage.world.position[HERO] == here


@both
@pytest.mark.parametrize(
    "flag", [each for each in get_args(Flag) if each not in ("sneaks", "lure")]
)
def test_a_flag_changes_play(rules, flag):
    plain, flagged = staged(rules, HALL, caster=True), staged(rules, HALL, caster=True)
    afflict(flagged, f"only_{flag}")
    assert _shows(flagged, flag)
    assert not _shows(plain, flag)


@both
def test_a_lure_draws_a_foe_off_the_hero_and_a_sneak_goes_unseen(rules):
    stage = staged(rules, HALL, caster=True)
    stage.spawn("lurker", stage.beside(7), "unaware")
    assert not stage.scene.creatures
    lure = stage.spawn("post", stage.beside(5))
    stage.befriend(lure)
    afflict(stage, "only_lure", lure)
    foe, before = stage.spawn("biter", stage.beside(2)), life(stage)
    wait(stage, 4)
    assert distance(stage.world.position[foe], stage.world.position[lure]) == 1
    assert life(stage) == before


@both
def test_a_trigger_on_death_acts_on_the_place(rules):
    stage = staged(rules, HALL)
    foe = stage.spawn("stinker", stage.beside(4))
    stage.sim.rules.vitals.hurt(foe, life(stage, foe) - 1, "blunt")
    stage.do(Cast(grant(stage, "jab"), stage.beside(4)))
    assert stage.world.terrain(stage.beside(4)).id == stage.id("terrain", "poison_gas")
