"""The chart helper, and the history that is drawn with it."""

from dataclasses import replace

from rich.cells import cell_len

from game.replay.summary import Summary
from game.ui.drawing.chart import BarChart, LineChart, rows_of
from game.ui.ink import text_of
from game.ui.modes.charts import chart_tabs
from game.ui.parts import Drawing, lines_of, words_of

RUN = Summary(
    "Tess", "endurance", "fighter", "", "1", "dead", 1, 1, 1, 9, 9, "", "rat", "", (), True, False, ""
)  # fmt: skip


def test_a_line_falls_where_its_values_do():
    points = [(0, 1), (49, 1), (50, 0), (100, 0)]
    chart = LineChart(points, 0, 1, "turn", "{:.0%}".format, [((100, 0), "bad")], cursor=0)
    top, middle, foot, axis, ends = chart.draw(26, 5).plain.split("\n")
    assert top.startswith("100% ┤" + "▀" * 9) and not top[17:].strip()
    assert middle.startswith(" 50% ┤") and not foot[6:15].strip() and foot.endswith("▄" * 8 + "◆")
    assert axis == "     ╰↑" + "─" * 19 and ends.split() == ["turn", "0", "100"]
    assert rows_of(chart.draw(26, 5))[2][-1][1].color == "bad"
    assert chart.words() == ["Turn 0 to 49: 100%.", "Turn 50 to 100: 0%."]


def test_a_long_line_in_words_keeps_its_ends_and_its_greatest_change():
    points = [(x, 900 if x == 30 else x) for x in range(60)]
    words = LineChart(points, 0, 900, "run").words()
    assert len(words) == 13 and words[-1] == "Smaller changes left out: 48."
    assert {"Run 0: 0.", "Run 30: 900.", "Run 59: 59."} <= set(words)


def test_bars_are_in_proportion_and_labels_stay_text():
    bars = [("[b]", 4, "4"), ("鉱山", 1, "1"), ("none", 0, "0"), ("tiny", 0.001, "0")]
    lines = BarChart(bars).draw(27).plain.split("\n")
    assert [line.count("━") for line in lines] == [20, 5, 0, 1]
    assert lines[0].startswith("[b]") and {cell_len(line) for line in lines} == {27}


def said(blocks):
    lines = lines_of(blocks)
    for drawing in (line for line in lines if isinstance(line, Drawing)):
        assert max(cell_len(text_of(row)) for row in drawing.rows(40)) <= 40
    return " ".join(map(words_of, lines))


def test_the_history_counts_the_players_own_scored_runs_by_class():
    rogue = replace(RUN, hero_class="rogue")
    tabs = chart_tabs(
        [
            replace(RUN, deepest=2),
            replace(RUN, deepest=4, killer="troll"),
            replace(RUN, deepest=12, state="won", killer=None),
            replace(rogue, deepest=3),
            replace(rogue, state="active"),
            replace(rogue, scored=False),
            replace(rogue, imported=True, verified=True),
            replace(rogue, campaign="mod:tower", campaign_name="the tower", killer="gull"),
        ]
    )
    assert list(tabs) == ["All", "Fighter", "Rogue", "The tower"]
    whole, fighter, alone, tower = (said(tab()) for tab in tabs.values())
    assert "4 runs, 1 won" in whole and "Fighter: 1 of 3. Rogue: 0 of 1." in whole
    assert "Fighter: mean 6.0, best 12." in whole and "Rat: 2 deaths. Troll: 1 death." in whole
    assert "Run 1: floor 2. Run 2: floor 4. Run 3: floor 12." in fighter
    assert "Floor 3: 1 run." in alone and "Troll" not in alone
    assert "Gull" in tower and "Gull" not in whole
