"""The assist keys never leave a player with nothing but refusals, or spend what was not asked."""

import pytest

from game.api.commands import Drop, Step, Wait
from game.api.view import Badge
from game.assist import trips
from game.assist.fight import targets
from game.assist.posts import Post
from game.assist.recover import Course, Recover
from game.assist.recover_forecast import HealTo, Remedy
from game.engine.mechanics import minds
from game.engine.mechanics.spawning import remove
from game.world.run import HERO
from tests.engine.kit import both, staged, wound
from tests.play.test_careful_bot import let_play
from tests.play.test_trips import follow

LANDING = """
    ############
    #@.........#
    ##########.#
    #.abc......#
    ############
"""


def test_explore_stops_once_for_all_who_come_into_sight_together():
    stage, met = staged("endurance", LANDING), set()
    stage.spawn("trader", stage.beside())
    for mark in "abc":
        stage.spawn("trader", stage.marks[mark])
    stage.world.place(HERO, (20, 11))
    stage.settle()
    whys = []
    while not whys or "explored" not in whys[-1]:
        played, why = follow(stage.engine, trips.Explore(met))
        assert played or "explored" in why
        whys.append(why)
    assert sum(why.startswith("You see") for why in whys) == 1 and len(met) == 4


GAP = """
    ###########
    #...#######
    #.#.#######
    #....@:..g#
    ###########
"""


@both
def test_recover_offers_a_way_out_of_sight_of_a_foe_that_tab_cannot_reach(rules):
    stage = staged(rules, GAP, {":": "terrain:chasm"}, bare=True, level=5)
    stage.world.floor.known[:] = stage.world.floor.tiles + 1
    stage.spawn("archer", stage.marks["g"])
    with pytest.raises(trips.Ask, match="out of its sight") as asked:
        Recover(print).next_command(stage.engine)
    follow(stage.engine, asked.value.trip)
    assert not stage.scene.foes


LEDGE = """
    ###########
    #s...@=..g#
    ###########
"""


@both
def test_a_sleeper_behind_a_ledge_holds_up_no_walk_until_it_wakes(rules):
    stage = staged(rules, LEDGE, {"=": "terrain:chasm"}, caster=True)
    foe = stage.spawn("archer", stage.marks["g"], mood="asleep")
    assert stage.scene.threats
    assert trips.Travel(stage.marks["s"]).next_command(stage.engine) == Step(-1, 0)
    minds.set_on_hero(stage.sim, foe)
    stage.settle()
    assert follow(stage.engine, trips.Travel(stage.marks["s"]))[0] == []


def test_the_walk_to_the_stairs_names_the_ledge_in_its_way():
    stage = staged("endurance", LEDGE, {"=": "terrain:ledge"})
    stage.add_stairs(stage.marks["g"])
    trip = trips.GoDown(stage.marks["g"], stage.engine.view().floor)
    assert follow(stage.engine, trip) == ([], "The way is blocked by a ledge, 1 east.")


MOUTH = """
    #############
    ######......#
    #...@....ab.#
    ######......#
    #############
"""


@both
def test_tab_holds_a_corridor_against_foes_that_come_but_not_against_those_that_stay(rules):
    stage, post = staged(rules, MOUTH, bare=True), Post()
    for mark in "ab":
        stage.spawn("biter", stage.marks[mark])

    def tab():
        return trips.Fight(stage.engine.view().turn, post).next_command(stage.engine)

    assert tab() == Wait()
    assert tab() == Step(1, 0)


def test_aiming_begins_on_the_foe_that_is_winding_up():
    stage = staged("endurance", MOUTH)
    for mark in "ab":
        stage.spawn("biter", stage.marks[mark])
    near, far = stage.scene.creatures
    far = far._replace(statuses=(Badge("winding up", id="winding_up"),))
    scene = stage.scene._replace(creatures=(near, far))
    assert targets(scene, 6) == [far, near]
    assert targets(scene, 5) == [near, far]


@pytest.mark.parametrize("is_hunted", [False, True])
@pytest.mark.parametrize("kind", ["drop", "step"])
def test_a_spent_turn_refuses_a_chore_only_while_a_foe_is_hunting(kind, is_hunted):
    stage = staged("mugen")
    command = Drop(stage.give("dagger")) if kind == "drop" else Step(-1, 0)
    foe = stage.spawn("dummy")
    if not is_hunted:
        remove(stage.sim, foe)
        stage.sim.run.is_hunted = False
    turn, before = stage.world.ruleset_tables.turn[HERO], stage.sim.run.turn
    turn.ap = turn.steps = 0
    assert stage.world.in_combat
    assert (stage.engine.submit(command).refusal is not None) == is_hunted
    assert stage.sim.run.turn == before + (not is_hunted)


def test_explore_leaves_better_armour_that_would_overload_the_hero():
    mail = '[item.{}]\nextends = "mail_shirt"\nweight = 25\nbonus.armor = {}\n'
    toml = mail.format("old_mail", 1) + mail.format("new_mail", 9)
    stage = staged("mugen", LEDGE, {"s": "item:new_mail"}, bare=True, toml=toml)
    stage.give("old_mail", wear=True)
    trip = trips.Explore(set())
    follow(stage.engine, trip)
    assert not stage.scene.hero.is_burdened
    assert "unless you drop" in trip.take_remarks()[0]
    let_play(stage, 12)
    assert [item.name for item in stage.scene.pack if item.worn] == ["new mail"]
    assert not stage.scene.hero.is_burdened


def test_recovering_gives_up_a_spell_that_heals_no_more():
    stage = staged("mugen", caster=True)
    stage.teach("mend")
    wound(stage, HERO, 0.5)
    (offer,) = (each for each in stage.engine.powers() if each.command.power == "core:mend")
    course, hero = Course([HealTo(Remedy(offer, offer.mending), 999)]), stage.scene.hero
    casts = list(iter(lambda: course.next_command(hero), None))
    assert 0 < len(casts) < 10
