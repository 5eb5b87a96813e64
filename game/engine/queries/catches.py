"""What is plainly bad about a piece of gear, whatever else it does."""

from game.packs.content import Content
from game.packs.schemas.base import EffectData
from game.packs.schemas.grants import Grants
from game.packs.walk import parts_of


def _within(effects: list[EffectData]) -> list[EffectData]:
    return [part for _, part in parts_of(effects) if isinstance(part, EffectData)]


def _is_unwelcome(content: Content, effect: EffectData) -> bool:
    """To whoever it acts on."""
    if effect.do != "status":
        return effect.do in ("damage", "corrode", "curse", "disarm")
    status = content.statuses[getattr(effect, "status", "")]
    return status.harmful or "immobile" in status.flags


def count_catches(content: Content, grants: Grants) -> int:
    triggered = [effect for trigger in grants.triggers for effect in trigger.effects]
    on_bearer = _within([*grants.each_turn, *grants.on_kill])
    others = _within([*grants.on_hit, *grants.when_hit, *triggered])
    on_itself = [*on_bearer, *(each for each in others if each.on == "self")]
    catches = (
        any(share < 0 for share in grants.resist.values()),
        "lure" in grants.flags,
        any(each.do == "noise" for each in (*on_bearer, *others)),
        any(_is_unwelcome(content, each) and not each.within for each in on_itself),
    )
    return sum(catches)
