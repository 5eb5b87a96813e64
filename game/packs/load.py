"""From folders, or from what a run stored, to checked Content."""

import json
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import ConfigDict, Field, StrictBool, StrictInt, ValidationError, with_config

from game.core.adapters import adapter
from game.core.text import has_control_characters
from game.packs.content import (
    CONTENT_VERSION,
    LARGEST_CONTENT,
    MOST_ENTRIES,
    MOST_ENTRY_VALUES,
    MOST_VALUES,
    Content,
    Format,
    PackInfo,
    bare,
    values_in,
)
from game.packs.explain import explain
from game.packs.fields import Name
from game.packs.merge import Merger
from game.packs.names import Names
from game.packs.narrowing import link_by_exits, narrowed
from game.packs.order import checked_pack, load_order
from game.packs.problems import Origin, PackError, Problem
from game.packs.reach import unobtainable
from game.packs.reuse import Checked, Key, checked_before, settled
from game.packs.schemas.base import Model
from game.packs.schemas.campaigns import Campaign
from game.packs.soundness import Fault, faults
from game.packs.source import Table, clean_id, read_pack

# Shipped entries that the game can do without.
DROPPED_WITH_A_PART = ("build", "vault", "machine", "difficulty")


@dataclass(frozen=True)
class Loaded:
    content: Content
    # Each entry as it was merged, by kind and id, with the origin of every field.
    sources: dict[tuple[str, str], Table]
    clashes: list[Problem]
    # Blamed for what is missing altogether.
    last_manifest: Origin
    # The (kind, id) of each entry that another names.
    used: set[tuple[str, str]]

    def locate(self, fault: Fault) -> Problem:
        table = self.sources.get((fault.kind, fault.entry or ""))
        keys = (fault.key,) if isinstance(fault.key, str) else fault.key
        return Problem(
            self.last_manifest if table is None else table.origin_of(keys), fault.message
        )


def load(
    format: Format, shipped: Iterable[Path], mods: Iterable[Path] = (), campaign: str = ""
) -> Loaded:
    """Narrowed to the campaign with this full id, if any. Raises PackError with every problem found."""
    problems: list[Problem] = []
    folders = [(folder, False) for folder in shipped] + [(folder, True) for folder in mods]
    files = [read_pack(path, problems) for path, _ in folders]
    read = (
        checked_pack(each, mod, problems) for each, (_, mod) in zip(files, folders, strict=True)
    )
    packs = load_order([pack for pack in read if pack], problems)
    merger = Merger(format, packs, problems)
    sources = {(kind, full_id): table for kind, full_id, table in merger.entries()}
    loose = link_by_exits(sources) if campaign else []
    own = [pack for pack in packs if not pack.is_mod]
    own_ids = {pack.id for pack in own}
    before = checked_before(format, [file for pack in own for file in pack.files])
    if merger.names.removed:
        _drop_dependants(format, merger, sources, own_ids)
        before = {}
    # A campaign changes floors that no pack has patched.
    untouched = {key for key in sources if key[0] != "floor" and merger.authors(*key) <= own_ids}
    reused = untouched & before.keys()
    checked: dict[Key, Checked] = {}
    tables: dict[type[Model], dict[str, Any]] = {}
    invalid: set[Key] = set()
    for key, table in sources.items():
        if key in reused:
            checked[key] = before[key]
        else:
            checked[key], is_valid = _checked(format, key, table, merger.names, problems)
            if not is_valid:
                invalid.add(key)
        for model, part in checked[key].parts:
            tables.setdefault(model, {})[key[1]] = part
    if not packs:
        raise PackError(problems)
    infos = (PackInfo(p.id, p.manifest.name, p.manifest.version, p.is_mod) for p in packs)
    content = whole = Content(format, tuple(infos), tables, sources=sources)
    if campaign in whole.all(Campaign):
        content = narrowed(whole, campaign, _packs_of(campaign, merger.names), loose)
    elif campaign and not problems:
        problems.append(Problem(None, f"these packs have no campaign '{campaign}'"))
    last_manifest = packs[-1].manifest_table.origin
    used = merger.names.used.union(*(each.named for each in checked.values()))
    loaded = Loaded(content, sources, merger.clashes, last_manifest, used)
    # An entry with a mistake is left out of the content; the rest are still checked together.
    broken = {
        kind
        for kind, ids in merger.layers.items()
        if invalid.intersection((kind, key) for key in ids)
        or any((kind, key) not in sources for key in ids)
    }
    if campaign and content is whole:
        # The floors and the prize cannot be judged without the campaign that they are for.
        broken |= {"floor", "ending"}
    problems += map(loaded.locate, faults(content, broken, settled(checked, reused)))
    if all(each.is_whole for each in files) and len(packs) == len(folders):
        problems += map(loaded.locate, unobtainable(whole, used, content.mods))
    if not problems and content.mods and (fault := _storing_fault(content, untouched)):
        problems.append(Problem(last_manifest, fault))
    if problems:
        raise PackError(problems)
    if not campaign:
        before |= {key: checked[key] for key in untouched}
    return loaded


def _checked(
    format: Format, key: Key, table: Table, names: Names, problems: list[Problem]
) -> tuple[Checked, bool]:
    """The parts of an entry that are valid, and whether all are."""
    (kind, full_id), parts, is_valid = key, [], True
    if "id" in table:
        message = f"an entry's id goes in its heading, as in [{kind}.{bare(full_id)}]"
        problems.append(Problem(table.origins["id"], message))
    used, names.used = names.used, set()
    for model, data, ruleset in _parts(format, kind, full_id, table):
        try:
            parts.append((model, _validated(model, data, names)))
        except ValidationError as error:
            is_valid = False
            inner = table[ruleset] if ruleset else table
            extras = () if ruleset else ("extends", *format.tables_of(kind))
            if isinstance(inner, Table):
                problems += explain(error, model, inner, names, extras)
            else:
                problems.append(Problem(table.origins[ruleset], f"{ruleset}: should be a table"))
    named, names.used = names.used, used
    return Checked(parts, named), is_valid


