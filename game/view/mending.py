"""What takes the wear off gear, as the content has it."""

from game.core.text import capital, listed, with_article
from game.packs.content import Content, per_content
from game.packs.schemas.base import EffectData

MOST_MEANS = 4


def _mends(effects: list[EffectData]) -> bool:
    return any(effect.do == "repair" for effect in effects)


@per_content
def how_to_mend(content: Content) -> str:
    """A sentence that names what can be carried before who must be found. Empty if nothing mends."""
    deeds = [
        deed
        for deed in content.deeds.values()
        if deed.picks == "worn_out" and _mends(deed.success) and not deed.secret
    ]
    goods = [content.items[key] for deed in deeds if deed.offered == "self" for key in deed.needs]
    goods += [kind for kind in content.items.values() if _mends(kind.effects)]
    folk = [
        monster
        for monster in content.monsters.values()
        if any(deed.id in monster.deeds for deed in deeds)
    ]
    means = list(dict.fromkeys(with_article(each.name) for each in (*goods, *folk)))
    return f"{capital(listed(means[:MOST_MEANS], 'or'))} can mend it." if means else ""
