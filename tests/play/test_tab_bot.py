"""The tab bot is the Tab key and two habits, and nothing more."""

import pytest

from game.api.commands import Attack, Cast, Use, Wait
from game.assist import trips
from game.bots.tab import TabBot
from game.play.live_game import LiveGame
from game.world.run import HERO
from tests.engine.kit import HALL, both, staged
from tests.ui.driving import press, shell_on

BARRED = """
    ###########
    #>..@.:.d.#
    ###########
"""


def logged(game):
    """A list that gains each command that the game accepts."""
    played, submit = [], game.submit

    def noting(command):
        outcome = submit(command)
        if outcome.refusal is None:
            played.append(command)
        return outcome

    game.submit = noting
    return played


def commands_of(game, count):
    played, bot = logged(game), TabBot(game, "1")
    for _ in range(count):
        bot.play_one()
    return played


def wound_to(stage, life):
    while stage.scene.hero.life >= life:
        stage.sim.rules.vitals.hurt(HERO, 1, "blunt")
        stage.settle()


@both
@pytest.mark.parametrize("caster", [False, True])
def test_it_fights_as_the_key_does(rules, caster):
    stage = staged(rules, HALL, caster=caster)
    stage.spawn("dummy", stage.beside(6))
    twin = LiveGame.restore(stage.content, stage.engine.snapshot())
    by_key = logged(stage.engine)
    press(shell_on(stage), *["tab"] * 8)
    assert (Cast if caster else Attack) in map(type, by_key)
    assert commands_of(twin, len(by_key)) == by_key


def test_it_follows_a_change_to_the_key(monkeypatch):
    reviewed = []
    monkeypatch.setattr(trips.Fight, "next_command", lambda self, game: Wait())
    monkeypatch.setattr(trips.Fight, "review", lambda self, *seen: reviewed.append(seen))
    stage = staged("endurance")
    stage.spawn("dummy")
    assert commands_of(stage.engine, 2) == [Wait(), Wait()]
    assert len(reviewed) == 2


@both
def test_it_steps_off_marked_ground(rules):
    stage = staged(rules)
    stage.spawn("smasher")
    for _ in range(10):
        if not stage.scene.map.threatened:
            stage.do(Wait())
    marked = stage.scene.map.threatened
    assert stage.scene.hero.at in marked
    commands_of(stage.engine, 1)
    assert stage.scene.hero.at not in marked


@both
@pytest.mark.parametrize(("life", "kind"), [(0.6, Attack), (0.4, Use)])
def test_it_drinks_only_when_low(rules, life, kind):
    stage = staged(rules)
    stage.give("healing_potion")
    stage.spawn("post")
    wound_to(stage, life)
    assert isinstance(commands_of(stage.engine, 1)[0], kind)


@both
def test_it_attacks_by_hand_when_too_hurt_for_the_key(rules):
    stage = staged(rules, bare=True)
    stage.spawn("post")
    wound_to(stage, trips.TOO_HURT)
    assert commands_of(stage.engine, 1) == [Attack(stage.beside())]


@both
def test_it_walks_on_from_a_foe_that_it_cannot_reach(rules):
    legend = {">": "terrain:stairs", ":": "terrain:bars", "d": "monster:post"}
    stage = staged(rules, BARRED, legend, bare=True)
    stage.add_stairs(stage.marks[">"])
    assert stage.scene.foes
    commands_of(stage.engine, 12)
    assert stage.engine.view().depth == 2


def test_it_keeps_house_between_fights():
    stage = staged("endurance", bare=True)
    sword = stage.give("sword")
    commands_of(stage.engine, 1)
    assert [item.entity for item in stage.scene.pack if item.worn] == [sword]
