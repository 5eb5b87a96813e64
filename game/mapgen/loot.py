"""Random items."""

from collections.abc import Callable

from game.core.rng import Stream
from game.packs.content import Content, per_content
from game.packs.language import Expression
from game.packs.schemas.items import ItemKind
from game.world.components import Item

FLOORS_PER_QUALITY = 3
# Whether what has this `if` may turn up.
Allows = Callable[[Expression | None], bool]


def is_common(kind: ItemKind) -> bool:
    """Whether the seed may place it under any ruleset, any number of times."""
    return not kind.rules and not kind.artefact


@per_content
def _found_at(content: Content, depth: int) -> list[ItemKind]:
    return [kind for kind in content.items.values() if kind.found_at(depth)]


def random_item(
    content: Content,
    stream: Stream,
    depth: int,
    fits: Callable[[ItemKind], bool],
    allows: Allows,
    ruleset: str | None = None,
) -> Item | None:
    kinds = [kind for kind in _found_at(content, depth) if fits(kind) and allows(kind.condition)]
    if not kinds:
        return None
    kind = stream.weighted([(kind, kind.frequency) for kind in kinds])
    return made_item(content, stream, kind, depth, ruleset)


@per_content
def _common_at(content: Content, depth: int, categories: tuple[str, ...]) -> list[ItemKind]:
    kinds = filter(is_common, _found_at(content, depth))
    if not categories:
        return [kind for kind in kinds if kind.category != "gold"]
    return [kind for kind in kinds if "any" in categories or kind.category in categories]


def common_item(
    content: Content,
    stream: Stream,
    depth: int,
    categories: tuple[str, ...],
    allows: Allows,
    ruleset: str | None = None,
) -> Item | None:
    """With no categories, it is anything but gold."""
    kinds = _common_at(content, depth, categories)
    options = [(k, k.frequency) for k in kinds if k.condition is None or allows(k.condition)]
    return made_item(content, stream, stream.weighted(options), depth, ruleset) if options else None


def made_item(
    content: Content, stream: Stream, kind: ItemKind, depth: int, ruleset: str | None = None
) -> Item:
    """One of this kind as found at a depth. Without a ruleset, it suits every ruleset."""
    count = stream.between(*kind.stack)
    item = Item(kind.id, count if kind.stackable else 1)
    if kind.category == "gold":
        item.count = item.count * (depth + 2) // 3
    if kind.has_quality:
        item.plus = max(0, depth // FLOORS_PER_QUALITY + stream.pick((-1, 0, 0, 0, 1)))
    if kind.has_quality and not kind.artefact and stream.percent(10 + 3 * depth):
        properties = [
            (each.id, each.frequency)
            for each in content.properties.values()
            if kind.slot in each.slots and each.found_at(depth) and each.exists_under(ruleset or "")
        ]
        item.property = stream.weighted(properties) if properties else None
    return item


def artefacts_of(content: Content, seed: str, depth: int) -> list[ItemKind]:
    """The seed gives each artefact one chance, on one floor, so no run holds two of it."""
    found = []
    for kind in content.items.values():
        if kind.artefact and kind.frequency:
            stream = Stream.named(seed, "artefact", kind.id)
            first, last = kind.depths or (1, content.last_depth)
            if stream.between(first, last) == depth and stream.percent(3 * kind.frequency):
                found.append(kind)
    return found
