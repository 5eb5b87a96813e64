"""Deeds: what can be attempted here, on whom, and what comes of it."""

from collections.abc import Iterator
from typing import NamedTuple

from game.api.events import Refused
from game.core.clock import MINUTE
from game.core.ecs import Entity
from game.core.grid import Pos, distance, neighbours
from game.core.text import capital, counted, with_article
from game.packs.schemas.deeds import Deed
from game.rules.terms import Challenge, Check
from game.systems import belongings, clock, conditions
from game.systems.awareness import is_hunted
from game.systems.effects.base import Activation, live, run_effects
from game.systems.effects.learning import secret_recipes
from game.systems.naming import is_known, look
from game.systems.rolls import challenge_of
from game.systems.sim import Plan, Sim
from game.world.state import HERO
from game.world.world import wear

# A feature that a deed needs must be this near.
NEAR = 2


class Occasion(NamedTuple):
    """A deed with what it would be done to."""

    deed: Deed
    at: Pos
    subject: str = ""
    creature: Entity | None = None
    feature: Entity | None = None
    item: Entity | None = None

    def key(self, deed_id: str, detail: str = "") -> str:
        on_self = self.deed.offered == "self"
        target = "self" if on_self else self.creature or self.feature or self.at
        return f"{deed_id}@{target}{detail}"


def mood_word(sim: Sim, entity: Entity) -> str:
    if sim.is_out(entity):
        return "out"
    if sim.has(entity, "helpless"):
        return "asleep"
    if sim.has(entity, "afraid"):
        return "fleeing"
    charmed = sim.world.side(entity) != sim.world.creature[entity].side
    return "following" if charmed else sim.world.mind[entity].mood


def _tried_key(sim: Sim, occasion: Occasion) -> str:
    # Shoplifting is one chance in all; study and the like, one for each kind of item.
    per_item = occasion.item is not None and occasion.deed.picks != "wares"
    return occasion.key(
        occasion.deed.id, sim.world.item[occasion.item or 0].kind if per_item else ""
    )


def occasions(sim: Sim) -> Iterator[Occasion]:
    for occasion in _candidates(sim):
        if not _is_open(sim, occasion):
            continue
        items: list[Entity | None] = [None]
        if occasion.deed.picks:
            items = list(_picks(sim, occasion))
        for item in items:
            full = occasion._replace(item=item)
            if full.deed.retry or _tried_key(sim, full) not in sim.world.floor.tried:
                yield full


def _candidates(sim: Sim) -> Iterator[Occasion]:
    world, deeds = sim.world, sim.content.deeds
    here = world.position[HERO]
    for at in (here, *neighbours(here)):
        for entity in world.features_at(at):
            if not world.feature[entity].hidden and entity in world.floor.remembered:
                name = world.floor.remembered[entity].name
                for key in sim.content.features[world.feature[entity].kind].deeds:
                    yield Occasion(deeds[key], at, name, feature=entity)
        terrain = world.terrain(at)
        for key in () if terrain.hidden else terrain.deeds:
            yield Occasion(deeds[key], at, terrain.name)
    against_foes = [deed for deed in deeds.values() if deed.offered == "foes"]
    for entity in sorted(
        filter(sim.sees, world.mind), key=lambda e: distance(here, world.position[e])
    ):
        monster, at = world.monster(entity), world.position[entity]
        own = [deeds[key] for key in monster.deeds] if monster else []
        turned = (
            monster is not None and monster.side == "neutral" and world.side(entity) == "hostile"
        )
        if turned or sim.is_helpless(entity):
            # It neither trades nor chats now, unless a deed names the mood that it is in.
            own = [deed for deed in own if deed.moods]
        if world.side(entity) == "hostile":
            own += [deed for deed in against_foes if deed.bosses or not world.is_boss(entity)]
        for deed in own:
            if distance(here, at) <= deed.range:
                yield Occasion(deed, at, world.creature[entity].name, creature=entity)
    yield from (Occasion(deed, here) for deed in deeds.values() if deed.offered == "self")


def _is_open(sim: Sim, occasion: Occasion) -> bool:
    world, deed, tried = sim.world, occasion.deed, sim.world.floor.tried
    if not deed.exists_under(sim.rules.id) or (deed.secret and deed.id not in sim.run.recipes):
        return False
    if deed.after and not tried.get(occasion.key(deed.after)):
        return False
    if deed.after_failing and tried.get(occasion.key(deed.after_failing)) is not False:
        return False
    if any(occasion.key(other) in tried for other in deed.unless):
        return False
    if deed.statuses and not any(each.status in deed.statuses for each in world.conditions[HERO]):
        return False
    if deed.when_hurt and not (sim.run.fresh_wounds and sim.rules.vitals.wounds(HERO)):
        return False
    if (
        occasion.creature is not None
        and deed.moods
        and mood_word(sim, occasion.creature) not in deed.moods
    ):
        return False
    return not deed.tags or not set(deed.tags).isdisjoint(_tags(sim, occasion))


def _tags(sim: Sim, occasion: Occasion) -> list[str]:
    world = sim.world
    kind = world.creature[occasion.creature].kind if occasion.creature is not None else None
    kind = world.feature[occasion.feature].remains if occasion.feature is not None else kind
    return sim.content.monsters[kind].tags if kind else []


