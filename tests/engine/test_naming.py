from game.api.commands import Equip, Unequip
from game.api.events import Said
from game.engine.mechanics.items import strain
from game.world.components.things import STRAIN_PER_WEAR
from game.world.run import HERO
from tests.engine.kit import afflict, harm
from tests.stage import Stage


def said(events):
    return [event.text for event in events if isinstance(event, Said)]


def test_an_artefact_keeps_its_article_in_front_and_loses_it_after_your():
    stage = Stage("vanguard")
    coat = stage.give("lockkeepers_coat", plus=2)
    assert "You put on the +2 Lockkeeper's Coat." in said(stage.do(Equip(coat)))
    assert "You put away your +2 Lockkeeper's Coat." in said(stage.do(Unequip(coat)))


def test_gear_is_named_whole_where_it_wears_or_softens_a_blow():
    stage = Stage("vanguard")
    coat = stage.give("lockkeepers_coat", wear=True)
    strain(stage.sim, coat, STRAIN_PER_WEAR)
    assert said(stage.narrate())[0].startswith("Your Lockkeeper's Coat is the worse for wear")
    shirt = stage.give("mail_shirt", wear=True)
    stage.world.item[shirt].property = next(
        key for key, each in stage.content.properties.items() if each.name == "of the hearth"
    )
    stage.settle()
    harm(stage, HERO, 10, "cold")
    assert said(stage.narrate()) == [
        "You take 6 cold damage (4 stopped by mail shirt of the hearth)."
    ]


def test_a_status_that_changes_damage_is_named_as_a_state():
    stage = Stage("vanguard")
    afflict(stage, "soaked")
    stage.narrate()
    harm(stage, HERO, 10, "cold")
    assert said(stage.narrate())[0] == "You take 15 cold damage (5 of it from being soaked)."
