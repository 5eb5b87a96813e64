"""The recover key. Expected hours are worked out from the rules, not by the planner."""

import pytest

from game.api.commands import Cast, Do, Feat, Sleep, Wait
from game.assist.recover import Recover
from game.assist.recover_forecast import HealTo
from game.assist.recover_plans import Planner
from game.core.clock import HOUR
from game.engine.mechanics import statuses
from game.world.components import Condition
from game.world.run import HERO
from tests.play.test_trips import follow
from tests.stage import Stage

ENDURANCE = ("fighter", "rogue", "mystic")
MUGEN = ("vanguard", "stalker", "minstrel", "arcanist", "gunsage")
# No wanderer can be placed in so small a room.
CELL = "#####\n#.@.#\n#####"


def hurt(hero_class, life=1.0, power=1.0, food=200, drawing=CELL, **options):
    """A hero with these shares of the two meters, and this many hours of food."""
    stage = Stage(hero_class, drawing, bare=True, **options)
    hero, pools = stage.scene.hero, stage.sim.rules.vitals.pools[HERO]
    names = ("pep", "mep") if hero_class in ENDURANCE else ("health", "magic")
    setattr(pools, names[0], round(life * hero.meter("life").maximum))
    setattr(pools, names[1], round(power * hero.meter("power").maximum))
    stage.world.run.fed_until = stage.world.run.turn + food * HOUR
    stage.settle()
    return stage


def meters(stage):
    return stage.scene.hero.meter("life"), stage.scene.hero.meter("power")


def plans(stage):
    return Planner(stage.engine, stage.scene).choices()


def never_asked(*_):
    raise AssertionError("it asked")


def carry_out(stage, plan):
    """Checks the forecast against what happens, and returns the commands."""
    turn, food = stage.world.run.turn, stage.scene.hero.food_hours
    played, why = follow(stage.engine, Recover(never_asked, plan))
    assert why.startswith("You rest for")
    assert (stage.world.run.turn - turn) // HOUR == plan.hours
    assert stage.scene.hero.food_hours == plan.food_left == food - plan.food_used
    life, power = meters(stage)
    doubt = 0
    if isinstance(last := plan.stages[-1], HealTo):
        # Dice decide how many casts it takes, and so on which side of a minute's magic it ends.
        doubt = last.remedy.mending.power + plan.camp.regain.power_trickle.points
    assert life.value == plan.life and abs(power.value - plan.power) <= doubt
    return [command for command, _ in played]


def afflict(stage, status, turns):
    statuses.start(stage.sim, HERO, Condition(stage.id("status", status), turns, 1))
    stage.settle()


WOUNDS = pytest.mark.parametrize(("life", "power"), [(0.8, 1), (0.5, 0.5), (0.1, 0.15), (0.05, 1)])