def _drop_dependants(
    format: Format, merger: Merger, sources: dict[tuple[str, str], Table], shipped: set[str]
) -> None:
    """So a mod that removes a monster or a class still loads when the game has new uses for it."""
    names = merger.names
    for (kind, full_id), table in list(sources.items()):
        if kind not in DROPPED_WITH_A_PART or full_id.partition(":")[0] not in shipped:
            continue
        missed = names.missed
        for model, data, _ in _parts(format, kind, full_id, table):
            with suppress(ValidationError):
                model.model_validate(data, context=names)
        if names.missed > missed:
            del sources[kind, full_id], merger.layers[kind][full_id]
            names.removed[kind, full_id] = "the removal of one of its parts"


def _packs_of(campaign: str, names: Names) -> list[str]:
    """Its own, and those that require that."""
    own = campaign.partition(":")[0]
    return [pack for pack, required in names.requirements.items() if own in (pack, *required)]


def _storing_fault(content: Content, untouched: set[Key]) -> str | None:
    """A run carries its content, so packs are accepted only if that can be read back."""
    stored = content.as_json
    if len(stored) > LARGEST_CONTENT or values_in(stored) > MOST_VALUES:
        return (
            f"with every `extends` filled in, these packs come to {len(stored):,} bytes and "
            f"{values_in(stored):,} values; a run holds at most {LARGEST_CONTENT:,} and {MOST_VALUES:,}"
        )
    try:
        outline = _checked_outline(content.format, json.loads(stored))
        _restored_tables(content.format, outline, untouched)
    except ValueError as error:
        return f"a run could not store these packs: {' '.join(str(error).split())}"
    return None


def _validated(model: type[Model], data: Any, names: Names) -> Model:
    """A fixed word in other letter case is put right, and the entry is tried again."""
    try:
        return model.model_validate(data, context=names)
    except ValidationError as error:
        words = [each for each in error.errors() if each["type"] == "literal_error"]
        miscased = [
            each
            for each in words
            if isinstance(word := each["input"], str) and word != clean_id(word)
        ]
        if not miscased:
            raise
    for each in miscased:
        parent, path = data, list(each["loc"])
        # A union adds its members' names to the path, so stop at the word itself.
        while not isinstance(parent[path[0]], str):
            parent = parent[path.pop(0)]
        parent[path[0]] = clean_id(parent[path[0]])
    return model.model_validate(data, context=names)


@with_config(ConfigDict(extra="forbid"))
@dataclass
class _StoredPack:
    id: Name
    name: Name
    version: Name
    is_mod: StrictBool


@with_config(ConfigDict(extra="forbid"))
@dataclass
class _Stored:
    version: StrictInt
    packs: Annotated[list[_StoredPack], Field(fail_fast=True)]
    entries: dict[str, dict[str, dict[str, Any]]]
    campaign: str = ""


def restore(format: Format, data: object) -> Content:
    """The reverse of `Content.dump`, checked as strictly as a pack. Raises ValueError."""
    stored = _checked_outline(format, data)
    packs = tuple(PackInfo(**vars(pack)) for pack in stored.packs)
    return Content(format, packs, _restored_tables(format, stored), campaign_id=stored.campaign)


def _checked_outline(format: Format, data: object) -> _Stored:
    stored: _Stored = adapter(_Stored).validate_python(data)
    if stored.version != CONTENT_VERSION:
        raise ValueError(f"content of version {stored.version} has not been migrated")
    if unmatched := stored.entries.keys() ^ format.kinds.keys():
        raise ValueError(f"unknown or missing content of kind {min(unmatched)!r}")
    if sum(map(len, stored.entries.values())) > MOST_ENTRIES:
        raise ValueError(f"a run holds at most {MOST_ENTRIES:,} entries")
    if stored.campaign and stored.campaign not in stored.entries["campaign"]:
        raise ValueError(f"there is no campaign {stored.campaign!r}")
    return stored


def _restored_tables(
    format: Format, stored: _Stored, left_out: Collection[Key] = ()
) -> dict[type[Model], dict[str, Any]]:
    names = Names(format, stored.entries, {})
    tables: dict[type[Model], dict[str, Any]] = {}
    for kind, entries in stored.entries.items():
        for full_id, table in entries.items():
            if (kind, full_id) in left_out:
                continue
            if has_control_characters(full_id) or "name" not in table:
                raise ValueError(f"the {kind} {full_id!r} has no usable id or name")
            # Validation lists every fault in an entry, which could take far more room than it.
            if values_in(json.dumps(table).encode()) > MOST_ENTRY_VALUES:
                raise ValueError(f"the {kind} {full_id} has over {MOST_ENTRY_VALUES:,} values")
            for model, part, _ in _parts(format, kind, full_id, table):
                tables.setdefault(model, {})[full_id] = model.model_validate(part, context=names)
    return tables


def _parts(
    format: Format, kind: str, full_id: str, table: dict[str, Any]
) -> list[tuple[type[Model], object, str]]:
    """An entry's shared fields, and then each ruleset's table inside it."""
    own = format.tables_of(kind)
    shared = {key: value for key, value in table.items() if key not in own}
    defaults = {"name": bare(full_id).replace("_", " ")}
    return [
        (format.kinds[kind], defaults | shared | {"id": full_id}, ""),
        *((model, table[ruleset], ruleset) for ruleset, model in own.items() if ruleset in table),
    ]
