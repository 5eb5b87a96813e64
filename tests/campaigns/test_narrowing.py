"""What a campaign makes of the packs that are loaded for it."""

import json

import pytest

from game.mapgen.exits import first_floor
from game.mapgen.generate import generate_floor
from game.modding.library import shipped_content, stored_content
from game.view.sheets.journal import goal_text
from tests.campaigns.helpers import as_json, content_of, tower, wreck
from tests.packs.writing import pack
from tests.running import cli, new_engine

VARIANT = '[campaign.v]\ngoal = "Win."\nprize = "delving_stone"\n'
LINKED = """
[campaign.v]
goal = "Win."
prize = "delving_stone"
start = "a"
prize_floor = "b"
[floor]
a = { region = "cellars", exits = ["b", "c"] }
b = { region = "cellars" }
c = { region = "cellars", way_back = true }
"""


def has_prize(content, floor):
    plan = generate_floor(content, "1", floor)
    return any(item.kind == content.dungeon.prize for item, _ in plan.items)


def test_a_bot_wins_the_guide_s_example_and_its_recording_verifies(tmp_path, capsys):
    folder = wreck(tmp_path)
    assert cli(capsys, "mod", "check", folder)[::2] == (0, "")
    words = ["--seeds", "1", "--mod", folder, "--campaign", "wreck", "--record", tmp_path]
    for hero in ("fighter", "vanguard"):
        (run,) = as_json(capsys, "simulate", "--class", hero, *words)["runs"]
        assert (run["outcome"], run["ending"]) == ("won", "wreck:rowed_away")
        assert run["route"] == ["wreck:sands", "wreck:hold"] and run["depth"] == 2
        assert cli(capsys, "replay", "verify", run["recording"])[0] == 0


def test_nothing_of_core_s_goal_leaks_in(tmp_path):
    content = content_of("wreck", wreck(tmp_path))
    assert (content.dungeon.prize, content.dungeon.victory) == (None, "")
    assert goal_text(content) == "Get through the hold, and take the boat."
    assert new_engine("fighter", content=content).journal()[0].title == "The Wreck of the Heron"


def test_floors_given_by_depth_form_a_chain_that_ends_at_the_prize(tmp_path):
    content = content_of("tower", pack(tmp_path, tower()))
    assert (content.last_depth, content.highest_danger) == (2, 2)
    for seed in map(str, range(8)):
        assert first_floor(content, seed) == "mod:low"
    assert [way.to for way in generate_floor(content, "1", "mod:low").exits.values()] == [
        "mod:high"
    ]
    assert has_prize(content, "mod:high") and not has_prize(content, "mod:low")


def test_with_no_floors_or_only_side_floors_it_is_a_variant_of_the_main_game(tmp_path):
    main = set(shipped_content().floors)
    assert set(content_of("v", pack(tmp_path, VARIANT)).played_floors) == main
    side = '[floor.s]\ndepth = 2\nregion = "cellars"\nside = true\nway_back = true\n'
    content = content_of(
        "v", pack(tmp_path, VARIANT + side + '[patch.floor.two]\nexits.add = ["s"]')
    )
    assert set(content.played_floors) == {*main, "mod:s"}


def test_a_chain_may_begin_at_any_depth(tmp_path, capsys):
    folder = pack(tmp_path, VARIANT + 'floors = ["four", "five"]')
    assert new_engine("fighter", content=content_of("v", folder)).view().floor == "core:four"
    words = ["--mod", folder, "--campaign", "v"]
    floors = as_json(capsys, "catalog", "--seed", 1, "--all", *words)["floors"]
    assert [each["id"] for each in floors] == ["core:four", "core:five"]
    assert (
        cli(capsys, "duel", "--class", "fighter", "--monster", "rat", "--fights", 1, *words)[0] == 0
    )


