"""The commands and their flags."""

import argparse
from pathlib import Path

from game import __version__
from game.cli import arguments as types
from game.cli.options import command, jobs_option, json_option, plain_option
from game.cli.replay_parser import add_replay_commands
from game.core.text import listed

SHELLS = ("bash", "zsh", "fish", "tcsh", "powershell")


def _hero_options(parser: argparse.ArgumentParser, has_gear: bool = True) -> None:
    group = parser.add_argument_group("hero")
    group.add_argument("--rules", type=types.ruleset, metavar="endurance|mugen", help="the ruleset")
    group.add_argument(
        "--class",
        dest="hero_class",
        metavar="ID",
        required=not has_gear,
        help="such as fighter or arcanist",
    )
    if has_gear:
        group.add_argument("--build", metavar="ID", help="by default, the class's first")
    else:
        parser.set_defaults(build=None)
    group.add_argument(
        "--attr",
        type=types.scores,
        default={},
        metavar="str=2,cor=1",
        help="str cor awr; or vig cog fort cha int dex frtn",
    )
    _mod_option(group)


def _mod_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--mod", action="extend", nargs="+", default=[], metavar="DIR_OR_ID", help="load a mod"
    )
    parser.add_argument("--campaign", metavar="ID", help="a campaign, in place of the main game")


