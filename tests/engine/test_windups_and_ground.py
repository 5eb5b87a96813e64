"""Wind-ups that can be broken, blocked and turned, and ground that acts."""

import pytest

from game.api.commands import Cast, Step
from game.engine.mechanics import statuses, windups
from game.world.components import Condition
from game.world.run import HERO
from tests.language.kit import all_of, both, do_deed, harm, left, staged, wait
from tests.stage import twin_of

PACK = """
[ability.dart]
shape = "bolt"
range = 7
windup = true
effects = [{ do = "damage", dice = "1d2+4" }]

[ability]
seeker = { extends = "dart", follows = true }
chant = { extends = "dart", fragile = true, windup_turns = 2 }
heave = { innate = true, shape = "touch", cooldown = 0, effects = [{ do = "push", tiles = 1 }] }
jeer = { innate = true, shape = "bolt", range = 7, effects = [{ do = "interrupt" }] }
zap = { extends = "jeer", effects = [{ do = "damage", dice = "1d2", type = "shock" }] }
fell = { innate = true, shape = "touch", effects = [{ do = "status", status = "prone" }] }

[monster]
moth = { extends = "post", traits = ["winged"] }
chief = { extends = "post", role = "boss" }
miser = { extends = "post", carries = ["key"] }
"""
LEGEND = {
    "p": "monster:post",
    "m": "monster:moth",
    "C": "monster:chief",
    "k": "monster:miser",
    ":": "terrain:chasm",
    "_": "terrain:ice",
    "~": "terrain:water",
    "I": "terrain:prop",
    ";": "terrain:crocks",
}


def room(rules, *rows):
    stage = staged(rules, PACK, "\n".join(rows), LEGEND)
    # Those who were drawn have no turn until the next round.
    wait(stage)
    return stage


def wind_up(stage, ability):
    maker, power = all_of(stage, "post")[0], stage.content.abilities[f"test:{ability}"]
    windups.begin(stage.sim, maker, power, stage.world.position[HERO])
    stage.world.run.hero_chances += 1
    stage.settle()
    return maker


def step(stage, dx, dy):
    stage.do(Step(dx, dy), insist=True)


def use(stage, ability, at=None):
    return stage.do(Cast(f"test:{ability}", at or stage.beside()), insist=True)


@both
@pytest.mark.parametrize(("ability", "is_hit"), [("dart", False), ("seeker", True)])
def test_a_sidestep_dodges_only_marks_that_do_not_follow(rules, ability, is_hit):
    stage = room(rules, ".....", "@...p")
    wind_up(stage, ability)
    before = left(stage)
    step(stage, 0, -1)
    wait(stage, 2)
    assert (left(stage) < before) == is_hit


@both
def test_marks_that_follow_are_left_behind_by_cover(rules):
    stage = room(rules, ".####", ".####", "@...p")
    wind_up(stage, "seeker")
    before = left(stage)
    step(stage, 0, -1)
    wait(stage, 2)
    assert left(stage) == before


@both
def test_a_bolt_strikes_the_first_body_on_its_line(rules):
    stage = room(rules, "@...p")
    wind_up(stage, "seeker")
    shield = stage.spawn("moth")
    before = left(stage), left(stage, shield)
    wait(stage, 2)
    assert left(stage) == before[0] and left(stage, shield) < before[1]


@both
@pytest.mark.parametrize("move", ["heave", "jeer", "fell"])
def test_a_move_breaks_a_windup_and_is_worth_more_for_it(rules, move):
    stage = room(rules, "@p...")
    command = Cast(f"test:{move}", stage.beside())
    plain = stage.engine.aim(command).worth
    wind_up(stage, "dart")
    assert stage.engine.aim(command).worth == pytest.approx(plain + windups.AIMED_WORTH)
    before = left(stage)
    use(stage, move)
    assert not stage.world.tables.windup and left(stage) == before


@pytest.mark.parametrize(("ability", "holds"), [("dart", True), ("chant", False)])
def test_a_wound_breaks_only_a_fragile_windup(ability, holds):
    stage = room("endurance", "@...p")
    harm(stage, maker := wind_up(stage, ability), 1)
    assert (maker in stage.world.tables.windup) == holds


def test_a_long_windup_gives_its_turns_and_survives_saving():
    stage = room("endurance", "@...p")
    wind_up(stage, "chant")
    before = left(stage)
    assert twin_of(stage.engine).world.tables.windup == stage.world.tables.windup
    wait(stage)
    assert left(stage) == before
    wait(stage)
    assert left(stage) < before


@both
def test_a_collision_hurts_and_unbalances_both(rules):
    stage = room(rules, "@pp.")
    posts = all_of(stage, "post")
    before = [left(stage, each) for each in posts]
    use(stage, "heave")
    for post, life in zip(posts, before, strict=True):
        assert left(stage, post) < life and stage.statuses(post) == ["off_balance"]


@pytest.mark.parametrize(
    ("mark", "kind", "lives"), [("k", "miser", 0), ("m", "moth", 1), ("C", "chief", 1)]
)
def test_a_chasm_takes_all_but_fliers_and_bosses_and_no_belongings(mark, kind, lives):
    stage = room("endurance", f"@{mark}:.")
    use(stage, "heave")
    assert len(all_of(stage, kind)) == lives
    assert len(stage.world.items_at(stage.beside())) == 1 - lives


def test_what_is_pushed_slides_to_the_end_of_the_ice():
    stage = room("endurance", "@p___...")
    use(stage, "heave")
    assert stage.world.position[all_of(stage, "post")[0]] == stage.beside(5)


def test_water_douses_and_conducts():
    stage = room("endurance", "@~.~~~~")
    use(stage, "zap", stage.beside(6))
    names = [stage.world.terrain(stage.beside(dx)).name for dx in (3, 4)]
    assert names == ["shallow water", "crackling water"]
    statuses.start(stage.sim, HERO, Condition("core:burning", 9, 30, None))
    step(stage, 1, 0)
    assert not stage.statuses()


@both
def test_a_kicked_prop_marks_the_ground_and_leaves_time_to_get_clear(rules):
    stage = room(rules, ".....p", "...@I.")
    (post,) = all_of(stage, "post")
    before = left(stage), left(stage, post)
    do_deed(stage, "kick_prop")
    assert stage.world.position[HERO] in stage.scene.map.threatened
    step(stage, -1, 0)
    step(stage, -1, 0)
    wait(stage, 3)
    assert left(stage) == before[0] and left(stage, post) < before[1]
    assert not stage.scene.map.threatened


def test_a_body_flung_at_a_prop_snaps_it():
    stage = room("endurance", "@pI.")
    use(stage, "heave")
    assert stage.beside() in stage.scene.map.threatened


def test_crockery_is_heard():
    stage = room("endurance", "@;#..")
    rat = stage.spawn("rat", stage.beside(3), mood="unaware")
    del stage.world.tables.keeps_post[rat]
    stage.world.conditions[rat].append(Condition("core:stunned", 9, 1, None))
    stage.sim.changed(rat)
    step(stage, 1, 0)
    assert stage.world.mind[rat].goal == stage.world.position[HERO]