def test_another_pack_s_exit_to_a_floor_outside_is_left_out(tmp_path):
    side = '[floor.s]\ndepth = 1\nregion = "cellars"\nside = true\nway_back = true\n'
    other = pack(tmp_path, side + '[patch.floor.one]\nexits.add = ["s"]', "other")
    content = content_of("v", pack(tmp_path, VARIANT + 'floors = ["one", "two"]'), other)
    assert [way.to for way in generate_floor(content, "1", "core:one").exits.values()] == [
        "core:two"
    ]


def test_the_prize_lies_on_the_floor_that_is_named(tmp_path):
    content = content_of("v", pack(tmp_path, LINKED))
    assert [key for key in content.played_floors if has_prize(content, key)] == ["mod:b"]


def test_no_effect_leads_to_a_floor_outside(tmp_path):
    rule = '[rule.r]\neffects = [{ do = "travel", to = "five", on = "hero" }]'
    content = content_of("tower", pack(tmp_path, tower()), pack(tmp_path, rule, "other"))
    assert new_engine("fighter", content=content).view().floor == "mod:low"


def test_only_its_own_turn_up_but_for_the_exceptions(tmp_path):
    keys = 'only_own = ["monsters", "items", "vaults", "features"]\nalso.items = ["gold"]'
    own = '[monster.imp]\nglyph = "i"\nlevel = 1\nrole = "soldier"'
    content = content_of("tower", pack(tmp_path, tower(keys, own)))
    plans = [generate_floor(content, str(seed), "mod:low", "mugen") for seed in range(5)]
    assert {each.monster for plan in plans for each in plan.monsters} == {"mod:imp"}
    assert {item.kind for plan in plans for item, _ in plan.items} == {"core:gold"}
    assert not any(plan.features for plan in plans)


def test_it_limits_rulesets_and_classes(tmp_path, capsys):
    keys = 'rules = ["endurance"]\nclasses = ["rogue"]'
    folder = pack(tmp_path, tower(keys), requires=("core", "endurance"))
    choice = ["--mod", folder, "--campaign", "tower"]
    assert cli(capsys, "sheet", "--class", "rogue", *choice)[0] == 0
    assert "has no fighter. Choose rogue." in cli(capsys, "sheet", "--class", "fighter", *choice)[2]
    assert "for Endurance only" in cli(capsys, "new", "--rules", "mugen", *choice)[2]


def test_stored_content_keeps_its_campaign(tmp_path):
    content = content_of("wreck", wreck(tmp_path))
    data = json.loads(json.dumps(content.dump()))
    again = stored_content(data)
    assert again.campaign_id == "wreck:wreck" and again.played_floors == content.played_floors
    with pytest.raises(ValueError, match="no campaign"):
        stored_content(data | {"campaign": "wreck:other"})


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('[campaign.v]\nprize = "delving_stone"', "goal"),
        ('[campaign.v]\ngoal = "Win."', "a.toml:1: nothing could win"),
        (VARIANT.replace("delving_stone", "ration"), "a.toml:3: the prize needs frequency = 0"),
        (VARIANT + 'floors = ["one", "three"]', "nothing leads out of this floor"),
        (VARIANT + 'floors = ["one"]\nstart = "two"', "a.toml:5: two is not among"),
        (VARIANT + 'also.items = ["gold"]', "does nothing unless"),
        (VARIANT + 'floors = ["onee"]', "Did you mean"),
        (LINKED.replace('start = "a"', ""), "name the first with `start`"),
        (LINKED.replace('prize_floor = "b"', ""), "say where this lies with `prize_floor`"),
        (LINKED.replace('["b", "c"]', '["c"]'), "nothing leads from the start to b"),
        (LINKED.replace('["b", "c"]', '["b", "c", "two"]'), "two, which is outside the campaign"),
        (LINKED.replace(", way_back = true", ""), "nothing leads out of this floor"),
        (LINKED.replace('b = { region = "cellars"', "b = { region = 3"), "region"),
    ],
)
def test_a_campaign_that_cannot_be_played_is_an_error(toml, message, tmp_path, capsys):
    status, _, errors = cli(capsys, "mod", "check", pack(tmp_path, toml))
    assert status == 1 and message in errors
