"""Effects that are idle where they stand, and keys that an effect ignores."""

from collections.abc import Iterator
from typing import NamedTuple

from game.engine.effects.base import CreatureEffect
from game.engine.effects.groups import Compound
from game.engine.effects.wounds import Damage, WeaponStrike
from game.modding.doubts.settings import A_MONSTER, ANYONE, THE_HERO, Setting, Who
from game.modding.doubts.sites import Site, aimed, sites_in
from game.packs.content import Content
from game.packs.language import Expression
from game.packs.schemas.base import EffectData
from game.packs.schemas.deeds import Deed
from game.packs.soundness import Fault
from game.packs.walk import parts_of


class Needs(NamedTuple):
    # Whom it works on, if it acts on a creature.
    target: Who | None = None
    # Who can do it, if it takes a living user.
    user: Who | None = None
    # It does nothing to its own user.
    another: bool = False
    feature: bool = False
    # The `picks` that it needs of a deed; "any" for any.
    picks: str = ""


# A test holds this to the catalogue, so that no new effect is forgotten.
NEEDS: dict[str, Needs] = {
    **dict.fromkeys(
        ("damage", "heal", "restore", "status", "cure", "blink", "send", "slay"), Needs(ANYONE)
    ),
    **dict.fromkeys(("feed", "train", "corrode", "disarm", "travel"), Needs(THE_HERO)),
    **dict.fromkeys(("split", "sway", "transform", "vanish", "take"), Needs(A_MONSTER)),
    **dict.fromkeys(("strike", "swap"), Needs(ANYONE, user=ANYONE, another=True)),
    **dict.fromkeys(("leap", "cross"), Needs(user=ANYONE)),
    **dict.fromkeys(("buy", "pilfer"), Needs(A_MONSTER, picks="wares")),
    "sell": Needs(A_MONSTER, picks="goods"),
    "conceal": Needs(picks="any"),
    "push": Needs(ANYONE, another=True),
    "steal": Needs(ANYONE, user=A_MONSTER, another=True),
    "become": Needs(feature=True),
    "spring": Needs(user=ANYONE, feature=True),
    # These act on a place, on the hero's belongings or on the story, wherever they stand.
    **dict.fromkeys(("terrain", "place", "drop", "noise", "summon", "raise"), Needs()),
    **dict.fromkeys(("reveal", "search", "identify", "discover", "teach", "experience"), Needs()),
    **dict.fromkeys(("give", "loot", "gold", "repair", "improve", "imbue"), Needs()),
    **dict.fromkeys(("recharge", "curse", "cleanse", "consume"), Needs()),
    **dict.fromkeys(("say", "set", "quest", "standing", "open", "close", "end"), Needs()),
    **dict.fromkeys(("group", "one_of", "choose"), Needs()),
    **dict.fromkeys(("roll", "withdraw"), Needs(user=ANYONE)),
    **dict.fromkeys(("crack", "shift", "pay", "shore", "reprieve", "fall"), Needs()),
    "interrupt": Needs(A_MONSTER),
}


def idle_effects(content: Content) -> Iterator[Fault]:
    for site in sites_in(content):
        if not isinstance(effect := site.part, EffectData):
            continue
        if why := _lack(site, effect) or _wrong_aim(effect, site.setting):
            yield site.fault(f"`{effect.do}` does nothing here: {why}")
        else:
            for key, why in _ignored_keys(effect, site.setting):
                yield site.fault(f"`{effect.do}` ignores `{key}`: {why}", key)


def _lack(site: Site, effect: EffectData) -> str | None:
    needs, setting = NEEDS.get(effect.do, Needs()), site.setting
    if effect.chance == 0:
        return "its chance is 0; raise it, or take the effect out"
    if needs.picks:
        picks = site.entry.picks if isinstance(site.entry, Deed) else needs.picks
        if not setting.has_pick or needs.picks not in ("any", picks):
            key = "`picks`" if needs.picks == "any" else f'picks = "{needs.picks}"'
            return f"it needs an item that the player picked; put it in a deed with {key}"
    if needs.feature and not setting.has_feature:
        return "it needs a feature; put it in a feature's `triggers`, or in a deed that one lists"
    if needs.user and (setting.is_user_gone or not needs.user & setting.user):
        user = "a monster" if needs.user == A_MONSTER else "a creature"
        return f"it needs {user} to do it, alive; put it in the power or trigger of one"
    return None


def _wrong_aim(effect: EffectData, setting: Setting) -> str | None:
    needs, acting = NEEDS.get(effect.do, Needs()), aimed(effect, setting)
    if not setting.other and (effect.at == "other" or (effect.on == "other" and needs.target)):
        return "no event gives it an `other`; aim it at `target`, `self` or `hero`"
    if isinstance(effect, Compound) and not acting.target:
        is_wanted = any(NEEDS.get(each.do, Needs()).target for each in effect.inner_effects())
        return f"it has no `{effect.on}` to act on; leave `on` out" if is_wanted else None
    if needs.target is None:
        return None
    if not acting.target:
        return 'no creature has or uses this entry; leave `on` out, or write on = "hero"'
    if acting.is_target_user and setting.is_user_gone:
        return "its user is gone by then; aim it at another, or use the event `dying`"
    if not needs.target & acting.target:
        if needs.target == THE_HERO:
            return 'it works only on the hero, and its target is a monster; write on = "hero"'
        return "it works only on monsters, and its target is the hero; aim it with `on` or `within`"
    is_on_user = acting.is_target_user or acting.target == setting.user == THE_HERO
    if needs.another and is_on_user:
        return "its target is its own user; aim it at others with `on` or `within`"
    if effect.only and isinstance(effect, CreatureEffect) and acting.target == THE_HERO:
        return "its target is the hero, who has no tags; leave `only` out"
    return None


def _speaks_of_target(effect: EffectData) -> bool:
    return any(isinstance(p, Expression) and p.is_about_target for _, p in parts_of(effect))


def _ignored_keys(effect: EffectData, setting: Setting) -> Iterator[tuple[str, str]]:
    if isinstance(effect, WeaponStrike) and effect.save:
        yield "save", "the attack roll is the target's chance; take it out"
    if isinstance(effect, Damage) and effect.drain and (setting.is_user_gone or not setting.user):
        yield "drain", "it has no living user to heal; take it out"
    if isinstance(effect, CreatureEffect | Compound) or effect.do not in NEEDS:
        return
    if effect.save:
        yield "save", "nobody rolls against it; use `chance`"
    if effect.only:
        yield "only", 'use if = "target.tagged(...)"'
    # `on` still tells its formulas who `target` is, unless it is `self`.
    is_on_used = NEEDS[effect.do].target or (effect.on != "self" and _speaks_of_target(effect))
    if effect.on != "target" and not is_on_used:
        cure = "name the subject in `variable`" if effect.do == "set" else "`at` moves an effect"
        yield "on", f"it acts on no creature; take it out ({cure})"
