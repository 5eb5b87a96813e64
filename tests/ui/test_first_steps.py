"""What a new player reads in the first fights, and at the first level."""

import re

import pytest

from game.api.commands import Abandon, Answer, Attack, Feat, Insist, Wait
from game.api.details import Line, Section
from game.assist import trips
from game.assist.marks import marks_line
from game.modding.library import shipped_content
from game.play.heroes import create, find_build
from game.play.live_game import LiveGame
from game.replay import recording
from game.replay.film import Film
from game.replay.recorded_game import RecordedGame, header_for
from game.ui.drawing.log import Log
from game.ui.drawing.sheets import numbers_only
from game.ui.ink import text_of
from game.ui.modes.choice import _with_changes
from game.ui.modes.reading import show_morgue
from game.ui.modes.tips import MOMENTS
from game.world.run import HERO, Setup
from tests.engine.kit import afflict, attempt
from tests.stage import ROOM, Stage, content_plus, said
from tests.ui.driving import press, screen, shell_on

CORRIDOR = "#############\n#.....@.....#\n#############"


def before_a_charge(drawing, gap=4, hero_class="fighter"):
    stage = Stage(hero_class, drawing)
    stage.spawn("boar", stage.beside(gap))
    for _ in range(3):
        if stage.scene.hero.at not in stage.scene.map.threatened:
            stage.do(Wait())
    return stage


def charged_at(drawing, status=None, **options):
    stage = before_a_charge(drawing, **options)
    if status:
        afflict(stage, status)
    with pytest.raises(trips.Stop) as stop:
        trips.Fight(stage.world.run.turn).next_command(stage.engine)
    return str(stop.value)


def test_tab_on_marked_ground_names_the_ways_off_it_and_how_to_fight_on():
    advice = charged_at(ROOM)
    assert "Step north, north-east, south-east, south, south-west or north-west." in advice
    assert advice.endswith("To attack anyway, walk into a foe or aim.")
    assert "north" not in charged_at(CORRIDOR)


def test_a_hero_who_cannot_move_is_not_told_to_step():
    advice = charged_at(ROOM, "webbed")
    assert "Step" not in advice and "You cannot move" in advice


@pytest.mark.parametrize(
    ("gap", "hero_class", "advice"),
    [
        (5, "fighter", "Step west."),
        (4, "fighter", "You cannot get clear"),
        (4, "vanguard", "Step west then west."),
    ],
)
def test_no_walk_off_a_charge_is_advised_that_would_end_too_late(gap, hero_class, advice):
    """The boar marks five tiles, and gives one turn."""
    assert advice in charged_at(CORRIDOR, gap=gap, hero_class=hero_class)


def test_a_hasted_hero_is_told_that_two_steps_may_be_in_time():
    assert "There may just be time to step west then west." in charged_at(CORRIDOR, "hasted")


def test_a_slower_blow_elsewhere_does_not_make_a_long_dodge_seem_sure():
    scene = before_a_charge(CORRIDOR).scene
    (boar,) = scene.foes
    slow = tuple(badge._replace(turns=2) for badge in boar.statuses)
    other = boar._replace(entity=999, at=(boar.at[0] + 1, boar.at[1]), statuses=slow)
    assert "Step west then west." in marks_line(scene._replace(creatures=(other,)))
    assert "may just be time" in marks_line(scene._replace(creatures=(boar, other)))


@pytest.mark.parametrize("hero_class", ["fighter", "rogue", "mystic"])
def test_a_new_hero_who_cannot_dodge_a_boar_is_told_of_an_answer_that_works(hero_class):
    stage = before_a_charge(CORRIDOR, 3, hero_class)
    assert MOMENTS["cornered"](stage.scene)
    attempt(stage, "feed_beast", 20)
    assert not stage.scene.map.threatened and stage.scene.hero.life == 1


def test_refusals_that_take_turns_do_not_bury_the_news():
    log = Log()
    for text in ("Not that.", "Nor this.") * 3:
        log.say(text)
    assert [each.shown for each in log.entries] == ["Not that. ×3", "Nor this. ×3"]
    log.add([])
    log.say("Not that.")
    assert [each.times for each in log.entries] == [3, 3, 1]


def test_a_level_shows_each_figure_that_changes_beside_what_it_is_now():
    stage = Stage("fighter", attributes={"str": 1, "cor": 2, "awr": 0}, bare=True)
    stage.world.ruleset_tables.career[HERO].xp = 100
    stage.settle()
    shell = shell_on(stage)
    shell.mode.follow_view()
    shown = screen(press(shell, "home", "down"))
    assert "20/20 → 25/25" in shown and "5 PEP a point" in shown
    assert "15/15 →" not in shown


def test_a_level_compares_each_weapons_damage_with_its_own():
    def attacks(blade):
        sword = (Line("Greatsword", "+10"), Line("  damage", "4d12+5"))
        return Section("Attacks", (*sword, Line("Throwing blade", "+3"), Line("  damage", blade)))

    shown = _with_changes(attacks("4d8+4"), (attacks("4d8+3"),))
    assert [line.value for line in shown.lines] == ["+10", "4d12+5", "+3", "4d8+3 → 4d8+4"]


