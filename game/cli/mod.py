"""`everdelve mod ...`."""

from argparse import Namespace

from game.cli.common import warn
from game.session.library import find_mods, load_packs


def check(options: Namespace) -> int:
    loaded = load_packs(find_mods(options.folders))
    warn(loaded.clashes)
    print("No problems found.")
    return 0
