"""How good gear is for this hero, and what is plainly worth picking up."""

from collections import Counter

from game.api.events import Refused
from game.core.dice import Dice
from game.core.ecs import Entity
from game.engine.queries.catches import count_catches
from game.engine.queries.naming import is_known
from game.engine.queries.packs import count_of, displaced_by, lack_for
from game.engine.sim import Sim
from game.packs.content import Content, per_content
from game.packs.schemas.grants import NEUTRAL_STATS, Grants
from game.packs.schemas.powers import Spell
from game.packs.walk import parts_of
from game.rules.arms import arm_from
from game.rules.terms import Arm, Potency
from game.world.components import Item
from game.world.components.things import quality
from game.world.profile import Profile, Source, per_gear
from game.world.run import HERO

# A property makes gear this much better, whatever it does.
PROPERTY_FACTOR = 1.12
# Each catch makes it this much worse, so that it is called better only if it is far better.
CATCH_FACTOR = 0.75
# What is left of a spell's damage after saves, to compare it with a weapon's after misses.
SPELL_SHARE = 0.7


def _sources_in(sim: Sim, item: Item) -> list[Source]:
    kind = sim.content.items[item.kind]
    sources = [Source(kind, slot=kind.slot)]
    if item.property:
        sources.append(Source(sim.content.properties[item.property], slot=kind.slot))
    return sources


@per_gear
def _kept_on(sim: Sim, entity: Entity) -> list[Source]:
    """All but its statuses, weapons and shield."""
    return [
        source
        for source in sim.profile(entity).sources
        if not (source.condition or source.is_weapon or source.slot == "shield")
    ]


@per_gear
def _ratings(sim: Sim, entity: Entity) -> dict[tuple[str, int, str | None], float]:
    """They outlast the pack, which every find changes."""
    key = ("ratings", *(source.grants.id for source in _kept_on(sim, entity)))
    ratings: dict[tuple[str, int, str | None], float] = sim.world.hero_memo.setdefault(key, {})
    return ratings


def _holding_only(sim: Sim, held: list[Source]) -> Profile:
    supposed = Profile()
    for source in (*_kept_on(sim, HERO), *held):
        supposed.add(source)
    return supposed


def _weapon_rate(sim: Sim, item: Item, arm: Arm) -> float:
    """As if it were all that the hero held, so that no change of weapon can change the order."""
    with sim.world.supposing(HERO, _holding_only(sim, _sources_in(sim, item))):
        return sim.rules.attacks.rate(HERO, arm)


def _is_shunned(sim: Sim, entity: Entity, item: Item) -> bool:
    """It is known to be cursed, and is not yet in use."""
    if entity not in sim.tables.cursed or entity in sim.world.inventory[HERO].worn.values():
        return False
    return is_known(sim, sim.content.items[item.kind])


@per_content
def _catches_in(content: Content, key: str, imbued: str | None) -> int:
    kind = content.items[key]
    # What a plain weapon asks of its user is part of its family, and no catch.
    own = 0 if kind.weapon and not kind.artefact else count_catches(content, kind)
    return own + (count_catches(content, content.properties[imbued]) if imbued else 0)


@per_content
def _statuses_started_by(content: Content, key: str) -> frozenset[str]:
    parts = (part for _, part in parts_of(content.powers[key].effects))
    return frozenset(
        getattr(part, "status", "") for part in parts if getattr(part, "do", "") == "status"
    )


def _cannot_be_powered(sim: Sim, entity: Entity, item: Item) -> bool:
    arm = arm_from(sim.content, item, entity)
    status = sim.rules.attacks.powered_by(HERO, arm) if arm else None
    if status is None:
        return False
    return all(status not in _statuses_started_by(sim.content, k) for k in sim.profile(HERO).powers)


def rating(sim: Sim, entity: Entity, item: Item) -> float:
    """It does not depend on what is now in the item's slot, nor on any status."""
    kind = sim.content.items[item.kind]
    if kind.slot is None or _is_shunned(sim, entity, item):
        return 0.0
    if kind.slot == "shield" and not kind.weapon and "hand" in displaced_by(sim, kind):
        return 0.0
    if kind.weapon and _cannot_be_powered(sim, entity, item):
        return 0.0
    ratings, key = _ratings(sim, HERO), (item.kind, quality(item), item.property)
    if key not in ratings:
        ratings[key] = _rate(sim, entity, item)
    return ratings[key]


def _rate(sim: Sim, entity: Entity, item: Item) -> float:
    kind = sim.content.items[item.kind]
    if sim.rules.sheets.gear_refusal(kind):
        return 0.0
    if arm := arm_from(sim.content, item, entity):
        worth = _weapon_rate(sim, item, arm)
    else:
        bonuses = [source.grants.bonus for source in _sources_in(sim, item)]
        protection = sum(bonus.get("armor", 0) + bonus.get("defense", 0) for bonus in bonuses)
        worth = max(0.1, protection + quality(item) + kind.value / 200)
    worth *= CATCH_FACTOR ** _catches_in(sim.content, item.kind, item.property)
    return round(worth * (PROPERTY_FACTOR if item.property or kind.artefact else 1), 3)


