"""From the command line to a question, and from the findings to the screen."""

import argparse
import math
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks import internals
from benchmarks.lab.experiment import MEASURES, Question, investigate
from benchmarks.lab.pairs import Method
from benchmarks.lab.report import print_report
from benchmarks.lab.sides import Side, make_side
from benchmarks.lab.store import Store
from benchmarks.lab.summary import summarise
from game.bots.registry import BOTS
from game.cli import arguments as types
from game.cli.common import print_json
from game.cli.streams import OutputLost, guarded_streams
from game.core.errors import GameError, UsageError

CACHE = Path(__file__).resolve().parents[2] / ".lab_cache"


def _minutes(text: str) -> float:
    try:
        minutes = float(text)
    except ValueError:
        minutes = math.nan
    if not minutes > 0:
        raise argparse.ArgumentTypeError(f"give a number of minutes above 0, not '{text}'")
    return minutes


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.lab",
        description="Let bots play one side, or compare two on paired seeds.",
        allow_abbrev=False,
    )
    for title, prefix in (("side A", "--"), ("side B, which is A but for these", "--b-")):
        add = parser.add_argument_group(title).add_argument
        add(f"{prefix}bot", choices=BOTS)
        add(f"{prefix}content", metavar="DIR_OR_REV", help="a folder of packs, or a git revision")
        add(
            f"{prefix}mod",
            action="extend",
            nargs="+",
            default=[],
            metavar="MOD",
            help="add a mod: a folder, an id, or one .toml file of entries and patches",
        )
        add(f"{prefix}attr", type=types.scores, metavar="vig=10,dex=10")
    parser.set_defaults(bot="careful", attr={})

    add = parser.add_argument_group("what to play").add_argument
    add("--class", dest="classes", action="extend", nargs="+", metavar="ID", help="by default all")
    add("--builds", action="store_true", help="each class takes its builds in turn")
    add("--seeds", type=types.seeds, default="10001-18000", metavar="1-100")
    add("--play", choices=("runs", "floors", "fights"), default="runs")
    add("--depth", type=types.depths, metavar="4-6", help="the floors to play; by default all")
    add("--stored-by", choices=BOTS, help="whose runs give the starts; by default A's bot")
    add("--cache", type=Path, default=CACHE, metavar="DIR", help="where starts are stored")
    add("--max-commands", type=types.number(1, 900_000), default=100_000, metavar="N")

    add = parser.add_argument_group("when to stop").add_argument
    add("--measure", choices=MEASURES, help="what to compare; by default wins, or life for fights")
    add("--target", type=types.number(1, 99), metavar="PERCENT", help="test one side's wins")
    add("--until", choices=("all", "each", "end"), help="clear for all classes, for each, or never")
    add(
        "--minutes",
        type=_minutes,
        default=9,
        help="the time budget; by default 9, and inf for none",
    )
    add("--jobs", type=types.number(1, 1024), metavar="N", help="by default, one for each core")

    add = parser.add_argument_group("output").add_argument
    add("--offers", action="store_true", help="count the turns in which each action was open; slow")
    add("--rows", type=types.number(1, 10_000), default=15, metavar="N", help="of each long table")
    add("--json", action="store_true", help="print JSON and nothing else")
    return parser


def _sides(options: argparse.Namespace, scratch: Path) -> tuple[Side, ...]:
    a = make_side(options.bot, options.content, options.mod, options.attr, scratch)
    if not (options.b_bot or options.b_content or options.b_mod or options.b_attr):
        return (a,)
    b = make_side(
        options.b_bot or options.bot,
        options.b_content or options.content,
        options.mod + options.b_mod,
        options.b_attr or options.attr,
        scratch,
    )
    return a, b


def _method(options: argparse.Namespace, sides: tuple[Side, ...]) -> Method:
    last_depth = max(side.content.last_depth for side in sides)
    depths = options.depth or range(1, last_depth + 1)
    if depths[-1] > last_depth:
        raise UsageError(f"The dungeon ends on floor {last_depth}.")
    if options.play == "runs":
        if depths[0] > 1:
            raise UsageError("A run begins on floor 1. To begin deeper, add --play floors.")
        if options.stored_by:
            raise UsageError("--stored-by needs --play floors or --play fights.")
    elif options.b_attr:
        raise UsageError("A stored hero is already made, so --b-attr needs --play runs.")
    keeper = replace(sides[0], bot=options.stored_by or options.bot)
    store = Store(options.cache, keeper, options.max_commands)
    return Method(sides, options.play, depths, options.max_commands, store, options.offers)


def _classes(names: list[str] | None, sides: tuple[Side, ...]) -> list[str]:
    classes = [sides[0].build(name).class_id for name in names or sides[0].content.classes]
    # Making each hero once finds an illegal build before any time is spent.
    for hero_class in classes:
        for side in sides:
            try:
                internals.new_game(side.content, side.build(hero_class), "0")
            except UsageError as error:
                raise UsageError(f"Cannot make {hero_class} ({side.label}): {error}") from None
    return list(dict.fromkeys(classes))


def _question(options: argparse.Namespace, scratch: Path) -> Question:
    sides = tuple(
        replace(side, plays_every_build=options.builds) for side in _sides(options, scratch)
    )
    if options.target and (len(sides) == 2 or options.play == "fights"):
        raise UsageError("--target is for one side, playing runs or floors.")
    if options.target and options.until == "all":
        raise UsageError("--target judges each class by itself. Use --until each or --until end.")
    if options.measure and len(sides) == 1:
        raise UsageError("--measure compares two sides. Give side B with a --b- option.")
    return Question(
        _method(options, sides),
        _classes(options.classes, sides),
        options.seeds,
        options.measure or ("life" if options.play == "fights" else "wins"),
        options.target / 100 if options.target else None,
        options.until or ("each" if options.target else "all"),
        60 * options.minutes,
    )


def main(argv: list[str] | None = None) -> int:
    options = build_parser().parse_args(argv)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            question = _question(options, Path(scratch))
            figures = summarise(investigate(question, options.jobs))
    except GameError as error:
        print(error, file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    try:
        with guarded_streams():
            if options.json:
                print_json(figures)
            else:
                print_report(figures, options.rows)
            sys.stdout.flush()
    except OutputLost:
        return 1
    return 0
