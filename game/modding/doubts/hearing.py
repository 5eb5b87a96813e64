"""Which events a bearer can hear, and what its trigger then has to work with."""

from game.engine.queries.events import BY_NAME, EventKind
from game.modding.doubts.settings import A_MONSTER, ANYONE, NOBODY, THE_HERO, Setting, Who, any_of
from game.packs.schemas.base import Entry
from game.packs.schemas.creatures import Monster, Status, Trait
from game.packs.schemas.difficulties import Difficulty
from game.packs.schemas.grants import Grants
from game.packs.schemas.heroes import Ancient, Perk, Race
from game.packs.schemas.items import ItemKind, Property
from game.packs.schemas.places import FeatureKind
from game.packs.schemas.triggers import Watch

# The hero's death ends the run before anything can answer it.
MONSTERS_EVENTS = (
    "died",
    "wound_up",
    "lost_windup",
    "noticed_hero",
    "woke",
    "angered",
    "routed",
    "distracted",
    "joined",
    "yielded",
    "greeted",
    "overcome",
    "summoned",
    "divided",
    "transformed",
    "vanished",
    "grew",
    "robbed",
    "was_dealt_with",
)
# Only the hero's, though the engine has no need to mark them so.
HEROS_EVENTS = ("was_noticed",)
# Those that have a feature in them, which hears them too.
FEATURES_EVENTS = ("stepped_on", "deed_done", "deed_failed")
# After these, the one that they happened to has left the world.
LAST_EVENTS = ("died", "vanished")


def bearers_of(entry: Entry) -> Who:
    if isinstance(entry, Monster | Trait):
        return A_MONSTER
    if isinstance(entry, ItemKind | Property | Perk | Race | Ancient | Difficulty):
        return THE_HERO
    return ANYONE if isinstance(entry, Grants) else NOBODY


def subjects_of(event: EventKind) -> Who:
    if event.is_heros or event.name in HEROS_EVENTS:
        return THE_HERO
    return A_MONSTER if event.name in MONSTERS_EVENTS else ANYONE


def others_than(who: Who) -> Who:
    return A_MONSTER if who == THE_HERO else ANYONE


def is_own(entry: Entry, watch: Watch) -> bool:
    """Whether it hears only what happens to its bearer."""
    has_bearer = bool(bearers_of(entry)) or isinstance(entry, FeatureKind)
    return watch.of == "self" or (watch.of is None and has_bearer)


def why_unheard(entry: Entry, watch: Watch, event: EventKind) -> str | None:
    """With the cure."""
    subjects, bearers = subjects_of(event), bearers_of(entry)
    if event.is_public:
        return None
    if watch.of == "hero" and subjects == A_MONSTER:
        return f'{_only_monsters(event)}; write of = "anyone"'
    if not is_own(entry, watch):
        return None
    if isinstance(entry, FeatureKind):
        own = ", ".join(FEATURES_EVENTS)
        why = f'a feature\'s own events are {own}; write of = "anyone" to hear those of creatures'
        return None if event.name in FEATURES_EVENTS else why
    if not bearers:
        return "no creature has this entry; leave `of` out"
    if bearers == A_MONSTER and subjects == THE_HERO:
        return 'it happens only to the hero; write of = "hero"'
    if bearers == THE_HERO and subjects == A_MONSTER:
        return f'{_only_monsters(event)}; write of = "anyone" to hear theirs'
    if isinstance(entry, ItemKind):
        if event.name in ("put_on", "put_away") and not entry.slot:
            return 'this item has no slot; give it one, or write of = "hero" to hear of others'
        if event.name == "eaten" and not entry.food:
            return 'this item is no food; give it `food`, or write of = "hero" to hear of others'
    return None


def _only_monsters(event: EventKind) -> str:
    if event.name == "died":
        return "the hero's death ends the run (`dying` comes before it)"
    return "it happens only to monsters"


def heard_by(entry: Entry, watch: Watch) -> list[EventKind]:
    events = (BY_NAME[name] for name in watch.when)
    return [event for event in events if why_unheard(entry, watch, event) is None]


def ends_its_bearer(entry: Entry, watch: Watch, event: EventKind) -> bool:
    is_last = event.name in LAST_EVENTS
    return is_own(entry, watch) and (
        is_last or (event.name == "status_ended" and isinstance(entry, Status))
    )


def at_rest(entry: Entry) -> Setting:
    """With no event, or with one that is nobody's."""
    user, is_feature = bearers_of(entry), isinstance(entry, FeatureKind)
    return Setting(
        user,
        target=ANYONE if is_feature else user or THE_HERO,
        is_target_user=bool(user),
        has_item=isinstance(entry, ItemKind | Property),
        has_feature=is_feature,
    )


def _on_event(entry: Entry, watch: Watch, event: EventKind) -> Setting:
    usual = at_rest(entry)._replace(tells=frozenset(event.tells))
    if event.is_public:
        return usual
    is_bearers = bool(usual.user) and is_own(entry, watch)
    who = THE_HERO if watch.of == "hero" else subjects_of(event)
    if is_bearers:
        who &= usual.user
    # One may be the author of one's own harm, so `other` is not narrowed.
    other = ANYONE if "other" in event.tells else NOBODY
    target = who
    if other and who & usual.user:
        target = other if is_bearers else who | other
    return usual._replace(
        is_user_gone=is_bearers and event.name in LAST_EVENTS,
        target=target,
        is_target_user=is_bearers and not other,
        other=other,
        has_item=usual.has_item or "item" in event.tells,
        has_feature=usual.has_feature or event.name in FEATURES_EVENTS,
    )


def on_firing(entry: Entry, watch: Watch) -> Setting:
    if not watch.when:
        return at_rest(entry)
    return any_of(_on_event(entry, watch, event) for event in heard_by(entry, watch))


def after_timer(entry: Entry, watch: Watch) -> Setting:
    """Of its event, a timer remembers only the target and the amount."""
    fired = on_firing(entry, watch)
    rested = at_rest(entry)._replace(tells=fired.tells & {"amount"})
    return rested.aimed_at(fired.target, fired.is_target_user)
