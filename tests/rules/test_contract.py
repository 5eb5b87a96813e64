"""What any ruleset promises, run against both."""

import pytest

from game.api.commands import Answer, Attack, Cast, Do, Equip, Feat, Sleep, Step, Use, Wait
from tests.rules.helpers import attempt, endurance, mugen, play, set_pools, strike
from tests.stage import told, twin_of

HEROES = {
    "fighter": lambda: endurance(stances=True),
    "rogue": lambda: endurance("rogue", stances=True),
    "mystic": lambda: endurance("mystic"),
    "mugen": mugen,
}
every_hero = pytest.mark.parametrize("hero", HEROES)
both_rulesets = pytest.mark.parametrize("make", [endurance, mugen])


def state(stage):
    return stage.engine.snapshot(), list(stage.dice.d20s), list(stage.sim.facts)


def hard_pressed(hero):
    """In a fight, with boosts on and too little to cast with."""
    stage = HEROES[hero]()
    stage.spawn("t_ogre")
    if hero == "mugen":
        set_pools(stage, magic=1)
    else:
        set_pools(stage, pep=10, mep=1)
    if hero in ("fighter", "rogue"):
        stage.do(Feat("boost", 2))
    return stage


@every_hero
def test_contract_a_refused_command_changes_no_state_and_rolls_no_dice(hero):
    stage = hard_pressed(hero)
    foe, bolt = stage.beside(), stage.teach("t_bolt")
    commands = [
        Attack(stage.beside(4)),
        Attack(stage.beside(-1)),
        Cast(bolt, foe),
        Cast(bolt, foe, potency=99),
        Cast(bolt, foe, difficulty=-1),
        Cast(stage.teach("t_lull"), foe),  # For the Mystic, this is a question.
        Use(stage.give("t_scroll"), stage.beside(9)),
        Equip(stage.give("t_plate")),
        Feat("convert", 99),
        Feat("convert", -1),
        Feat("boost", -1),
        Feat("nonsense"),
        Do(stage.id("deed", "t_climb"), stage.beside(-1)),
        Sleep(1),
        Step(2, 0),
        Answer("level"),
    ]
    stage.load(20, 20)
    before = state(stage)
    for command in commands:
        stage.refusal(command)
        assert state(stage) == before, command


@every_hero
def test_contract_asking_for_odds_changes_no_state_and_rolls_no_dice(hero):
    stage = hard_pressed(hero)
    bolt, engine = stage.teach("t_bolt"), stage.engine
    before = state(stage)
    engine.matchup(stage.world.occupant[stage.beside()])
    engine.aim(Attack(stage.beside()))
    engine.aim(Cast(bolt, stage.beside()))
    for ask in (engine.deeds, engine.feats, engine.powers, engine.sheet):
        ask()
    assert state(stage) == before


@every_hero
def test_contract_a_fight_restored_from_a_snapshot_goes_on_the_same(hero):
    stage = hard_pressed(hero)
    play(stage, Attack(stage.beside()), 2, 2, 2)
    stage.load()
    twin = twin_of(stage.engine)
    for command in (Attack(stage.beside()), Wait()) * 3:
        assert told(twin.submit(command)) == told(stage.engine.submit(command))
    assert twin.snapshot() == stage.engine.snapshot()


@both_rulesets
def test_contract_the_chance_to_hit_is_the_share_of_faces_that_hit(make):
    stage = make()
    shown = stage.engine.matchup(stage.spawn("t_post")).yours.hit
    hits = 0
    for face in range(1, 21):
        hits += strike(stage, face, 1).success
        stage.do(Wait())
    assert shown == pytest.approx(hits / 20)
    assert hits == (10 if make is endurance else 8)


@both_rulesets
@pytest.mark.parametrize("deed", ["climb", "talk", "hopeless"])
def test_contract_the_chance_of_a_check_is_the_share_of_faces_that_pass(make, deed):
    stage = make()
    stage.spawn("t_post")
    command = Do(stage.id("deed", f"t_{deed}"), stage.beside())
    shown = next(offer.chance for offer in stage.engine.deeds() if offer.command == command)
    passes = 0
    for face in range(1, 21):
        passes += attempt(stage, deed, face).success
        stage.do(Wait())
    assert shown == pytest.approx(passes / 20)
