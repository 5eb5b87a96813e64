"""Faults that random packs have shown."""

import pytest

from game.play.arena import arena
from game.play.heroes import find_build
from tests.language.kit import HEROES, both, staged
from tests.packs.writing import loaded, pack


@both
@pytest.mark.parametrize("trade", ["buy", "sell"])
def test_a_trade_in_a_group_with_no_trader_has_no_price(rules, trade):
    stage = staged(
        rules,
        f"""
        [deed.haggle]
        offered = "self"
        success = [{{ do = "group", chance = 50, effects = [{{ do = "{trade}" }}] }}]
        """,
    )
    assert [offer.cost for offer in stage.engine.deeds() if offer.label == "Haggle"] == [""]


@both
def test_the_arena_stops_raising_a_hero_whose_run_has_ended(tmp_path, rules):
    toml = '[ending.early]\n[rule.r]\neffects = [{ do = "end", ending = "early" }]'
    content = loaded(pack(tmp_path, toml))
    assert arena(content, find_build(content, rules, HEROES[rules], {}), "1", level=5).view().ending