def _difficulty_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--difficulty", metavar="ID", help="such as gentle or hard1; see `mod list difficulty`"
    )


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="everdelve",
        description="A terminal roguelike with two tabletop rulesets. Run it bare for the title screen.",
    )
    parser.add_argument("--version", action="version", version=f"everdelve {__version__}")
    plain_option(parser, default=False)
    parser.set_defaults(handler="play:title")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    new = command(commands, "new", "play:new", "start a run; with --class, go straight to the map")
    _hero_options(new)
    new.add_argument("--name", help="what to call the hero and the run")
    seeding = new.add_mutually_exclusive_group()
    seeding.add_argument("--seed", type=types.seed, help="a number or any words")
    seeding.add_argument("--daily", action="store_true", help="today's dungeon, by the UTC date")
    new.add_argument(
        "--against",
        type=Path,
        metavar="FILE",
        help="race a recording, on its seed, content and difficulty",
    )
    _difficulty_option(new)
    plain_option(new)

    resume = command(commands, "continue", "play:resume", "take up a run where it was left")
    resume.add_argument("name", nargs="?", help="which run; by default the one played last")
    plain_option(resume)

    json_option(command(commands, "runs", "runs:main", "list every run"))

    builds = command(commands, "builds", "builds:main", "list the ways to play each class")
    builds.add_argument("--class", dest="hero_class", metavar="ID", help="only this class")
    _mod_option(builds)
    json_option(builds)

    sheet = command(
        commands, "sheet", "sheet:main", "show the numbers of a hero with no gear, race or perks"
    )
    _hero_options(sheet, has_gear=False)
    sheet.add_argument("--level", type=types.number(1, 30), default=1)
    sheet.add_argument(
        "--skill", type=types.scores, default={}, metavar="evocation=20", help="Mugen skill points"
    )
    json_option(sheet)

    duel = command(
        commands, "duel", "duel:main", "let the careful bot fight one monster, many times"
    )
    _hero_options(duel)
    duel.add_argument("--monster", required=True, metavar="ID")
    duel.add_argument("--level", type=types.number(1, 30), default=1, help="the hero's level")
    duel.add_argument("--fights", type=types.number(1, 1_000_000), default=200)
    duel.add_argument("--seed", type=types.seed, default="1")
    jobs_option(duel)
    json_option(duel)

    simulate = command(commands, "simulate", "simulate:main", "let a bot play whole runs")
    _hero_options(simulate)
    _difficulty_option(simulate)
    simulate.add_argument(
        "--seeds",
        type=types.seeds,
        required=True,
        metavar="1-100",
        help="ranges, numbers or words, with commas between",
    )
    simulate.add_argument(
        "--bot",
        type=types.bot,
        default="careful",
        metavar="NAME|FILE.py",
        help="careful (the default), tab, reckless, random and others; or a bot of your own",
    )
    simulate.add_argument(
        "--max-commands", type=types.number(1, 900_000), default=100_000, metavar="N"
    )
    jobs_option(simulate)
    simulate.add_argument(
        "--record", type=Path, metavar="DIR", help="keep a recording of each run here"
    )
    json_option(simulate)

    catalog = command(commands, "catalog", "catalog:main", "show the floors that a seed makes")
    catalog.add_argument("--seed", type=types.seed, required=True)
    catalog.add_argument(
        "--rules", type=types.ruleset, help="include the finds that only this ruleset has"
    )
    catalog.add_argument(
        "--depth", type=types.depths, metavar="1-12", help="a floor or a range; by default all"
    )
    catalog.add_argument(
        "--all", action="store_true", help="add the other roads and the side floors"
    )
    _mod_option(catalog)
    json_option(catalog)

    seeds = command(commands, "seeds", "seeds:main", "search seeds for what their floors hold")
    seeds.add_argument(
        "--in",
        dest="seeds",
        type=types.seeds,
        required=True,
        metavar="1-1000",
        help="ranges, numbers or words, with commas between",
    )
    seeds.add_argument(
        "--find",
        type=types.find,
        action="extend",
        nargs="+",
        required=True,
        metavar="KIND:ID[@1-3]",
        help=f"KIND is {listed(types.FIND_KINDS, 'or')}; one run must be able to find them all",
    )
    seeds.add_argument(
        "--rules", type=types.ruleset, help="include the finds that only this ruleset has"
    )
    seeds.add_argument(
        "--main-road", action="store_true", help="leave out the other roads and the side floors"
    )
    seeds.add_argument(
        "--sure", action="store_true", help="leave out the finds that hang on how the run goes"
    )
    seeds.add_argument(
        "--limit", type=types.number(1, types.MOST_SEEDS), metavar="N", help="stop at N matches"
    )
    _mod_option(seeds)
    jobs_option(seeds)
    json_option(seeds)

    add_replay_commands(commands)

    mod = commands.add_parser("mod", help="make, check, share, install and inspect mods")
    mods = mod.add_subparsers(required=True, metavar="ACTION")
    command(mods, "new", "mod:new", "write a small working pack").add_argument(
        "folder", type=Path, metavar="DIR"
    )
    check = command(mods, "check", "mod:check", "report every problem in packs")
    check.add_argument("packs", nargs="+", metavar="DIR_OR_ZIP")
    pack = command(mods, "pack", "mod:pack", "check a pack, and write it as a zip to share")
    pack.add_argument("folder", type=Path, metavar="DIR")
    pack.add_argument(
        "--out", type=Path, metavar="FILE", help="by default ID-VERSION.zip in the current folder"
    )
    command(mods, "install", "mod:install", "install a folder or a zip").add_argument(
        "path", type=Path
    )
    remove = command(mods, "remove", "mod:remove", "uninstall a mod, and keep a copy of it")
    remove.add_argument("ids", nargs="+", metavar="ID")
    listing = command(
        mods, "list", "mod_listing:list_packs", "list the packs, and count what is loaded"
    )
    listing.add_argument(
        "kind",
        nargs="?",
        type=str.casefold,
        help="list the entries of a kind instead, such as trait",
    )
    show = command(
        mods, "show", "mod_listing:show", "show an entry, who set each field, and its numbers"
    )
    show.add_argument("id", metavar="ID", help="such as goblin, core:goblin or monster.goblin")
    for each in (listing, show):
        _mod_option(each)
        json_option(each)
    schema = command(mods, "schema", "mod:schema", "print the JSON Schema of a pack file")
    schema.add_argument("--markdown", action="store_true", help="print the reference instead")
    trial = command(mods, "try", "play:try_mod", "open a sandbox that reloads as you save")
    trial.add_argument("folder", metavar="DIR")
    _hero_options(trial)
    trial.add_argument("--level", type=types.number(1, 30), default=1, help="the hero's level")

    command(
        commands, "completion", "completion:main", "print a script that completes these commands"
    ).add_argument("shell", type=str.casefold, choices=SHELLS)
    return parser
