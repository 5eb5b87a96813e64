"""Using spells and abilities: their shapes, their prices and their going off."""

from typing import NamedTuple

from game.api.events import Refused, Tone
from game.core.ecs import Entity
from game.core.grid import Pos, distance, line, squared_distance
from game.core.text import capital, counted, listed
from game.packs.schemas.powers import Ability, Power, Spell
from game.systems import conditions
from game.systems.awareness import provoke
from game.systems.combat import shot_path
from game.systems.effects.base import Activation, CreatureEffect, Effect, live, run_effects
from game.systems.ground import burst
from game.systems.sim import Plan, Sim
from game.world.components import Windup
from game.world.floor import inside
from game.world.state import HERO


class Coverage(NamedTuple):
    path: list[Pos]
    tiles: list[Pos]
    centre: Pos


def coverage(sim: Sim, power: Power, origin: Pos, at: Pos, seen_only: bool = False) -> Coverage:
    """Where a power goes. Previews and real casts both come through here."""
    is_open = sim.world.lets_shots_through
    if power.shape in ("self", "touch"):
        centre = origin if power.shape == "self" else at
        return Coverage([], [centre], centre)
    if power.shape == "beam":
        tiles = []
        for tile in line(origin, at, is_open, power.range):
            tiles += [tile] * inside(tile)
            if not is_open(tile):
                break
        return Coverage([], tiles, at)
    if power.shape == "cone":
        return Coverage(
            [], [t for t in burst(sim, origin, power.range) if _in_cone(origin, at, t)], at
        )
    if power.shape == "bolt":
        path = shot_path(sim, origin, at, seen_only)
        centre = path[-1] if path else origin
        return Coverage(path, [centre] if path or at == origin else [], centre)
    if not power.range:
        return Coverage([], [t for t in burst(sim, origin, power.radius) if t != origin], origin)
    # A burst is lobbed over heads, and stops only at a wall.
    path = []
    for tile in line(origin, at, is_open):
        if not is_open(tile):
            break
        path.append(tile)
    centre = path[-1] if path else origin
    return Coverage(path, burst(sim, centre, power.radius), centre)


def _in_cone(origin: Pos, at: Pos, tile: Pos) -> bool:
    """Within 45 degrees of the aim, in whole numbers."""
    dot = sum((a - o) * (t - o) for o, a, t in zip(origin, at, tile, strict=True))
    return dot > 0 and 2 * dot * dot >= squared_distance(origin, at) * squared_distance(
        origin, tile
    )


def activation(
    sim: Sim, user: Entity, power: Power, covered: Coverage, seen_only: bool = False
) -> Activation:
    world = sim.world
    caught = [world.occupant[tile] for tile in covered.tiles if tile in world.occupant]
    if power.affects == "foes":
        caught = [each for each in caught if world.are_foes(user, each)]
    elif power.affects == "friends":
        around_user = power.shape == "burst" and not power.range
        caught = [user] * around_user + [e for e in caught if world.side(e) == world.side(user)]
    return Activation(
        sim,
        power.name,
        world.creature[user].level,
        covered.centre,
        user,
        [each for each in caught if not seen_only or sim.sees(each)],
        covered.tiles,
        spell=power if isinstance(power, Spell) else None,
        magical=True,
        foreseen=seen_only,
    )


def check_ready(sim: Sim, user: Entity, power: Power) -> None:
    creature = sim.world.creature[user]
    if isinstance(power, Ability):
        if (wait := creature.ready_on.get(power.id, 0) - sim.run.turn) > 0:
            raise Refused(f"{capital(power.name)} is ready in {counted(wait, 'turn')}.")
        if power.uses and creature.uses.get(power.id, 0) >= power.uses:
            raise Refused(f"{capital(power.name)} is spent until the next floor.")
    elif sim.has(user, "silenced"):
        raise Refused("You cannot speak the words.")


def aim_point(sim: Sim, user: Entity, power: Power, at: Pos | None) -> Pos:
    origin = sim.world.position[user]
    if not power.reach:
        return origin
    if at is None or (at == origin and power.shape in ("beam", "cone")):
        raise Refused("Choose where to aim it.")
    if distance(origin, at) > power.reach:
        raise Refused("That is out of range.")
    if user == HERO and not sim.sees_tile(at):
        raise Refused("You cannot see there.")
    return at


