"""The shipped machines: each solution, each danger, and how the seed deals them."""

import re
from collections import Counter

import pytest

from game.api.commands import Step, Use, Wait
from game.core.grid import neighbours
from game.engine.mechanics import minds
from game.modding.library import shipped_content
from game.packs.schemas.vaults import Machine
from game.world.run import HERO
from tests.content.set_pieces import Visit, in_turn
from tests.language.kit import both
from tests.stage import said

# By machine: how to play it, and how many prizes that hands over or brings within a safe walk.
# The ways that take footwork or a riddle have tests of their own, below.
WAYS = {
    "time_lock": {
        "wind_clock_fully": 2,
        "wind_clock_once": 2,
        "stop_pendulum 40": 2,
        "+scrap +scrap wedge_pendulum": 2,
    },
    "long_service": {
        "break_slot": 1,
        "+service_token spend_token": 1,
        "+scrap file_false_token +service_token spend_token": 2,
        "pick_award_case": 1,
    },
    "three_pulls": {"trace_wires": 2},
    "robbed_pillars": {
        "hew_out hew_out": 2,
        "ease_out ease_out ease_out ease_out": 4,
        "+roof_timber hew_out set_timber hew_out hew_out": 3,
    },
    "two_cages": {
        "ride_cage draw_cage_bolt": 2,
        "crank_cage_winch": 2,
        "grease_cage_winch": 2,
        "+scrap trip_cage_empty": 2,
    },
    "hog_scale": {"haul_beam": 3, "shift_poise": 3, "+ration bait_pan": 3},
    "vergers_key": {
        "snatch_key turn_vestry_key": 2,
        "say_his_office turn_vestry_key": 2,
        "swap_key turn_vestry_key": 2,
        "pick_vestry_lock": 2,
    },
    "twin_sumps": {
        "drain_flask_sump": 2,
        "splice_belt drain_flask_sump drain_armour_sump": 4,
        "+hide new_belt drain_armour_sump drain_flask_sump": 4,
    },
    "tail_race": {"stave_siphon open_lodged_chest": 2, "let_air_in open_lodged_chest": 2},
    "sluice": {"shout_down_pipe take_dry_scrolls": 2, "trickle_sluice take_dry_scrolls": 2},
    "slow_fruit": {
        "open_stopcock 61 split_gourd": 3,
        "force_gourd split_gourd": 3,
        "+spring_water water_gourd 61 split_gourd": 3,
    },
    "ear_bed": {"set_bath reach_into_bracket": 2, "hum_to_threads reach_into_bracket": 2},
    "truffle_ground": {"read_mounds dig_mound": 2},
    "last_melt": {
        "grab_ladle pour_on_lead": 2,
        "rig_ladle pour_in_mould": 1,
        "+hide wrap_ladle pour_in_mould": 1,
        "chisel_lead": 2,
    },
    "steam_lock": {
        "stoke_boiler stoke_boiler bleed_boiler stoke_boiler bleed_boiler": 2,
        "feather_valve": 2,
        "tie_down_valve": 2,
    },
    "runaway_tub": {"loose_tub_at_wall": 2, "rerail_tub loose_tub_at_guards loose_tub_at_wall": 2},
    "wind_organ": {"play_by_ear": 2, "+hide +hide stop_both_pipes": 2},
    "air_door": {"throw_air_door": 2, "hang_brattice": 2, "crack_air_door": 2},
    "hanging_basket": {"shut_louvre haul_rope haul_rope haul_rope haul_rope": 2, "belay_rope": 2},
    "three_prisms": {
        "turn_west_prism turn_middle_prism turn_east_prism": 3,
        "reckon_angles": 3,
        "crack_prism": 3,
    },
    "vigil": {"sing_vigil": 3},
    "asking_glass": {"give_glass_blood": 3, "give_glass_face": 3, "outstare_glass": 3},
}
# What loses the prize, or leaves it where it was.
BLUNDERS = {
    "time_lock": "wind_clock_once 38",
    "long_service": "+scrap !file_false_token 2",
    "slow_fruit": "open_stopcock 185",
    "steam_lock": "stoke_boiler stoke_boiler stoke_boiler",
    "three_prisms": "turn_middle_prism",
    "hog_scale": "!haul_beam",
}


def visit(rules, machine):
    return Visit(rules).show("machine", machine)


def winnings(stage, act):
    """How many finds come to hand or within reach, leaving out those that it is lent or uses up."""
    world = stage.world
    reach, made = stage.items_in_reach(), set(world.item)
    lent = []
    give = stage.give
    stage.give = lambda name: lent.append(give(name))
    act()
    new = {each for each in world.item if each not in made and each not in lent}
    kept = [each for each in world.inventory[HERO].items if each in new]
    return len(kept) + len(stage.items_in_reach() - reach - new)


def step_to(stage, at):
    x, y = stage.world.position[HERO]
    return stage.do(Step(at[0] - x, at[1] - y), insist=True)


def step_onto(stage, tiles):
    """From a neighbouring tile that is not one of them."""
    stage.stand([near for at in tiles for near in neighbours(at) if near not in tiles])
    here = stage.world.position[HERO]
    return step_to(stage, next(at for at in neighbours(here) if at in tiles))


