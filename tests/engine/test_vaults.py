"""Vaults of any shape and size, their stamps, and floors that are drawn whole."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from game.core.grid import distance
from game.core.rng import Stream
from game.engine.mechanics.floors import enter_floor
from game.mapgen.generate import showroom
from game.mapgen.layouts import LAYOUTS
from game.packs.problems import PackError
from game.packs.schemas.vaults import LARGEST_VAULT
from game.world.floor import HEIGHT, WIDTH
from game.world.run import HERO
from tests.engine.drawn import (
    ENDS,
    EXAMPLES,
    MAP,
    SURE,
    box,
    can_walk,
    check_sound,
    marked,
    plans,
    terrain_at,
    vault,
)
from tests.engine.invariants import check_invariants
from tests.stage import Stage, content_plus

ROW = "########/#xxxxxx#/#......#/###+####"
TOWN = ["#" * 60, "#@" + "." * 57 + "#", *box(60, 20)[1:-1], "#" + "." * 57 + ">#", "#" * 60]


def stamped(stamp, **options):
    return plans(vault(ROW, f"frequency = 0\nlegend.x = {stamp}") + SURE, **options)


def never(condition, floor):
    return False


def apart_from(plan, tiles):
    ground = plan.tiles.copy()
    for x, y in tiles:
        ground[y, x] = 0
    monsters = [each for each in plan.monsters if each.at not in tiles]
    things = [each for each in (*plan.items, *plan.features) if each[1] not in tiles]
    return ground.tobytes(), monsters, things, plan.start, plan.exits, plan.waypoints


def test_the_largest_vault_is_the_floor():
    assert LARGEST_VAULT == (WIDTH, HEIGHT)


@pytest.mark.parametrize("size", [(25, 14), (60, 24), (74, 30), (76, 32), (80, 20), (30, 34)])
def test_a_big_vault_is_placed_whenever_its_sort_is_asked_for(size):
    rows = box(*size, "x")
    toml = vault(rows, 'sort = "big"\n' + marked("x")) + "[patch.floor.one]\nvaults.big = [1, 1]"
    if size == (30, 34):
        toml = toml.replace("#+", "##").replace("#x", "+x", 1)
    for plan in plans(toml):
        check_sound(plan)
        assert len(plan.marks["x"]) == (size[0] - 2) * (size[1] - 2)
        assert can_walk(plan, *plan.marks["x"])


def test_small_vaults_move_to_make_room_for_a_big_one():
    toml = vault(box(45, 26, "x"), 'sort = "big"\n' + marked("x"))
    toml += vault(box(5, 5, "y"), 'sort = "wee"\n' + marked("y"), "w")
    for plan in plans(toml + "[patch.floor.one]\nvaults = { wee = [1, 1], big = [1, 1] }"):
        assert plan.marks.keys() == {"x", "y"}


def test_rooms_lie_in_the_crook_of_a_vault_as_large_as_the_floor():
    rows = [*box(80, 8, "x")[:-1], "#xxxxxx" + "#" * 30 + "+" + "#" * 42, *box(8, 28, "x")[1:-1]]
    for plan in plans(vault([*rows, "#" * 8, "#" * 8], marked("x")) + SURE):
        check_sound(plan)
        assert can_walk(plan, *plan.marks["x"])


def test_a_slanting_wall_lets_nobody_through():
    rows = "  ###/ #xxx#/#xxxxx#/ #xxx#/  #L#"
    toml = vault(rows, marked("x") + 'legend.L = { terrain = "locked_door" }') + SURE
    for plan in plans(toml + '[patch.region.cellars]\nlayouts = ["caves"]', seeds=12):
        assert not any(can_walk(plan, at) for at in plan.marks["x"])


@pytest.mark.parametrize(("inner", "is_yard"), [("#", False), ("+", True)])
def test_the_hole_of_a_ring_is_rock_unless_a_door_opens_on_it(inner, is_yard):
    rows = f"#######/#x....#/#.#{inner}#.#/#.# #.#/#.###.#/#.....#/###+###"
    for plan in plans(vault(rows, "mirror = false\n" + marked("x")) + SURE):
        x, y = plan.marks["x"][0]
        assert can_walk(plan, (x + 2, y + 2)) == is_yard


def test_a_legend_can_give_the_blank_a_meaning():
    toml = vault("#####/#. .#/##+##", 'legend." " = { mark = "gap" }') + SURE
    assert len(plans(toml, 1)[0].marks["gap"]) == 1


@pytest.mark.parametrize(("keys", "ways"), [("", 4), ("mirror = false\n", 1)])
def test_mirroring_can_be_turned_off(keys, ways):
    floors = plans(vault("####/#a.#/#.b#/#+##", keys + marked("a", "b")) + SURE, 20)
    corners = [(each.marks["a"][0], each.marks["b"][0]) for each in floors]
    assert len({(a[0] - b[0], a[1] - b[1]) for a, b in corners}) == ways


def test_chance_exactly_and_together_decide_how_many_tiles_get_a_stamp():
    def counts(keys):
        return {len(p.marks.get("m", ())) for p in stamped(f'{{ mark = "m", {keys} }}', seeds=12)}

    assert counts("exactly = 2") == {2}
    assert counts("chance = 50, together = true") == {0, 6}
    assert counts("chance = 50") - {0, 6}
    assert counts("chance = 0") == {0}


def test_choices_follow_their_weights_and_add_to_the_stamp():
    stamp = '{ terrain = "water", one_of = [{ mark = "a", weight = 5 }, { mark = "b" }] }'
    floors = stamped(stamp, seeds=12)
    a, b = ([(p, at) for p in floors for at in p.marks.get(key, ())] for key in "ab")
    assert len(a) > 2 * len(b) > 0
    assert {terrain_at(*each) for each in a + b} == {"core:water"}
    assert any(len(plan.marks) == 2 for plan in floors)
    assert all(len(p.marks) == 1 for p in stamped(stamp.replace("{", "{ together = true,", 1)))


def test_a_choice_whose_condition_fails_is_passed_over():
    stamp = '{ one_of = [{ mark = "a", if = "depth > 5", weight = 99 }, { mark = "b" }] }'
    assert stamped(stamp, seeds=1, holds=never)[0].marks.keys() == {"b"}


def test_a_failed_condition_moves_nothing_else():
    keys = 'role = "brute", roams = true, loot = "any", feature = "snare", terrain = "water"'
    stamp = f'{{ {keys}, if = "depth > 5", otherwise = {{ ground = "wall", mark = "m" }} }}'
    failing = stamped(stamp, holds=lambda condition, floor: str(condition) != "depth > 5")
    for held, failed in zip(stamped(stamp), failing, strict=True):
        tiles = failed.marks["m"]
        assert apart_from(held, tiles) == apart_from(failed, tiles)
        assert len(held.monsters) == len(failed.monsters) + 6
        assert terrain_at(failed, tiles[0]) == failed.region.wall


def test_an_item_of_one_ruleset_lies_there_only_under_it():
    toml = '[item.own]\nextends = "cleansing_potion"\nfrequency = 0\nrules = ["mugen"]\n' + SURE
    toml += vault(ROW, 'frequency = 0\nlegend.x = { item = "own", mark = "m" }')
    (mugen,), (other,) = (plans(toml, 1, ruleset=each) for each in ("mugen", "endurance"))
    (without,) = plans(toml.replace('item = "own", ', ""), 1, ruleset="mugen")
    assert [at for item, at in mugen.items if item.kind == "test:own"] == mugen.marks["m"]
    assert all(item.kind != "test:own" for item, _ in other.items)
    assert apart_from(mugen, mugen.marks["m"]) == apart_from(without, mugen.marks["m"])


@pytest.mark.parametrize(
    ("keys", "counts"),
    [('item = "cleansing_potion"', [3]), ('item = "dagger"', [1] * 3), ('loot = "armor"', [1] * 3)],
)
def test_count_makes_a_stack_or_several_things(keys, counts):
    (plan,) = stamped(f'{{ {keys}, count = 3, exactly = 1, mark = "m" }}', seeds=1)
    assert [item.count for item, at in plan.items if at in plan.marks["m"]] == counts


@pytest.mark.parametrize("flag", [True, False])
def test_a_monster_sleeps_and_roams_as_told(flag):
    word = str(flag).lower()
    for plan in stamped(f'{{ monster = "goblin", asleep = {word}, roams = {word}, mark = "m" }}'):
        placed = [each for each in plan.monsters if each.at in plan.marks["m"]]
        assert {(each.asleep, each.keeps_post) for each in placed} == {(flag, not flag)}


@pytest.mark.parametrize("asking", [SURE, "[patch.floor.one]\nvaults.own = [1, 1]"])
def test_a_vault_is_placed_only_if_its_condition_holds(asking):
    toml = vault(ROW, 'sort = "own"\nif = "depth > 5"\n' + marked("x")) + asking
    assert plans(toml, 1)[0].marks and not plans(toml, 1, holds=never)[0].marks


def test_the_start_the_prize_and_an_exit_can_lie_in_vaults():
    toml = vault("#####/#.@.#/##+##", 'legend."@" = { start = true, mark = "s" }', "a")
    toml += vault(box(7, 3)[0] + "/#..>..#/#+#####", 'legend.">" = { goal = true, mark = "g" }')
    toml += vault("###/#o#/#+#", 'legend.o = { exit = "two", mark = "o" }', "b")
    toml += '[patch.floor.twelve]\nsure_vaults = ["a", "v", "b"]\nexits = ["two"]'
    for plan in plans(toml, depth=12):
        check_sound(plan)
        assert [plan.start, plan.goal, *plan.exits] == [plan.marks[key][0] for key in "sgo"]
        assert (plan.content.dungeon.prize, plan.goal) in [(i.kind, at) for i, at in plan.items]
        kinds = [
            plan.content.monsters[m.monster] for m in plan.monsters if distance(m.at, plan.goal) < 4
        ]
        assert any(plan.content.roles[kind.role].boss for kind in kinds)


def test_vaults_that_are_drawn_by_sort_never_clash_over_the_ends():
    start = 'sort = "own"\nlegend."@" = { start = true, mark = "s" }'
    toml = vault("###/#@#/#+#", start, "a") + vault("###/#@#/#+#", start, "b")
    toml += vault("###/#o#/#+#", 'sort = "own"\nlegend.o = { exit = "one", mark = "o" }')
    toml += '[patch.floor.two]\nexits = ["one"]\n[patch.floor.one]\nvaults.own = [3, 3]'
    assert all(plan.marks == {"s": [plan.start]} for plan in plans(toml))


def test_a_drawn_floor_is_centred_and_holds_only_what_was_drawn():
    (plan,) = plans(EXAMPLES, 1, ruleset="mugen")
    assert (plan.start, plan.goal) == ((32, 17), (45, 17))
    assert {at: way.to for at, way in plan.exits.items()} == {
        (45, 17): "core:two",
        (45, 19): "core:three",
    }
    assert [each.monster for each in plan.monsters] == ["core:pedlar"]
    assert not plan.items and not plan.features


def test_the_engine_answers_a_stamps_condition_and_luck_adds_nothing():
    for gold, creatures in ((0, 1), (20, 2)):
        stage = Stage("minstrel", toml=EXAMPLES, level=5)
        stage.world.inventory[HERO].gold = gold
        enter_floor(stage.sim, "core:one")
        stage.settle()
        check_invariants(stage.engine)
        assert len(stage.world.creature) == creatures
        assert not any(item in stage.world.position for item in stage.world.item)


def test_a_drawn_floor_gets_the_random_things_that_it_asks_for():
    asks = "monsters = 100\nloot.potion = [3, 3]\nfeatures.trap = [2, 2]"
    for plan in plans(vault(TOWN, ENDS) + MAP + asks):
        check_sound(plan)
        kinds = [plan.content.items[item.kind] for item, _ in plan.items]
        assert [each.category for each in kinds if not each.artefact] == ["potion"] * 3
        assert len(plan.features) == 2 and len(plan.monsters) > 5


def test_a_map_never_turns_up_as_a_room():
    toml = vault("#######/#@...x#/#....>#/###+###", ENDS + marked("x") + "frequency = 100") + MAP
    assert not any(plan.marks for plan in plans(toml, depth=2))
    assert showroom(content_plus(toml), 5, "mugen", "vault", "test:v").kind.id == "core:one"


def test_a_floor_can_thin_its_monsters_and_do_without_loot_and_features():
    def common(percent):
        """Those of an encounter take the place of as many that would roam."""
        floors = plans(f"[patch.floor.one]\nmonsters = {percent}")
        return sum(
            not e.keeps_post or e.at in plan.composed for plan in floors for e in plan.monsters
        )

    assert 0 == common(0) < common(40) < common(100) < common(200)
    bare = '[patch.region.cellars]\nvaults."set piece" = [0, 0]\n[patch.floor.one]\nmonsters = 0\n'
    (plan,) = plans(bare + "loot = {}\nfeatures = {}", 1, ruleset="mugen")
    assert not plan.items and not plan.features


def _blob(width, height, seed):
    """A few overlapping rectangles and ellipses, walled round, with some gaps in the wall."""
    stream, tiles = Stream.named(str(seed)), set()
    for _ in range(stream.between(1, 4)):
        across, down = stream.between(2, width), stream.between(2, height)
        is_round, left, top = (
            stream.percent(50),
            stream.pick((0, width - across)),
            stream.pick((0, height - down)),
        )
        tiles ^= {
            (left + x, top + y)
            for x in range(across)
            for y in range(down)
            if not is_round or ((2 * x + 1) / across - 1) ** 2 + ((2 * y + 1) / down - 1) ** 2 <= 1
        }
    gaps = stream.pick((2, 10, 30, 100))

    def character(x, y):
        if (x, y) not in tiles:
            return " "
        if {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} <= tiles:
            return "r" if stream.percent(3) else "x"
        return "o" if stream.percent(gaps) else "#"

    return ["".join(character(x, y) for x in range(width)) for y in range(height)]


RANDOM = 'legend.r = { chance = 50, one_of = [{ role = "minion" }, { loot = "any" }] }\n'
SIZES = st.tuples(st.integers(3, WIDTH), st.integers(3, HEIGHT), st.integers(0, 10**6))


def _plans_if_it_loads(toml, depth=1):
    try:
        return plans(toml, 3, depth)
    except PackError:
        # Hypothesis draws another, so the examples that count are all dug.
        assume(False)


@settings(max_examples=10)
@given(SIZES, st.sampled_from(sorted(LAYOUTS)))
def test_any_shape_that_loads_is_placed_with_every_opening_joined(size, layout):
    toml = vault(_blob(*size), "frequency = 0\n" + marked("x", "o") + RANDOM) + SURE
    for plan in _plans_if_it_loads(f'{toml}[patch.region.cellars]\nlayouts = ["{layout}"]'):
        check_sound(plan)
        assert plan.marks and can_walk(plan, *plan.marks.get("x", ()), *plan.marks.get("o", ()))


@settings(max_examples=10)
@given(SIZES)
def test_any_map_that_loads_has_a_way_from_start_to_goal(size):
    rows = "/".join(_blob(*size)).replace("o", "#").replace("x", "@", 1)
    rows = ">".join(rows.rsplit("x", 1))
    keys = ENDS + marked("x") + 'legend.r = { ground = "wall", chance = 50 }\n'
    asks = "monsters = 300\nboss = true\nloot.potion = [5, 9]\nfeatures.trap = [5, 9]"
    for plan in _plans_if_it_loads(vault(rows, keys) + MAP.replace("one", "three") + asks, 3):
        check_sound(plan)