def plan_cast(
    sim: Sim,
    user: Entity,
    power: Power,
    at: Pos | None,
    potency: int = 0,
    difficulty: int = 0,
    scroll: bool = False,
) -> Plan:
    if min(potency, difficulty) < 0:
        raise Refused("An enhancement cannot be negative.")
    effects = live(sim, power.effects)
    if potency and not any(effect.takes_potency(sim) for effect in effects):
        raise Refused(f"{capital(power.name)} has no damage or healing to enhance.")
    if difficulty and not any(effect.is_hostile(sim) for effect in effects):
        raise Refused(f"{capital(power.name)} is not resisted, so it has no difficulty to enhance.")
    check_ready(sim, user, power)
    cost = sim.rules.magic.cost(user, power, potency + difficulty, scroll)
    origin, at = sim.world.position[user], aim_point(sim, user, power, at)
    question = None
    if user == HERO:
        foreseen = activation(sim, user, power, coverage(sim, power, origin, at, True), True)
        for effect in effects:
            effect.check(foreseen)
        question = friendly_fire(effects, foreseen)

    def run() -> None:
        creature, covered = sim.world.creature[user], coverage(sim, power, origin, at)
        if isinstance(power, Ability):
            creature.ready_on[power.id] = sim.run.turn + power.cooldown
            creature.uses[power.id] = creature.uses.get(power.id, 0) + 1
            if power.windup and user != HERO:
                sim.world.mind[user].windup = Windup(
                    power.id, covered.centre, covered.tiles, origin, sim.run.hero_chances
                )
                sim.world.mind[user].hidden = False
                phrase = f"prepare {power.name}: get clear of the marked ground"
                _announce(sim, user, covered, phrase, "warning")
                return
        use = activation(sim, user, power, covered)
        use.potency, use.difficulty = potency, difficulty
        use.allowance = sim.rules.magic.allowance(cost.power) if use.spell else None
        go_off(sim, user, power, covered, use)

    return Plan(cost, run, question)


def friendly_fire(effects: list[Effect], use: Activation) -> str | None:
    """The question to ask before the hero does harm to anyone who is no foe."""
    sim = use.sim
    harmful = [
        each for each in effects if isinstance(each, CreatureEffect) and each.is_hostile(sim)
    ]
    victims = {
        target
        for effect in harmful
        for target in effect.targets(use)
        if sim.world.side(target) != "hostile"
    }
    return (
        f"That would hit {listed(str(sim.noun(each)) for each in sorted(victims))}. Go on?"
        if victims
        else None
    )


def _announce(sim: Sim, user: Entity, covered: Coverage, phrase: str, tone: Tone = "plain") -> None:
    """What is aimed at the hero is told of even when its maker is unseen."""
    if sim.sees(user) or sim.world.position[HERO] in covered.tiles:
        sim.say(sim.noun(user).does(phrase) + ".", tone)


def go_off(sim: Sim, user: Entity, power: Power, covered: Coverage, use: Activation) -> None:
    is_attack = any(effect.is_hostile(sim) for effect in live(sim, power.effects))
    # An attack made through the power ends stealth itself, after it has gained from it.
    strikes = any(effect.keyword == "strike" for effect in live(sim, power.effects))
    if is_attack and not strikes:
        conditions.end_on(sim, user, "attack")
        if user != HERO:
            sim.world.mind[user].hidden = False
    verb = power.verb if isinstance(power, Ability) else f"cast {power.name}"
    _announce(sim, user, covered, verb or f"use {power.name}")
    sim.flash(covered.path + covered.tiles, power.color)
    run_effects(power.effects, use)
    if is_attack:
        offend(use, user)


def offend(use: Activation, culprit: Entity) -> None:
    for target in use.targets:
        if target not in use.swayed:
            provoke(use.sim, target, culprit)


def release(sim: Sim, user: Entity, windup: Windup) -> None:
    """Land a blow that was wound up, unless its maker has been moved since."""
    if sim.world.position[user] != windup.origin:
        sim.tell(user, "lose the blow")
        return
    power, covered = sim.content.abilities[windup.ability], Coverage([], windup.tiles, windup.at)
    go_off(sim, user, power, covered, activation(sim, user, power, covered))
