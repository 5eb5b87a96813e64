from game.mapgen.generate import generate
from game.modding.library import content_with, load_packs, shipped_content, stored_content
from tests.packs.writing import loaded, pack, problems
from tests.stage import Stage

BOG_GOBLIN = """
    [monster.bog_goblin]
    extends = "goblin"
    name = "bog goblin"
    glyph = "g"
    level = 2
    role = "soldier"

    [monster.bog_goblin.mugen]
    health = 90

    [patch.monster.goblin]
    name = "cave goblin"
    color = "red"
"""


def test_one_entry_puts_a_monster_in_the_dungeon(tmp_path):
    content = loaded(pack(tmp_path, BOG_GOBLIN))
    found = {each.monster for seed in "abcdefgh" for each in generate(content, seed, 2).monsters}
    assert "mod:bog_goblin" in found


def test_a_ruleset_table_gives_exact_numbers():
    stage = Stage("vanguard", toml=BOG_GOBLIN)
    assert stage.meter("Health", stage.spawn("bog_goblin")).maximum == 90


def test_patches_apply_before_inheritance(tmp_path):
    monsters = loaded(pack(tmp_path, BOG_GOBLIN)).monsters
    assert (monsters["core:goblin"].name, monsters["mod:bog_goblin"].name) == (
        "cave goblin",
        "bog goblin",
    )
    assert monsters["mod:bog_goblin"].color == monsters["core:goblin"].color == "#e5534b"


def test_lists_and_tables_are_edited_and_entries_removed(tmp_path):
    toml = """
        [patch.monster.spider]
        traits = { add = ["swift"], remove = ["core:venom"] }
        attack.verb = "nibble"
        [patch.region.cellars]
        loot.remove = ["book"]
        patches.remove = [{ terrain = "web" }]
        [monster.heir]
        extends = "puffball"
        [remove]
        monster = ["puffball"]
    """
    content = loaded(pack(tmp_path, toml))
    spider, cellars = content.monsters["core:spider"], content.regions["core:cellars"]
    assert spider.traits == ["core:web_walker", "core:opportunist", "core:swift"]
    assert (spider.attack.verb, spider.attack.type) == ("nibble", "pierce")
    assert "book" not in cellars.loot and "food" in cellars.loot
    assert "core:web" not in [each.terrain for each in cellars.patches]
    assert "core:puffball" not in content.monsters and content.monsters["mod:heir"].glyph == "f"


def test_an_inherited_bare_id_keeps_the_meaning_it_had_in_its_own_pack(tmp_path):
    toml = '[trait.venom]\n[monster.copy]\nextends = "spider"\n'
    toml += '[monster.own]\nextends = "rat"\ntraits = ["venom"]'
    monsters = loaded(pack(tmp_path, toml)).monsters
    assert "core:venom" in monsters["mod:copy"].traits
    assert monsters["mod:own"].traits == ["mod:venom"]


def test_order_follows_requires_and_then_the_id_and_clashes_are_reported(tmp_path):
    def renaming(name, *requires):
        return pack(tmp_path, f'[patch.monster.rat]\nname = "{name}"', name, ("core", *requires))

    a, b, c = renaming("a", "c"), renaming("b"), renaming("c")
    for folders in ([a, b, c], [c, b, a]):
        result = load_packs(folders)
        assert result.content.mods == ["b", "c", "a"]
        assert result.content.monsters["core:rat"].name == "a"
        assert [(each.origin.file.pack, each.origin.line()) for each in result.clashes] == [
            ("c", 2),
            ("a", 2),
        ]
        assert all("also set by b" in each.message for each in result.clashes)


def test_cycles_and_missing_requirements_are_named(tmp_path):
    a, b = pack(tmp_path, "", "a", ["b"]), pack(tmp_path, "", "b", ["a"])
    assert "a/mod.toml:4: packs require each other in a cycle: a -> b -> a" in problems(a, b)
    assert problems(pack(tmp_path, "", "c", ["coer"])) == [
        "c/mod.toml:4: c requires 'coer', which is not loaded. Did you mean 'core'?"
    ]
    loop = pack(tmp_path, '[trait.x]\nextends = "y"\n[trait.y]\nextends = "x"')
    assert problems(loop) == [
        "mod/a.toml:4: entries extend each other in a cycle: mod:x -> mod:y -> mod:x"
    ]


def test_content_survives_being_stored():
    content = shipped_content()
    restored = stored_content(content.dump())
    assert all(restored.all(model) == entries for model, entries in content.tables.items())


def test_a_region_of_two_floors_is_met_whole_or_not_at_all_with_its_own_monsters():
    content, met = content_with(["saltworks"]), set()
    for seed in "12345678":
        plans = [generate(content, seed, depth) for depth in (5, 6)]
        (region,) = {plan.kind.region for plan in plans}
        natives = any(each.monster.startswith("saltworks:") for each in plans[1].monsters)
        assert natives == region.startswith("saltworks:")
        met.add(natives)
    assert met == {True, False}
