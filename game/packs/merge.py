"""One merge for every kind: new entries, patches, removals, then inheritance."""

from collections.abc import Iterator
from typing import Any

from game.core.errors import suggestion
from game.packs.content import Format, bare
from game.packs.names import Names
from game.packs.order import Pack, checked_id
from game.packs.problems import Origin, Problem
from game.packs.source import Table, clean_id

DEEPEST_INHERITANCE = 32
LIST_EDITS = {"add", "remove"}


class Merger:
    def __init__(self, format: Format, packs: list[Pack], problems: list[Problem]) -> None:
        self.format = format
        self.problems = problems
        # Two packs set one field; the later one wins, and the player is told.
        self.clashes: list[Problem] = []
        # Each entry's own table and then its patches, in load order.
        self.layers: dict[str, dict[str, list[Table]]] = {kind: {} for kind in format.kinds}
        requirements: dict[str, list[str]] = {}
        for pack in packs:
            inherited = (far for near in pack.manifest.requires for far in requirements[near])
            requirements[pack.id] = list(dict.fromkeys([*pack.manifest.requires, *inherited]))
        self.names = Names(format, self.layers, requirements)
        self._resolved: dict[tuple[str, str], Table | None] = {}
        self._ancestors: dict[tuple[str, str], int] = {}
        files = [(pack, file) for pack in packs for file in pack.files]
        for pack, file in files:
            self._add_entries(pack.id, file)
        for _, file in files:
            self._add_patches(file)
        self._remove([file for _, file in files])

    def entries(self) -> Iterator[tuple[str, str, Table]]:
        for kind, layers in self.layers.items():
            for full_id in sorted(layers):
                if (table := self._resolve(kind, full_id, ())) is not None:
                    yield kind, full_id, table

    def _kinds_in(self, table: Table, specials: tuple[str, ...] = ()) -> Iterator[tuple[str, Any]]:
        for kind, value in table.items():
            if kind in self.layers:
                yield kind, value
            elif kind not in specials:
                hint = suggestion(kind, [*self.layers, *specials])
                self._report(table.origins[kind], f"unknown kind '{kind}'.{hint}")

    def _tables_in(self, parent: Table, *specials: str) -> Iterator[tuple[str, str, Table]]:
        for kind, group in self._kinds_in(parent, specials):
            advice = f"an entry starts with a line like [{kind}.some_id]"
            if not isinstance(group, Table) or not all(
                isinstance(v, Table) for v in group.values()
            ):
                self._report(parent.origins[kind], advice)
            else:
                yield from ((kind, name, table) for name, table in group.items())

    def _add_entries(self, pack: str, file: Table) -> None:
        for kind, name, table in self._tables_in(file, "patch", "remove"):
            try:
                full_id = f"{pack}:{checked_id(name)}"
            except ValueError as error:
                self._report(table.origin, str(error))
                continue
            if first := self.layers[kind].get(full_id):
                self._report(table.origin, f"{kind} '{name}' is already at {first[0].origin}")
            else:
                self.layers[kind][full_id] = [table]

    def _add_patches(self, file: Table) -> None:
        if (patches := self._special(file, "patch", "[patch.monster.goblin]")) is None:
            return
        for kind, name, patch in self._tables_in(patches):
            if full_id := self._find(kind, name, patch.origin):
                for earlier in self.layers[kind][full_id][1:]:
                    self._note_clashes(earlier, patch)
                self.layers[kind][full_id].append(patch)

    def _note_clashes(self, earlier: Table, later: Table) -> None:
        first, second = earlier.origin.file.pack, later.origin.file.pack
        if first in self.names.requirements[second]:
            return
        for key in (key for key in later if key in earlier):
            if isinstance(later[key], Table) and isinstance(earlier[key], Table):
                if not _is_list_edit(later[key]):
                    self._note_clashes(earlier[key], later[key])
            elif later[key] != earlier[key]:
                message = f"warning: '{key}' is also set by {first} at {earlier.origins[key]}; this one wins"
                self.clashes.append(Problem(later.origins[key], message))

    def _remove(self, files: list[Table]) -> None:
        doomed = []
        for file in files:
            if (removals := self._special(file, "remove", '[remove] monster = ["rat"]')) is None:
                continue
            for kind, names in self._kinds_in(removals):
                origin = removals.origins[kind]
                if isinstance(names, list) and all(isinstance(name, str) for name in names):
                    doomed += [(kind, self._find(kind, name, origin), origin) for name in names]
                else:
                    self._report(origin, f"{kind}: should be a list of ids")
        # Children keep what they inherit from a removed entry.
        for _ in self.entries():
            pass
        for kind, full_id, origin in doomed:
            if full_id and self.layers[kind].pop(full_id, None):
                self.names.removed[kind, full_id] = origin

    def _special(self, file: Table, key: str, example: str) -> Table | None:
        table = file.get(key)
        if table is not None and not isinstance(table, Table):
            self._report(file.origins[key], f"write it like {example}")
            return None
        return table

    def _resolve(self, kind: str, full_id: str, heirs: tuple[str, ...]) -> Table | None:
        if (kind, full_id) not in self._resolved:
            self._resolved[kind, full_id] = self._inherit(kind, full_id, heirs)
        return self._resolved[kind, full_id]

    def _inherit(self, kind: str, full_id: str, heirs: tuple[str, ...]) -> Table | None:
        layers = self.layers[kind][full_id]
        table = Table(layers[0].origin)
        if child := next((layer for layer in reversed(layers) if "extends" in layer), None):
            parent = self._parent(kind, child, (*heirs, full_id))
            if parent is None:
                return None
            table = self._merged(table, parent)
        for layer in layers:
            table = self._merged(table, layer)
        table.pop("extends", None)
        return table

    def _parent(self, kind: str, child: Table, line: tuple[str, ...]) -> Table | None:
        origin = child.origins["extends"]
        if not isinstance(child["extends"], str):
            self._report(origin, 'extends: should be one id in "quotes"')
        elif (parent := self._find(kind, child["extends"], origin)) in line:
            cycle = " -> ".join([*line, str(parent)])
            self._report(origin, f"entries extend each other in a cycle: {cycle}")
        elif parent:
            self.names.used.add((kind, parent))
            table = self._resolve(kind, parent, line) if len(line) <= DEEPEST_INHERITANCE else None
            above = self._ancestors[kind, line[-1]] = 1 + self._ancestors.get((kind, parent), 0)
            if len(line) <= DEEPEST_INHERITANCE and above <= DEEPEST_INHERITANCE:
                return table
            self._report(origin, f"entries extend each other at most {DEEPEST_INHERITANCE} deep")
        return None

    def _merged(self, base: Table, over: Table) -> Table:
        """Tables merge key by key, `add` and `remove` edit a list, and all else replaces."""
        result = Table(base.origin)
        result.update(base | over)
        result.origins = base.origins | over.origins
        for key, value in over.items():
            if not isinstance(value, Table):
                continue
            old = base.get(key)
            if _is_list_edit(value):
                result[key] = self._edited(old, value)
            else:
                below = old if isinstance(old, Table) else Table(value.origin)
                result[key] = self._merged(below, value)
        return result

    def _edited(self, old: object, edit: Table) -> object:
        if not all(isinstance(part, list) for part in edit.values()):
            self._report(edit.origin, "add and remove each take a list in [brackets]")
            return old or []
        if isinstance(old, Table):
            kept = self._merged(Table(old.origin), old)
            if "add" in edit:
                self._report(edit.origin, "this is a table, not a list; set its keys directly")
            for name in self._removed(list(old), edit):
                del kept[name]
            return kept
        members = old if isinstance(old, list) else []
        removed = self._removed(members, edit)
        return [member for member in members if member not in removed] + edit.get("add", [])

    def _removed(self, members: list[Any], edit: Table) -> list[Any]:
        removed = []
        for unwanted in edit.get("remove", []):
            matches = [member for member in members if _same(member, unwanted)]
            if not matches:
                self._report(edit.origins["remove"], f"cannot remove {unwanted!r}: it is not there")
            removed += [match for match in matches if match not in removed]
        return removed

    def _find(self, kind: str, name: str, origin: Origin) -> str | None:
        try:
            return self.names.find(kind, name)
        except ValueError as error:
            self._report(origin, str(error))
            return None

    def _report(self, origin: Origin, message: str) -> None:
        self.problems.append(Problem(origin, message))


def _is_list_edit(table: Table) -> bool:
    return bool(table) and set(table) <= LIST_EDITS


def _same(member: object, unwanted: object) -> bool:
    """A table matches on the keys that `unwanted` gives; an id matches with or without its pack."""
    if isinstance(member, str) and isinstance(unwanted, str):
        first, second = clean_id(member), clean_id(unwanted)
        return second in (first, bare(first)) or first == bare(second)
    if isinstance(member, dict) and isinstance(unwanted, dict):
        return all(_same(member.get(key), value) for key, value in unwanted.items())
    return member == unwanted