@WOUNDS
@pytest.mark.parametrize("level", [1, 9])
@pytest.mark.parametrize("hero_class", ENDURANCE)
def test_endurance_sleeps_an_hour_a_point_less_what_the_clock_heals(hero_class, level, life, power):
    stage = hurt(hero_class, life, power, level=level)
    missing = sum(meter.maximum - meter.value for meter in meters(stage))
    hours = next(hours for hours in range(200) if hours + hours // 12 >= missing)  # E16
    plan = plans(stage)["Full"]
    assert (plan.hours, plan.food_used) == (hours, hours)
    carry_out(stage, plan)
    assert stage.scene.hero.life == 1


@WOUNDS
@pytest.mark.parametrize(("level", "depth"), [(1, 1), (9, 7)])
@pytest.mark.parametrize("hero_class", MUGEN)
def test_mugen_sleeps_for_what_magic_may_not_heal(hero_class, level, depth, life, power):
    stage = hurt(hero_class, life, power, level=level, depth=depth)
    health, hourly, by_magic = meters(stage)[0], -(-(150 + 12 * depth) // 8), 0
    if {"Mend", "Barkskin"} & {offer.label for offer in stage.engine.powers()}:
        points = stage.sim.rules.vitals.scores.points(HERO, "healing_magic")
        by_magic = health.maximum * (25 + points) // 100  # M17

    def healed_in(hours):
        renewed = hours // 8 * by_magic + hours % 8 * -(-by_magic // 8)
        return by_magic + renewed + hours * hourly

    hours = next(hours for hours in range(99) if health.value + healed_in(hours) >= health.maximum)
    plan = Planner(stage.engine, stage.scene).full()
    assert (plan.hours, plan.food_used) == (hours, 3 * hours)
    carry_out(stage, plan)
    assert all(meter.value == meter.maximum for meter in meters(stage))


@pytest.mark.parametrize("name", ["Half", "No sleep"])
@pytest.mark.parametrize("hero_class", ENDURANCE + MUGEN)
def test_the_shorter_plans_are_as_true(hero_class, name):
    stage = hurt(hero_class, 0.1, 0.9, level=5)
    offered = plans(stage)
    assert offered[name].hours == (offered["Full"].hours // 2 if name == "Half" else 0)
    carry_out(stage, offered[name])


@pytest.mark.parametrize("turns_left", range(1, 9))
def test_the_turns_between_sleeps_count_toward_food(turns_left):
    stage = hurt("fighter", 0.3)
    stage.world.run.fed_until += turns_left
    stage.settle()
    carry_out(stage, plans(stage)["Full"])


@pytest.mark.parametrize(("hero_class", "power"), [("fighter", 1), ("mystic", 1), ("mystic", 0.05)])
def test_it_never_lies_down_near_a_knockout(hero_class, power):
    stage = hurt(hero_class, 0.1 if power == 1 else 1, power)
    trip, at_bedtime = Recover(never_asked, plans(stage)["Full"]), []
    while stage.scene.hero.life < 1:
        command = trip.next_command(stage.engine)
        if isinstance(command, Sleep):
            at_bedtime.append(meters(stage)[1].value)
        stage.do(command)
    assert min(at_bedtime) >= 6


@pytest.mark.parametrize(("hero_class", "hours"), [("fighter", 6), ("vanguard", 2)])
def test_it_keeps_four_hours_of_food_and_every_item(hero_class, hours):
    stage = hurt(hero_class, 0.1, food=10)
    stage.give("healing_potion")
    stage.give("bandage")
    stage.world.run.fresh_wounds = True
    pack, plan = stage.scene.pack, plans(stage)["Full"]
    carry_out(stage, plan)
    assert (plan.hours, plan.food_left, stage.scene.pack) == (hours, 4, pack)


def test_it_says_why_it_does_nothing():
    for stage, why in (
        (hurt("fighter"), "You have nothing to recover."),
        (hurt("fighter", 1, 0.5, food=4), "You have too little food to sleep now."),
        (hurt("fighter", 1, 0.5, food=0), "You are too hungry to sleep."),
    ):
        assert follow(stage.engine, Recover(never_asked)) == ([], why)


def test_a_scratch_that_spells_leave_is_slept_for_only_on_a_second_press():
    stage = hurt("arcanist")
    vitals = stage.sim.rules.vitals
    vitals.hurt(HERO, vitals.scores.healing_limit(HERO) + 2, "blunt")
    stage.settle()
    assert follow(stage.engine, Recover(never_asked))[1].endswith("sleep would heal the rest.")
    assert plans(stage)["Full"].hours == 1


def test_a_mystic_who_cannot_heal_does_not_sleep_days_away():
    stage = hurt("mystic", 0.5)
    stage.world.tables.talents[HERO].spells.remove("core:mend")
    stage.settle()
    why = "You have no quick way to regain PEP."
    assert follow(stage.engine, Recover(never_asked)) == ([], why)


def test_a_few_minutes_of_casting_and_waiting_are_not_asked_about():
    stage = hurt("arcanist", 0.9, 0)
    played, _ = follow(stage.engine, Recover(never_asked))
    assert {type(command) for command, _ in played} == {Cast, Wait}
    assert all(meter.value == meter.maximum for meter in meters(stage))


@pytest.mark.parametrize("hero_class", ["fighter", "vanguard"])
def test_poison_is_waited_out_before_the_plan_is_made(hero_class):
    stage, asked = hurt(hero_class, 0.7), []
    afflict(stage, "poisoned", 4)
    stage.load(*[1] * 9)
    life = stage.scene.hero.life
    follow(stage.engine, Recover(lambda offered, _: asked.append(offered)))
    assert not stage.statuses() and stage.scene.hero.life < life
    carry_out(stage, asked[0]["Full"])


def test_bleeding_is_stanched_by_one_who_is_good_at_it():
    stage = hurt("mystic", 0.7, level=5)
    afflict(stage, "bleeding", 30)
    stage.load(*[19] * 3)
    command = Recover(never_asked).next_command(stage.engine)
    assert isinstance(command, Do)
    stage.do(command)
    assert not stage.statuses()


def test_food_is_marked_unsure_only_where_dice_could_tip_the_hour():
    stage = hurt("arcanist", 0.2)
    on_the_hour = stage.world.run.fed_until + plans(stage)["Full"].turns % HOUR
    stage.world.run.fed_until = on_the_hour + HOUR // 2
    stage.settle()
    assert plans(stage)["Full"].is_food_sure
    stage.world.run.fed_until = on_the_hour
    stage.settle()
    assert not plans(stage)["Full"].is_food_sure


def test_it_will_not_wait_for_poison_to_kill():
    stage = hurt("vanguard", 0.1)
    afflict(stage, "poisoned", 30)
    played, why = follow(stage.engine, Recover(never_asked))
    assert not played and "too hurt to wait" in why


def test_free_tending_comes_first_and_shortens_the_sleep():
    toml = """
        [deed.stretch]
        offered = "self"
        peace = true
        minutes = 10
        success = [{ do = "heal", share = 20 }]
    """
    stage, untended = hurt("fighter", 0.6, toml=toml), plans(hurt("fighter", 0.6))["Full"]
    plan = plans(stage)["Full"]
    assert plan.hours == untended.hours - meters(stage)[0].maximum // 5
    assert [type(command) for command in carry_out(stage, plan)] == [Do, Feat, Sleep]


def test_a_hurt_companion_is_worth_a_short_sleep():
    stage = hurt("vanguard")
    friend, vitals = stage.spawn("goblin", mood="unaware"), stage.sim.rules.vitals
    stage.befriend(friend)
    vitals.hurt(friend, vitals.remaining(friend) // 2, "blunt")
    stage.settle()
    life, plan = vitals.life(friend), plans(stage)["Full"]
    carry_out(stage, plan)
    assert plan.hours == 2 and vitals.life(friend) > life


def test_a_wanderer_ends_it():
    hall = "#" * 14 + "\n#@" + "." * 11 + "#\n" + "#" * 14
    toml = "[patch.dungeon.everdelve]\nwanderers = 100"
    stage = hurt("fighter", 0.1, drawing=hall, toml=toml)
    stage.load(*[1] * 20)
    played, why = follow(stage.engine, Recover(never_asked, plans(stage)["Full"]))
    assert [type(command) for command, _ in played] == [Feat, Sleep]
    assert stage.scene.hero.in_combat and "You rest" not in why
