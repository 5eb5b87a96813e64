"""Manifests, and the order in which packs load."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated

from pydantic import AfterValidator, Field, ValidationError

from game.core.errors import suggestion
from game.packs.explain import explain
from game.packs.fields import Name, Text
from game.packs.needs import Need
from game.packs.problems import Origin, Problem
from game.packs.schemas.base import Model
from game.packs.source import PackFiles, Table, clean_id

LONGEST_ID = 48
LONGEST_NEED = 200


def checked_id(text: str) -> str:
    cleaned = clean_id(text)
    if not re.fullmatch(rf"\w[\w-]{{0,{LONGEST_ID - 1}}}", cleaned):
        raise ValueError(f"an id is 1 to {LONGEST_ID} letters, digits, _ or -, not {text!r}")
    return cleaned


def _checked_need(text: str) -> str:
    need = Need.parse(text)
    if not need.id or not need.is_well_formed():
        raise ValueError(
            f'write an id, alone or with versions as in "marsh >= 1.2, < 2", not {text!r}'
        )
    checked_id(need.id)
    return str(need)


PackId = Annotated[str, AfterValidator(checked_id)]
NeedText = Annotated[str, Field(max_length=LONGEST_NEED), AfterValidator(_checked_need)]


class Manifest(Model):
    id: PackId
    name: Name
    version: Name
    requires: list[NeedText] = []
    conflicts: list[NeedText] = []
    load_after: list[PackId] = []
    description: Text = ""
    author: Text = ""
    license: Text = ""
    homepage: Text = ""

    @property
    def required(self) -> list[str]:
        """The ids in `requires`, without their versions."""
        return [Need.parse(text).id for text in self.requires]

    @property
    def earlier(self) -> list[str]:
        """The packs that load before this one, if they load at all."""
        return [*self.required, *self.load_after]


@dataclass(frozen=True)
class Pack:
    manifest: Manifest
    manifest_table: Table
    files: list[Table]
    is_mod: bool

    @property
    def id(self) -> str:
        return self.manifest.id

    def where(self, key: str, index: int) -> Origin:
        """Where a member of one of the manifest's lists was written."""
        return self.manifest_table.origins[key].member(index)


def checked_pack(files: PackFiles, is_mod: bool, problems: list[Problem]) -> Pack | None:
    if files.manifest is None:
        return None
    try:
        return Pack(Manifest.model_validate(files.manifest), files.manifest, files.files, is_mod)
    except ValidationError as error:
        problems += explain(error, Manifest, files.manifest, None)
        return None


def load_order(packs: list[Pack], problems: list[Problem]) -> list[Pack]:
    """Each pack after those in its `requires` and `load_after`; otherwise shipped packs first, then by id."""
    waiting: dict[str, Pack] = {}
    for pack in sorted(packs, key=lambda pack: (pack.is_mod, pack.id)):
        if pack.id in waiting:
            other = waiting[pack.id].manifest_table.origin.file.path.parent
            message = f"the pack in {other} already has the id '{pack.id}'"
            problems.append(Problem(pack.manifest_table.origins["id"], message))
        else:
            waiting[pack.id] = pack
    known = dict(waiting)
    for pack in known.values():
        problems += _mismatches(pack, known)
    ordered: dict[str, Pack] = {}
    while ready := next(
        (pack for pack in waiting.values() if not _awaited(pack, waiting, known)), None
    ):
        ordered[ready.id] = waiting.pop(ready.id)
    problems += filter(None, (_why_stuck(pack, waiting, known) for pack in waiting.values()))
    return list(ordered.values())


def _awaited(pack: Pack, waiting: dict[str, Pack], known: dict[str, Pack]) -> list[str]:
    """The packs that must load before this one and have not, the missing ones first."""
    missing = [name for name in pack.manifest.required if name not in known]
    return missing + [name for name in pack.manifest.earlier if name in waiting]


def _why_stuck(pack: Pack, stuck: dict[str, Pack], known: dict[str, Pack]) -> Problem | None:
    chain = [pack.id]
    while chain[-1] in stuck and chain[-1] not in chain[:-1]:
        chain.append(_awaited(stuck[chain[-1]], stuck, known)[0])
    all_required = all(far in stuck[near].manifest.required for near, far in pairwise(chain))
    if chain[-1] in stuck:
        verb = "require" if all_required else "load after"
        message = f"packs {verb} each other in a cycle: " + " -> ".join(chain)
    elif all_required:
        route = " requires ".join([*chain[:-1], f"'{chain[-1]}'"])
        message = f"{route}, which is not loaded.{suggestion(chain[-1], known)}"
    else:
        # It only waits its turn behind a pack that has a problem of its own.
        return None
    manifest = pack.manifest
    if chain[1] in manifest.required:
        return Problem(pack.where("requires", manifest.required.index(chain[1])), message)
    return Problem(pack.where("load_after", manifest.load_after.index(chain[1])), message)


def _mismatches(pack: Pack, known: dict[str, Pack]) -> Iterator[Problem]:
    """Required packs of the wrong version, and packs that this one conflicts with."""
    for key, texts in (
        ("requires", pack.manifest.requires),
        ("conflicts", pack.manifest.conflicts),
    ):
        for index, need in enumerate(map(Need.parse, texts)):
            if need.id in known and (message := _mismatch(pack, key, need, known[need.id])):
                yield Problem(pack.where(key, index), message)


def _mismatch(pack: Pack, key: str, need: Need, other: Pack) -> str | None:
    version = other.manifest.version
    try:
        is_covered = need.covers(version)
    except ValueError:
        return (
            f"{pack.id} names '{need}', but the version of {other.id}, '{version}' at "
            f"{other.manifest_table.origins['version']}, cannot be compared. "
            f"Write that version like 1.2, or name '{other.id}' alone"
        )
    if key == "requires":
        wrong = f"{pack.id} requires '{need}', but {other.id} is version {version}"
        return None if is_covered else wrong
    if not is_covered:
        return None
    if other is pack:
        return f"{pack.id} cannot conflict with itself"
    which = f", and {other.id} is version {version}" if need.versions else ""
    return f"{pack.id} conflicts with '{need}'{which}; load only one of them"
