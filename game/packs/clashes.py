"""Warnings for packs that undo each other's work without meaning to. Such packs still load."""

from collections.abc import Iterator
from itertools import combinations

from game.packs.edits import is_edit, matches, part_of
from game.packs.order import Pack
from game.packs.problems import Origin, Problem
from game.packs.source import Table


class Clashes:
    def __init__(self, packs: list[Pack]) -> None:
        self.found: list[Problem] = []
        self._mods = {pack.id for pack in packs if pack.is_mod}
        # For each pack, those that it chose to load after, directly or not. It may override them.
        self._follows: dict[str, set[str]] = {}
        for pack in packs:
            near = {name for name in pack.manifest.earlier if name in self._follows}
            self._follows[pack.id] = near.union(*(self._follows[name] for name in near))

    def among_patches(self, patches: list[Table]) -> None:
        """The patches of one entry, or of one table inside it, in load order."""
        if len(patches) < 2:
            return
        for key in dict.fromkeys(key for patch in patches for key in patch):
            setters = [patch for patch in patches if key in patch]
            for (_, earlier), (place, later) in combinations(enumerate(setters), 2):
                if not self._is_settled(key, earlier, later, setters[place + 1 :]):
                    for message in _undone(key, earlier, later):
                        self._warn(later.origins[key], message)
            self.among_patches([each[key] for each in setters if _is_plain_table(each[key])])

    def _is_settled(self, key: str, earlier: Table, later: Table, rest: list[Table]) -> bool:
        """The later pack means to override, or a third that follows both sets the key anew."""
        both = {_pack(earlier), _pack(later)}
        return _pack(earlier) in self._follows[_pack(later)] or any(
            both <= self._follows[_pack(last)] and not isinstance(last[key], Table) for last in rest
        )

    def patch_of_removed(self, patch: Table, entry: str, removal: Origin) -> None:
        # Even a pack that loads after the removal loses its patch, so it is told.
        if self._is_overlooked(_pack(patch), removal.file.pack):
            self._warn(
                patch.origin,
                f"{_pack(patch)} patches the {entry}, which {removal.file.pack} removes at "
                f"{removal}; the removal wins",
            )

    def heir_of_removed(self, extends: Origin, entry: str, removal: Origin) -> None:
        pack, remover = extends.file.pack, removal.file.pack
        if self._is_overlooked(pack, remover) and remover not in self._follows[pack]:
            self._warn(
                extends,
                f"{pack} extends the {entry}, which {remover} removes at {removal}; "
                "this entry stays, with all that it inherits",
            )

    def _is_overlooked(self, pack: str, remover: str) -> bool:
        return pack in self._mods and pack != remover and pack not in self._follows[remover]

    def _warn(self, origin: Origin, message: str) -> None:
        self.found.append(Problem(origin, f"warning: {message}"))


def _pack(table: Table) -> str:
    return table.origin.file.pack


def _is_plain_table(value: object) -> bool:
    return isinstance(value, Table) and not is_edit(value)


def _undone(key: str, earlier: Table, later: Table) -> Iterator[str]:
    """How the later patch's value for this key goes against the earlier one's."""
    old, new, pack = earlier[key], later[key], _pack(later)

    def other() -> str:
        return f"{_pack(earlier)} at {earlier.origins[key]}"

    if isinstance(old, Table) and isinstance(new, Table):
        for member in _put_in(old):
            if any(matches(member, unwanted) for unwanted in part_of(new, "remove")):
                yield f"{pack} removes {member!r} from '{key}', where it is put by {other()}"
        for member in _put_in(new):
            if any(matches(member, unwanted) for unwanted in part_of(old, "remove")):
                yield f"{pack} puts {member!r} back in '{key}', after its removal by {other()}"
    elif is_edit(new):
        yield f"{pack} edits '{key}', which is replaced by {other()}; the edit applies to that list"
    elif is_edit(old):
        yield f"{pack} replaces '{key}', which is edited by {other()}; that edit is lost"
    elif old != new:
        yield f"'{key}' is also set by {other()}; this one wins, from {pack}"


def _put_in(table: Table) -> list[object]:
    """The members that an edit adds, or the keys that a table sets."""
    return part_of(table, "add") if is_edit(table) else list(table)
