"""Manifests, and the order in which packs load."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, ValidationError

from game.core.errors import suggestion
from game.packs.explain import explain
from game.packs.fields import Name, Text
from game.packs.problems import Problem
from game.packs.schemas.base import Model
from game.packs.source import PackFiles, Table, clean_id

LONGEST_ID = 48


def checked_id(text: str) -> str:
    cleaned = clean_id(text)
    if not re.fullmatch(rf"\w[\w-]{{0,{LONGEST_ID - 1}}}", cleaned):
        raise ValueError(f"an id is 1 to {LONGEST_ID} letters, digits, _ or -, not {text!r}")
    return cleaned


PackId = Annotated[str, AfterValidator(checked_id)]


class Manifest(Model):
    id: PackId
    name: Name
    version: Name
    requires: list[PackId] = []
    description: Text = ""
    author: Text = ""


@dataclass(frozen=True)
class Pack:
    manifest: Manifest
    manifest_table: Table
    files: list[Table]
    is_mod: bool

    @property
    def id(self) -> str:
        return self.manifest.id


def checked_pack(files: PackFiles, is_mod: bool, problems: list[Problem]) -> Pack | None:
    if files.manifest is None:
        return None
    try:
        return Pack(Manifest.model_validate(files.manifest), files.manifest, files.files, is_mod)
    except ValidationError as error:
        problems += explain(error, Manifest, files.manifest, None)
        return None


def load_order(packs: list[Pack], problems: list[Problem]) -> list[Pack]:
    """Each pack after those it requires; otherwise shipped packs first, then by id."""
    waiting: dict[str, Pack] = {}
    for pack in sorted(packs, key=lambda pack: (pack.is_mod, pack.id)):
        if pack.id in waiting:
            other = waiting[pack.id].manifest_table.origin.file.path.parent
            message = f"the pack in {other} already has the id '{pack.id}'"
            problems.append(Problem(pack.manifest_table.origins["id"], message))
        else:
            waiting[pack.id] = pack
    known = list(waiting)
    ordered: dict[str, Pack] = {}
    while ready := next(
        (pack for pack in waiting.values() if set(pack.manifest.requires) <= set(ordered)), None
    ):
        ordered[ready.id] = waiting.pop(ready.id)
    for pack in waiting.values():
        message = _why_stuck(pack, waiting, known)
        problems.append(Problem(pack.manifest_table.origins["requires"], message))
    return list(ordered.values())


def _why_stuck(pack: Pack, stuck: dict[str, Pack], known: list[str]) -> str:
    chain = [pack.id]
    while True:
        needs = stuck[chain[-1]].manifest.requires
        if missing := next((name for name in needs if name not in known), None):
            route = " requires ".join([*chain, f"'{missing}'"])
            return f"{route}, which is not loaded.{suggestion(missing, known)}"
        chain.append(next(name for name in needs if name in stuck))
        if chain[-1] in chain[:-1]:
            return "packs require each other in a cycle: " + " -> ".join(chain)
