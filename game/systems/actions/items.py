"""Picking up, dropping, wearing, using and throwing."""

from dataclasses import replace

from game.api.events import Refused
from game.api.view import Ending
from game.core.ecs import Entity
from game.core.grid import Pos, distance
from game.core.text import with_article
from game.packs.schemas.items import ItemKind
from game.packs.schemas.powers import Spell
from game.rules.arms import arm_of
from game.rules.shared import learn
from game.rules.terms import FREE, Arm, Challenge, Check
from game.systems import belongings, casting, clock
from game.systems.appraisal import can_learn_from
from game.systems.combat import plan_attack, shot_path
from game.systems.effects.base import Activation, intent_of, live, run_effects, worth
from game.systems.ground import burst
from game.systems.naming import an_item, identify, is_known, your_item
from game.systems.rolls import attempt
from game.systems.sim import Plan, Sim
from game.world.state import HERO

FLASK_RANGE = 6


def carried(sim: Sim, item: Entity) -> ItemKind:
    if item not in sim.world.inventory[HERO].items:
        raise Refused("You are not carrying that.")
    return sim.world.kind_of(item)


def check_unguarded(sim: Sim) -> None:
    world = sim.world
    for entity, mind in world.mind.items():
        guards = (
            world.is_boss(entity) and mind.mood == "hunting" and world.side(entity) == "hostile"
        )
        if guards and sim.sees(entity) and not sim.is_incapacitated(entity):
            raise Refused(f"{sim.noun(entity).does('bar')} the way.")


def plan_pick_up(sim: Sim, item: Entity) -> Plan:
    world = sim.world
    if item not in world.items_at(world.position[HERO]):
        raise Refused("That is not here.")
    kind = world.kind_of(item)
    if kind.id == sim.content.dungeon.prize:
        check_unguarded(sim)
        return Plan(FREE, lambda: _win(sim, kind))
    if not belongings.has_room(sim, kind):
        raise Refused("Your pack is full.")

    def run() -> None:
        sim.say(f"You pick up {an_item(sim, item)}.")
        stack = belongings.stow(sim, HERO, item)
        ready = "ranged" in world.inventory[HERO].worn or sim.rules.sheets.gear_refusal(kind)
        if stack is not None and kind.slot == "ranged" and kind.stacks and not ready:
            belongings.put_on(sim, stack)

    return Plan(sim.rules.pacing.effort_cost(HERO, "item"), run)


def _win(sim: Sim, prize: ItemKind) -> None:
    text = f"Won {prize.name} on floor {sim.run.depth}"
    sim.say(sim.content.dungeon.victory, "good")
    sim.mark("end", text)
    sim.run.ending = Ending("won", text)


def plan_drop(sim: Sim, item: Entity) -> Plan:
    kind = carried(sim, item)
    if item in sim.world.inventory[HERO].worn.values():
        _check_changeable(sim, kind)

    def run() -> None:
        sim.say(f"You drop {an_item(sim, item)}.")
        sim.world.item[belongings.take_out(sim, HERO, item)].discarded = True
        sim.world.place(item, sim.world.position[HERO])

    return Plan(sim.rules.pacing.effort_cost(HERO, "item"), run)


def _check_changeable(sim: Sim, kind: ItemKind) -> None:
    if kind.slot == "body" and sim.world.in_combat:
        raise Refused("There is no time to change armour in a fight.")


def plan_equip(sim: Sim, item: Entity) -> Plan:
    kind = carried(sim, item)
    if kind.slot is None or item in sim.world.inventory[HERO].worn.values():
        raise Refused("You cannot put that on." if kind.slot is None else "It is already in use.")
    if reason := sim.rules.sheets.gear_refusal(kind):
        raise Refused(reason)
    _check_changeable(sim, kind)

    def run() -> None:
        belongings.put_on(sim, item)
        sim.say(f"You {'ready' if kind.weapon else 'put on'} {an_item(sim, item)}.")

    return Plan(sim.rules.pacing.effort_cost(HERO, "item"), run)


def plan_unequip(sim: Sim, item: Entity) -> Plan:
    kind, worn = carried(sim, item), sim.world.inventory[HERO].worn
    if item not in worn.values():
        raise Refused("That is not in use.")
    _check_changeable(sim, kind)

    def run() -> None:
        del worn[str(kind.slot)]
        sim.changed(HERO)
        sim.say(f"You put away {your_item(sim, item)}.")

    return Plan(sim.rules.pacing.effort_cost(HERO, "item"), run)


def plan_use(sim: Sim, item: Entity, at: Pos | None) -> Plan:
    kind = carried(sim, item)
    if kind.casts:
        spell = sim.content.spells[kind.casts]
        return (
            _plan_scroll(sim, item, spell, at)
            if is_known(sim, kind)
            else _plan_unknown_scroll(sim, item, spell)
        )
    if kind.teaches:
        return _plan_study(sim, kind)
    if kind.food and not kind.effects and is_known(sim, kind):
        raise Refused("You eat by yourself when you are hungry.")
    if not live(sim, kind.effects) and is_known(sim, kind):
        raise Refused("There is no way to use that up.")
    for effect in live(sim, kind.effects) if is_known(sim, kind) else ():
        effect.check(on_self(sim, kind, foreseen=True))

    def run() -> None:
        sim.say(f"You {kind.verb} {an_item(sim, item, 1)}.")
        belongings.use_up(sim, HERO, item)
        identify(sim, kind)
        run_effects(kind.effects, on_self(sim, kind))

    is_remedy = is_known(sim, kind) and intent_of(sim, kind.effects) == "heal"
    is_wasted = is_remedy and not worth(kind.effects, on_self(sim, kind))
    question = "You have no wounds for it to heal. Use it anyway?" if is_wasted else None
    return Plan(sim.rules.pacing.effort_cost(HERO, "item"), run, question)


