"""Rolling what each tile of a vault gets."""

from typing import NamedTuple

from game.core.grid import Pos
from game.core.rng import Stream
from game.mapgen.plan import FloorPlan
from game.mapgen.vaults import Site
from game.packs.schemas.vaults import BARE, ENCOUNTER, GROUNDS, Filling, Stamp


class Tile(NamedTuple):
    at: Pos
    terrain: str
    filling: Filling


class Stamped:
    """Every tile of a floor's vaults."""

    def __init__(self, plan: FloorPlan, sites: list[Site]) -> None:
        self.plan = plan
        # The tiles that no legend explains, by their terrain.
        self.plain: dict[str, list[Pos]] = {}
        self.fixed: list[Tile] = []
        # Those that hang on an `if`. They are put down last, so that they move nothing else.
        self.conditional: list[Tile] = []
        # Where the start, the goal and exits were drawn, and a tile outside that vault.
        self.ends: dict[str, Pos] = {}
        self.doorsteps: dict[str, Pos] = {}
        for number, site in enumerate(sites):
            self._add(site, number)

    def _add(self, site: Site, number: int) -> None:
        region, legend = self.plan.region, site.vault.legend
        tiles: dict[str, list[Pos]] = {}
        for at, character in site.cells():
            tiles.setdefault(character, []).append(at)
        covered = [at for places in tiles.values() for at in places]
        self.plan.vaults += [(each.id, covered) for each in (site.vault, site.machine) if each]
        if site.vault.sort == ENCOUNTER:
            self.plan.composed.update(covered)
        fixed: list[Tile] = []
        for character, places in tiles.items():
            stamp = legend.get(character)
            if stamp is None:
                self.plain.setdefault(getattr(region, GROUNDS[character]), []).extend(places)
                continue
            won = self._rolled(stamp, places, number, character)
            for at in places:
                filling = won.get(at) or stamp.otherwise or BARE
                terrain = filling.terrain or getattr(region, filling.ground_under(character))
                tile = Tile(at, terrain, filling)
                (self.conditional if stamp.is_conditional else fixed).append(tile)
            for end in stamp.ends:
                self.ends[end] = next(iter(won))
                if steps := site.doorsteps():
                    self.doorsteps[end] = steps[0]
        self.fixed += sorted(fixed, key=lambda tile: tile.at[::-1])

    def _rolled(self, stamp: Stamp, places: list[Pos], *name: object) -> dict[Pos, Filling]:
        """The tiles that get the stamp. Each character has a stream of its own."""
        if not (stamp.may_fail or stamp.exactly or stamp.one_of):
            return dict.fromkeys(places, stamp)
        plan = self.plan
        options = [
            (filling, choice.weight)
            for filling, choice in zip(stamp.successes, stamp.one_of, strict=False)
            if plan.allows(choice.condition)
        ]
        if not plan.allows(stamp.condition) or (stamp.one_of and not options):
            return {}
        stream = plan.stream("stamps", *name)
        if stamp.exactly:
            places = stream.shuffled(places)[: stamp.exactly]
        won: dict[Pos, Filling] = {}
        for group in [places] if stamp.together else [[at] for at in places]:
            is_won, filling = stream.percent(stamp.chance), _chosen(stream, stamp, options)
            won.update(dict.fromkeys(group if is_won else (), filling))
        return won

    def posts(self) -> list[Pos]:
        """Where a monster stands, or might if an `if` held."""
        manned = (tile for tile in self.fixed if tile.filling.monster or tile.filling.role)
        return [tile.at for tile in (*manned, *self.conditional)]

    def paint(self) -> None:
        """Tiles that hang on an `if` are wall for now, so that nothing else comes to count on them."""
        plan = self.plan
        for terrain, places in self.plain.items():
            plan.put_all(terrain, places)
        for tile in self.fixed:
            plan.put(tile.terrain, tile.at)
        plan.conditional = [tile.at for tile in self.conditional]
        plan.put_all(plan.region.wall, plan.conditional)


def _chosen(stream: Stream, stamp: Stamp, options: list[tuple[Filling, int]]) -> Filling:
    return stream.weighted(options) if options else stamp
