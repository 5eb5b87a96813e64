"""The Still Deep: its moving ground, what its creatures ask, and its last fight."""

import pytest

from game.api.commands import Step
from game.api.events import Refused
from game.engine.actions.cast import Casting, known_powers, plan_cast
from game.engine.mechanics import terrain
from game.mapgen.canvas import reachable
from game.mapgen.generate import generate
from game.modding.library import shipped_content
from game.world.run import HERO
from tests.content.test_cellars import ON_AN_OPENING, begin, blow_of_100, give
from tests.language.kit import all_of, both, harm, left, staged, wait
from tests.stage import said

GROUND = {"`": "terrain:thin_floor", "&": "terrain:pooled_dark"}


def room(*rows, rules="endurance", **monsters):
    legend = {mark: f"monster:{name}" for mark, name in monsters.items()}
    return staged(rules, "", "\n".join(rows), legend | GROUND, level=12, depth=10)


def ground(stage, at):
    return stage.world.terrain(at).id.removeprefix("core:")


def lay(stage, at, name):
    terrain.lay(stage.sim, at, stage.content.terrains[f"core:{name}"])
    stage.settle()


def usable(stage, monster):
    names = set()
    for key, power in known_powers(stage.sim, monster).items():
        try:
            plan_cast(stage.sim, Casting(monster, power, stage.world.position[HERO]))
        except Refused:
            continue
        names.add(key.removeprefix("core:"))
    return names


def test_a_broken_shardling_drops_thin_floor_which_then_mends():
    stage = room("@...x`", x="shardling")
    harm(stage, *all_of(stage, "shardling"), 1000)
    seen = []
    for _ in range(13):
        seen.append(ground(stage, stage.marks["`"]))
        wait(stage)
    assert seen == ["shard_cloud"] * 3 + ["cracking_floor"] * 3 + ["chasm"] * 5 + ["thin_floor"] * 2


@pytest.mark.parametrize("name", ["cracking_floor", "loose_slab", "shard_cloud"])
@both
def test_moving_ground_is_marked_and_hurts_but_buries_nobody(rules, name):
    stage = room("@.", rules=rules)
    here, life = stage.marks["@"], left(stage)
    lay(stage, here, name)
    assert here in stage.scene.map.threatened
    wait(stage, 3)
    assert left(stage) < life and stage.world.terrain(here).walkable


def test_a_ray_passes_through_bodies_and_burns_off_the_dark():
    stage = room("&.@.p.Y", Y="watching_prism", p="post")
    begin(stage, "watching_prism", "gathered_light")
    (post,) = all_of(stage, "post")
    life = left(stage, post)
    wait(stage, 3)
    assert left(stage, post) < life and ground(stage, stage.marks["&"]) == "pale_floor"


@pytest.mark.parametrize(
    ("rows", "monster", "percent"),
    # A crystal body takes 70 of a slash, and the rest is halved.
    [("@m", "mirror_walker", 70), ("@..m", "mirror_walker", 35), ("@m", "geode_hulk", 35)],
)
def test_what_turns_a_blow(rows, monster, percent):
    stage = room(rows, m=monster)
    assert blow_of_100(stage, HERO, *all_of(stage, monster)) == percent


def test_the_dark_shields_a_lynx():
    stage = room("@f", f="pale_lynx")
    (lynx,) = all_of(stage, "pale_lynx")
    assert blow_of_100(stage, HERO, lynx) == 100
    lay(stage, stage.marks["f"], "pooled_dark")
    assert blow_of_100(stage, HERO, lynx) == 50


def test_a_brother_pays_off_his_own_hush():
    stage = room("@...p", p="still_brother")
    (brother,) = all_of(stage, "still_brother")
    assert blow_of_100(stage, brother, HERO) == 100
    give(stage, HERO, "slowed")
    assert blow_of_100(stage, brother, HERO) == 150


def test_a_sigh_puts_a_friend_to_sleep():
    stage = room("@pq", p="post", q="dream_tapir")
    begin(stage, "dream_tapir", "heavy_breath")
    assert "post is asleep" in said(wait(stage, 3))


def test_a_listener_answers_only_after_two_blows():
    stage = room("p@....L", p="post", L="listener")
    (listener,) = all_of(stage, "listener")
    stage.do(Step(-1, 0))
    assert not stage.scene.map.threatened and not usable(stage, listener)
    for _ in range(4):
        if listener not in stage.sim.tables.windup:
            stage.do(Step(-1, 0))
    assert stage.marks["@"] in stage.scene.map.following


def test_the_order_and_the_borers_are_foes():
    stage = room("@.p.R", p="still_brother", R="ring_borer")
    assert stage.world.are_foes(*all_of(stage, "still_brother"), *all_of(stage, "ring_borer"))


@pytest.mark.parametrize(
    ("percent_lost", "powers"),
    [
        (0, {"cut_a_face"}),
        (50, {"sink_a_shaft", "wake_the_walls", "dead_air"}),
        (70, {"sink_a_shaft", "wake_the_walls", "dead_air", "turn_with_the_stone"}),
    ],
)
def test_orla_has_three_phases(percent_lost, powers):
    stage = room("@...O", O="first_delver")
    (orla,) = all_of(stage, "first_delver")
    harm(stage, orla, left(stage, orla) * percent_lost // 100)
    assert usable(stage, orla) == powers | {"strike_the_vein"}


def test_a_wall_in_the_vein_opens_orla():
    stage = room("@.w.O", O="first_delver")
    orla, life = begin(stage, "first_delver", "strike_the_vein"), left(stage)
    assert blow_of_100(stage, HERO, orla) == 50
    lay(stage, stage.marks["w"], "fallen_slab")
    while orla in stage.sim.tables.windup:
        wait(stage)
    assert left(stage) == life and blow_of_100(stage, HERO, orla) == ON_AN_OPENING


@pytest.mark.parametrize("seed", "123")
def test_the_stone_lies_in_the_arena_at_the_end_of_a_safe_way(seed):
    plan = generate(shipped_content(), seed, 12)
    (orla,) = (each.at for each in plan.monsters if each.monster == "core:first_delver")
    assert reachable(plan.safe(), plan.start)[plan.goal[::-1]]
    assert max(abs(a - b) for a, b in zip(orla, plan.goal, strict=True)) <= 3
