import pytest

from game.api.commands import Cast, Descend, Order, Sleep, Step
from game.core.grid import distance
from game.engine.mechanics.minds import change_sides
from game.engine.mechanics.spawning import dismiss
from game.view.narration.narrator import narrate
from game.world.run import HERO
from tests.engine.kit import HALL, afflict, both, grant, life, staged, wait, wound
from tests.stage import said

WALLED_OFF = """
    #######
    #.@#s.#
    #######
"""


def companion(stage, monster="biter", at=None):
    entity = stage.spawn(monster, at)
    stage.befriend(entity)
    stage.world.mind[entity].mood = "following"
    stage.world.tables.bounty.pop(entity)
    stage.settle()
    return entity


@both
def test_a_companion_steps_off_marks_and_is_not_struck(rules):
    stage = staged(rules, HALL)
    friend = companion(stage)
    stage.do(Order("stay"))
    afflict(stage, "only_lure", friend, turns=99)
    stage.spawn("smasher", stage.beside(4))
    whole = life(stage, friend)
    log = said(wait(stage, 12))
    assert "uses wound up" in log and life(stage, friend) == whole


@both
def test_a_companion_walks_out_of_a_fire_that_is_wider_than_a_step(rules):
    stage = staged(rules, HALL)
    friend = companion(stage, "dummy", stage.beside(6))
    x, y = stage.world.position[friend]
    coals = stage.world.palette.index[stage.id("terrain", "coals")]
    for at in [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]:
        stage.world.set_tile(at, coals)
    wait(stage, 4)
    assert not stage.world.terrain(stage.world.position[friend]).effects


@both
def test_changing_places_asks_before_it_puts_a_companion_in_harm(rules):
    stage = staged(rules)
    companion(stage)
    assert not stage.engine.aim(Step(1, 0)).refusal
    coals = stage.world.palette.index[stage.id("terrain", "coals")]
    stage.world.set_tile(stage.world.position[HERO], coals)
    assert "your biter in harm's way" in stage.refusal(Step(1, 0))


@both
@pytest.mark.parametrize("power", ["strew", "fume", "blast"])
def test_a_power_asks_before_it_covers_a_companion(rules, power):
    stage = staged(rules, HALL)
    at = stage.world.position[companion(stage, "post", stage.beside(4))]
    assert "That would hit your post" in stage.refusal(Cast(grant(stage, power), at))


@both
def test_a_companion_heals_at_camp(rules):
    stage = staged(rules)
    friend = companion(stage, "dummy")
    wound(stage, friend, 0.5)
    hurt = life(stage, friend)
    turn = stage.world.run.turn
    stage.do(Sleep(6))
    hours, healed = (stage.world.run.turn - turn) // 600, life(stage, friend) - hurt
    # Under Endurance each hour's 1 MEP becomes 1 PEP. Under Mugen it heals as the hero would.
    hourly = 1 if rules == "endurance" else 21  # An eighth of 150 + 12 × floor 1, rounded up.
    assert hours and healed == hours * hourly


def test_e16_a_sleeping_monster_regains_1_mep_an_hour():
    stage = staged("endurance", WALLED_OFF)
    sleeper = stage.spawn("dummy", stage.marks["s"], mood="asleep")
    stage.sim.rules.vitals.hurt(sleeper, 10, "mind")
    turn = stage.world.run.turn
    stage.do(Sleep(4))
    hours = (stage.world.run.turn - turn) // 600
    assert hours and stage.meter("MEP", sleeper).value == 390 + hours


@both
def test_a_companion_grows_with_the_depth_and_keeps_its_wounds(rules):
    stage = staged(rules, depth=5)
    friend, vitals = companion(stage), stage.sim.rules.vitals
    vitals.hurt(friend, 3, "blunt")
    before = vitals.capacity(friend)
    stage.add_stairs(stage.world.position[HERO])
    # Under Endurance a soldier of floor 6 fights at 6 × 7 / 4.
    level = {"endurance": 10, "mugen": 6}[rules]
    assert f"Your biter reaches level {level}." in said(stage.do(Descend()))
    assert vitals.capacity(friend) > before
    assert vitals.capacity(friend) - vitals.remaining(friend) == 3


@both
def test_told_to_stay_it_stays_and_told_to_follow_it_comes(rules):
    stage = staged(rules, HALL)
    friend, turn = companion(stage, at=stage.beside(-1)), stage.world.run.turn
    post = stage.world.position[friend]
    stage.do(Order("stay"))
    assert stage.world.run.turn == turn
    for _ in range(6):
        stage.do(Step(1, 0))
    assert stage.world.position[friend] == post
    assert [badge.id for badge in stage.scene.creatures[0].statuses] == ["staying"]
    stage.do(Order("follow"))
    wait(stage, 6)
    assert distance(stage.world.position[friend], stage.world.position[HERO]) <= 2


@both
def test_told_to_attack_it_passes_a_nearer_foe_for_a_sleeper(rules):
    stage = staged(rules, HALL)
    companion(stage, at=stage.beside(0, 1))
    near, far = (
        stage.spawn("post", stage.beside(-1, 1)),
        stage.spawn("post", stage.beside(6), "asleep"),
    )
    whole = life(stage, near)
    stage.do(Order("attack", stage.world.position[far]))
    wait(stage, 15)
    assert life(stage, far) < whole == life(stage, near)


@both
def test_orders_are_offered_only_when_they_would_change_something(rules):
    def offered():
        return [o.command.what for o in stage.engine.deeds() if isinstance(o.command, Order)]

    stage = staged(rules, HALL)
    assert offered() == [] and stage.refusal(Order("stay"))
    companion(stage)
    assert offered() == ["stay"] and stage.refusal(Order("dance"))
    stage.do(Order("stay"))
    stage.spawn("post", stage.beside(6))
    assert offered() == ["attack", "follow"]


@both
@pytest.mark.parametrize("hindrance", ["far", "walled in", "only_encased", "only_stunned", "stay"])
def test_one_who_cannot_follow_is_asked_about_and_then_left(rules, hindrance):
    stage = staged(rules, WALLED_OFF if hindrance == "walled in" else HALL)
    places = {"far": stage.beside(10), "walled in": stage.marks.get("s")}
    friend = companion(stage, at=places.get(hindrance))
    if hindrance == "stay":
        stage.do(Order("stay"))
    elif hindrance.startswith("only_"):
        afflict(stage, hindrance, friend)
    stage.add_stairs(stage.world.position[HERO])
    assert stage.refusal(Descend()) == "That leaves your biter behind. Go on?"
    assert "You leave your biter behind." in said(stage.do(Descend(), insist=True))
    assert friend not in stage.world.creature


@both
def test_an_order_to_attack_lapses_as_its_quarry_falls(rules):
    stage = staged(rules, HALL)
    friend, quarry = companion(stage), stage.spawn("post", stage.beside(6))

    def badges():
        shown = next(each for each in stage.engine.view().scene.creatures if each.entity == friend)
        return [badge.id for badge in shown.statuses]

    stage.do(Order("attack", stage.world.position[quarry]))
    assert badges() == ["attacking"]
    dismiss(stage.sim, quarry)
    stage.settle()
    assert badges() == []


@both
@pytest.mark.parametrize(("joins", "line"), [(True, "joins you"), (False, "stands down")])
def test_a_change_of_sides_is_told_once(rules, joins, line):
    stage = staged(rules, HALL)
    foe = stage.spawn("biter")
    for _ in range(2):
        change_sides(stage.sim, foe, joins)
    events = narrate(stage.content, (), stage.sim.take_facts())
    assert [event.text for event in events] == [f"The biter {line}."]
