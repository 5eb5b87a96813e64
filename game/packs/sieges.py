"""Which siege, if any, holds in a game."""

from game.packs.content import Content, per_content
from game.packs.schemas.sieges import Siege


def _pack_of(key: str | None) -> str:
    return (key or "").partition(":")[0]


def _is_own_game(content: Content, pack: str) -> bool:
    """No campaign or mod has replaced the prize or the last floor that this pack wrote."""
    floors = (each for each in content.played_floors.values() if not each.side)
    ends_as_written = any(_pack_of(f.id) == pack and f.depth == content.last_depth for f in floors)
    return not content.campaign and ends_as_written and _pack_of(content.dungeon.prize) == pack


@per_content
def siege_of(content: Content) -> Siege | None:
    """A mod's holds wherever the mod is loaded; a shipped one only in the game that it belongs to."""
    for pack in reversed(content.packs):
        own = [each for key, each in content.all(Siege).items() if _pack_of(key) == pack.id]
        if own and (pack.is_mod or _is_own_game(content, pack.id)):
            return own[0]
    return None
