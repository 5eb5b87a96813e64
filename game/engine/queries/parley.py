"""Whether a foe has stopped to hear the hero out."""

from game.core.ecs import Entity
from game.core.grid import Pos
from game.engine.sim import Sim
from game.packs.content import Content, per_content


def attempt_key(deed: str, target: Entity | Pos | str) -> str:
    """How a floor remembers that a deed was tried on something."""
    return f"{deed}@{target}"


@per_content
def _openings(content: Content) -> list[str]:
    """The deeds that make a foe listen, whoever offers them."""
    return [
        deed.id
        for deed in content.deeds.values()
        if any(each.do == "sway" and getattr(each, "to", "") == "listen" for each in deed.success)
    ]


def is_listening(sim: Sim, foe: Entity) -> bool:
    """It holds off because it was spoken to, so it knows very well where the hero is."""
    monster = sim.world.monster(foe) if foe in sim.tables.ignores_hero_until else None
    if monster is None:
        return False
    lines = (*monster.deeds, *_openings(sim.content))
    return any(sim.world.floor.tried.get(attempt_key(key, foe)) for key in lines)
