"""The odds that are shown agree with seeded fights, to within four standard errors."""

import re
from statistics import fmean, stdev

import pytest

from game.api.commands import Attack, Cast, Feat, Wait
from game.world.components import Condition
from game.world.run import HERO
from tests.rules.helpers import endurance, mugen, set_pools
from tests.stage import rolls

FIGHTS = 600
both_rulesets = pytest.mark.parametrize("make", [endurance, mugen])


def agrees(shown, sample, rounding=0.0):
    error = stdev(map(float, sample)) / len(sample) ** 0.5
    assert error > 0
    assert shown == pytest.approx(fmean(sample), abs=4 * error + rounding)


def life(stage, entity=HERO):
    return stage.sim.rules.vitals.remaining(entity)


def set_life(stage, entity, pep, mep, health):
    if stage.sim.rules.id == "endurance":
        set_pools(stage, entity, pep=pep, mep=mep, out_since=None)
    else:
        set_pools(stage, entity, health=health)


def swing(stage):
    """One attack to the east, with a weapon that does not wear."""
    for item in stage.world.inventory[HERO].items:
        stage.world.item[item].strain = 0
    outcome = stage.engine.submit(Attack(stage.beside()))
    if outcome.refusal:
        stage.do(Wait())
        return rolls(stage.do(Attack(stage.beside())))[0]
    return rolls(outcome.events)[0]


@both_rulesets
@pytest.mark.parametrize("monster", ["t_post", "t_padded"])
def test_odds_of_the_heros_blow(make, monster):
    stage = make()
    stage.give("t_sword", wear=True)
    foe = stage.spawn(monster)
    shown, hits, dealt = stage.engine.matchup(foe).yours, [], []
    for _ in range(FIGHTS):
        set_life(stage, foe, 500, 500, 1000)
        hits.append(swing(stage).success)
        dealt.append(1000 - life(stage, foe))
    agrees(shown.hit, hits)
    agrees(shown.mean_damage, dealt)


