"""The `everdelve mod` commands that make, check, pack, install and remove mods."""

import json
from argparse import Namespace

from game.cli.common import warn
from game.cli.mod_settings import switch_off, switched_on
from game.core.errors import GameError
from game.core.text import listed, printable
from game.engine.pack_format import FORMAT
from game.modding import checking, inspection, packing, workbench
from game.modding.campaigns import campaigns_in, campaigns_of, select
from game.modding.library import available_mods, shipped_content, worded
from game.packs.content import bare
from game.packs.json_schema import pack_schema
from game.packs.reference import reference


def new(options: Namespace) -> int:
    key = workbench.new_pack(options.folder)
    print(
        printable(
            f"Made the pack '{key}' in {options.folder}. Edit monsters.toml there, and try it:"
        )
    )
    print(printable(f'  everdelve mod try "{options.folder}"'))
    return 0


def check(options: Namespace) -> int:
    report = checking.check(options.packs)
    warn(report.warnings)
    print(report.verdict)
    return 0


def pack(options: Namespace) -> int:
    path, warnings = packing.pack(options.folder, options.out)
    warn(warnings)
    print(printable(f"Wrote {path}. Whoever you give it to installs it with:"))
    print(printable(f'  everdelve mod install "{path.name}"'))
    return 0


def install(options: Namespace) -> int:
    key, older = workbench.install(options.path)
    if campaigns := campaigns_in(available_mods()[key]):
        flags = listed((f"--campaign {bare(each.id)}" for each in campaigns), "or")
        how = f"Choose it under Campaigns at the title screen, or play with {flags}"
    else:
        how = f"Switch it on under Mods at the title screen, or play with --mod {key}"
    print(f"Installed '{key}'. {how}.")
    if older:
        print(printable(f"The copy that it replaces is kept in {older}."))
    warn(_clashes_once_on(key))
    return 0


def _clashes_once_on(key: str) -> list[str]:
    """What the player would be told on switching this mod on beside those that are on."""
    available = available_mods()
    folders = [str(available[each]) for each in (*switched_on(), key)]
    try:
        campaigns = campaigns_of(folders)[folders[-1]]
        games = [select(folders, each) for each in campaigns] or [select(folders)]
        return worded(clash for game in games for clash in game.load().clashes)
    except GameError as error:
        heading = f"warning: '{key}' and the mods that are switched on cannot all be loaded:"
        return [heading, *str(error).split("\n")]


def remove(options: Namespace) -> int:
    for folder, key in workbench.installed_as(options.ids).items():
        kept = workbench.uninstall(folder)
        print(f"Removed '{key}'. Runs in progress keep it. To have it back:")
        print(printable(f'  everdelve mod install "{kept}"'))
        switch_off(key)
    return 0


def schema(options: Namespace) -> int:
    if options.markdown:
        print("\n".join(reference(FORMAT, *inspection.vocabulary(shipped_content()))).rstrip())
    else:
        print(json.dumps(pack_schema(FORMAT), indent=1))
    return 0
