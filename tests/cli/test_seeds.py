"""`everdelve seeds`, against live games."""

from collections import Counter

import pytest

from game.api.commands import Do, Insist
from game.cli import seeds as command
from game.core.grid import neighbours
from game.engine.actions import deed as deeds
from game.engine.actions.occasions import Occasion
from game.engine.effects.lists import live
from game.engine.mechanics.floors import enter_floor
from game.engine.mechanics.spawning import remove
from game.engine.queries.ground import free_tiles_near
from game.play.seeds import dungeon as dungeons
from game.play.seeds.dungeon import SeedDungeon
from game.play.seeds.ranges import may_hold
from game.world.run import HERO
from tests.campaigns.helpers import as_json
from tests.packs.writing import pack
from tests.running import cli, new_engine

FORK = """
[campaign.fork]
start = "top"
goal = "Leave."
[region.plain]
extends = "cellars"
[ending.out]
[exit.out]
ending = "out"
[exit.gate]
to = "locked"
if = "hero.level > 3"
[quest.fetch]
stage = { asked = { text = "Fetch it." } }
[quest.unasked]
begins = "depth > 1"
stage = { begun = { text = "Go on." } }
[deed.greet]
replies = ["agree"]
says = "Well?"
[deed.agree]
success = [{ do = "quest", quest = "fetch" }]
[monster.widow]
glyph = "@"
level = 1
role = "minion"
side = "neutral"
frequency = 0
deeds = ["greet"]
carries = ["rapier"]
"""
# The depth of each floor, its exits, and what stands in its one room. With no exit it leads back.
FLOORS = {
    "top": (1, ["left", "right", "gate"], 'feature = "chest"'),
    "left": (2, ["foot", "nook"], 'item = "dagger"'),
    "right": (2, ["foot", "nook"], 'item = "javelin"'),
    "nook": (2, [], 'monster = "widow"'),
    "locked": (2, [], 'monster = "rat"'),
    "foot": (3, ["out"], 'monster = "goblin", if = "hero.level == 1"'),
}
ROOM = '''
[floor.{name}]
region = "plain"
side = true
map = "{name}_room"
depth = {depth}
exits = {exits}
way_back = {way_back}
[vault.{name}_room]
map = """
#########
#{doors:.<7}#
#.s...x.#
#.......#
#########
"""
legend = {{ s = {{ start = true }}, x = {{ {thing} }}{stamps} }}
'''


def floor_text(name, depth, exits, thing):
    doors = "abc"[: len(exits)]
    stamps = "".join(
        f', {door} = {{ exit = "{to}" }}' for door, to in zip(doors, exits, strict=True)
    )
    way_back = "false" if exits else "true"
    return ROOM.format(
        name=name,
        depth=depth,
        exits=exits,
        thing=thing,
        doors=doors,
        stamps=stamps,
        way_back=way_back,
    )


@pytest.fixture(scope="module")
def fork(tmp_path_factory):
    rooms = (floor_text(name, *keys) for name, keys in FLOORS.items())
    folder = pack(tmp_path_factory.mktemp("fork"), FORK + "".join(rooms))
    return ["--mod", folder, "--campaign", "fork"]


def search(capsys, *wants, seeds="1", more=()):
    finds = [word for want in wants for word in ("--find", want)]
    return as_json(capsys, "seeds", "--in", seeds, "--jobs", 1, *finds, *more)


def places(capsys, fork, *wants):
    matches = search(capsys, *wants, more=fork)
    return [(find["floor"][4:], find["sure"]) for match in matches for find in match["finds"]]


def test_one_run_must_be_able_to_find_everything(fork, capsys):
    assert places(capsys, fork, "item:dagger@2", "errand:fetch") == [("left", True), ("nook", True)]
    assert places(capsys, fork, "item:javelin@2") == [("right", True)]
    # The nook opens off both roads, and still leads back only to the one that was taken.
    assert places(capsys, fork, "item:dagger@2", "item:javelin@2") == []
    assert places(capsys, fork, "item:dagger@2", "monster:widow@3") == []


def test_what_hangs_on_a_condition_says_so(fork, capsys):
    assert places(capsys, fork, "monster:rat") == [("locked", False)]
    assert places(capsys, fork, "monster:goblin") == [("foot", False)]
    assert places(capsys, [*fork, "--sure"], "monster:goblin") == []
    _, output, _ = cli(capsys, "seeds", "--in", 1, "--find", "monster:rat", "Item:Rapier", *fork)
    assert "if the run allows" in output and "carried by a widow" in output


def test_a_vault_is_found_at_its_middle(fork, capsys):
    (match,) = search(capsys, "vault:left_room", "item:dagger@2", more=fork)
    (x, y), dagger = (find["at"] for find in match["finds"])
    assert [x + 2, y] == dagger


