"""M7, M9, M10, M13 and the levels of M16."""

import pytest

from game.api.commands import Descend, Equip, Feat, Unequip, Use
from game.mapgen.generate import generate
from game.world.run import HERO
from tests.rules.helpers import PACK, line, mugen, points, strike, train
from tests.stage import Stage


def unspent(stage):
    return int(line(stage, "Unspent points"))


def earn_100(stage):
    stage.do(Use(stage.give("t_lesson")))
    if stage.engine.view().choice:
        stage.do(points())


@pytest.mark.parametrize(
    ("level", "perks"),
    [
        (2, "rank0"),
        (3, "rank0 rank1 first"),
        (6, "rank0 rank1 first rank2"),
        (13, "rank0 rank1 first rank2 rank3 third rank4 rank5 fifth"),
    ],
)
def test_m7_each_rank_gives_a_perk_and_odd_ranks_the_ancients_gift(level, perks):
    boons = mugen("sage", level=level).world.tables.talents[HERO].boons
    assert [key.removeprefix("test:t_") for kind, key in boons if kind == "perk"] == perks.split()


@pytest.mark.parametrize(
    ("intellect", "fortune", "granted"), [(1, 1, 17), (10, 3, 36), (4, 10, 65)]
)
def test_m9_level_1_gives_11_plus_intellect_and_fortune_5_a_point(intellect, fortune, granted):
    assert unspent(mugen(int=intellect, frtn=fortune)) == granted


def test_m9_a_level_uses_the_actual_intellect_of_that_moment_and_points_stay():
    stage = mugen()
    yoke = stage.give("t_yoke", wear=True)
    assert unspent(stage) == 41
    earn_100(stage)
    stage.do(Unequip(yoke))
    assert unspent(stage) == 41 + 12


def test_m9_a_point_of_fortune_pays_once():
    stage = mugen()
    crown = stage.give("t_crown")
    for command in (Equip(crown), Unequip(crown), Equip(crown)):
        stage.do(command)
        assert unspent(stage) == 41 + 25


def test_m9_fortune_that_a_starting_kit_lowers_does_not_pay_twice():
    stage = Stage("t_jinxed", toml=PACK)
    assert (line(stage, "Fortune"), unspent(stage)) == ("3", 41)
    stage.do(Unequip(stage.world.inventory[HERO].worn["ring"]))
    assert unspent(stage) == 41


@pytest.mark.parametrize(("level", "cap"), [(1, 20), (4, 35)])
def test_m9_a_skill_holds_at_most_15_plus_5_times_level(level, cap):
    stage = mugen(level=level)
    stage.do(Feat("train"))
    assert "M9" in stage.refusal(points(bows=cap + 1))
    stage.do(points(bows=cap))
    assert line(stage, "Bows") == f"+{cap // 5}"


def test_m9_points_cannot_be_overspent_or_taken_back():
    stage = mugen()
    train(stage, bows=20)
    stage.do(Feat("train"))
    assert "42, not 41" in stage.refusal(points(traps=20, barter=2))
    assert "cannot be 19" in stage.refusal(points(bows=19))


def test_m10_the_seven_magic_skills_are_summed_and_then_halved():
    stage = mugen(level=2)
    schools = ("alteration", "incantation", "evocation", "healing_magic", "illusion", "necromancy")
    train(stage, **dict.fromkeys(schools, 3), personal_magic=5, mugen_guns=20)
    assert stage.meter("Magic").maximum == 75 + 6 + 11


def floor_two(fortune, seed):
    stage = mugen(frtn=fortune, seed=seed)
    stage.add_stairs(stage.world.position[HERO])
    stage.sim.rules.pacing.order = lambda entities: [HERO]  # Nothing stirs before we look.
    stage.do(Descend())
    world = stage.world
    lying = [(item, world.position[e]) for e, item in world.item.items() if e in world.position]
    others = [(each.kind, world.position[e]) for e, each in world.creature.items()]
    others += [(each.kind, world.position[e]) for e, each in world.feature.items()]
    return stage, lying, others


def test_m13_fortune_betters_and_adds_to_what_the_seed_placed_and_moves_nothing():
    bettered = 0
    for seed in "123":
        stage, lucky, lucky_others = floor_two(10, seed)
        poor_stage, poor, poor_others = floor_two(1, seed)
        placed = generate(stage.content, seed, 2, "mugen").items
        assert lucky_others == poor_others
        assert (stage.world.floor.tiles == poor_stage.world.floor.tiles).all()
        for found in (lucky, poor):
            for (item, at), (seeded, spot) in zip(found[: len(placed)], placed, strict=True):
                assert (item.kind, item.count, at) == (seeded.kind, seeded.count, spot)
                assert item.plus >= seeded.plus
        bettered += sum(
            a.plus - b.plus for (a, _), (b, _) in zip(lucky, poor[: len(placed)], strict=False)
        )
        # With no skill trained, only trinkets suit. The pack gives three finds at Fortune 10.
        finds = [stage.content.items[item.kind].category for item, _ in lucky[len(placed) :]]
        assert finds == ["trinket"] * 3
        assert len(poor) <= len(placed) + 1
    assert bettered > 0


def test_m16_the_next_level_comes_at_level_times_100_xp_and_the_count_starts_again():
    stage = mugen()
    earn_100(stage)
    assert line(stage, "XP") == "0/200"
    assert line(stage, "Health") == "265/265"
    earn_100(stage)
    assert line(stage, "XP") == "100/200"


def test_m16_xp_beyond_the_target_counts_toward_the_next_level():
    stage = mugen()
    for _ in range(2):
        stage.spawn("t_straw")
        strike(stage, 19)
    assert line(stage, "XP") == "20/200"