def on_self(sim: Sim, kind: ItemKind, foreseen: bool = False) -> Activation:
    return replace(Activation.by(sim, HERO, with_article(kind.name), [HERO]), foreseen=foreseen)


def _plan_scroll(sim: Sim, item: Entity, spell: Spell, at: Pos | None) -> Plan:
    cast = casting.plan_cast(sim, HERO, spell, at, scroll=True)

    def run() -> None:
        belongings.use_up(sim, HERO, item)
        cast.run()

    return Plan(cast.cost, run, cast.question)


def _plan_unknown_scroll(sim: Sim, item: Entity, spell: Spell) -> Plan:
    """Reading tells what it is, and casts it blindly if the reader is able to."""

    def run() -> None:
        identify(sim, sim.world.kind_of(item))
        threats = clock.threats_in_sight(sim)
        here = at = sim.world.position[HERO]
        intent = intent_of(sim, spell.effects)
        if spell.reach and intent == "other":
            return  # It would be wasted without a chosen aim.
        if intent in ("harm", "hinder"):
            if not threats:
                return
            at = min(
                (sim.world.position[each] for each in threats), key=lambda p: distance(here, p)
            )
        try:
            plan = _plan_scroll(sim, item, spell, at)
        except Refused:
            return
        if not (plan.question or plan.cost.question):
            sim.rules.pacing.pay(HERO, plan.cost._replace(time=0))
            plan.run()

    return Plan(sim.rules.pacing.effort_cost(HERO, "item"), run)


def _plan_study(sim: Sim, book: ItemKind) -> Plan:
    fresh = [key for key in book.teaches if key not in sim.world.profile(HERO).powers]
    learnable = [key for key in fresh if can_learn_from(sim, [key])]
    if not learnable:
        for key in fresh:
            sim.rules.magic.check_learner(sim.content.spells[key])
        raise Refused("It has nothing more to teach you.")
    clock.check_calm(sim)

    def run() -> None:
        for key in learnable:
            sim.say(learn(sim.world, key), "good")

    return Plan(sim.rules.pacing.effort_cost(HERO, "skill"), run)


def throw_range(sim: Sim, kind: ItemKind) -> int:
    if kind.weapon and kind.weapon.family == "thrown":
        return kind.weapon.range
    # Of unknown things, every potion and nothing else is thrown, or the menu would tell them apart.
    breaks = kind.splash is not None if is_known(sim, kind) else kind.category == "potion"
    return FLASK_RANGE if breaks else 0


def flask_check(sim: Sim) -> Check:
    test = sim.content.dungeon.throw
    return sim.rules.checks.task(
        HERO, sim.content.tasks[test.task], Challenge(test.difficulty, sim.run.depth)
    )


def splash(
    sim: Sim, kind: ItemKind, at: Pos, foreseen: bool = False
) -> tuple[list[Pos], Activation]:
    world, origin = sim.world, sim.world.position[HERO]
    path = shot_path(sim, origin, at, foreseen)
    centre = path[-1] if path else origin
    tiles = burst(sim, centre, 0 if foreseen and not is_known(sim, kind) else kind.splash or 0)
    caught = [world.occupant[tile] for tile in tiles if tile in world.occupant]
    use = Activation.by(
        sim, HERO, with_article(kind.name), [e for e in caught if not foreseen or sim.sees(e)]
    )
    use.at, use.tiles, use.foreseen = centre, tiles, foreseen
    return path, use


def plan_throw(sim: Sim, item: Entity, at: Pos | None) -> Plan:
    kind = carried(sim, item)
    if not throw_range(sim, kind):
        raise Refused("That is not for throwing.")
    if at is None or at == sim.world.position[HERO] or not sim.sees_tile(at):
        raise Refused("Aim at something you can see.")
    if arm := arm_of(sim.world, item):
        if reason := sim.rules.sheets.gear_refusal(kind):
            raise Refused(reason)
        return plan_attack_on(sim, at, arm)
    if distance(sim.world.position[HERO], at) > FLASK_RANGE:
        raise Refused("That is out of range.")

    def run() -> None:
        path, use = splash(sim, kind, at)
        sim.say(f"You throw {an_item(sim, item, 1)}.")
        belongings.use_up(sim, HERO, item)
        identify(sim, kind)
        sim.flash(path + use.tiles, kind.color)
        hostile = any(effect.is_hostile(sim) for effect in live(sim, kind.effects))
        if hostile and use.targets:
            use.glancing = not attempt(
                sim, HERO, flask_check(sim), "land it squarely", "only splash it"
            )
        run_effects(kind.effects if kind.splash is not None else [], use)
        if hostile:
            casting.offend(use, HERO)

    known_effects = live(sim, kind.effects) if is_known(sim, kind) else []
    question = casting.friendly_fire(known_effects, splash(sim, kind, at, foreseen=True)[1])
    return Plan(sim.rules.pacing.effort_cost(HERO, "item"), run, question)


def plan_attack_on(sim: Sim, at: Pos, arm: Arm) -> Plan:
    """The hero's attack on a creature in sight, asking first if it is no foe."""
    target = sim.world.occupant.get(at)
    if target is None or target == HERO or not sim.sees(target):
        raise Refused("You see nothing there to attack.")
    plan = plan_attack(sim, HERO, at, arm)
    if sim.world.side(target) == "hostile":
        return plan
    return plan._replace(question=f"Really attack {sim.noun(target)}?")
