"""Lines that must make sense by themselves."""

import pytest

from game.api.commands import Abandon, Cast, Throw, Wait
from game.api.details import Line, Section
from game.engine.actions.throw import FLASK_RANGE
from game.engine.effects.describing import power_text
from game.engine.facts import Entered
from game.modding.library import shipped_content
from game.replay import export
from game.review.death import Moment, Review
from game.ui.drawing.survival import survival_chart
from game.ui.modes.review import ReviewScreen
from game.view.narration.narrator import words_for
from tests.stage import Stage, said
from tests.ui.driving import press, screen, shell_on

RISKS = """
[item.t_charm]
glyph = "="
category = "trinket"
slot = "body"
each_turn = [{ do = %s, save = "fortitude" }]
"""


@pytest.mark.parametrize(
    ("effect", "what"),
    [
        ('"status", status = "poisoned"', "being poisoned"),
        ('"status", status = "bleeding"', "bleeding"),
        ('"damage", dice = "1d4", type = "fire"', "the worst of the fire damage"),
    ],
)
def test_a_save_says_what_was_resisted(effect, what):
    stage = Stage("fighter", bare=True, toml=RISKS % effect)
    stage.give("t_charm", wear=True)
    stage.load(20)
    assert f"You resist {what} (Fortitude)." in said(stage.do(Wait()))


def test_a_group_of_deeds_says_how_many_are_possible():
    stage = Stage("fighter")
    stage.give("whetstone")
    assert " possible now" in screen(press(shell_on(stage), "e"))


def test_the_review_sets_a_close_call_apart_from_its_figure_and_writes_turns_one_way():
    scare = Moment(900, 1, 1, 1.0, 4, "wait", close_call="Nearly killed by a rat")
    last = Moment(20258, 3, 2, 0.5, 4, "wait")
    review, shell = Review("Killed", (scare, last), last, 0.0), shell_on(Stage("fighter"))
    shell.push(ReviewScreen(shell, review, print, print))
    shown = screen(shell)
    assert "(after a close call) wait" in shown and "100% close" not in shown
    assert "turn 20258" in shown and "20,25" not in shown
    assert survival_chart(review).words()[0] == "Turn 20258: 50%."


def test_a_condition_names_the_pool_of_the_ruleset_in_play():
    stage = Stage("arcanist")
    text = power_text(stage.sim, stage.content.powers[stage.id("ability", "second_well")])
    assert "less than 60 magic" in text and "MEP" not in text


def test_the_chance_of_a_critical_never_stands_alone():
    stage = Stage("gunsage")
    (struck,) = stage.engine.aim(Cast(stage.id("spell", "kindle_chamber"))).struck
    assert struck.odds.startswith("makes you kindled, ") and struck.odds.endswith("% critical")


def test_the_sheet_reads_the_same_after_the_end():
    stage = Stage("fighter", level=5)
    before = stage.engine.sheet()
    assert "on a roll of Physical" in str(before)
    stage.do(Abandon(), insist=True)
    assert stage.engine.sheet() == before


def test_the_columns_of_a_morgue_widen_to_their_longest_entry():
    lines = (Line("Short", "kept", "Note"), Line("Long " * 7, "falls on day 12", "Note"))
    rows = list(export._table(Section("Conducts", lines)))
    assert len({row.index("Note") for row in rows}) == 1


def test_a_side_floors_marker_tells_it_from_the_main_roads():
    content = shipped_content()
    main, side = (
        words_for(content, Entered(floor, True, False))[0].text
        for floor in ("core:two", "core:counting_house")
    )
    assert main == "Reached floor 2"
    assert side == f"Reached floor 2, {content.regions['core:pay_office'].name}"


def test_a_refusal_for_range_gives_both_distances():
    stage = Stage("fighter", "############\n#@.........#\n############")
    flask = stage.give("healing_potion")
    refusal = stage.refusal(Throw(flask, stage.beside(FLASK_RANGE + 1)))
    assert refusal == f"That is {FLASK_RANGE + 1} tiles off, and the range is {FLASK_RANGE}."
