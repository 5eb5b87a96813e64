"""Light, the camera, effects and the sidebar."""

import random

import pyte
import pytest

from game.api.commands import Step, Wait
from game.api.events import Flash, Said
from game.api.siege import Fall, SiegeView
from game.api.view import Badge
from game.bots.careful import CarefulBot
from game.core.clock import DAY, HOUR
from game.engine.mechanics import terrain, windups
from game.ui.drawing.effects import faded, sparks_of
from game.ui.drawing.log import Log, log_panel
from game.ui.drawing.map import MapDrawer, Marks
from game.ui.drawing.map_camera import followed
from game.ui.drawing.map_stream import MapStream
from game.ui.drawing.sidebar import Sidebar
from game.ui.ink import text_of, width_of
from game.ui.layout import Box
from game.ui.shade import unpacked
from game.ui.theme import Theme
from tests.running import new_engine
from tests.stage import Stage

WHOLE, SMALL, SIDE = Box(0, 0, 80, 36), Box(0, 0, 52, 19), Box(52, 0, 28, 19)
PACK = """
    [terrain]
    red_lamp = { glyph = "☼", color = "#ff0000", light = 4 }
    blue_lamp = { glyph = "☼", color = "white", glow = "#0000ff", light = 4 }

    [ability.ray]
    shape = "beam"
    range = 8
    windup = true
    effects = [{ do = "damage", dice = "1d4" }]
"""
LEGEND = {
    "R": "terrain:red_lamp",
    "B": "terrain:blue_lamp",
    "^": "terrain:fire",
    "~": "terrain:water",
    "!": "item:healing_potion",
    "r": "monster:rat",
    "M": "monster:mag",
}


def stage_of(drawing):
    return Stage("fighter", drawing, LEGEND, toml=PACK)


def cell(scene, at, marks=None):
    return MapDrawer().draw(scene, WHOLE, marks or Marks(), (0, 0))[at[1]][at[0]]


def light_on(scene, at, marks=None):
    return unpacked(cell(scene, at, marks)[1].light).light


def test_lamps_fall_off_and_mix():
    lit, dark = stage_of("R.....B\n...@...").scene, stage_of(".......\n...@...").scene
    red, green, blue = (
        [light_on(lit, (x, 10))[part] - light_on(dark, (x, 10))[part] for x in (11, 13, 15)]
        for part in range(3)
    )
    assert red[0] > red[1] > red[2] and blue[0] < blue[1] < blue[2]
    assert min(red[1], blue[1]) > 0.3 and green == [0, 0, 0]


def test_a_wall_casts_a_shadow_and_light_returns_when_it_goes():
    stage, drawer = stage_of("R#.\n...\n...\n.@."), MapDrawer()

    def redness():
        row = drawer.draw(stage.scene, WHOLE, Marks(), (0, 0))[10]
        red, green, _ = unpacked(row[12][1].light).light
        return red - green

    assert redness() < 0.15
    stage.world.set_tile((11, 10), stage.world.palette.index[stage.world.region.floor])
    stage.settle()
    assert redness() > 0.5


def test_a_spell_lights_the_room_and_is_soon_over():
    scene = stage_of("@......").scene
    sparks = sparks_of(scene, scene, [Flash(((14, 10),), "#00ff00")])
    assert cell(scene, (14, 10), Marks(sparks=sparks))[0] == "*"
    assert light_on(scene, (15, 10), Marks(sparks=sparks))[1] > light_on(scene, (15, 10))[1] + 0.3
    assert faded(faded(sparks)) and not faded(faded(faded(sparks)))


def test_a_blow_and_a_fall_show_where_they_happen():
    stage = stage_of("@r.")
    before = stage.scene
    stage.dice.d20s = [19]
    events = stage.engine.submit(Step(1, 0)).events
    assert not stage.scene.creatures
    assert sparks_of(before, stage.scene, events)[11, 10].glyphs.startswith("r")
    (rat,) = before.creatures
    wounded = before._replace(creatures=(rat._replace(life=0.5),))
    assert list(sparks_of(before, wounded, ())) == [(11, 10)]
    assert sparks_of(wounded, before, ()) == {}
    assert sparks_of(before, before._replace(creatures=()), ()) == {}, "it only left"


def test_a_collapse_raises_dust_where_the_roof_comes_down():
    stage = stage_of("@....")
    terrain.lay(stage.sim, (13, 10), stage.content.terrains["core:loose_slab"])
    stage.settle()
    frames = []
    while stage.scene.map.terrain((13, 10)).name == "loose slab":
        before = stage.scene
        events = stage.engine.submit(Wait()).events
        frames.append(sparks_of(before, stage.scene, events))
    assert not any(frames[:-1]) and list(frames[-1]) == [(13, 10)]
    assert cell(stage.scene, (13, 10), Marks(sparks=frames[-1]))[0] == "▒"


def test_the_hero_flashes_when_hurt_and_not_when_life_is_spent():
    before = stage_of("@").scene
    after = before._replace(hero=before.hero._replace(life=0.5))
    assert list(sparks_of(before, after, [Said("You burn.", "bad")])) == [(10, 10)]
    assert sparks_of(before, after, [Said("You cast a spell.")]) == {}


