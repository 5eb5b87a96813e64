"""The history in charts: how deep the runs got, how many were won, and what ended them."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from game.core.text import capital, counted
from game.replay.summary import Summary
from game.ui.drawing.chart import BarChart, LineChart, rows_of
from game.ui.modes.dialogs import Page
from game.ui.parts import Block, Drawing, Heading
from game.ui.shell import Shell

WIDEST = 76
LINE_HEIGHT = 7
MOST_RUNS_DRAWN = 60
MOST_KILLERS = 8


def _bars(title: str, chart: BarChart) -> list[Block]:
    drawing = Drawing(
        lambda width: rows_of(chart.draw(min(width, WIDEST))), " ".join(chart.words())
    )
    return [Heading(title), drawing, ""] if chart.bars else []


def _class_of(run: Summary) -> str:
    return capital(run.hero_class.replace("_", " "))


def _by_class(runs: Sequence[Summary]) -> dict[str, list[Summary]]:
    groups: dict[str, list[Summary]] = {}
    for run in sorted(runs, key=_class_of):
        groups.setdefault(_class_of(run), []).append(run)
    return groups


def _wins(runs: Sequence[Summary]) -> int:
    return sum(run.state == "won" for run in runs)


def _progress(runs: Sequence[Summary], deepest: int) -> list[Block]:
    points = [(number, run.deepest) for number, run in enumerate(runs, 1)][-MOST_RUNS_DRAWN:]
    marks = [(point, "good") for point in points if runs[point[0] - 1].state == "won"]
    chart = LineChart(points, deepest, 1, "run", "floor {:.0f}".format, marks)
    drawing = Drawing(
        lambda width: rows_of(chart.draw(min(width, WIDEST), LINE_HEIGHT)), " ".join(chart.words())
    )
    title = "Depth, run by run" + (" (◆ is a win)" if marks else "")
    return [Heading(title), drawing, ""] if len(points) > 1 else []


def _killers(runs: Sequence[Summary]) -> list[Block]:
    killers = Counter(capital(run.killer) for run in runs if run.killer and run.state == "dead")
    bars = [(name, n, counted(n, "death")) for name, n in killers.most_common(MOST_KILLERS)]
    if rest := killers.total() - sum(n for _, n, _ in bars):
        bars.append(("All others", rest, counted(rest, "death")))
    return _bars("Killers", BarChart(bars, role="bad"))


def _totals(runs: Sequence[Summary]) -> str:
    best = max(run.deepest for run in runs)
    return f"{counted(len(runs), 'run')}, {_wins(runs)} won. The deepest reached floor {best}."


def _overview(runs: Sequence[Summary], deepest: int) -> list[Block]:
    wins, depths = [], []
    for name, own in _by_class(runs).items():
        mean, best = sum(run.deepest for run in own) / len(own), max(run.deepest for run in own)
        wins.append((name, _wins(own) / len(own), f"{_wins(own)} of {len(own)}"))
        depths.append((name, mean, f"mean {mean:.1f}, best {best}"))
    return [
        _totals(runs),
        "",
        *_bars("Depth by class", BarChart(depths, full=deepest)),
        *_bars("Wins by class", BarChart(wins, full=1, role="good")),
        *_killers(runs),
        *_progress(runs, deepest),
    ]


def _one_class(runs: Sequence[Summary], deepest: int) -> list[Block]:
    ends = Counter(run.deepest for run in runs if run.state != "won")
    bars = [(f"Floor {depth}", n, counted(n, "run")) for depth, n in sorted(ends.items())]
    if wins := _wins(runs):
        bars.append(("Won", wins, counted(wins, "run")))
    return [
        _totals(runs),
        "",
        *_progress(runs, deepest),
        *_killers(runs),
        *_bars("How far the runs got", BarChart(bars)),
    ]


def chart_tabs(summaries: Sequence[Summary]) -> dict[str, Callable[[], list[Block]]]:
    """All of the main game and then each class; then each campaign, whose depths are its own."""
    runs = [run for run in summaries if run.counts and run.hero_class and not run.imported]
    main = [run for run in runs if not run.campaign]
    tabs: dict[str, Callable[[], list[Block]]] = {}

    def add(
        name: str, blocks: Callable[..., list[Block]], own: list[Summary], scale: list[Summary]
    ) -> None:
        deepest = max(2, *(run.deepest for run in scale))
        tabs[name + "*" * (name in tabs)] = partial(blocks, own, deepest)

    if main:
        add("All", _overview, main, main)
    for name, own in _by_class(main).items():
        add(name, _one_class, own, main)
    for campaign in dict.fromkeys(run.campaign for run in runs if run.campaign):
        own = [run for run in runs if run.campaign == campaign]
        add(capital(own[0].campaign_name), _overview, own, own)
    return tabs


def show_charts(shell: Shell) -> None:
    tabs = chart_tabs([record.summary for record in shell.home.records()])
    if tabs:
        shell.push(Page(shell, "History", tabs=tabs))
    else:
        empty = "No scored run of your own has ended yet. Practice and imported runs are left out."
        shell.push(Page(shell, "History", [empty]))
