"""What weakens the hero is told while it can still be helped, and with its cure."""

from game.engine.effects.describing import grants_text
from tests.language.kit import text_of
from tests.rules.sparring import Spar
from tests.stage import said


def test_a_hot_gun_names_its_cure_once_as_its_damage_falls_to_70_percent():
    spar = Spar("kindling", "sparklock", gap=3, own="kindled")
    warned = []
    for _ in range(5):
        spar.world.place(spar.foe, spar.beside(3))
        spar.settle()
        warned.append("again to cool it" in said(spar.hit()))
        spar.pass_turn()
    assert warned == [False, False, True, False, False]


def test_the_descriptions_of_powers_and_statuses_are_shown():
    spar = Spar("kindling", "sparklock", own="overheated")
    assert "Cast your gun's spell again to cool it." in text_of(spar.engine.sheet())
    kindle = next(each for each in spar.engine.powers() if each.label == "Kindle chamber")
    assert kindle.detail.startswith("Powers sparklocks")


def test_a_blow_that_follows_says_what_breaks_it():
    spar = Spar(foe="slinger", gap=4)
    assert "flooring its maker breaks it" in text_of(spar.engine.examine(spar.at))


def test_a_noise_is_not_said_to_be_where_its_maker_is():
    spar = Spar()
    gun = spar.content.items[spar.id("item", "sparklock")]
    assert grants_text(spar.sim, gun, 1) == "when you attack, is heard 8 tiles off"
