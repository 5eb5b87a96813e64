"""Choosing vaults and machines, and finding room for them."""

from collections.abc import Iterator
from typing import NamedTuple

from game.core.grid import Pos
from game.core.rng import Stream
from game.mapgen.canvas import Canvas, Rect
from game.mapgen.dealing import dealt_to
from game.mapgen.plan import FloorPlan
from game.packs.content import Content, per_content
from game.packs.packing import (
    MARGIN,
    Piece,
    arrange,
    berths,
    is_huge,
    outer_wall,
    sure_corners,
    sure_entries,
    take,
    worst_case,
)
from game.packs.schemas.vaults import ENCOUNTER, GOAL, START, Machine, Vault
from game.packs.shapes import Shape, shape_of
from game.packs.vault_faults import ends_of
from game.world.floor import HEIGHT, WIDTH

TRIES = 30


class Site(NamedTuple):
    vault: Vault
    shape: Shape
    corner: Pos = (0, 0)
    machine: Machine | None = None
    is_optional: bool = False

    def cells(self) -> Iterator[tuple[Pos, str]]:
        left, top = self.corner
        return (((left + x, top + y), each) for (x, y), each in self.shape.cells.items())

    def doorsteps(self) -> list[Pos]:
        return self._moved(self.shape.doorsteps)

    def approaches(self) -> list[Pos]:
        return self._moved(self.shape.approaches)

    def _moved(self, tiles: list[Pos]) -> list[Pos]:
        return [(self.corner[0] + x, self.corner[1] + y) for x, y in tiles]

    def piece(self) -> Piece:
        machine = self.machine
        return Piece(self.shape, machine.id, machine.apart) if machine else Piece(self.shape)


@per_content
def _of_sort(content: Content, sort: str) -> list[Vault | Machine]:
    """A floor's map never turns up alone, nor does a vault that was written as a machine's part."""
    machines = content.all(Machine).values()
    bound = {floor.map for floor in content.floors.values()} | {
        key
        for machine in machines
        for part in machine.parts
        for key, _ in part.options
        if key.partition(":")[0] == machine.id.partition(":")[0]
    }
    entries: list[Vault | Machine] = [v for v in content.vaults.values() if v.id not in bound]
    return [entry for entry in (*entries, *machines) if entry.sort == sort]


@per_content
def _fitting(content: Content, sort: str, key: str) -> list[Vault | Machine]:
    """Those that some seed could put on this floor."""
    floor = content.floors[key]

    def fits(entry: Vault | Machine) -> bool:
        if entry.once and entry.depths:
            return not floor.is_aside and entry.found_at(floor.depth)
        return entry.found_at(floor.level)

    entries = filter(fits, _of_sort(content, sort))
    return [entry for entry in entries if floor.region in (entry.regions or [floor.region])]


def _is_due(plan: FloorPlan, entry: Vault | Machine) -> bool:
    if not (entry.once and entry.depths):
        return True
    stream = Stream.named(plan.seed, "once", entry.id)
    return stream.between(*entry.depths) == plan.depth and stream.percent(entry.chance)


