"""Each charged tool does what it says, and is worth most where it is the right one."""

import pytest

from game.api.commands import Attack, Step, Use
from game.engine.mechanics.terrain import lay
from game.world.run import HERO
from tests.content.gear import ground, lost, pave, staged, use
from tests.engine.kit import CONTENT, HOPELESS, afflict, both, harm, wait

TOOLS = [each for each in CONTENT.items.values() if each.category == "tackle"]
CORRIDOR = """
    ###########
    #@........#
    ###########
"""


@both
def test_a_grapnel_hauls_a_foe_in(rules):
    stage = staged(rules)
    foe = stage.spawn("peg", stage.beside(6))
    here = stage.beside(0)
    use(stage, "grapnel", stage.beside(6))
    assert (stage.beside(0), stage.world.position[foe]) == (here, stage.beside(1))


@both
@pytest.mark.parametrize(("anchor", "gap"), [(None, 6), ("rock", 5)])
def test_a_grapnel_hauls_the_hero_over_a_chasm_to_what_will_not_move(rules, anchor, gap):
    stage = staged(rules)
    pave(stage, "chasm", stage.beside(2))
    if anchor:
        stage.spawn(anchor, stage.beside(6))
    landing = stage.beside(gap)
    use(stage, "grapnel", stage.beside(6))
    assert stage.beside(0) == landing


@both
def test_bellows_blow_a_foe_into_coals_and_clear_gas_off_the_ground_beneath(rules):
    stage = staged(rules)
    foe, gassed = stage.spawn("peg"), stage.beside(2, 1)
    pave(stage, "coals", stage.beside(5))
    pave(stage, "water", gassed)
    lay(stage.sim, gassed, stage.content.terrains["core:poison_gas"])
    use(stage, "bellows", stage.beside(3))
    wait(stage)
    assert stage.world.position[foe] == stage.beside(5) and lost(stage, foe)
    assert ground(stage, gassed) == "water"


@both
def test_props_shut_a_foe_out_let_shots_through_and_then_fall(rules):
    stage = staged(rules, CORRIDOR)
    stage.give("short_bow", wear=True)
    foe = stage.spawn("walker")
    use(stage, "pit_props", stage.beside())
    wait(stage, 3)
    assert ground(stage, stage.beside()) == "props"
    at = stage.world.position[foe]
    assert at[0] >= stage.beside(2)[0] and not stage.engine.aim(Attack(at)).refusal
    wait(stage, 6)
    assert ground(stage, stage.beside()) == "cellar_floor"


@both
def test_a_drill_holes_armour_and_walls_but_not_the_outer_wall(rules):
    stage = staged(rules, CORRIDOR)
    use(stage, "rock_drill", stage.beside(0, 1))
    assert ground(stage, stage.beside(0, 1)) == "rubble"
    foe = stage.spawn("peg")
    use(stage, "rock_drill", stage.beside())
    assert stage.statuses(foe) == ["holed"]
    pave(stage, "cellar_floor", (1, 1))
    stage.world.place(HERO, (1, 1))
    stage.settle()
    stage.engine.submit(Use(stage.give("rock_drill"), (0, 1)))
    assert ground(stage, (0, 1)) == "cellar_wall"


@both
def test_powder_waits_then_throws_whoever_is_within_two_and_breaks_cracked_walls(rules):
    stage = staged(rules)
    near, far = stage.spawn("peg", stage.beside(5)), stage.spawn("peg", stage.beside(4, 3))
    pave(stage, "cracked_wall", stage.beside(4, -1))
    use(stage, "blasting_powder", stage.beside(4))
    assert not lost(stage, near)
    wait(stage, 2)
    assert lost(stage, near) and not lost(stage, far) and not lost(stage, HERO)
    # Three dice and the hero's level, and then one die of fire.
    assert rules == "mugen" or lost(stage, near) == 3 * 2 + 1 + 2
    assert stage.world.position[near] == stage.beside(7)
    assert ground(stage, stage.beside(4, -1)) == "rubble" and not stage.world.feature


@both
def test_powder_does_not_spare_its_user(rules):
    stage = staged(rules)
    use(stage, "blasting_powder", stage.beside(2))
    wait(stage, 3)
    assert lost(stage, HERO)


@both
def test_a_lamp_blinds_what_is_in_front_and_halts_the_dead(rules):
    stage = staged(rules)
    foes = [("peg", 3), ("dead_peg", 4), ("peg", -2)]
    foes = [stage.spawn(kind, stage.beside(gap)) for kind, gap in foes]
    use(stage, "shuttered_lamp", stage.beside(3))
    assert [stage.statuses(each) for each in foes] == [["blind"], ["blind", "stunned"], []]


@both
def test_a_smudge_pot_shakes_off_the_foes_around(rules):
    stage = staged(rules)
    foe = stage.spawn("peg")
    use(stage, "smudge_pot")
    assert (stage.world.mind[foe].mood, ground(stage, stage.beside(0))) == ("unaware", "smoke")


@both
def test_a_knocker_draws_a_foe_off_and_runs_down(rules):
    stage = staged(rules)
    foe = stage.spawn("goblin", stage.beside(3))
    use(stage, "clockwork_knocker", stage.beside(7))
    wait(stage, 3)
    assert stage.world.position[foe][0] >= stage.beside(6)[0]
    wait(stage, 6)
    assert list(stage.world.mind) == [foe]


