"""Vaults that are placed together, and what their parts do to each other."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.api.commands import PickUp, Step
from game.core.grid import direction, distance, neighbours
from game.engine.mechanics.floors import enter_floor, move_in
from game.mapgen import vaults
from game.mapgen.generate import showroom
from game.modding.library import load_packs
from game.modding.sandbox import Sandbox
from game.packs.problems import PackError
from game.play.heroes import find_build
from game.world.run import HERO
from tests.engine.drawn import EXAMPLES, box, can_walk, check_sound, marked, plans, vault
from tests.engine.invariants import check_invariants
from tests.engine.kit import attempt, deed_offers
from tests.packs.writing import pack
from tests.stage import Stage

PARTS = "".join(vault(box(6, 4, name), marked(name), name) for name in "abc")
BY_SORT = "[patch.floor.one]\nvaults.own = [1, 1]\n"
BY_ID = '[patch.floor.one]\nsure_machines = ["m"]\n'
THREE = '{ vault = "a" }, { vault = "b" }, { vault = "c" }'


def machine(parts, keys=""):
    return f'[machine.m]\nsort = "own"\nparts = [{parts}]\n{keys}\n'


def gap(plan, one, other):
    """The tiles between two boxes, whose walls are not marked."""
    return min(distance(a, b) for a in plan.marks[one] for b in plan.marks[other]) - 3


@pytest.mark.parametrize("asking", [BY_SORT, BY_ID])
def test_the_parts_are_placed_together_and_apart(asking):
    for plan in plans(PARTS + machine(THREE, "apart = 22") + asking):
        check_sound(plan)
        assert all(gap(plan, *pair) >= 22 for pair in combinations("abc", 2))


def test_with_no_room_for_one_part_none_is_placed():
    toml = PARTS + vault(box(66, 30), "frequency = 0") + machine(THREE, "apart = 20")
    assert not any(plan.marks for plan in plans(toml + BY_SORT + 'sure_vaults = ["v"]'))


@pytest.mark.parametrize("keys", ["depths = [2, 3]", 'regions = ["deep"]', "frequency = 0"])
def test_a_machine_keeps_to_its_floors_and_its_parts_never_come_alone(keys):
    assert not any(plan.marks for plan in plans(PARTS + machine(THREE, keys) + BY_SORT, 12))
    assert plans(PARTS + machine(THREE, keys) + BY_ID, 1)[0].marks


@pytest.mark.parametrize("asking", [BY_SORT, BY_ID])
@pytest.mark.parametrize("entry", ["[machine.m]\n", "[vault.b]\n"])
def test_a_failed_condition_on_it_or_on_a_needed_part_keeps_it_all_away(asking, entry):
    toml = (PARTS + machine(THREE) + asking).replace(entry, entry + 'if = "depth > 5"\n')
    assert plans(toml, 1)[0].marks
    assert not plans(toml, 1, holds=lambda *_: False)[0].marks


def test_a_part_may_be_optional_or_a_choice():
    parts = (
        '{ one_of = [{ vault = "a", weight = 2 }, { vault = "b" }] }, { vault = "c", chance = 50 }'
    )
    found = {"".join(sorted(plan.marks)) for plan in plans(PARTS + machine(parts) + BY_ID, 30)}
    assert found == {"a", "b", "ac", "bc"}


def test_an_optional_part_gives_way_when_there_is_no_room():
    parts = '{ vault = "a" }, { vault = "b", chance = 99 }'
    for plan in plans(PARTS + machine(parts, "apart = 70") + BY_ID):
        assert plan.marks.keys() & {"a", "b"} == {"a"}


def test_a_sure_machine_is_there_even_when_scattering_fails(monkeypatch):
    monkeypatch.setattr(vaults, "arrange", lambda *_: None)
    for plan in plans(PARTS + machine(THREE, "apart = 22") + BY_ID):
        check_sound(plan)
        assert all(gap(plan, *pair) >= 22 for pair in combinations("abc", 2))


@settings(max_examples=10)
@given(
    st.lists(st.tuples(st.integers(3, 40), st.integers(3, 20)), min_size=2, max_size=5),
    st.integers(2, 30),
)
def test_any_sure_machine_that_loads_is_placed_whole(sizes, apart):
    names = "abcde"[: len(sizes)]
    toml = "".join(vault(box(*s, n), marked(n), n) for n, s in zip(names, sizes, strict=True))
    toml += machine(", ".join(f'{{ vault = "{name}" }}' for name in names), f"apart = {apart}")
    try:
        floors = plans(toml + BY_ID, 2)
    except PackError as error:
        assert "no floor has room" in str(error)
        return
    for plan in floors:
        check_sound(plan)
        assert can_walk(plan, *(plan.marks[name][0] for name in names))
        assert gap(plan, "a", "b") >= apart


def test_the_sandbox_calls_a_machine_up(tmp_path):
    folder = pack(tmp_path, EXAMPLES)
    content = load_packs([folder]).content
    sandbox = Sandbox([folder], content, find_build(content, None, "fighter", {}), 1)
    sandbox.call_up(next(each for each in sandbox.exhibits() if each.id == "mod:sluice"))
    assert "basin" in sandbox.engine.world.floor.marks


def _stand_beside(stage, at):
    stage.world.place(HERO, next(filter(stage.world.is_free, neighbours(at))))
    stage.settle()


def _clear_monsters(stage):
    for entity in list(stage.world.mind):
        stage.world.destroy(entity)


@pytest.mark.parametrize("hero", ["fighter", "minstrel"])
def test_a_lever_floods_a_hall_in_another_part(hero):
    stage = Stage(hero, toml=EXAMPLES)
    world = stage.world
    move_in(stage.sim, showroom(stage.content, 2, stage.sim.rules.id, "machine", "test:sluice"))
    _clear_monsters(stage)
    lever = next(
        world.position[e] for e, f in world.feature.items() if f.kind == "test:sluice_lever"
    )
    basin = world.floor.marks["basin"]
    _stand_beside(stage, lever)
    assert len(basin) == 14 and min(distance(lever, at) for at in basin) > 15
    assert {world.terrain(at).id for at in basin} == {world.region.floor}
    attempt(stage, "pull_lever")
    assert {world.terrain(at).id for at in basin} == {"core:water"}
    check_invariants(stage.engine)


@pytest.mark.parametrize("hero", ["fighter", "minstrel"])
def test_a_key_springs_its_guards_and_opens_a_gate_in_another_part(hero):
    stage = Stage(hero, toml=EXAMPLES)
    world = stage.world
    enter_floor(stage.sim, "core:two")
    _clear_monsters(stage)
    key = next(e for e, item in world.item.items() if item.kind == "test:bone_key")
    rows, columns = (world.floor.tiles == world.palette.index["test:bone_gate"]).nonzero()
    gate = (int(columns[0]), int(rows[0]))
    _stand_beside(stage, gate)
    assert all(offer.refusal for offer in deed_offers(stage, "turn_bone_key"))

    world.place(HERO, world.position[key])
    stage.settle()
    assert not world.mind
    stage.do(PickUp(key))
    assert [world.creature[e].kind for e in world.mind if world.is_hostile(e)] == [
        "core:goblin"
    ] * 2

    _stand_beside(stage, gate)
    attempt(stage, "turn_bone_key")
    stage.do(Step(*direction(world.position[HERO], gate)))
    assert world.position[HERO] == gate
    check_invariants(stage.engine)