def reserve_vaults(plan: FloorPlan, canvas: Canvas, shown: Vault | Machine | None) -> list[Site]:
    """What is `shown` comes first, in place of those that the floor is sure of."""
    siting = _Siting(plan, canvas, is_showroom=shown is not None)
    if not (isinstance(shown, Vault) and siting.add(shown)):
        siting.add_sure([shown] if shown else sure_entries(plan.content, plan.kind))
    for sort, (fewest, most) in (*plan.kind.vaults.items(), *plan.region.vaults.items()):
        # A floor that thins its monsters thins its encounters with them.
        percent = min(100, plan.kind.monster_percent) if sort == ENCOUNTER else 100
        hand = dealt_to(plan, sort, _fitting) if sort in plan.region.vaults else set()
        for _ in range(canvas.stream.between(fewest, most) * percent // 100):
            if options := [(each, each.frequency) for each in siting.options(sort)]:
                dealt = [each for each in options if each[0].id in hand]
                siting.add(canvas.stream.weighted(dealt or options))
    return siting.sites


class _Siting:
    def __init__(self, plan: FloorPlan, canvas: Canvas, is_showroom: bool) -> None:
        self.plan = plan
        self.canvas = canvas
        self.stream = canvas.stream
        self.is_showroom = is_showroom
        self.sites: list[Site] = []
        # Trying these again would take long, and almost surely fail again.
        self.too_large: list[Vault | Machine] = []

    def options(self, sort: str) -> Iterator[Vault | Machine]:
        plan, floor = self.plan, self.plan.kind
        used = {id(each) for site in self.sites for each in (site.vault, site.machine)}
        used.update(map(id, self.too_large))
        free = {START, GOAL, *floor.ways_out}.difference(*(s.vault.ends for s in self.sites))
        if self.is_showroom:
            # The hero starts at what is shown, and not in a landing.
            free.discard(START)
        for entry in _fitting(plan.content, sort, floor.id):
            if (
                _is_due(plan, entry)
                and id(entry) not in used
                and free.issuperset(ends_of(plan.content, entry))
                and plan.allows(entry.condition)
            ):
                yield entry

    def add(self, entry: Vault | Machine) -> bool:
        """As room allows."""
        new = self._rolled(entry)
        if isinstance(entry, Vault) and new[0].shape.is_small:
            return self._add_small(new[0])
        if new and not self._rearrange(new):
            self.too_large.append(entry)
            return False
        return True

    def add_sure(self, entries: list[Vault | Machine]) -> None:
        plan = self.plan
        rolled = [self._rolled(each) if plan.allows(each.condition) else [] for each in entries]
        if not any(rolled) or self._rearrange([site for sites in rolled for site in sites]):
            return
        # The packs were checked with this very arrangement.
        rooms = [list(worst_case(plan.content, entry)) for entry in entries]
        corners = sure_corners([piece for pieces in rooms for piece in pieces]) or []
        settled = []
        for sites, pieces in zip(rolled, rooms, strict=True):
            needed = [site for site in sites if not site.is_optional]
            for site, corner in zip(needed, corners, strict=False):
                settled.append(site._replace(shape=shape_of(site.vault), corner=corner))
            corners = corners[len(pieces) :]
        self._settle(settled)

    def _rolled(self, entry: Vault | Machine) -> list[Site]:
        """With no place yet. Empty for a machine that lacks a part which it needs."""
        if isinstance(entry, Vault):
            return [Site(entry, self._flipped(entry))]
        sites = []
        for part in entry.parts:
            vaults = ((self.plan.content.vaults[key], weight) for key, weight in part.options)
            options = [each for each in vaults if self.plan.allows(each[0].condition)]
            if not options and part.chance == 100:
                return []
            if options and (self.stream.percent(part.chance) or self.is_showroom):
                vault = self.stream.weighted(options)
                shape = self._flipped(vault)
                sites.append(Site(vault, shape, machine=entry, is_optional=part.chance < 100))
        return sites

    def _flipped(self, vault: Vault) -> Shape:
        shape = shape_of(vault, self.stream.pick((1, -1)), self.stream.pick((1, -1)))
        return shape_of(vault) if is_huge(shape) and not berths(shape) else shape

    def _add_small(self, site: Site) -> bool:
        width, height = site.shape.width, site.shape.height
        for _ in range(TRIES):
            x = self.stream.between(MARGIN + 1, WIDTH - width - MARGIN - 1)
            y = self.stream.between(MARGIN + 1, HEIGHT - height - MARGIN - 1)
            if not self.canvas.reserved[Rect(x, y, width, height).grown(MARGIN).area].any():
                take(self.canvas.reserved, site.shape, (x, y))
                self.sites.append(site._replace(corner=(x, y)))
                return True
        return False

    def _rearrange(self, new: list[Site]) -> bool:
        """Place everything afresh, since a small vault in the middle leaves a large one no room."""
        needed = [site for site in new if not site.is_optional]
        for added in (new, needed) if len(needed) < len(new) else (new,):
            sites = [*self.sites, *added]
            corners = arrange([site.piece() for site in sites], self.stream)
            if corners is not None:
                self._settle([s._replace(corner=c) for s, c in zip(sites, corners, strict=True)])
                return True
        return False

    def _settle(self, sites: list[Site]) -> None:
        self.sites = sites
        self.canvas.reserved = outer_wall()
        for site in sites:
            take(self.canvas.reserved, site.shape, site.corner)
