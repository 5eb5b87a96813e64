"""Deaths staged with one way out, and what the hero did not know."""

import pytest

from game.api.commands import Attack, Use, Wait
from game.play.imagining import as_known, imagined
from game.review import report
from game.review.crew import Crew
from game.review.death import Reviewer
from game.review.moments import Position
from game.review.openings import Opening
from game.review.trials import try_out
from game.world.components import Condition
from game.world.run import HERO
from tests.stage import Stage

PACK = """
[status.doomed]
description = "It kills in a turn or two."
harmful = true
each_turn = [{ do = "damage", dice = "15" }]

[item.antidote]
description = "It lifts the doom."
glyph = "!"
category = "tool"
verb = "swallow"
frequency = 0
effects = [{ do = "cure", statuses = ["doomed"] }]

[item.whistle]
description = "It does nothing that helps."
glyph = "!"
category = "tool"
verb = "blow"
frequency = 0
effects = [{ do = "noise", radius = 3 }]

[ability.rockfall]
verb = "bring"
shape = "burst"
radius = 0
range = 7
windup = true
cooldown = 500
effects = [{ do = "damage", dice = "500" }]

[monster.idol]
description = "It strikes once, where the hero stood."
glyph = "I"
level = 1
role = "servant"
flags = ["immobile"]
abilities = ["rockfall"]
frequency = 0
attack = { verb = "tap" }
"""
WORK = 1600


def stage(**options):
    return Stage("fighter", toml=PACK, bare=True, **options)


def doom(staged):
    staged.world.conditions[HERO].append(Condition("test:doomed", 50, 1))
    staged.settle()


def reviewed(staged, fatal):
    """The player gives this command every turn until it is the death of them."""
    found = []
    while not staged.engine.view().ending:
        assert len(found) < 10, "the staged death did not come"
        found.append(Position(len(found), staged.engine.copy(), {}, (fatal,)))
        staged.do(fatal, insist=True)
    reviewer = Reviewer(found, WORK, Crew(1))
    list(reviewer.run())
    return reviewer.findings("Killed")


def test_it_finds_the_step_off_marked_ground():
    staged = stage()
    staged.spawn("idol", staged.beside(3))
    while not staged.scene.map.threatened:
        staged.do(Wait())
    review = reviewed(staged, Wait())
    advice = review.lesson.advice
    assert advice.action.startswith("step") and "off the marked ground" in advice.action
    assert (advice.survival, advice.against) == (1, 0)
    assert (review.turning_point, review.fell_to) == (review.moments[-1], 0)
    assert f"{advice.action}: 100%, against 0%" in report.verdict(review)


def test_it_finds_the_one_thing_in_the_pack_that_serves():
    staged = stage()
    staged.give("whistle")
    staged.give("antidote")
    doom(staged)
    lesson = reviewed(staged, Wait()).lesson
    assert lesson.played == "wait" and lesson.advice.action == "swallow the antidote"
    assert (lesson.advice.survival, lesson.advice.against) == (1, 0)


def test_it_finds_the_stairs():
    staged = stage()
    staged.add_stairs(staged.beside(0))
    for dx, dy in ((3, 0), (-3, 0)):
        staged.spawn("idol", staged.beside(dx, dy))
    x, y = staged.beside(0)
    for at in ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy):
        staged.world.set_tile(at, staged.world.palette.index[staged.id("terrain", "chasm")])
    while not staged.scene.map.threatened:
        staged.do(Wait())
    assert "go down the stairs" in reviewed(staged, Wait()).lesson.advice.action


def test_it_gives_no_advice_where_there_was_no_way_out():
    staged = stage()
    staged.give("whistle")
    doom(staged)
    review = reviewed(staged, Wait())
    assert [(each.survival, each.advice) for each in review.moments] == [(0, None)] * len(
        review.moments
    )
    assert "no way out" in report.verdict(review)


def fates(staged, *commands):
    known = as_known(staged.engine, {})
    return [try_out(known, Opening(commands), number) for number in range(6)]


def test_an_unknown_potion_is_any_potion_whichever_it_truly_is():
    results, kinds = [], set()
    for potion in ("stoneskin_potion", "fire_potion"):
        staged = stage()
        item = staged.give(potion, known=False)
        staged.spawn("goblin")
        results.append(fates(staged, Use(item)))
        kinds |= {imagined(staged.engine, n).world.item[item].kind for n in range(12)}
    assert results[0] == results[1] and len(kinds) > 4


ROOMS = """
    ###########
    #.....#...#
    #.@^..#.g.#
    #.........#
    ###########
"""


@pytest.mark.parametrize("hidden", [{"g": "monster:goblin"}, {"^": "feature:dart_trap"}])
def test_what_the_hero_has_not_seen_is_not_there(hidden):
    staged = stage(drawing=ROOMS, legend=hidden)
    world = staged.world
    for trap in world.feature:
        world.tables.hidden[trap] = True
        world.floor.remembered.pop(trap, None)
    staged.engine = staged.engine.copy()
    assert world.mind or world.feature
    assert not (staged.scene.creatures or staged.scene.things)
    known = as_known(staged.engine, {}).world
    assert not (known.mind or known.feature)


def test_a_monster_out_of_sight_is_where_it_was_last_seen():
    staged = stage(drawing=ROOMS, legend={"g": "monster:goblin"})
    (goblin,), (x, y) = staged.world.mind, staged.marks["g"]
    assert as_known(staged.engine, {goblin: (x + 1, y - 1)}).world.position[goblin] == (
        x + 1,
        y - 1,
    )


def test_the_true_dice_decide_nothing():
    results = []
    for draws in (0, 99):
        staged = stage()
        foe = staged.spawn("goblin")
        staged.dice.skip(draws)
        results.append(fates(staged, Attack(staged.world.position[foe])))
    assert results[0] == results[1] and len({each.work for each in results[0]}) > 1


def test_a_long_fight_with_a_crowd_keeps_to_its_work():
    staged = stage()
    for dx in (-3, 3):
        staged.spawn("idol", staged.beside(dx))
    found = [Position(n, staged.engine.copy(), {}, (Wait(),)) for n in range(12)]
    each = try_out(found[0].known, Opening(), 0).work
    reviewer = Reviewer(found, 12 * each, Crew(1))
    list(reviewer.run())
    assert reviewer.spent < 2 * reviewer.work
    assert {0, 11} <= {moment.commands for moment in reviewer.findings("Killed").moments}