def test_a_chest_holds_what_was_reported(fork, capsys):
    (floor,) = as_json(capsys, "catalog", "--seed", 3, "--depth", 1, *fork)["floors"]
    content = command.content_once((str(fork[1]), "--campaign", "mod:fork"))
    for hero in ("fighter", "vanguard"):
        game = new_engine(hero, "3", content)
        (x, y), world = floor["features"][0]["at"], game.world
        world.place(HERO, (x - 1, y))
        game.settle()
        before = held(game)
        for attempt in range(40):
            tried = game.copy()
            tried.reseed(attempt)
            assert tried.submit(Insist(Do("core:force_chest", (x, y)))).refusal is None
            if not tried.world.feature:
                break
        forced = {each["id"] for each in floor["goods"] if "force it" in each["how"]}
        assert len(forced) == 1 and set(held(tried) - before) == forced


def held(game):
    """Every item on the floor or in any pack, and the hero's gold."""
    counts = Counter({"core:gold": game.world.inventory[HERO].gold})
    for item in game.world.item.values():
        counts[item.kind] += item.count
    return counts


def floors_of_a_live_game(hero, seed):
    """Each floor as it is arrived on, by following every exit that the game itself has."""
    waiting = [new_engine(hero, seed)]
    seen = {waiting[0].world.floor.id}
    for game in waiting:
        for way in game.world.tables.exit.values():
            if way.to and way.to not in seen:
                seen.add(way.to)
                waiting.append(game.copy())
                enter_floor(waiting[-1].sim, way.to)
    return waiting


def yields(game, holder):
    """What each deed of a feature really gives. The hero's pack is put back after each."""
    world, found = game.world, {}
    for key in world.feature_kind(holder).deeds:
        deed, before = game.content.deeds[key], held(game)
        use = deeds._activation(game.sim, Occasion(deed, world.position[holder], feature=holder))
        for effect in live(game.sim, deed.success).effects:
            if effect.do in ("loot", "give"):
                effect.apply(use)
        found[key] = set(held(game) - before)
    return found


def quests_offered(game, at, said=()):
    """Those that the hero begins by trying each line of talk with whoever is there."""
    if not said:
        game = game.copy()
        for other in set(game.world.mind) - {game.world.occupant.get(at)}:
            remove(game.sim, other)
        game.world.place(HERO, free_tiles_near(game.sim, at, 1)[0])
        game.settle()
    begun = set(game.world.run.story.quests)
    for offer in game.deeds(only_here=True):
        do = offer.command
        if isinstance(do, Do) and do.at == at and do not in said and offer.is_reply == bool(said):
            after = game.copy()
            after.submit(Insist(do))
            begun |= quests_offered(after, at, (*said, do))
    return begun


@pytest.mark.parametrize(
    ("hero", "rules", "seed"), [("rogue", "endurance", "8"), ("stalker", None, "9")]
)
def test_all_that_is_sure_is_there_in_a_live_game(hero, rules, seed):
    games = floors_of_a_live_game(hero, seed)
    dungeon, checked = SeedDungeon(games[0].content, seed, rules), Counter()
    assert {game.world.floor.id for game in games} <= set(dungeon.floors)
    visited = {game.world.floor.id: game for game in games}
    for key in dungeon.floors:
        plan = dungeon.dig(key)
        for kind in ("monster", "feature", "vault", "errand"):
            assert all(may_hold(plan.content, key, kind, e.id) for e in dungeon.finds(plan, kind))
        found = {
            kind: [each for each in dungeon.finds(plan, kind) if each.is_sure]
            for kind in ("monster", "feature", "item")
        }
        if not any(found.values()):
            continue
        world = visited[key].world
        at = world.position
        creatures = {(each.kind, at[e]) for e, each in world.creature.items()}
        assert {each[:2] for each in found["monster"]} <= creatures
        features = {(each.kind, at[e]) for e, each in world.feature.items()}
        assert {each[:2] for each in found["feature"]} <= features
        there = {(item.kind, at[e]) for e, item in world.item.items() if e in at}
        for holder in set(world.creature) - {HERO}:
            there |= {(world.item[e].kind, at[holder]) for e in world.inventory[holder].items}
        stocked = set(there)
        for errand in dungeon.finds(plan, "errand"):
            assert errand.id in quests_offered(visited[key], errand.at)
            checked["errand"] += 1
        for holder in list(world.feature):
            there |= {
                (k, at[holder]) for keys in yields(visited[key], holder).values() for k in keys
            }
        # What a creature gives for a deed, or leaves at its death, is written in its entry.
        spots = {place for _, place in features}
        items = [
            e for e in found["item"] if e.at in spots or not e.how.startswith(("from", "left"))
        ]
        assert {each[:2] for each in items} <= there
        checked.update(each.how.partition(" ")[0] for each in items)
        if rules:
            # Under Endurance no luck adds anything, so nothing may be missing either.
            assert stocked <= {each[:2] for each in dungeon.finds(plan, "item")}
    assert all(checked[how] > 5 for how in ("", "sold", "from")) and checked["errand"]


