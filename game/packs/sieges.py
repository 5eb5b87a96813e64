"""Which siege, if any, holds in a game."""

from game.packs.content import Content, per_content
from game.packs.schemas.sieges import Siege


def _pack_of(key: str) -> str:
    return key.partition(":")[0]


def _is_own_game(content: Content, pack: str) -> bool:
    """It is no campaign, and no mod has replaced the last floor that this pack wrote."""
    last = (f for f in content.floors.values() if not f.side and f.depth == content.last_depth)
    return not content.campaign and any(_pack_of(floor.id) == pack for floor in last)


@per_content
def siege_of(content: Content) -> Siege | None:
    """A mod's holds wherever the mod is loaded; a shipped one only in the game that it belongs to."""
    for pack in reversed(content.packs):
        for siege in content.all(Siege).values():
            is_fitting = _pack_of(siege.id) == pack.id and siege.prize in (
                None,
                content.dungeon.prize,
            )
            if is_fitting and (pack.is_mod or _is_own_game(content, pack.id)):
                return siege
    return None