@both_rulesets
@pytest.mark.parametrize("guard", ["hunting", "unaware", "asleep", "lulled"])
def test_odds_of_blows_to_kill_count_surprise_only_while_it_lasts(make, guard):
    stage, shown, counts = make(), None, []
    for _ in range(FIGHTS // 3):
        foe = stage.spawn("t_frail", mood="hunting" if guard == "lulled" else guard)
        if guard == "lulled":
            stage.world.conditions[foe].append(Condition(stage.id("status", "t_sleep"), 500, 1))
            stage.sim.changed(foe)
        shown = shown or stage.engine.matchup(foe).yours.blows_to_kill
        counts.append(0)
        while stage.sim.is_alive(foe):
            swing(stage)
            counts[-1] += 1
        stage.world.ruleset_tables.career[HERO].xp = 0
        stage.do(Wait())
    agrees(shown, counts)


def defender(kind):
    return {"mugen": mugen, "plain": endurance, "rerolls": lambda: endurance(stances=True)}[kind]()


def sturdy(stage):
    """More life than a fight can take, so that the run goes on."""
    if stage.sim.rules.id == "endurance":
        set_pools(stage, extra_mep=1000)


@pytest.mark.parametrize("kind", ["plain", "rerolls", "mugen"])
@pytest.mark.parametrize("monster", ["t_ogre", "t_viper"])
def test_odds_of_the_monsters_blow(kind, monster):
    stage = defender(kind)
    sturdy(stage)
    shown, hits, dealt = stage.engine.matchup(stage.spawn(monster)).theirs, [], []
    for _ in range(FIGHTS):
        set_life(stage, HERO, 20, 220, 240)
        blows = rolls(stage.do(Wait()), "attack")
        hits.append(blows[-1].success)
        dealt.append(240 - life(stage) - 2 * (len(blows) - 1))  # A reroll's price is no damage.
    agrees(shown.hit, hits)
    agrees(shown.mean_damage, dealt)


def revive(stage, *amounts):
    run = stage.world.run
    run.ending, run.queue = None, [HERO]
    stage.sim.rules.pacing.end_turn(HERO)
    stage.sim.rules.pacing.begin_turn(HERO)
    for entity in stage.world.mind:
        stage.sim.rules.pacing.end_turn(entity)
    set_life(stage, HERO, *amounts)


def suffer_a_turn(stage, foe):
    """The attacks of the foe's next turn. A revived hero has lost the rest of the round."""
    if stage.sim.rules.pacing.order([HERO, foe])[0] == HERO:
        stage.world.run.queue = [HERO, foe]
    return rolls(stage.do(Wait()), "attack")


@pytest.mark.parametrize("kind", ["plain", "rerolls", "mugen"])
@pytest.mark.parametrize("monster", ["t_whirl", "t_viper"])
def test_odds_that_the_worst_turn_kills(kind, monster):
    stage = defender(kind)
    foe = stage.spawn(monster)
    revive(stage, 8, 3, 14)
    shown, deaths = stage.engine.matchup(foe).deadly_turn, []
    for _ in range(FIGHTS):
        revive(stage, 8, 3, 14)
        suffer_a_turn(stage, foe)
        deaths.append(stage.world.run.ending is not None)
    agrees(shown, deaths)


@pytest.mark.parametrize("kind", ["plain", "rerolls", "mugen"])
def test_odds_of_blows_to_kill_the_hero(kind):
    stage = defender(kind)
    foe = stage.spawn("t_ogre")
    revive(stage, 20, 15, 40)
    shown, counts = stage.engine.matchup(foe).theirs.blows_to_kill, []
    for _ in range(FIGHTS // 3):
        revive(stage, 20, 15, 40)
        counts.append(0)
        while stage.world.run.ending is None:
            counts[-1] += bool(suffer_a_turn(stage, foe))
    agrees(shown, counts)


@both_rulesets
def test_odds_of_the_worst_turn_count_only_spells_that_the_monster_can_pay_for(make):
    stage = make()
    hexer = stage.spawn("t_hexer")
    set_life(stage, HERO, 10, 5, 15)  # One bolt is at most 2d6 + 2; two could kill.
    assert stage.engine.matchup(hexer).deadly_turn == pytest.approx(0)
    set_life(stage, HERO, 1, 1, 2)
    assert stage.engine.matchup(hexer).deadly_turn > 0.5


def test_odds_follow_the_boost():
    stage = endurance()
    post = stage.spawn("t_post")
    stage.do(Feat("boost", 3))
    # d20 − 7: faces 8 to 19 sum to 78, and a 20 adds 13 to a die whose mean is 210 / 19.
    odds = stage.engine.matchup(post).yours
    assert (odds.hit, odds.mean_damage) == pytest.approx((0.65, (78 + 13 + 210 / 19) / 20))


@pytest.mark.parametrize("make", [lambda: endurance("mystic", awr=3), lambda: mugen(int=9)])
def test_odds_that_a_spell_is_resisted(make):
    stage = make()
    post, spell = stage.spawn("t_post"), Cast(stage.teach("t_bolt"), stage.beside())
    (struck,) = stage.engine.aim(spell).struck
    resist, damage = re.match(r"(\d+)% to resist.*, ([\d.]+) mean", struck.odds).groups()
    full = {"mep": 30} if stage.sim.rules.id == "endurance" else {"magic": 50}
    resisted, dealt = [], []
    for _ in range(FIGHTS):
        set_life(stage, post, 500, 500, 1000)
        set_pools(stage, **full)
        resisted.append(rolls(stage.do(spell), "save")[0].success)
        dealt.append(1000 - life(stage, post))
        stage.do(Wait())
    agrees(int(resist) / 100, resisted)
    agrees(float(damage), dealt, rounding=0.05)
