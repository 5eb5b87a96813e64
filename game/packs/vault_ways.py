"""Which tiles of a drawing a hero could get to."""

from collections.abc import Callable, Iterable

from game.core.grid import DIRECTIONS, Pos, neighbours, square
from game.packs.content import Content, per_content
from game.packs.schemas.base import EffectData
from game.packs.schemas.places import Terrain
from game.packs.schemas.vaults import BARE, Filling, Vault
from game.packs.shapes import Shape, flood
from game.packs.walk import effects_in

# Whether a tile with this character and filling lets the hero through.
Passes = Callable[[str, Filling], bool]


@per_content
def _effects(content: Content) -> list[EffectData]:
    found = effects_in(content)
    return [effect for effect in found if effect.do in ("terrain", "send")]


def yields(terrain: Terrain) -> bool:
    """Whether walking, searching or a deed could get someone past it."""
    return terrain.walkable or bool(terrain.opens or terrain.deeds or terrain.hidden)


class Ways:
    def __init__(self, content: Content, vault: Vault, shape: Shape) -> None:
        self.content = content
        self.vault = vault
        self.tiles: dict[str, list[Pos]] = {}
        for at, character in shape.cells.items():
            self.tiles.setdefault(character, []).append(at)
        self.outcomes = {
            key: vault.legend[key].outcomes if key in vault.legend else [BARE] for key in self.tiles
        }
        for key, stamp in vault.legend.items():
            if stamp.exactly == len(self.tiles.get(key, ())) and not stamp.may_fail:
                self.outcomes[key] = stamp.successes

    def is_ground(self, character: str, filling: Filling) -> bool:
        if filling.terrain:
            return self.content.terrains[filling.terrain].walkable
        return filling.ground_under(character) == "floor"

    def yields(self, character: str, filling: Filling) -> bool:
        if filling.terrain:
            return yields(self.content.terrains[filling.terrain])
        return filling.ground_under(character) != "wall"

    def is_passable(self, character: str, filling: Filling) -> bool:
        """As `yields`, but a feature that nothing could move is in the way too."""
        kind = self.content.features[filling.feature] if filling.feature else None
        is_fixed = kind is not None and kind.blocks and not (kind.deeds or kind.triggers)
        return not is_fixed and self.yields(character, filling)

    def is_safe(self, character: str, filling: Filling) -> bool:
        """With no key, skill or harm."""
        kind = self.content.features[filling.feature] if filling.feature else None
        if kind and (kind.blocks or kind.trigger):
            return False
        if not filling.terrain:
            return self.yields(character, filling)
        terrain = self.content.terrains[filling.terrain]
        return bool(terrain.walkable or terrain.opens) and not terrain.effects

    def landings(self) -> list[Pos]:
        """The marked tiles that some effect sends creatures to."""
        return [
            at
            for key, tiles in self.tiles.items()
            if any(each.mark and self._is_sent_to(each.mark) for each in self.outcomes[key])
            for at in tiles
        ]

    def _is_sent_to(self, mark: str) -> bool:
        return any(
            each.do == "send" and vars(each)["to"] == mark for each in _effects(self.content)
        )

    def _opened(self, how_many: Callable[[Iterable[bool]], bool]) -> set[Pos]:
        """The tiles that an effect at some mark makes passable."""
        opened: set[Pos] = set()
        has_marks = any(each.mark for outcomes in self.outcomes.values() for each in outcomes)
        if not (has_marks or self.vault.ends):
            return opened
        for effect in (each for each in _effects(self.content) if each.do == "terrain"):
            fields = vars(effect)
            if not (effect.at and fields["over"] and yields(self.content.terrains[fields["into"]])):
                continue
            reach = max(effect.within, fields["radius"] if type(fields["radius"]) is int else 0)
            covered: set[Pos] = set()
            for key, tiles in self.tiles.items():
                is_marked = how_many(each.mark == effect.at for each in self.outcomes[key])
                if is_marked or effect.at == "everywhere":
                    covered.update(near for at in tiles for near in square(at, reach))
            for key, tiles in self.tiles.items() if covered else ():
                if how_many(self._changes(fields["over"], key, e) for e in self.outcomes[key]):
                    opened.update(covered.intersection(tiles))
        return opened

    def _changes(self, over: list[str], character: str, filling: Filling) -> bool:
        """Whether the tile is passable once an effect has changed these terrains."""
        if self.yields(character, filling):
            return True
        if filling.terrain:
            return filling.terrain in over
        return any(region.wall in over for region in self.content.regions.values())

    def _open(self, passes: Passes, how_many: Callable[[Iterable[bool]], bool]) -> set[Pos]:
        return {
            at
            for key, tiles in self.tiles.items()
            if how_many(passes(key, each) for each in self.outcomes[key])
            for at in tiles
        }

    def at_best(self, seeds: list[Pos]) -> set[Pos]:
        """What some roll of the stamps lets a hero get to."""
        return flood(seeds, self._open(self.yields, any) | self._opened(any), DIRECTIONS)

    def at_worst(self, seeds: list[Pos], passes: Passes, with_effects: bool = True) -> set[Pos]:
        """What every roll of the stamps lets a hero get to."""
        left = self._open(passes, all) | (self._opened(all) if with_effects else set())
        reached = flood(seeds, left, DIRECTIONS)
        left -= reached
        gates = [tiles for key, tiles in self.tiles.items() if self._has_one_open(key, passes)]
        while gained := set().union(*(_past_any(tiles, reached, left) for tiles in gates)):
            reached |= gained
            left -= gained
        return reached

    def _has_one_open(self, character: str, passes: Passes) -> bool:
        """Whether `exactly` leaves at least one of these tiles passable."""
        stamp = self.vault.legend.get(character)
        if not (stamp and stamp.exactly):
            return False
        if all(passes(character, each) for each in stamp.successes) and not stamp.may_fail:
            return True
        has_others = stamp.exactly < len(self.tiles[character])
        return has_others and passes(character, stamp.otherwise or BARE)


def _past_any(gates: list[Pos], reached: set[Pos], left: set[Pos]) -> set[Pos]:
    """The tiles of `left` that are gained whichever one of the gates is open."""
    gained = left
    for gate in gates:
        if not gained or reached.isdisjoint(neighbours(gate)):
            return set()
        gained = gained & flood([gate], left, DIRECTIONS)
    return gained