@both
@pytest.mark.parametrize("tool", [None, "shift_whistle", "bellows"])
def test_a_whistle_or_a_gust_breaks_a_wind_up(rules, tool):
    stage = staged(rules)
    foe = stage.spawn("slammer")
    assert any(wait(stage) and foe in stage.world.tables.windup for _ in range(9))
    if tool:
        use(stage, tool, stage.beside() if tool == "bellows" else None)
    wait(stage, 2)
    assert bool(lost(stage, HERO)) == (tool is None)


@both
def test_a_mantlet_lets_a_fifth_through_until_the_hero_moves(rules):
    stage = staged(rules)
    use(stage, "mantlet")
    assert harm(stage, HERO, 10, "fire") == 2
    stage.do(Step(1, 0))
    assert harm(stage, HERO, 10, "fire") == 10


@both
def test_oil_slows_and_makes_fire_half_as_bad_again(rules):
    stage = staged(rules)
    foe = stage.spawn("peg", stage.beside(2))
    use(stage, "oil_can", stage.beside(2))
    assert "slowed" in stage.statuses(foe) and harm(stage, foe, 10, "fire") == 15
    assert ground(stage, stage.beside(3, 1)) == "oil"


@both
def test_a_blowlamp_draws_a_line_of_fire_and_burns_its_user_free(rules):
    stage = staged(rules)
    afflict(stage, "webbed")
    use(stage, "blowlamp", stage.beside(2))
    assert [ground(stage, stage.beside(n)) for n in range(1, 6)] == ["fire"] * 4 + ["cellar_floor"]
    assert not stage.statuses()


@both
def test_firedamp_confuses_and_a_spark_sets_it_off(rules):
    stage = staged(rules)
    foe = stage.spawn("peg", stage.beside(6))
    use(stage, "firedamp_bladder", stage.beside(6))
    assert "confused" in stage.statuses(foe) and not lost(stage, foe)
    use(stage, "magneto", stage.beside(6))
    wait(stage)
    # The spark is one die, and the flash two and the floor's danger.
    assert lost(stage, foe) >= 2 + 2 * 2 + 1


@both
def test_a_pump_douses_its_user_and_sets_a_foe_up_for_the_magneto(rules):
    stage = staged(rules)
    wet, dry = stage.spawn("peg", stage.beside(3)), stage.spawn("peg", stage.beside(6))
    afflict(stage, "burning")
    use(stage, "stirrup_pump", stage.beside(3))
    assert not stage.statuses() and stage.world.position[wet] == stage.beside(4)
    assert harm(stage, wet, 10, "shock") == 20
    use(stage, "magneto", stage.beside(5))
    assert ("stunned" in stage.statuses(wet), stage.statuses(dry)) == (True, [])
    assert ground(stage, stage.beside(4)) == "live_water"


def aim_of(stage, tool):
    power = CONTENT.abilities[tool.releases]
    return stage.beside(1 if power.shape == "touch" else 3 if power.range else 2), power.reach


@both
@pytest.mark.parametrize("tool", TOOLS, ids=lambda each: each.id)
def test_an_empty_tool_is_kept_and_refuses(rules, tool):
    stage = staged(rules)
    item, (at, reach) = stage.give(tool.id), aim_of(stage, tool)
    stage.world.tables.charges[item] = 1
    stage.load(*[HOPELESS] * 9)
    stage.do(Use(item, at if reach else None), insist=True)
    assert "no charges" in stage.refusal(Use(item, at if reach else None))


def worth(rules, name, *kinds, friendly=False, status=None):
    stage = staged(rules)
    at, reach = aim_of(stage, CONTENT.items[f"core:{name}"])
    for kind, dy in zip(kinds, (0, 1, -1), strict=False):
        entity = stage.spawn(kind, (at[0], at[1] + dy))
        if friendly:
            stage.befriend(entity)
        if status:
            afflict(stage, status, entity)
    stage.settle()
    aim = stage.engine.aim(Use(stage.give(name), at if reach else None))
    return 0 if aim.refusal else aim.worth


# The careful bot spends a charge only on what is worth more than this.
PREMIUM = 0.2
CROWD = ["goblin"] * 3
FOR_A_CROWD = (
    "bellows", "blasting_powder", "blowlamp", "firedamp_bladder", "magneto", "oil_can", "pit_props",
    "rock_drill", "shift_whistle", "shuttered_lamp", "smudge_pot", "stirrup_pump",
)  # fmt: skip


@both
@pytest.mark.parametrize("name", FOR_A_CROWD)
def test_a_tool_is_worth_a_charge_on_foes_and_nothing_on_friends_or_air(rules, name):
    assert worth(rules, name, *CROWD) > PREMIUM
    assert worth(rules, name) == 0 >= worth(rules, name, *CROWD, friendly=True)


@both
def test_worth_follows_the_state_of_the_foe(rules):
    assert worth(rules, "magneto", "peg") < PREMIUM
    assert worth(rules, "magneto", "peg", status="drenched") > PREMIUM
    assert worth(rules, "bellows", "rock") == worth(rules, "pit_props", "rock") == 0


@pytest.mark.parametrize("region", ["cellars", "galleries", "wood", "foundry", "airways", "deep"])
def test_a_drill_cuts_the_walls_of_every_region(region):
    stage = staged("endurance", CORRIDOR)
    pave(stage, stage.sim.content.regions[f"core:{region}"].wall, stage.beside(0, 1))
    use(stage, "rock_drill", stage.beside(0, 1))
    assert ground(stage, stage.beside(0, 1)) == "rubble"