def test_it_agrees_with_the_catalog_and_digs_only_what_it_needs(capsys, monkeypatch):
    expected = []
    for seed in "12345":
        (floor,) = as_json(capsys, "catalog", "--seed", seed, "--depth", 2)["floors"]
        expected.append({each["id"] for each in floor["monsters"]})
    wanted = min(set.union(*expected) - set.intersection(*expected))
    dug, real = [], dungeons.generate_floor
    monkeypatch.setattr(dungeons, "generate_floor", lambda *a: dug.append(a[1:3]) or real(*a))
    wants = ["item:gold@1-3", f"monster:{wanted}@2"]
    matches = search(capsys, *wants, seeds="1-5", more=["--main-road"])
    having = [seed for seed, ids in zip("12345", expected, strict=True) if wanted in ids]
    assert [match["seed"] for match in matches] == having
    assert Counter(seed for seed, _ in dug) == {s: 3 if s in having else 1 for s in "12345"}


def test_workers_find_the_same_and_a_limit_stops_them(capsys):
    words = ["seeds", "--in", "1-12,old oak", "--find", "item:gold@1"]
    alone = as_json(capsys, *words, "--jobs", 1)
    assert alone[-1]["seed"] == "old oak" and as_json(capsys, *words, "--jobs", 2) == alone
    assert as_json(capsys, *words, "--jobs", 2, "--limit", 2) == alone[:2]


@pytest.mark.parametrize(
    ("want", "told"),
    [
        ("rapier", "write KIND:ID"),
        ("itme:rapier", "'item'"),
        ("item:rapeir", "'rapier'"),
        ("item:rapier@", "whole number"),
        ("item:rapier@3-1", "shallower floor"),
        ("item:rapier@9", "floors 1 to 3"),
        ("errand:unasked", "Nobody gives the quest unasked"),
    ],
)
def test_a_search_that_makes_no_sense_is_refused(want, told, fork, capsys):
    status, output, errors = cli(capsys, "seeds", "--in", 1, "--find", want, *fork)
    assert (status, output) == (2, "") and told in errors


@pytest.mark.parametrize(
    ("want", "told"),
    [("vault:fallen_anvil_yard", "No floor is dug"), ("errand:fetch@3", "only on floor 2.")],
)
def test_a_hopeless_search_says_why_and_digs_nothing(want, told, fork, capsys, monkeypatch):
    monkeypatch.delattr(dungeons, "generate_floor")
    words = ["seeds", "--in", "1-3", "--jobs", 1, "--find", want, "--json"]
    status, output, errors = cli(capsys, *words, *fork)
    assert (status, output) == (0, "[]\n") and told in errors


def test_an_item_of_one_ruleset_chooses_it(capsys):
    items = command.content_once(()).items.values()
    words = [
        "seeds",
        "--in",
        1,
        "--find",
        f"item:{next(i.id for i in items if i.rules == ['mugen'])}@1",
    ]
    assert "Searching under mugen" in cli(capsys, *words)[2]
    status, _, errors = cli(capsys, *words, "--rules", "endurance")
    assert status == 2 and "only under mugen" in errors


def test_the_catalog_of_a_range_points_to_seeds(capsys):
    status, _, errors = cli(capsys, "catalog", "--seed", "1-50", "--depth", 1)
    assert status == 0 and "everdelve seeds --in 1-50" in errors


def test_every_road_and_side_floor_has_a_safe_way_to_its_goal(capsys):
    floors = as_json(capsys, "catalog", "--seed", 2, "--all")["floors"]
    assert [each["depth"] for each in floors if each["main_road"]] == list(range(1, 13))
    # No floor lists the way to it: an effect opens that.
    assert next(each for each in floors if each["id"] == "core:first_shaft")["reachable"]
    assert {each["id"] for each in floors} == set(command.content_once(()).floors)
    for floor in floors:
        rows = enumerate(floor["safe"])
        left = {(x, y) for y, row in rows for x, mark in enumerate(row) if mark == "1"}
        reached = [tuple(floor["start"])]
        left.remove(reached[0])
        for at in reached:
            reached += (near := left.intersection(neighbours(at)))
            left -= near
        assert tuple(floor["goal"]) in reached, floor["id"]
