from game.api.commands import Equip, Unequip
from game.api.events import Said
from tests.stage import Stage


def said(events):
    return [event.text for event in events if isinstance(event, Said)]


def test_an_artefact_keeps_its_article_in_front_and_loses_it_after_your():
    stage = Stage("vanguard")
    coat = stage.give("lockkeepers_coat", plus=2)
    assert "You put on the +2 Lockkeeper's Coat." in said(stage.do(Equip(coat)))
    assert "You put away your +2 Lockkeeper's Coat." in said(stage.do(Unequip(coat)))