def _is_scripted(grants: Grants) -> bool:
    effects = grants.when_hit or grants.on_kill or grants.on_death or grants.each_turn
    rules = grants.triggers or grants.keeps or grants.deals or grants.takes
    return bool(effects or rules)


def unrated_benefits(sim: Sim, item: Item) -> dict[str, int]:
    """What gear gives that `rating` does not weigh, and how much of each."""
    kind, found = sim.content.items[item.kind], Counter[str]()
    schema = next(each for each in sim.content.format.rulesets if each.id == sim.rules.id)
    rated = {"attack", "damage"} if kind.weapon else {"armor", "defense"}
    stats = {*NEUTRAL_STATS, *schema.stats} - rated
    for grants in (source.grants for source in _sources_in(sim, item)):
        found.update({f"bonus {key}": by for key, by in grants.bonus.items() if key in stats})
        for field in ("tasks", "resist"):
            found.update({f"{field} {key}": by for key, by in getattr(grants, field).items()})
        for field in ("flags", "immune", "at_home", "spells", "abilities"):
            found.update(f"{field} {key}" for key in getattr(grants, field))
        # A plain weapon's other rules are the ways of its family, such as a gun's heat.
        is_plain_weapon = grants is kind and kind.weapon and not kind.artefact
        # Effects cannot be compared, so only another of the same entry makes up for them.
        if grants.on_hit or (_is_scripted(grants) and not is_plain_weapon):
            found[f"effects {grants.id}"] = 1
    if kind.releases or kind.effects:
        found[f"use {kind.id}"] = 1
    return dict(+found)


def _rate_of_spell(sim: Sim, spell: Spell) -> float:
    """Its damage in a turn, if it wounds one foe and does nothing else."""
    effects = [each for each in spell.effects if each.exists_under(sim.rules.id)]
    if spell.shape not in ("bolt", "touch") or [each.do for each in effects] != ["damage"]:
        return 0.0
    if not isinstance(dice := getattr(effects[0], "dice", None), Dice):
        return 0.0
    magic, turn = sim.rules.magic, sim.rules.vitals.capabilities(HERO).turn_size
    casts = max(1, turn // max(1, magic.cost(HERO, spell).time))
    potency = Potency(sim.world.creature[HERO].level, HERO, spell)
    return casts * magic.scaled(dice, potency).mean * SPELL_SHARE


@per_gear
def _best_spell_rate(sim: Sim, entity: Entity) -> float:
    spells = list(filter(None, map(sim.content.spells.get, sim.profile(entity).powers)))
    with sim.world.supposing(entity, _holding_only(sim, [])):
        return max((_rate_of_spell(sim, spell) for spell in spells), default=0.0)


def _bonuses_in(sim: Sim, item: Item) -> int:
    return sum(sum(source.grants.bonus.values()) for source in _sources_in(sim, item))


def is_outdone(sim: Sim, entity: Entity, item: Item) -> bool:
    """A weapon that hits less hard than the hero's spell, and has fewer bonuses than the one in use."""
    world, kind = sim.world, sim.content.items[item.kind]
    held = world.inventory[HERO].worn.get(kind.slot or "") if kind.weapon else None
    if held is None or _bonuses_in(sim, world.item[held]) <= max(0, _bonuses_in(sim, item)):
        return False
    return _best_spell_rate(sim, HERO) > rating(sim, entity, item)


def can_learn(sim: Sim, key: str) -> bool:
    spell = sim.content.spells[key]
    try:
        sim.rules.magic.check_learner(spell)
    except Refused:
        return False
    return key not in sim.profile(HERO).powers and spell.exists_under(sim.rules.id)


def is_wanted(sim: Sim, entity: Entity, item: Item) -> bool:
    return is_worth_having(sim, entity, item) and lack_for(sim, item) is None


def is_left_alone(sim: Sim, entity: Entity, item: Item) -> bool:
    """It is never picked up unasked."""
    if entity in sim.tables.discarded or item.kind == sim.content.dungeon.prize:
        return True
    return _is_shunned(sim, entity, item)


@per_gear
def _best_carried(sim: Sim, owner: Entity) -> dict[str, float]:
    """For each slot, in use or not, so that gear which waits to be put on is not picked up twice."""
    world, best = sim.world, dict[str, float]()
    for each in world.inventory[owner].items:
        if slot := world.kind_of(each).slot:
            best[slot] = max(best.get(slot, 0.0), rating(sim, each, world.item[each]))
    return best


def is_worth_having(sim: Sim, entity: Entity, item: Item) -> bool:
    kind = sim.content.items[item.kind]
    if kind.category == "gold":
        return True
    if is_left_alone(sim, entity, item):
        return False
    if kind.stacks and count_of(sim, HERO, kind.id):
        return not sim.content.category(kind.category).lasting or bool(kind.effects)
    if kind.slot:
        return rating(sim, entity, item) > _best_carried(sim, HERO).get(kind.slot, 0.0)
    if kind.teaches:
        return any(can_learn(sim, key) for key in kind.teaches)
    return True