def test_looking_at_a_foe_says_that_the_names_above_the_odds_are_its_powers():
    stage = Stage("fighter")
    stage.spawn("boar")
    assert "Powers and traits: A charge" in screen(press(shell_on(stage), "x"))


def test_a_figure_that_is_short_of_room_loses_only_the_short_form_of_its_name():
    section = Section("Attributes", (Line("Coordination (COR)", "3 → 4"),))
    assert text_of(numbers_only([section], 22, 5)[1]).split() == ["Coordination", "3", "→", "4"]


def test_aiming_a_spell_speaks_of_extra_power_only_once_some_is_spent():
    stage = Stage("mystic")
    stage.spawn("ogre", stage.beside(3))
    shell = press(shell_on(stage), "a", "a")
    assert shell.describe().title == "Spark, 1 MEP"
    assert press(shell, "+").describe().title == "Spark, 2 MEP, 1 MEP for damage or healing"


@pytest.mark.parametrize("kind", ["haste_potion", "scroll_of_fireball"])
def test_an_unknown_item_can_be_studied_from_its_own_menu(kind):
    stage = Stage("fighter", bare=True)
    stage.give(kind, known=False)
    shell = press(shell_on(stage), "i", "a")
    stage.load(20)
    press(shell, "s")
    assert [item.known for item in stage.scene.pack] == [True]


def test_a_forced_reroll_says_what_it_cost():
    stage = Stage("fighter")
    stage.spawn("goblin")
    stage.do(Wait())
    stage.load(19, 1)
    assert "(reroll, 2 PEP)" in said(stage.do(Wait()))


def test_harm_from_a_status_names_it_once():
    stage = Stage("fighter")
    for key in ("bleeding", "poisoned"):
        afflict(stage, key)
    stage.load(1, 1, others=1)
    told = said(stage.do(Wait()))
    assert "1 decay damage from cuts." in told and "1 poison damage." in told


def test_the_last_missile_is_told_as_the_last():
    stage = Stage("fighter", bare=True)
    stage.give("dart", wear=True)
    stage.spawn("ogre", stage.beside(3))
    assert "You have no more darts ready." in said(stage.do(Attack(stage.beside(3))))


def test_an_items_sheet_gives_away_no_line_of_talk():
    stage = Stage("fighter", bare=True)
    lines = stage.engine.describe_item(stage.give("healing_potion"))[0].lines
    assert [each.label for each in lines] == ["Effect"]


def test_a_build_with_an_empty_kit_says_so():
    kit = ", ".join(f'"{key}" = 0' for key in shipped_content().classes["endurance:fighter"].kit)
    content = content_plus(f'[build.pauper]\nclass = "endurance:fighter"\nkit = {{ {kit} }}')
    game = LiveGame.begin(content, Setup("Tess", "endurance", "1"))
    while (choice := game.view().choice).key != "build":
        game.submit(Answer("endurance:fighter") if choice.key == "class" else choice.recommended)
    details = {each.key: each.detail for each in choice.options}
    assert details["test:pauper"].endswith("Starts with no gear.")


def test_each_stance_shows_what_it_spends():
    stage = Stage("rogue")
    for key, value in (("boost", 3), ("extra_attack", 1), ("reroll_from", 16), ("focus", 2)):
        stage.do(Feat(key, value))
    shown = screen(shell_on(stage))
    for stance in (
        "Q Boost +3 (3 PEP)",
        "W Extra attack on (2 PEP)",
        "E Reroll 16+ dmg (2 PEP)",
        "T Focus +2 (2 MEP)",
    ):
        assert stance in shown


def test_stances_are_explained_in_the_fight_in_which_they_first_spend():
    stage = Stage("fighter")
    stage.spawn("ogre", stage.beside())
    stage.do(Feat("extra_attack", 1))
    assert not MOMENTS["stances"](stage.scene)
    stage.load(others=2)
    stage.do(Attack(stage.beside()))
    assert stage.scene.threats and MOMENTS["stances"](stage.scene)


def test_the_sheet_lists_a_move_once():
    sheet = Stage("fighter").engine.sheet()
    labels = [line.label for section in sheet for line in section.lines]
    assert labels.count("Shoulder shove") == 1


def test_the_morgue_leaves_the_sheet_for_the_page_to_wrap(tmp_path):
    content = shipped_content()
    game = RecordedGame(LiveGame.begin(content, Setup("Ada", "endurance", "1")))
    create(game, find_build(content, "endurance", "fighter", {}))
    game.submit(Insist(Abandon()))
    header = recording.header_line(header_for(game.engine), content.dump())
    (path := tmp_path / "run.replay").write_bytes(recording.joined(header, game.lines))
    shell = shell_on(Stage("fighter"), (80, 90))
    show_morgue(shell, Film(recording.read(path)))
    whole = r"Shoulder shove: Touch: .* pushes 2 tiles\. Every 4 turns\."
    assert re.search(whole, screen(shell))
