"""Hunger, and the long spans in which the clock jumps instead of ticking."""

from game.api.events import Refused
from game.core.clock import HOUR
from game.core.ecs import Entity
from game.core.fields import distances, tiles_of
from game.core.grid import distance
from game.core.text import counted
from game.mapgen.population import random_monster
from game.packs.schemas.creatures import Monster
from game.rules.terms import FREE, Check
from game.systems import conditions, ground
from game.systems.awareness import alert, is_hunted
from game.systems.belongings import use_up
from game.systems.effects.base import Activation, run_effects
from game.systems.harm import dismiss
from game.systems.naming import an_item
from game.systems.rolls import attempt, passive_check
from game.systems.sim import Plan, Sim
from game.systems.spawning import spawn_monster
from game.world.components import Condition
from game.world.state import HERO

LONGEST_SLEEP = 72
SHELTER_RANGE = 3
# A wanderer is this many steps off when the hero hears it.
WANDERER_STEPS = (5, 8)


def _foods(sim: Sim) -> list[Entity]:
    return [item for item in sim.world.inventory[HERO].items if sim.world.kind_of(item).food]


def food_hours(sim: Sim) -> int:
    world, memo = sim.world, sim.world.profile(HERO).memo
    if "food" not in memo:
        memo["food"] = sum(
            world.kind_of(each).food * world.item[each].count for each in _foods(sim)
        )
    packed: int = memo["food"]
    return packed + -(-max(0, sim.run.fed_until - sim.run.turn) // HOUR)


def eat_if_hungry(sim: Sim) -> None:
    run, starving = sim.run, sim.content.dungeon.starving
    hunger = conditions.find(sim, HERO, starving)
    if hunger:
        run.fed_until = max(run.fed_until, run.turn)
    while run.fed_until <= run.turn and (foods := _foods(sim)):
        meal = min(foods, key=lambda item: sim.world.kind_of(item).food)
        sim.say(f"You eat {an_item(sim, meal, 1)}.")
        run.fed_until += sim.world.kind_of(meal).food * HOUR
        use_up(sim, HERO, meal)
    if run.fed_until > run.turn:
        if hunger:
            conditions.end(sim, HERO, hunger)
    elif not hunger:
        conditions.start(sim, HERO, Condition(starving, conditions.LONGEST_STATUS, run.depth))


def strike_the_hour(sim: Sim) -> None:
    dungeon = sim.content.dungeon
    hunger = conditions.find(sim, HERO, dungeon.starving)
    if hunger and sim.run.turn % HOUR == 0:
        at = sim.world.position[HERO]
        run_effects(dungeon.starvation, Activation(sim, "hunger", sim.run.depth, at, None, [HERO]))


def threats_in_sight(sim: Sim) -> list[Entity]:
    world = sim.world
    hostile = (each for each in world.mind if sim.sees(each) and world.side(each) == "hostile")
    return [each for each in hostile if not sim.is_out(each)]


def check_calm(sim: Sim) -> None:
    """Refuse to skip time while anything is happening turn by turn."""
    if threats := threats_in_sight(sim):
        raise Refused(f"Not with {sim.noun(threats[0])} in sight.")
    if sim.run.is_hunted:
        raise Refused("Not while something near is hunting you. Wait for it to come.")
    if status := conditions.festering(sim, HERO):
        raise Refused(f"Not while you are {status.name}.")
    if ground.harms(sim, HERO, sim.world.position[HERO]):
        raise Refused("Not on this ground.")


def jump(sim: Sim, turns: int) -> bool:
    """Skip time, stopping for a wanderer on the hour. Returns whether all of it passed."""
    until = sim.run.turn + turns
    while sim.run.turn < until:
        _skip(sim, min(until, (sim.run.turn // HOUR + 1) * HOUR) - sim.run.turn)
        if sim.run.ending or (sim.run.turn % HOUR == 0 and _wanderer_comes(sim)):
            return False
    return True


def _skip(sim: Sim, turns: int) -> None:
    world = sim.world
    sim.run.turn += turns
    ground.clear_expired(sim)
    for entity, creature in list(world.creature.items()):
        if creature.expires_on is not None and creature.expires_on <= sim.run.turn:
            dismiss(sim, entity)
        if sim.is_alive(entity):
            conditions.let_time_pass(sim, entity, turns)
            sim.rules.vitals.catch_up(entity)
    for mind in world.mind.values():
        if mind.mood in ("hunting", "fleeing"):
            mind.mood, mind.goal, mind.windup = "unaware", None, None
    eat_if_hungry(sim)
    strike_the_hour(sim)


def wanderer_chance(sim: Sim) -> int:
    """In hundredths of a percent."""
    world, here = sim.world, sim.world.position[HERO]
    near = (
        each
        for e, each in world.feature.items()
        if distance(world.position[e], here) <= SHELTER_RANGE
    )
    shelter = max(
        (sim.content.features[each.kind].shelter for each in near if not each.hidden), default=0
    )
    return sim.content.dungeon.wanderers * (100 - shelter)


def camp_check(sim: Sim) -> Check:
    return passive_check(sim, HERO, sim.content.dungeon.camp, sim.run.depth)


def _roams(sim: Sim, monster: Monster) -> bool:
    parts = (monster, *(sim.content.traits[key] for key in monster.traits))
    rooted = any("immobile" in part.flags for part in parts)
    return monster.side == "hostile" and not monster.habitat and not rooted


def _wanderer_comes(sim: Sim) -> bool:
    world, dice = sim.world, sim.run.dice
    if dice.below(100 * 100) >= wanderer_chance(sim):
        return False
    roles = [(role.id, role.groups) for role in sim.content.roles.values() if role.groups]
    monster = (
        random_monster(sim.content, dice, dice.weighted(roles), sim.run.depth, world.region.id)
        if roles
        else None
    )
    walk = distances(world.palette.cost[world.floor.tiles], [world.position[HERO]])
    nearest, farthest = WANDERER_STEPS
    spots = [at for at in tiles_of((walk >= nearest) & (walk <= farthest)) if world.is_free(at)]
    if not (monster and spots and _roams(sim, monster)):
        return False
    if attempt(
        sim,
        HERO,
        camp_check(sim),
        "lie hidden as something passes",
        "are found by a wanderer, which gives no XP",
    ):
        return False
    wanderer = spawn_monster(sim, monster, dice.pick(spots), conjured=True)
    world.mind[wanderer].keeps_post = world.mind[wanderer].hidden = False
    alert(sim, wanderer, world.position[HERO])
    return True


def longest_sleep(sim: Sim) -> int:
    return min(LONGEST_SLEEP, food_hours(sim) // sim.rules.vitals.appetite_asleep())


def plan_sleep(sim: Sim, hours: int) -> Plan:
    check_calm(sim)
    vitals = sim.rules.vitals
    if not longest_sleep(sim):
        raise Refused("You are too hungry to sleep.")
    if not 1 <= hours <= longest_sleep(sim):
        raise Refused(f"You can sleep for 1 to {counted(longest_sleep(sim), 'hour')}.")

    def run() -> None:
        slept = 0
        while slept < hours:
            sim.run.fed_until -= (vitals.appetite_asleep() - 1) * HOUR
            # Sleep counts by whole hours, so a wanderer waits for the hour to be up.
            _skip_an_hour(sim)
            if sim.run.ending:
                return
            slept += 1
            vitals.sleep_an_hour(HERO)
            if _wanderer_comes(sim):
                break
        woken = slept < hours or is_hunted(sim)
        text = f"You {'are woken after' if woken else 'sleep for'} {counted(slept, 'hour')}."
        sim.say(text, "warning" if woken else "plain")
        sim.rules.pacing.end_turn(HERO)

    return Plan(FREE, run)


def _skip_an_hour(sim: Sim) -> None:
    to_the_hour = HOUR - sim.run.turn % HOUR
    _skip(sim, to_the_hour)
    if to_the_hour < HOUR and not sim.run.ending:
        _skip(sim, HOUR - to_the_hour)