def _picks(sim: Sim, occasion: Occasion) -> Iterator[Entity]:
    world, sort, pack = sim.world, occasion.deed.picks, sim.world.inventory[HERO]
    if sort == "wares":
        wares = world.inventory[occasion.creature].items if occasion.creature else []
        # The order of a merchant's usual stock would tell which unknown potion is which.
        yield from sorted(
            wares, key=lambda e: (world.kind_of(e).category, look(sim, world.kind_of(e)).name)
        )
        return
    for entity in pack.items:
        item, kind = world.item[entity], world.kind_of(entity)
        if {
            "goods": entity not in pack.worn.values(),
            "worn_out": wear(item) > 0,
            "plain_gear": kind.has_quality and not item.property and not kind.artefact,
            "unknown": not is_known(sim, kind),
            "small": kind.slot is None and not item.concealed and kind.category != "material",
            "clue": sort == "clue" and bool(secret_recipes(sim, kind.id)),
        }[str(sort)] and kind.category in (occasion.deed.categories or [kind.category]):
            yield entity


def challenge(sim: Sim, occasion: Occasion) -> Challenge:
    deed = occasion.deed
    if deed.level is not None:
        return Challenge(deed.difficulty, deed.level)
    if occasion.creature is not None:
        # The wounded are easier to sway and to overpower.
        hurt = round(6 * (1 - sim.rules.vitals.life(occasion.creature)))
        return challenge_of(sim, occasion.creature, deed.difficulty - hurt)
    feature = sim.world.feature.get(occasion.feature or 0)
    return Challenge(deed.difficulty, feature.level if feature else sim.run.depth)


def check_for(sim: Sim, occasion: Occasion) -> Check | None:
    task = occasion.deed.task
    return (
        sim.rules.checks.task(HERO, sim.content.tasks[task], challenge(sim, occasion))
        if task
        else None
    )


def activation(sim: Sim, occasion: Occasion, foreseen: bool = False) -> Activation:
    targets = [HERO if occasion.creature is None else occasion.creature]
    use = Activation.by(sim, HERO, occasion.subject or occasion.deed.name, targets)
    use.at, use.tiles = occasion.at, [occasion.at]
    use.feature, use.item, use.foreseen = occasion.feature, occasion.item, foreseen
    if occasion.creature is not None:
        use.barren = sim.world.creature[occasion.creature].conjured
    elif occasion.feature is not None:
        use.barren = sim.world.feature[occasion.feature].conjured
    return use


def _check_means(sim: Sim, deed: Deed) -> None:
    world, content = sim.world, sim.content
    for key, count in (*deed.needs.items(), *((tool, 1) for tool in deed.tools)):
        if belongings.count_of(sim, HERO, key) < count:
            name = content.items[key].name
            raise Refused(f"You need {with_article(name) if count == 1 else counted(count, name)}.")
    if deed.gold > world.inventory[HERO].gold:
        raise Refused(f"You need {deed.gold} gold.")
    here = world.position[HERO]
    near = (
        f.kind
        for e, f in world.feature.items()
        if distance(here, world.position[e]) <= NEAR and not f.hidden
    )
    if deed.near and deed.near not in near:
        raise Refused(f"You need {with_article(content.features[deed.near].name)} nearby.")


def plan_deed(sim: Sim, occasion: Occasion) -> Plan:
    deed = occasion.deed
    for effect in live(sim, deed.success):
        effect.check(activation(sim, occasion, foreseen=True))
    _check_means(sim, deed)
    if deed.peace:
        clock.check_calm(sim)
    return Plan(sim.rules.pacing.effort_cost(HERO, "skill"), lambda: _attempt(sim, occasion))


def _attempt(sim: Sim, occasion: Occasion) -> None:
    world, deed = sim.world, occasion.deed
    key, use, check = _tried_key(sim, occasion), activation(sim, occasion), check_for(sim, occasion)
    roll = check.roll(sim.run.dice) if check else None
    succeeded = roll is None or roll.success
    world.floor.tried[key] = succeeded
    text = deed.says if succeeded else deed.says_on_failure
    if roll:
        text = text or f"{capital(deed.name)}: {'success' if succeeded else 'failure'}."
        sim.report(text, "good" if succeeded else "bad", HERO, roll)
    else:
        sim.say(text)
    world.inventory[HERO].gold -= deed.gold
    sim.run.fresh_wounds &= not deed.when_hurt
    for kind, count in deed.needs.items():
        for _ in range(count):
            belongings.use_up(sim, HERO, belongings.stack_of(sim, HERO, kind) or 0)
    run_effects(deed.success if succeeded else deed.failure, use)
    if deed.picks == "clue" and use.item in world.inventory[HERO].items:
        belongings.use_up(sim, HERO, use.item or 0)
    undisturbed = not (sim.run.ending or is_hunted(sim) or conditions.festering(sim, HERO))
    if deed.minutes and undisturbed:
        clock.jump(sim, deed.minutes * MINUTE)
        sim.rules.pacing.end_turn(HERO)