def marked(stage, mark):
    return stage.world.floor.marks[mark]


@pytest.mark.parametrize(
    ("rules", "machine", "script"), in_turn((m, s) for m, ways in WAYS.items() for s in ways)
)
def test_each_way_wins_its_prize(rules, machine, script):
    stage = visit(rules, machine)
    assert winnings(stage, lambda: stage.play(script)) == WAYS[machine][script]


@pytest.mark.parametrize("machine", BLUNDERS)
def test_a_blunder_wins_nothing(machine):
    stage = visit("endurance", machine)
    assert winnings(stage, lambda: stage.play(BLUNDERS[machine])) == 0


@pytest.mark.parametrize(
    ("machine", "item"), [("long_service", "service_token"), ("robbed_pillars", "roof_timber")]
)
def test_what_a_machine_needs_lies_within_a_safe_walk(machine, item):
    stage = visit("endurance", machine)
    stage.stand(stage.find(item))


@both
def test_the_safe_does_not_shut_on_a_hero_inside(rules):
    stage = visit(rules, "time_lock")
    stage.play("wind_clock_once")
    inside = next(at for at in marked(stage, "safe") if stage.world.items_at(at))
    stage.stand([inside])
    stage.wait(40)
    stage.stand([stage.world.floor.start])


@both
@pytest.mark.parametrize("is_right", [True, False])
def test_the_riddle_names_the_pull_that_lifts_the_gate(rules, is_right):
    stage = visit(rules, "three_pulls")
    pulls = [
        each for each in ("rope", "lamp", "bird") if bool(stage.find(f"{each}_riddle")) == is_right
    ]
    assert winnings(stage, lambda: stage.play(f"pull_{pulls[0]}")) == 2 * is_right
    ground = stage.world.terrain(stage.world.position[HERO]).id
    assert (ground == "core:sagging_roof") != is_right and not stage.find("bell_pulls")


@both
def test_at_a_strain_of_four_the_roof_buries_the_other_pillars(rules):
    stage = visit(rules, "robbed_pillars")
    stage.play("hew_out hew_out")
    life = stage.life()
    stage.wait(4)
    kinds = ("blade", "flask", "tool", "scroll")
    assert stage.life() < life and not any(stage.find(f"{each}_pillar") for each in kinds)


def test_riding_the_cage_changes_places_with_its_tenant():
    stage = visit("endurance", "two_cages")
    (tenant,) = stage.foes()
    stage.play("ride_cage")
    assert stage.world.position[HERO] in marked(stage, "cage")
    assert stage.world.position[tenant] not in marked(stage, "cage")


@both
def test_a_boar_that_chases_the_hero_over_the_pan_tips_it(rules):
    stage = visit(rules, "hog_scale")
    (boar,), pans = stage.foes(), stage.find("hog_pan")

    def lure():
        assert winnings(stage, lambda: step_onto(stage, pans)) == 0
        stage.stand(
            [
                at
                for at in neighbours(stage.find("scale_beam")[0])
                if at not in pans and not set(neighbours(at)) & set(marked(stage, "sty"))
            ]
        )
        minds.set_on_hero(stage.sim, boar)
        for _ in range(6):
            if stage.world.position[boar] in marked(stage, "sty"):
                stage.wait(1)
        stage.wait(1)

    assert winnings(stage, lure) == 3


@pytest.mark.parametrize(
    ("script", "woken"),
    [("snatch_key", 2), ("topple_effigy snatch_key", 1), ("!swap_key", 2), ("swap_key", 0)],
)
def test_the_key_wakes_the_effigies_that_still_stand(script, woken):
    stage = visit("endurance", "vergers_key")
    stage.play(script)
    assert len(stage.find("effigy")) == woken


@both
@pytest.mark.parametrize("first", ["drug_stew", "+ration thicken_stew"])
def test_the_gong_empties_the_plate_room_into_the_hall(rules, first):
    stage = visit(rules, "dinner_gong")
    stage.play(f"{first} strike_gong 10")
    goblins = stage.foes()
    assert len(goblins) == 3 and all("asleep" in stage.statuses(each) for each in goblins)
    assert all(stage.world.position[each] in marked(stage, "table") for each in goblins)


def test_the_full_flood_takes_the_guards_and_the_scrolls():
    stage = visit("mugen", "sluice")
    assert len(stage.foes()) == 3
    stage.play("throw_sluice_wide")
    assert not stage.foes() and not stage.find("paper_press")


def test_the_pump_has_one_run():
    stage = visit("endurance", "twin_sumps")
    stage.play("drain_flask_sump")
    assert stage.offer("drain_armour_sump").refusal == "The belt has parted."


@both
@pytest.mark.parametrize(
    ("first", "place", "is_swept"),
    [("", "race", True), ("", "niche", False), ("stave_siphon", "race", False)],
)
def test_a_surge_sweeps_the_race_but_not_its_niches(rules, first, place, is_swept):
    stage = visit(rules, "tail_race")
    stage.play(first)
    stage.stand(marked(stage, place))
    stage.wait(13)
    assert (stage.world.position[HERO] in marked(stage, "bank")) == is_swept


