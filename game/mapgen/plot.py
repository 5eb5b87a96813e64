"""The part of the grid in which a floor is dug: as small as it asks, if its vaults allow."""

from game.mapgen.canvas import WHOLE, Canvas, Rect
from game.mapgen.plan import FloorPlan
from game.mapgen.vaults import Site
from game.packs.packing import MARGIN, arrange, is_huge, take
from game.world.floor import HEIGHT, WIDTH

# In percent. The rest is left for the layout.
VAULT_SHARE = 65
GROWTH = (2, 1)
TRIES = 2


def _centred(width: int, height: int) -> Rect:
    return Rect((WIDTH - width) // 2, (HEIGHT - height) // 2, width, height)


def fit_plot(plan: FloorPlan, canvas: Canvas, sites: list[Site]) -> list[Site]:
    """Move the sites into the smallest plot that holds them. With none, they stay as they are."""
    size = plan.kind.size or plan.region.size
    if size is None or any(is_huge(site.shape) for site in sites):
        return sites
    pieces = [site.piece() for site in sites]
    needed = sum((each.shape.width + MARGIN) * (each.shape.height + MARGIN) for each in pieces)
    width, height = size.width, size.height
    while (plot := _centred(width, height)) != WHOLE:
        if 100 * needed <= VAULT_SHARE * width * height:
            rock = plot.outside()
            if (corners := arrange(pieces, canvas.stream, TRIES, rock)) is not None:
                canvas.plot, canvas.reserved = plot, rock
                for site, corner in zip(sites, corners, strict=True):
                    take(rock, site.shape, corner)
                return [s._replace(corner=c) for s, c in zip(sites, corners, strict=True)]
        width, height = min(WIDTH, width + GROWTH[0]), min(HEIGHT, height + GROWTH[1])
    return sites
