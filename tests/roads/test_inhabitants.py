"""What the Prop Wood, the Airways and the side floors ask of a hero."""

import pytest

from game.api.commands import Attack, Step
from game.api.events import Refused
from game.engine.mechanics.terrain import lay
from game.engine.queries.levels import experience_in
from game.engine.queries.senses import perceives
from game.world.run import HERO
from tests.content.test_cellars import blow_of_100, give
from tests.content.test_foundry import land, use
from tests.engine.kit import SURE
from tests.language.kit import all_of, both, do_deed, harm, left, staged, wait
from tests.town.kit import Run

GROUND = {
    ";": "terrain:twigs",
    ":": "terrain:chasm",
    "D": "terrain:damper",
    "O": "feature:blowhole",
}


def room(floor, *rows, rules="endurance", **monsters):
    """The stage, with the rules of this floor's region, and then one of each monster."""
    legend = {mark: f"monster:{name}" for mark, name in monsters.items()}
    stage = staged(rules, "", "\n".join(rows), GROUND | legend, level=9)
    stage.world.floor.id = f"core:{floor}"
    stage.settle()
    return stage, *(all_of(stage, name)[0] for name in monsters.values())


def stand_on(stage, terrain, entity=HERO):
    lay(stage.sim, stage.world.position[entity], stage.content.terrains[f"core:{terrain}"])


@both
@pytest.mark.parametrize(("step", "is_heard"), [(Step(1, 0), True), (Step(1, 1), False)])
def test_the_eyeless_find_whoever_steps_on_twigs(rules, step, is_heard):
    stage, pod = room("wood_four", "@;....v", ".......", rules=rules, v="shot_pod")
    assert not perceives(stage.sim, pod, HERO)
    stage.do(step)
    assert perceives(stage.sim, pod, HERO) == is_heard


def test_a_twig_with_nothing_to_hear_it_is_no_matter():
    stage, _ = room("wood_four", "@;..p", p="post")
    stage.do(Step(1, 0))
    assert not stage.statuses()


@pytest.mark.parametrize(
    ("weapon", "ground", "is_heard"),
    [("sword", "leaf_mould", True), ("sword", "hush_moss", False), ("dagger", "leaf_mould", False)],
)
def test_a_blow_is_heard_unless_it_is_a_quiet_one_or_struck_from_moss(weapon, ground, is_heard):
    stage, post = room("wood_four", "@p", p="post")
    stage.give(weapon, wear=True)
    stand_on(stage, ground)
    stage.do(Attack(stage.world.position[post]))
    assert ("heard" in stage.statuses()) == is_heard


@pytest.mark.parametrize("is_heard", [False, True])
def test_the_pod_takes_the_loud_and_the_owl_the_quiet(is_heard):
    stage, pod, owl = room("wood_four", "v..@..o", v="shot_pod", o="pit_owl")
    if is_heard:
        give(stage, HERO, "heard")
    with pytest.raises(Refused):
        use(stage, *((owl, "owl_stoop") if is_heard else (pod, "seed_shot")))
    use(stage, *((pod, "seed_shot") if is_heard else (owl, "owl_stoop")))


def test_a_grazer_turns_the_moss_to_twigs():
    stage, grazer = room("wood_four", "@..l", l="moss_grazer")
    stand_on(stage, "hush_moss")
    use(stage, grazer, "wither_moss")
    land(stage, grazer)
    assert stage.world.terrain(stage.world.position[HERO]).name == "dry twigs"


def test_the_king_post_finds_an_archer():
    stage, post = room("wood_six", "@.....K", K="old_prop")
    harm(stage, post, 2)
    wait(stage)
    assert "heard" in stage.statuses()


@both
@pytest.mark.parametrize(("ground", "tiles"), [("scoured_floor", 3), ("handline", 0)])
def test_a_blowhole_blows_straight_out_but_not_on_a_handline(rules, ground, tiles):
    stage, _ = room("wind_seven", "O@....", "g.....", rules=rules, g="goblin")
    stand_on(stage, ground)
    x, y = stage.world.position[HERO]
    for _ in range(7):
        wait(stage, stage.world.position[HERO] == (x, y))
    assert stage.world.position[HERO] == (x + tiles, y)


def test_a_flap_tips_walkers_into_the_drop_and_not_fliers():
    stage, hand, lancer = room("wind_seven", ":kOh:", "..@..", h="hook_hand", k="kite_lancer")
    do_deed(stage, "unstop_blowhole")
    assert not stage.sim.is_alive(hand) and stage.sim.is_alive(lancer)


def test_shots_go_wide_of_a_flier_until_a_damper_grounds_it():
    stage, condor = room("wind_eight", "D@....R", R="shaft_condor")
    assert blow_of_100(stage, HERO, condor) == 50
    do_deed(stage, "drop_damper")
    assert blow_of_100(stage, HERO, condor) == 150


@both
@pytest.mark.parametrize(
    ("boss", "lines"),
    [
        ("old_prop", ["sound_the_post", "read_the_roof", "ease_it_out"]),
        ("great_fan", ["read_its_gauge", "free_the_needle", "report_all_out"]),
    ],
)
def test_a_boss_stands_down_at_the_last_line_of_its_parley(rules, boss, lines):
    stage, foe = room("wood_six", "@B", rules=rules, B=boss)
    for line in lines:
        assert stage.world.is_foe_at_heart(foe)
        stage.load(SURE)
        do_deed(stage, line)
    assert stage.world.is_neutral(foe)


@pytest.mark.parametrize(("kind", "gets_up"), [("slash", True), ("blunt", False)])
def test_odd_bones_get_up_once_unless_smashed(kind, gets_up):
    stage, bones = room("one", "@.z", z="odd_bones")
    harm(stage, bones, 1000, kind)
    assert stage.sim.is_alive(bones) == gets_up


@both
def test_the_stone_heart_mends_a_bad_wound_once(rules):
    (stage,) = room("one", "@.", rules=rules)
    heart, whole = stage.give("geode_heart"), left(stage)
    harm(stage, HERO, whole // 2, "decay", by=None)
    assert heart in stage.world.item
    harm(stage, HERO, whole // 5, "decay", by=None)
    assert heart not in stage.world.item and left(stage) > whole // 2


@pytest.mark.parametrize(("floor", "experience"), [("one", 11), ("counting_house", 2)])
def test_a_side_floor_gives_a_quarter_of_the_experience(floor, experience):
    stage, goblin = room(floor, "@g", g="goblin")
    assert experience_in(stage.sim, goblin) == experience


@pytest.mark.parametrize("is_cut", [False, True])
def test_the_powder_racks_go_up_unless_the_fuse_is_cut(is_cut):
    run = Run()
    run.clear_foes()
    run.go("powder_store")
    run.clear_foes()
    if is_cut:
        run.stand_by("burning_fuse")
        run.do("cut_fuse")
    run.wait(1)
    assert (run.find("powder_rack") is not None) == is_cut


def test_the_ossuarys_dark_stays_in_it():
    run = Run()
    run.go("ossuary")
    assert run.sim.sight_radius(HERO) == 3
    run.clear_foes()
    run.go("one")
    assert run.sim.sight_radius(HERO) == 8
