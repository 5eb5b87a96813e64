"""Faults that random packs have shown."""

import pytest

from tests.language.kit import both, staged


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
