"""`everdelve completion`: a script for the shell, which then needs no Python to complete a word."""

from argparse import Action, ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Iterable, Iterator
from pathlib import Path

import shtab

from game.bots.registry import BOTS
from game.cli.parser import build_parser
from game.modding.campaigns import available_campaigns
from game.modding.library import shipped_content
from game.packs.content import bare
from game.packs.difficulties import difficulties
from game.packs.schemas.heroes import HeroBuild


def _actions(parser: ArgumentParser) -> Iterator[Action]:
    for action in parser._actions:
        if isinstance(action, _SubParsersAction):
            for command in action.choices.values():
                yield from _actions(command)
        else:
            yield action


def _words_by_dest() -> dict[str, list[str]]:
    content = shipped_content()
    ids: dict[str, Iterable[str]] = {
        "hero_class": content.classes,
        "build": content.all(HeroBuild),
        "monster": content.monsters,
        "difficulty": (each.id for each in difficulties(content)),
        "campaign": (each.id for each in available_campaigns()),
    }
    words = {dest: list(dict.fromkeys(map(bare, keys))) for dest, keys in ids.items()}
    return words | {
        "rules": content.rulesets,
        "bot": list(BOTS),
        "kind": list(content.format.kinds),
    }


def main(options: Namespace) -> int:
    parser, words = build_parser(), _words_by_dest()
    for action in _actions(parser):
        if words.get(action.dest):
            action.choices = words[action.dest]
        elif action.metavar in ("DIR", "DIR_OR_ID"):
            vars(action)["complete"] = shtab.DIRECTORY
        elif action.type is Path or action.metavar == "DIR_OR_ZIP":
            vars(action)["complete"] = shtab.FILE
    print(shtab.complete(parser, options.shell))
    return 0