def test_what_is_sent_step_by_step_adds_up_to_a_fresh_picture():
    game, stream, screen = new_engine("fighter", "3"), MapStream(80, 36), pyte.Screen(80, 36)
    bot, terminal, theme = CarefulBot(game, "1"), pyte.Stream(screen), Theme("dark", "full", False)
    for _ in range(120):
        bot.play_one()
        terminal.feed(stream(game.view().scene))
    for y, row in enumerate(MapDrawer().draw(game.view().scene, WHOLE, Marks(), (0, 0))):
        for x, (glyph, ink) in enumerate(row):
            shown, style = screen.buffer[y][x], theme.style(ink)
            wanted = (glyph, style.color.name[1:], style.bgcolor.name[1:], ink.bold)
            assert (shown.data, shown.fg, shown.bg, shown.bold) == wanted


def test_the_camera_keeps_the_hero_well_inside_and_seldom_jumps():
    chance, corner, hero, jumps = random.Random(1), -999, 0, 0
    for _ in range(40):
        goal = chance.randrange(80)
        while hero != goal:
            hero += 1 if goal > hero else -1
            corner, was = followed(corner, 52, hero, 14, [], (0, 79)), corner
            assert 14 <= hero - corner < 52 - 14
            jumps += corner != was
    assert jumps < 150


def test_a_foe_matters_more_than_the_margin():
    assert followed(-999, 10, 20, 3, [29, 11], (0, 35)) == 20


def test_the_view_comes_back_after_a_menu_has_taken_part_of_it():
    scene, drawer = stage_of("@\n.\n.\n.\n.").scene, MapDrawer()
    before = drawer.draw(scene, SMALL, Marks())
    drawer.draw(scene, SMALL._replace(height=10), Marks())
    assert drawer.draw(scene, SMALL, Marks()) == before
    assert drawer.tile_at(*drawer.cell_of(scene.hero.at)) == scene.hero.at


def side_text(scene, box=SIDE, turn=0):
    rows = Sidebar().draw(scene, 1, turn, "12345", box)
    assert [width_of(row) for row in rows] == [box.width] * box.height
    return "\n".join(map(text_of, rows))


def test_the_sidebar_names_what_is_in_sight_and_nothing_else():
    stage = stage_of("~@^!!.r#M")
    text = side_text(stage.scene._replace(siege=None))
    potion = stage.scene.things[0].name
    names = [f"r {stage.scene.creatures[0].name}", "▲ fire", f"! {potion} ×2", "~ shallow water"]
    assert sorted(names, key=text.index) == names
    assert "Mag" not in text


@pytest.mark.parametrize("height", [10, 19, 31])
def test_a_crowd_is_counted_and_a_boss_and_the_meters_always_show(height):
    scene = stage_of("rrrrrrrr\nrrrrrrrr\nrrr@rrrr\nrrrrrrrM").scene
    text = side_text(scene, SIDE._replace(height=height))
    assert "PEP" in text and "Mag" in text and "100%" in text
    assert f"and {30 - text.count('│ r ')} more" in text


def test_a_long_name_is_not_cut_for_its_state():
    scene = stage_of("@r").scene
    rat = scene.creatures[0]._replace(name="walking puffball", mood="unaware")
    text = side_text(scene._replace(creatures=(rat,)))
    assert "walking puffball" in text and "unaware" in text


def test_a_trade_outlasts_a_surname_and_a_state_is_said_once():
    scene = stage_of("@r").scene
    (rat,) = scene.creatures
    smith = rat._replace(name="Hesper Coyle-Farrow the smith", attitude="neutral")
    sleeper = rat._replace(mood="asleep", statuses=(Badge("asleep", True),))
    text = side_text(scene._replace(creatures=(smith, sleeper)))
    assert "Coyle-Farrow the smith" in text and text.count("asleep") == 1
    keeper = rat._replace(name="Keeper of the Seventh Gate of Salt", attitude="neutral")
    assert "Keeper of the" in side_text(scene._replace(creatures=(keeper,)))


def test_a_message_too_long_for_the_log_keeps_its_start():
    log = Log()
    log.say("The roof comes down, and takes the lamp with it.")
    (row,) = log_panel(log, Box(0, 0, 20, 1), False, "m")
    assert text_of(row).startswith(" The roof comes") and text_of(row).endswith("…")


@pytest.mark.parametrize("width", range(14, 30))
def test_a_message_that_is_cut_short_keeps_its_spacing(width):
    log, message = Log(), "The roof comes down, and takes the lamp with it."
    log.say(message)
    (row,) = log_panel(log, Box(0, 0, width, 1), False, "m")
    assert text_of(row) == f" {message[: width - 2]}…"


def test_the_sidebar_says_what_falls_next():
    fall = Fall("a", "Candle Row", "", DAY + 5 * HOUR)
    scene = stage_of("@")
    siege = SiegeView("Hay", "street", (fall,), ("Oven Street",), DAY)
    text = side_text(scene.scene._replace(siege=siege), SIDE._replace(height=31))
    assert "Candle Row falls in 1d 5h" in text and "1/2" in text
    assert "Hay has fallen" in side_text(
        scene.scene._replace(siege=SiegeView("Hay", "", (), (), 1))
    )


def test_marks_stop_at_a_wall_that_is_raised_in_their_line():
    stage = stage_of("r.....\n...@..\n......")
    rat = stage.scene.creatures[0].entity
    windups.begin(stage.sim, rat, stage.content.abilities["test:ray"], (15, 10))
    stage.settle()
    assert stage.scene.map.threatened == {(x, 10) for x in range(11, 16)}
    stage.world.set_tile((13, 10), stage.world.palette.index["core:stone_block"])
    stage.settle()
    assert stage.scene.map.threatened == {(11, 10), (12, 10)}
