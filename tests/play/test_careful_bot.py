"""The careful bot's tactics, each in a room made for it."""

import pytest

from game.api.commands import Insist, Step
from game.api.details import Upkeep
from game.bots.boosting import cheapest_bonus
from game.bots.careful import CarefulBot
from game.world.run import HERO
from tests.engine.kit import both, staged, wound

DOORWAY = """
    ##################
    #######..........#
    #######......a...#
    #>.....@.....b...#
    #######......c...#
    #######..........#
    ##################
"""
CORRIDOR = {(x, 13) for x in range(11, 16)}


def let_play(stage, commands):
    """Where the hero stood after each command."""
    bot, places = CarefulBot(stage.engine, "1"), []
    for _ in range(commands):
        bot.play_one()
        places.append(stage.world.position[HERO])
    return places


@both
def test_it_meets_a_crowd_in_a_corridor_but_a_lone_foe_in_the_open(rules):
    for marks, falls_back in (("abc", True), ("b", False)):
        stage = staged(rules, DOORWAY, dict.fromkeys(marks, "monster:dummy"))
        assert (not CORRIDOR.isdisjoint(let_play(stage, 12))) == falls_back


@both
def test_it_runs_down_the_stairs_only_when_it_is_losing(rules):
    for wounds, depth in ((0.9, 2), (0.0, 1)):
        stage = staged(rules, DOORWAY, {">": "terrain:stairs", "b": "monster:dummy"}, bare=True)
        stage.add_stairs(stage.marks[">"])
        wound(stage, HERO, wounds)
        if wounds and rules == "endurance":
            stage.sim.rules.vitals.hurt(HERO, 10, "mind")
        stage.settle()
        let_play(stage, 12)
        assert stage.engine.view().depth == depth


@pytest.mark.parametrize(
    ("harm_a_turn", "damage", "boost"),
    [
        # 5 PEP lost for 10 damage, against 9 for 11.95 with +2.
        (3, {0: 10, 2: 11.95, 4: 13.95, 6: 15.95}, 0),
        # 12 PEP lost for 1.05 damage, against 24 for 3.9 with +6.
        (10, {0: 1.05, 2: 1.8, 4: 2.75, 6: 3.9}, 6),
    ],
)
def test_it_boosts_only_where_that_saves_pep(harm_a_turn, damage, boost):
    two_attacks = Upkeep(base=2, per_point=2)
    assert cheapest_bonus(damage, harm_a_turn, two_attacks) == boost


def test_it_spends_no_healing_potion_on_a_scratch():
    stage = staged("mugen", DOORWAY, dict.fromkeys("abc", "monster:dummy"))
    potions = stage.give("healing_potion")
    held = stage.world.item[potions].count
    wound(stage, HERO, 0.3)
    stage.settle()
    let_play(stage, 40)
    assert stage.world.item[potions].count == held


@both
def test_it_buys_better_gear_and_leaves_worse(rules):
    stage = staged(rules)
    trader = stage.spawn("trader")
    wares = {}
    for plus in (3, -1):
        wares[plus] = stage.give("mail_shirt", plus=plus)
        stage.world.inventory[HERO].items.remove(wares[plus])
        stage.world.inventory[trader].items.append(wares[plus])
    stage.world.inventory[HERO].gold = 1000
    stage.settle()
    let_play(stage, 20)
    assert stage.world.inventory[HERO].worn["body"] == wares[3]
    assert wares[-1] in stage.world.inventory[trader].items


def test_a_walk_goes_on_from_where_a_fight_has_taken_it():
    stage = staged("endurance", DOORWAY)
    bot, goal = CarefulBot(stage.engine, "1"), stage.beside(8)
    stage.do(next(bot.walk(stage.scene, goal)))
    stage.do(Step(1, 0))
    assert next(bot.walk(stage.scene, goal)).dx == 1


class Torn(CarefulBot):
    """Two aims undo each other, and a third would lead west."""

    def play_on_floor(self, scene):
        if scene.hero.at == (15, 13):
            yield Step(1, 0)
        yield Step(-1, 0)


class TornAndInsistent(Torn):
    def play_on_floor(self, scene):
        return map(Insist, super().play_on_floor(scene))


@pytest.mark.parametrize("torn", [Torn, TornAndInsistent])
def test_it_gets_out_of_stepping_to_and_fro(torn):
    stage = staged("endurance", DOORWAY)
    bot = torn(stage.engine, "1")
    for _ in range(50):
        bot.play_one()
    assert stage.world.position[HERO] == stage.marks[">"]