@both
@pytest.mark.parametrize(
    ("first", "snaps", "is_open"), [("", 3, True), ("", 4, False), ("set_bath", 4, True)]
)
def test_the_bracket_shuts_at_the_fourth_twig(rules, first, snaps, is_open):
    stage = visit(rules, "ear_bed")
    stage.play(first)
    for _ in range(snaps):
        step_onto(stage, marked(stage, "twigs"))
    assert bool(stage.find("listening_bracket")) == is_open


@both
@pytest.mark.parametrize("first", ["coax_hog", "+ration feed_hog"])
def test_the_hog_finds_the_right_mound(rules, first):
    stage = visit(rules, "truffle_ground")
    stage.play(first)
    (hog,) = stage.world.mind
    mounds = marked(stage, "mounds")
    stage.world.place(hog, mounds[0])
    step_onto(stage, mounds[1:])
    assert not stage.find("rotten_mound") and not stage.find("truffle_hog")
    assert winnings(stage, lambda: stage.play("dig_mound")) == 2


@both
def test_a_bare_ladle_burns_and_there_is_one_pour(rules):
    stage = visit(rules, "last_melt")
    life = stage.life()
    stage.play("grab_ladle 13 pour_in_mould")
    assert stage.life() < life and not stage.statuses()
    stage.stand(neighbours(stage.find("last_melt")[0]))
    assert not stage.offer("grab_ladle")


@pytest.mark.parametrize(
    ("machine", "terrain", "item", "prizes"),
    [
        ("last_melt", "leaded_gate", "blowlamp", 2),
        ("runaway_tub", "buffer_stop", "blasting_powder", 2),
        ("three_prisms", "solid_shadow", "scroll_of_sunburst", 3),
    ],
)
def test_a_tool_or_a_spell_opens_the_way(machine, terrain, item, prizes):
    stage = Visit("endurance", hero_class="mystic", level=12).show("machine", machine)
    world = stage.world
    for foe in stage.foes():
        world.destroy(foe)
    rows, columns = (world.floor.tiles == world.palette.index[f"core:{terrain}"]).nonzero()
    gate = (columns.item(), rows.item())
    stage.stand(neighbours(gate))
    tool = stage.give(item)

    def use():
        stage.load(20)
        aim = {"blowlamp": gate, "blasting_powder": world.position[HERO]}.get(item)
        stage.do(Use(tool, aim), insist=True)
        stage.wait(7)

    assert winnings(stage, use) == prizes


@both
def test_the_organ_opens_to_the_call_that_the_crack_whistles(rules):
    stage = visit(rules, "wind_organ")
    call = next(each for each in ("rising", "falling", "rocking") if stage.find(f"{each}_call"))
    heard = said(stage.try_deed(f"hear_{call}_call")).lower()
    notes = " ".join(f"sound_{note}_pipe" for note in re.findall(r"\b(low|high)\b", heard))
    assert winnings(stage, lambda: stage.play("sound_low_pipe " * 4)) == 0
    assert winnings(stage, lambda: stage.play(notes)) == 2


@both
def test_hauling_in_a_gust_loses_the_rope_and_hauling_in_lulls_does_not(rules):
    stage = visit(rules, "hanging_basket")
    life = stage.life()
    assert winnings(stage, lambda: stage.play("haul_rope " * 4)) == 0 and stage.life() < life
    is_gusting, life = True, stage.life()
    for _ in range(20):
        if not stage.find("basket_rope"):
            break
        told = said(stage.do(Wait()) if is_gusting else stage.try_deed("haul_rope"))
        is_gusting = "A gust takes" in told or (is_gusting and "wind drops" not in told)
    assert not stage.find("basket_rope") and stage.life() == life


@both
@pytest.mark.parametrize("stays", [True, False])
def test_the_vigil_is_kept_by_staying_on_the_stones(rules, stays):
    stage = visit(rules, "vigil")
    stage.stand(marked(stage, "ring"))

    def keep():
        stage.play("shade_candle 2")
        if not stays:
            stage.stand([stage.world.floor.start])
        stage.wait(8)

    assert winnings(stage, keep) == 3 * stays


def test_lighting_the_vigil_openly_brings_foes():
    stage = visit("endurance", "vigil")
    stage.stand(marked(stage, "ring"))
    stage.play("light_candle")
    assert len(stage.find("shardling")) == 2


def test_the_glass_takes_gear_that_is_in_use():
    stage = visit("endurance", "asking_glass")
    stage.give("dagger", wear=True)
    assert winnings(stage, lambda: stage.play("give_glass_gear")) == 3 and not stage.carried()


def test_every_region_has_machines_of_its_own():
    machines = [each for each in shipped_content().all(Machine).values() if each.sort == "machine"]
    owners = Counter(region[5:] for each in machines for region in each.regions)
    assert len(machines) >= 20 and len(WAYS) + 1 == len(machines)
    assert owners == dict.fromkeys(
        ("cellars", "galleries", "wood", "foundry", "airways", "deep"), 3
    )
