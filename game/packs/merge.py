"""One merge for every kind: new entries, patches, removals, then inheritance."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from game.core.errors import suggestion
from game.packs.clashes import Clashes
from game.packs.content import Format, bare
from game.packs.edits import is_edit, matches, takes_away
from game.packs.names import Names
from game.packs.order import Pack, checked_id
from game.packs.problems import Origin, Problem
from game.packs.source import Table

DEEPEST_INHERITANCE = 32


class Merger:
    def __init__(self, format: Format, packs: list[Pack], problems: list[Problem]) -> None:
        self.format = format
        self.problems = problems
        self._clashes = Clashes(packs)
        # Where one pack undoes another's work; the packs load, and the player is told.
        self.clashes = self._clashes.found
        # Each entry's own table and then its patches, in load order.
        self.layers: dict[str, dict[str, list[Table]]] = {kind: {} for kind in format.kinds}
        requirements: dict[str, list[str]] = {}
        for pack in packs:
            inherited = (far for near in pack.manifest.required for far in requirements[near])
            requirements[pack.id] = list(dict.fromkeys([*pack.manifest.required, *inherited]))
        self.names = Names(format, self.layers, requirements)
        self._resolved: dict[tuple[str, str], Table | None] = {}
        self._ancestors: dict[tuple[str, str], int] = {}
        # Each entry's parent, and where it is named.
        self._parents: dict[tuple[str, str], tuple[str, Origin]] = {}
        files = [(pack, file) for pack in packs for file in pack.files]
        for pack, file in files:
            self._add_entries(pack.id, file)
        for _, file in files:
            self._add_patches(file)
        for entries in self.layers.values():
            for layers in entries.values():
                self._clashes.among_patches(layers[1:])
        self._layers_before_removals = {kind: dict(each) for kind, each in self.layers.items()}
        self._remove([file for _, file in files])

    def entries(self) -> Iterator[tuple[str, str, Table]]:
        for kind, layers in self.layers.items():
            for full_id in sorted(layers):
                if (table := self._resolve(kind, full_id, ())) is not None:
                    yield kind, full_id, table

    def authors(self, kind: str, full_id: str) -> set[str]:
        """The packs that wrote or patched this entry, or one that it extends."""
        layers = self._layers_before_removals[kind]
        packs = {layer.origin.file.pack for layer in layers[full_id]}
        while (kind, full_id) in self._parents:
            full_id, _ = self._parents[kind, full_id]
            packs.update(layer.origin.file.pack for layer in layers[full_id])
        return packs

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
                self.layers[kind][full_id].append(patch)

    def _remove(self, files: list[Table]) -> None:
        doomed: dict[tuple[str, str], list[Origin]] = {}
        for file in files:
            if (removals := self._special(file, "remove", '[remove] monster = ["rat"]')) is None:
                continue
            for kind, names in self._kinds_in(removals):
                origin = removals.origins[kind]
                if isinstance(names, list) and all(isinstance(name, str) for name in names):
                    for index, name in enumerate(names):
                        if full_id := self._find(kind, name, origin.member(index)):
                            doomed.setdefault((kind, full_id), []).append(origin.member(index))
                else:
                    self._report(origin, f"{kind}: should be a list of ids")
        # Children keep what they inherit from a removed entry.
        for _ in self.entries():
            pass
        for (kind, full_id), (parent, extends) in self._parents.items():
            if (kind, full_id) not in doomed:
                for removal in doomed.get((kind, parent), []):
                    self._clashes.heir_of_removed(extends, f"{kind} '{bare(parent)}'", removal)
        for (kind, full_id), origins in doomed.items():
            _, *patches = self.layers[kind].pop(full_id)
            self.names.removed[kind, full_id] = f"{origins[0]} by {origins[0].file.pack}"
            for patch, removal in product(patches, origins):
                self._clashes.patch_of_removed(patch, f"{kind} '{bare(full_id)}'", removal)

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
        earlier = self._inherited_layers(kind, full_id)
        for layer in layers:
            table = self._merged(table, layer, earlier)
            earlier.append(layer)
        table.pop("extends", None)
        return table

    def _inherited_layers(self, kind: str, full_id: str) -> list[Table]:
        layers = []
        while (kind, full_id) in self._parents:
            full_id, _ = self._parents[kind, full_id]
            layers += self.layers[kind][full_id]
        return layers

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
                self._parents[kind, line[-1]] = parent, origin
                return table
            self._report(origin, f"entries extend each other at most {DEEPEST_INHERITANCE} deep")
        return None

    def _merged(self, base: Table, over: Table, earlier: Sequence[Table] = ()) -> Table:
        """Tables merge key by key, `add` and `remove` edit a list, and all else replaces.

        `earlier` holds the layers that went into `base`.
        """
        result = Table(base.origin)
        result.update(base | over)
        result.origins = base.origins | over.origins
        for key, value in over.items():
            if not isinstance(value, Table):
                continue
            old = base.get(key)
            if is_edit(value):
                result[key] = self._edited(old, value, self._unforeseen(earlier, key, value))
            else:
                below = old if isinstance(old, Table) else Table(value.origin)
                inner = [each[key] for each in earlier if isinstance(each.get(key), Table)]
                result[key] = self._merged(below, value, inner)
        return result

    def _unforeseen(self, earlier: Sequence[Table], key: str, edit: Table) -> list[object]:
        """What was written for this key by packs that the edit's own pack does not require."""
        pack = edit.origin.file.pack
        known = [pack, *self.names.requirements[pack]]
        return [each[key] for each in earlier if key in each and each.origin.file.pack not in known]

    def _edited(self, old: object, edit: Table, unforeseen: list[object]) -> object:
        if not all(isinstance(part, list) for part in edit.values()):
            self._report(edit.origin, "add and remove each take a list in [brackets]")
            return old or []
        if isinstance(old, Table):
            kept = self._merged(Table(old.origin), old)
            if "add" in edit:
                self._report(edit.origin, "this is a table, not a list; set its keys directly")
            for name in self._removed(list(old), edit, unforeseen):
                del kept[name]
            return kept
        members = old if isinstance(old, list) else []
        removed = self._removed(members, edit, unforeseen)
        return [member for member in members if member not in removed] + edit.get("add", [])

    def _removed(self, members: list[Any], edit: Table, unforeseen: list[object]) -> list[Any]:
        removed = []
        for unwanted in edit.get("remove", []):
            found = [member for member in members if matches(member, unwanted)]
            # It is no mistake of this pack's if an unrelated one got there first.
            if not found and not any(takes_away(value, unwanted) for value in unforeseen):
                self._report(edit.origins["remove"], f"cannot remove {unwanted!r}: it is not there")
            removed += [match for match in found if match not in removed]
        return removed

    def _find(self, kind: str, name: str, origin: Origin) -> str | None:
        try:
            return self.names.find(kind, name)
        except ValueError as error:
            self._report(origin, str(error))
            return None

    def _report(self, origin: Origin, message: str) -> None:
        self.problems.append(Problem(origin, message))
