"""`everdelve mod ...`."""

import json
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from game.cli.common import print_json, print_table, warn
from game.core import paths
from game.core.errors import GameError, UsageError
from game.core.text import counted, printable
from game.engine.pack_format import FORMAT
from game.modding import inspection, workbench
from game.modding.library import (
    available_mods,
    describe_mods,
    find_mods,
    load_packs,
    pack_id,
    shipped_content,
)
from game.packs.content import Content
from game.packs.json_schema import pack_schema
from game.packs.load import Loaded
from game.packs.reach import unused
from game.packs.reference import reference
from game.rules.registry import RULESETS
from game.saves.settings import Settings

WIDEST_VALUE = 60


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
    for name in options.folders:
        if not Path(name).is_dir() and name.casefold() not in available_mods():
            raise GameError(
                f"{name}: there is no such folder. A pack is a folder with a mod.toml in it."
            )
    folders = find_mods(options.folders)
    loaded, packs = load_packs(folders), [pack_id(folder) for folder in folders]
    warnings = [*loaded.clashes, *map(loaded.locate, unused(loaded.content, loaded.used, packs))]
    warn(warnings)
    entries = sum(key.partition(":")[0] in packs for _, key in loaded.sources)
    verdict = "no errors"
    if warnings:
        verdict += f", {counted(len(warnings), 'warning')}"
    print(f"{counted(entries, 'entry')} checked: {verdict}.")
    return 0


def install(options: Namespace) -> int:
    key, older = workbench.install(options.path)
    print(
        f"Installed '{key}'. Switch it on under Mods at the title screen, or play with --mod {key}."
    )
    if older:
        print(printable(f"The copy that it replaces is kept in {older}."))
    return 0


def _in_use(options: Namespace) -> tuple[Loaded, list[str]]:
    """The game as a new run would load it, plus the mods named; and the mods that are switched on."""
    settings, problems = Settings.load(paths.home()), list[str]()
    available = available_mods(problems)
    warn([*settings.problems, *problems])
    enabled = [key for key in settings.values.mods if key in available]
    try:
        return load_packs(find_mods([*enabled, *options.mod])), enabled
    except GameError as error:
        loaded = load_packs(find_mods(options.mod))
        warn(["The mods that are switched on cannot be loaded:", *str(error).split("\n")])
        return loaded, []


def _list_entries(content: Content, kind: str, as_json: bool) -> int:
    if kind not in FORMAT.kinds:
        raise UsageError(f"There is no kind '{kind}'. The kinds are {', '.join(FORMAT.kinds)}.")
    names = {key: entry.name for key, entry in content.all(FORMAT.kinds[kind]).items()}
    if as_json:
        print_json(names)
    else:
        print_table(list(names.items()))
    return 0


def list_packs(options: Namespace) -> int:
    content = _in_use(options)[0].content
    if options.kind:
        return _list_entries(content, options.kind, options.json)
    packs = [asdict(pack) | {"loaded": True} for pack in content.packs]
    packs += [
        {"id": key, "name": name, "version": version, "is_mod": True, "loaded": False}
        for key, (name, version, _) in describe_mods().items()
        if all(pack.id != key for pack in content.packs)
    ]
    counts = {kind: len(content.all(model)) for kind, model in FORMAT.kinds.items()}
    if options.json:
        print_json({"packs": packs, "counts": counts})
        return 0
    states = {(False, True): "part of the game", (True, True): "on", (True, False): "off"}
    print_table(
        [
            ("Pack", "Name", "Version", "State"),
            *((p["id"], p["name"], p["version"], states[p["is_mod"], p["loaded"]]) for p in packs),
        ]
    )
    print("\nLoaded: " + ", ".join(f"{count} {kind}" for kind, count in counts.items()) + ".")
    return 0


def _loaded_with(options: Namespace) -> Loaded:
    """If the entry is not in use, an installed mod that is switched off may have it."""
    loaded, enabled = _in_use(options)
    for mod in (None, *available_mods()):
        try:
            candidate = load_packs(find_mods([*enabled, *options.mod, mod])) if mod else loaded
            inspection.matching(candidate, options.id)
        except GameError:
            continue
        return candidate
    return loaded


def show(options: Namespace) -> int:
    loaded, shown = _loaded_with(options), []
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


def schema(options: Namespace) -> int:
    if options.markdown:
        print("\n".join(reference(FORMAT, *inspection.vocabulary(shipped_content()))).rstrip())
    else:
        print(json.dumps(pack_schema(FORMAT), indent=1))
    return 0
