"""Every effect and formula of the content, each with its setting."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from game.engine.effects.groups import Compound
from game.engine.effects.wounds import Damage, WeaponStrike
from game.engine.queries.events import BY_NAME
from game.modding.doubts import hearing
from game.modding.doubts.settings import (
    A_MONSTER,
    ANYONE,
    ANYWHERE,
    THE_HERO,
    Setting,
    any_of,
)
from game.packs.content import Content, per_content
from game.packs.language import Expression
from game.packs.lines import KeyPath
from game.packs.schemas.base import EffectData, Entry, Model
from game.packs.schemas.creatures import Monster
from game.packs.schemas.deeds import Deed
from game.packs.schemas.grants import Grants
from game.packs.schemas.items import ItemKind
from game.packs.schemas.places import Dungeon, ExitKind, FeatureKind, Terrain
from game.packs.schemas.powers import Power
from game.packs.schemas.sieges import Siege, Stake
from game.packs.schemas.story import Ending, Quest
from game.packs.schemas.triggers import Rule, Trigger, Watch
from game.packs.schemas.vaults import Vault
from game.packs.soundness import Fault
from game.packs.walk import parts_of, written_fields

Found = Iterator[tuple[KeyPath, EffectData | Expression, Setting]]


class Site(NamedTuple):
    kind: str
    entry: Entry
    keys: KeyPath
    part: EffectData | Expression
    setting: Setting

    def fault(self, message: str, *keys: str) -> Fault:
        return Fault(self.kind, self.entry.id, (*self.keys, *keys), message)


def entries_of(content: Content) -> Iterator[tuple[str, Entry]]:
    for kind, model in content.format.kinds.items():
        yield from ((kind, entry) for entry in content.all(model).values())


@per_content
def sites_in(content: Content) -> list[Site]:
    return [
        Site(kind, entry, *found)
        for kind, entry in entries_of(content)
        for found in _in_entry(content, entry)
    ]


def _in_entry(content: Content, entry: Entry) -> Found:
    if isinstance(entry, Rule):
        yield from _in_watch(entry, entry, ())
        return
    for key, value in written_fields(entry):
        if key in ("triggers", "broken_by") and isinstance(value, list):
            for index, watch in enumerate(value):
                yield from _in_watch(entry, watch, (key, index))
        elif not isinstance(value, str | int):
            yield from _in_value(value, (key,), _setting_of(content, entry, key))


def _in_watch(entry: Entry, watch: Watch, keys: KeyPath) -> Found:
    fired, later = hearing.on_firing(entry, watch), hearing.after_timer(entry, watch)
    acting = fired
    if isinstance(watch, Trigger) and watch.after:
        # A formula may come to 0, which is no delay.
        acting = later if isinstance(watch.after, int) else any_of((fired, later))
    for key, value in written_fields(watch):
        setting = {"effects": acting, "unless": later}.get(key, fired)
        yield from _in_value(value, (*keys, key), setting)


def _in_value(value: object, keys: KeyPath, setting: Setting) -> Found:
    if isinstance(value, EffectData):
        yield from _in_effect(value, keys, setting)
    elif isinstance(value, Model | dict):
        for key, each in written_fields(value) if isinstance(value, Model) else value.items():
            yield from _in_value(each, (*keys, key), setting)
    elif isinstance(value, list):
        for index, each in enumerate(value):
            yield from _in_value(each, (*keys, index), setting)
            if isinstance(each, EffectData) and _deals_damage(each):
                setting = setting._replace(follows_damage=True)
    else:
        parts = parts_of(value, keys)
        yield from ((path, part, setting) for path, part in parts if isinstance(part, Expression))


def _deals_damage(effect: EffectData) -> bool:
    return isinstance(effect, Damage | WeaponStrike) or any(
        map(_deals_damage, effect.inner_effects())
    )


def aimed(effect: EffectData, setting: Setting) -> Setting:
    """With the targets that it acts on."""
    is_moved = bool(effect.at or effect.within)
    if effect.on in ("hero", "other"):
        return setting.aimed_at(setting.who(effect.on))
    # A group is moved after it has turned to its user, and any other effect before.
    if effect.on == "self" and not (is_moved and isinstance(effect, Compound)):
        return setting.aimed_at(setting.user, is_user=True)
    return setting.aimed_at(ANYONE) if is_moved else setting


def _in_effect(effect: EffectData, keys: KeyPath, setting: Setting) -> Found:
    yield keys, effect, setting
    inner = aimed(effect, setting)
    if not inner.target or (effect.on == "self" and not isinstance(effect, Compound)):
        # Its formulas may still speak of the target that it came with.
        inner = inner.aimed_at(ANYONE if effect.at or effect.within else inner.target)
        inner = inner.aimed_at(inner.target | setting.target)
    if _deals_damage(effect):
        # Each repeat, target and branch follows the damage of the one before.
        is_repeated = effect.times != 1 or not isinstance(effect, Compound) or bool(effect.at)
        inner = inner._replace(follows_damage=inner.follows_damage or is_repeated)
    for key, value in written_fields(effect):
        is_second_branch = key == "otherwise" and _deals_damage(effect)
        here = inner._replace(follows_damage=True) if is_second_branch else inner
        yield from _in_value(value, (*keys, key), here)


def _told_by(event: str) -> frozenset[str]:
    return frozenset(BY_NAME[event].tells)


def _setting_of(content: Content, entry: Entry, key: str) -> Setting:
    if isinstance(entry, Deed):
        return deed_settings(content)[entry.id]
    if isinstance(entry, Power):
        is_on_user = entry.shape == "self" and key == "effects"
        has_item = entry.id in _powers_of_items(content)
        return Setting(ANYONE, target=ANYONE, is_target_user=is_on_user, has_item=has_item)
    if key == "if" and isinstance(entry, Monster | ItemKind | FeatureKind | Vault):
        return Setting()
    if isinstance(entry, ItemKind) and key == "effects":
        drunk = hearing.at_rest(entry)
        return drunk if entry.splash is None else drunk.aimed_at(ANYONE)
    if isinstance(entry, Grants):
        return _of_grants(entry, key)
    if isinstance(entry, Terrain | FeatureKind) and key in ("effects", "trigger"):
        return Setting(target=ANYONE)
    is_of_the_run = isinstance(entry, Quest | Ending | ExitKind | Dungeon | Siege | Stake)
    return Setting() if is_of_the_run else ANYWHERE


def _of_grants(entry: Grants, key: str) -> Setting:
    own = hearing.at_rest(entry)
    if key in ("on_kill", "each_turn", "keeps"):
        return own
    if key in ("on_hit", "when_hit"):
        foe = hearing.others_than(own.user)
        # The item of a blow is its weapon, and only the hero wields one.
        has_item = own.has_item or (own.user if key == "on_hit" else foe) >= THE_HERO
        return own.aimed_at(foe)._replace(other=foe, tells=_told_by("hit"), has_item=has_item)
    if key in ("deals", "takes", "on_death"):
        harmed = own.aimed_at(ANYONE)._replace(other=ANYONE, tells=_told_by("died"))
        return harmed._replace(is_user_gone=key == "on_death")
    return ANYWHERE


@per_content
def _powers_of_items(content: Content) -> set[str | None]:
    return {kind.casts or kind.releases for kind in content.items.values()}


_ON_ONESELF = Setting(THE_HERO, is_target_user=True)
_ON_A_MONSTER = Setting(THE_HERO, target=A_MONSTER)


@per_content
def deed_settings(content: Content) -> dict[str, Setting]:
    """By what offers each deed. A reply is said to whatever the line before it was."""
    on_a_feature = _ON_ONESELF._replace(has_feature=True)
    listed = {"monster": _ON_A_MONSTER, "feature": on_a_feature, "terrain": _ON_ONESELF}
    offered = {"self": _ON_ONESELF, "foes": _ON_A_MONSTER, "yielded": _ON_A_MONSTER}
    waiting = [
        (key, offered[d.offered]) for key, d in content.deeds.items() if d.offered in offered
    ]
    for kind, entry in entries_of(content):
        waiting += [(key, listed.get(kind, ANYWHERE)) for key in vars(entry).get("deeds", ())]
    found: dict[str, set[Setting]] = defaultdict(set)
    for key, setting in waiting:
        if setting not in found[key]:
            found[key].add(setting)
            deed = content.deeds[key]
            waiting += [(reply, setting) for reply in (*deed.replies, *deed.replies_on_failure)]
    return {
        key: any_of(found[key])._replace(has_item=bool(deed.picks), has_pick=bool(deed.picks))
        for key, deed in content.deeds.items()
    }
