"""`everdelve mod list` and `mod show`."""

import json
from argparse import Namespace
from dataclasses import asdict
from typing import Any

from game.cli.common import chosen_packs, print_json, print_table, warn
from game.cli.mod_settings import switched_on
from game.core import paths
from game.core.errors import GameError, UsageError
from game.engine.pack_format import FORMAT
from game.modding import inspection
from game.modding.campaigns import (
    Selection,
    available_campaigns,
    campaigns_in,
    campaigns_of,
    find_campaign,
    select,
    switched_on_for,
)
from game.modding.library import (
    available_mods,
    describe,
    find_mods,
    listed_id,
    packs_in,
    worded,
)
from game.packs.content import Content
from game.packs.load import Loaded
from game.play.rulesets import why_not
from game.rules.registry import RULESETS

WIDEST_VALUE = 60


def _in_use(chosen: Selection) -> tuple[Loaded, list[str]]:
    """The game as a new run would load it, plus the mods named; and the mods that are switched on."""
    named = list(chosen.mods)
    campaign = find_campaign(chosen.campaign, named) if chosen.campaign else None
    enabled = switched_on_for(switched_on(), campaign, named)
    try:
        return Selection((*enabled, *named), chosen.campaign).load(), enabled
    except GameError as error:
        loaded = chosen.load()
        warn(["The mods that are switched on cannot be loaded:", *str(error).split("\n")])
        return loaded, []


def _list_entries(content: Content, options: Namespace) -> int:
    kind = options.kind
    if kind not in FORMAT.kinds:
        raise UsageError(f"There is no kind '{kind}'. The kinds are {', '.join(FORMAT.kinds)}.")
    names = {key: entry.name for key, entry in content.all(FORMAT.kinds[kind]).items()}
    if kind == "campaign":
        # These are wanted in order to choose one, and so before any is loaded.
        names = {each.id: each.name for each in available_campaigns(options.mod)}
    if options.json:
        print_json(names)
    else:
        print_table(list(names.items()))
    return 0


def _packs(content: Content, options: Namespace, enabled: list[str]) -> list[dict[str, Any]]:
    """The packs that are loaded, in their order, and then the other mods."""
    in_use = [*packs_in(paths.CONTENT), *find_mods([*enabled, *options.mod])]
    folders = available_mods() | {listed_id(folder): folder for folder in in_use}
    abouts = {key: describe(folder) for key, folder in folders.items()}
    packs = {pack.id: asdict(pack) | {"loaded": True} for pack in content.packs}
    for key, about in abouts.items():
        off = {
            "id": key,
            "name": about.name,
            "version": about.version,
            "is_mod": True,
            "loaded": False,
        }
        packs.setdefault(key, off).update(license=about.license, homepage=about.homepage)
        packs[key]["campaigns"] = (
            [each.id for each in campaigns_in(folders[key])] if packs[key]["is_mod"] else []
        )
    return list(packs.values())


def _print_packs(packs: list[dict[str, Any]]) -> None:
    states = {(False, True): "part of the game", (True, True): "on", (True, False): "off"}
    columns = ["name", "version", "state"]
    columns += [key for key in ("license", "homepage") if any(pack[key] for pack in packs)]
    rows = [pack | {"state": states[pack["is_mod"], pack["loaded"]]} for pack in packs]
    for row in rows:
        if row["campaigns"]:
            row["state"] = "campaign, chosen" if row["loaded"] else "campaign"
    print_table(
        [
            ("Pack", *map(str.title, columns)),
            *((row["id"], *(row[key] for key in columns)) for row in rows),
        ]
    )


def list_packs(options: Namespace) -> int:
    loaded, enabled = _in_use(chosen_packs(options, options.mod))
    warn(worded(loaded.clashes))
    content = loaded.content
    if options.kind:
        return _list_entries(content, options)
    packs = _packs(content, options, enabled)
    counts = {kind: len(content.all(model)) for kind, model in FORMAT.kinds.items()}
    if options.json:
        print_json({"packs": packs, "counts": counts})
        return 0
    _print_packs(packs)
    print("\nLoaded: " + ", ".join(f"{count} {kind}" for kind, count in counts.items()) + ".")
    return 0


def _with_one_more(chosen: Selection, enabled: list[str], mod: str) -> Loaded:
    mods = [*enabled, *chosen.mods, mod]
    if chosen.campaign:
        return select(mods, find_campaign(chosen.campaign, chosen.mods)).load()
    return select(mods, next(iter(campaigns_of(mods)[mod]), None)).load()


def _loaded_with(options: Namespace) -> Loaded:
    """If the entry is not in use, an installed mod that is switched off may have it."""
    chosen = chosen_packs(options, options.mod, is_implied=True)
    loaded, enabled = _in_use(chosen)
    for mod in (None, *available_mods()):
        try:
            candidate = _with_one_more(chosen, enabled, mod) if mod else loaded
            inspection.matching(candidate, options.id)
        except GameError:
            continue
        return candidate
    return loaded


def show(options: Namespace) -> int:
    loaded, shown = _loaded_with(options), []
    warn(worded(loaded.clashes))
    for kind, key in inspection.matching(loaded, options.id):
        fields = list(inspection.fields(loaded.sources[kind, key]))
        numbers = {
            rules: inspection.numbers(loaded.content, rules, kind, key) for rules in RULESETS
        }
        as_data = {rules: list(map(asdict, sections)) for rules, sections in numbers.items()}
        shown.append(
            {"kind": kind, "id": key, "fields": list(map(asdict, fields)), "numbers": as_data}
        )
        if options.json:
            continue
        print(f"{kind} {key}\n")
        values = [json.dumps(each.value, ensure_ascii=False) for each in fields]
        width = max((len(value) for value in values if len(value) <= WIDEST_VALUE), default=0)
        print_table(
            [
                (f"  {each.key}", f"{value:<{width}}  # {each.pack}, {each.source}")
                for each, value in zip(fields, values, strict=True)
            ]
        )
        for rules, sections in numbers.items():
            if why := why_not(loaded.content, rules):
                print(f"\n{why}")
            if not sections:
                continue
            print(f"\nUnder {RULESETS[rules].name}")
            print_table(
                [
                    (f"  {line.label}", line.value, line.note)
                    for each in sections
                    for line in each.lines
                ]
            )
        print()
    if options.json:
        print_json(shown)
    return 0
