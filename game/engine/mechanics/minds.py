"""The one owner of a monster's state: its mood, its goal and its faction."""

from game.api.view import Attitude, Mood
from game.core.ecs import Entity
from game.core.grid import Pos, distance
from game.engine.facts import Greeted, MindChanged, Sneaked
from game.engine.queries.party import is_warden
from game.engine.queries.senses import perceives, sneak_check
from game.engine.queries.threats import threatens
from game.engine.sim import Sim
from game.world.causes import Cause
from game.world.components import Mind, Orders
from game.world.factions import BYSTANDERS, DENIZENS, PARTY
from game.world.run import HERO

# Turns that a monster searches after losing sight of its foe.
PATIENCE = 12
# How far a monster's cry carries when it notices the hero.
ALARM = 5
# The percent chance, for each tile inside a noise's reach, that a sleeper wakes.
WAKING_PER_TILE = 12
# Going unnoticed this near to a foe counts as slipping past it.
CLOSE_SHAVE = 4
_AT_EASE: dict[Attitude, Mood] = {"hostile": "unaware", "neutral": "waiting", "ally": "following"}


def give_mind(sim: Sim, entity: Entity, lurks: bool) -> None:
    attitude = sim.world.attitude_to_hero(entity)
    sim.world.mind[entity] = Mind(_AT_EASE[attitude])
    if lurks:
        sim.tables.keeps_post[entity] = True
    if attitude == "hostile" and (lurks or sim.has(entity, "sneaks")):
        sim.tables.hidden[entity] = True


def station(sim: Sim, entity: Entity, keeps_post: bool, asleep: bool) -> None:
    """As the seed placed it."""
    mind = sim.world.mind[entity]
    if keeps_post:
        sim.tables.keeps_post[entity] = True
    if asleep and mind.mood == "unaware" and entity not in sim.tables.hidden:
        mind.mood = "asleep"


def unmask(sim: Sim, entity: Entity) -> None:
    sim.tables.hidden.pop(entity, None)


def head_for(sim: Sim, entity: Entity, goal: Pos | None) -> None:
    sim.world.mind[entity].goal = goal


def keep_in_view(sim: Sim, entity: Entity, foe: Entity) -> None:
    mind = sim.world.mind[entity]
    mind.goal, mind.patience = sim.world.position[foe], PATIENCE


def tire(sim: Sim, entity: Entity) -> None:
    sim.world.mind[entity].patience -= 1


def lose_interest(sim: Sim, entity: Entity) -> None:
    mind = sim.world.mind[entity]
    mind.mood, mind.goal = _AT_EASE[sim.world.true_attitude(entity)], None
    sim.tables.windup.pop(entity, None)
    if is_warden(sim, entity) and sim.world.is_foe_at_heart(entity):
        mind.goal = sim.world.floor.goal


def take_new_side(sim: Sim, entity: Entity) -> None:
    """Its faction may have changed how it treats the hero. A sleeper that is a foe sleeps on."""
    mood, is_foe = sim.world.mind[entity].mood, sim.world.is_foe_at_heart(entity)
    if mood != "feuding" and is_foe != (mood not in ("waiting", "following")):
        unmask(sim, entity)
        lose_interest(sim, entity)


def give_orders(sim: Sim, entity: Entity, orders: Orders) -> None:
    """With neither a post nor a quarry, it follows."""
    if orders.post or orders.quarry is not None:
        sim.tables.orders[entity] = orders
    else:
        sim.tables.orders.pop(entity, None)


def feud(sim: Sim, entity: Entity) -> None:
    sim.world.mind[entity].mood = "feuding"


def take_flight(sim: Sim, entity: Entity, turns: int) -> None:
    mind = sim.world.mind[entity]
    mind.mood, mind.patience = "fleeing", turns


def rout(sim: Sim, entity: Entity, turns: int) -> None:
    """It happens once to a coward."""
    take_flight(sim, entity, turns)
    sim.tables.has_fled[entity] = True
    sim.emit(MindChanged(sim.who(entity), "routed"))


def rally(sim: Sim, entity: Entity) -> None:
    """Its flight is over, with its foe still in sight."""
    mind = sim.world.mind[entity]
    mind.mood, mind.goal = "hunting", None


def ignore_hero(sim: Sim, entity: Entity, turns: int) -> None:
    lose_interest(sim, entity)
    sim.tables.ignores_hero_until[entity] = sim.run.turn + turns


def change_sides(sim: Sim, entity: Entity, joins: bool) -> None:
    """It joins the hero's party, or else stands down."""
    faction = PARTY if joins else BYSTANDERS
    unmask(sim, entity)
    if sim.tables.faction[entity] != faction:
        sim.emit(MindChanged(sim.who(entity), "joined" if joins else "yielded"))
    sim.tables.faction[entity] = faction
    lose_interest(sim, entity)


def note_threat(sim: Sim, entity: Entity) -> None:
    if sim.run.threatened_on != sim.run.turn and threatens(sim, entity):
        sim.run.threatened_on = sim.run.turn


def alert(sim: Sim, entity: Entity, toward: Pos) -> None:
    """Set a hostile monster hunting."""
    world, tables = sim.world, sim.tables
    mind, monster = world.mind.get(entity), world.monster(entity)
    if mind is None or monster is None or not world.is_foe_at_heart(entity):
        return
    if mind.mood != "fleeing":
        mind.mood, mind.goal, mind.patience = "hunting", toward, PATIENCE
    tables.ignores_hero_until.pop(entity, None)
    tables.slipped_past.pop(entity, None)
    if monster.greeting and entity not in tables.has_greeted and sim.sees(entity):
        tables.has_greeted[entity] = True
        sim.emit(Greeted(entity, monster.id))
    note_threat(sim, entity)


def set_on_hero(sim: Sim, entity: Entity) -> None:
    """For a monster that arrives in the open, knowing where the hero is."""
    unmask(sim, entity)
    alert(sim, entity, sim.world.position[HERO])


def join_fight(sim: Sim, entity: Entity, parent: Entity | None) -> None:
    """For a monster that another has brought in. It takes up that one's feud, or else hunts."""
    mind = None if parent is None else sim.world.mind.get(parent)
    if mind and mind.mood == "feuding":
        unmask(sim, entity)
        feud(sim, entity)
    else:
        set_on_hero(sim, entity)


def watch(sim: Sim, watcher: Entity) -> bool:
    """Give a monster its chance to notice the hero, and return whether it did."""
    if not perceives(sim, watcher, HERO):
        return False
    if sim.run.turn < sim.tables.ignores_hero_until.get(watcher, 0):
        return False
    roll = sneak_check(sim, watcher).roll(sim.run.dice)
    sim.emit(Sneaked(sim.who(HERO), sim.who(watcher), sim.run.turn, roll))
    if not roll.success:
        alert(sim, watcher, sim.world.position[HERO])
        _raise_alarm(sim, watcher)
    elif _is_close_shave(sim, watcher):
        sim.tables.slipped_past[watcher] = True
    return not roll.success


def _is_close_shave(sim: Sim, watcher: Entity) -> bool:
    world = sim.world
    is_near = distance(world.position[watcher], world.position[HERO]) <= CLOSE_SHAVE
    # A boss bars the way for as long as it is worth experience.
    return is_near and sim.sees(watcher) and not world.is_boss(watcher)


def _raise_alarm(sim: Sim, watcher: Entity) -> None:
    """Its companions join in, and sleepers near it may wake."""
    world, here = sim.world, sim.world.position[watcher]
    make_noise(sim, here, ALARM)
    for other, mind in world.mind.items():
        if mind.mood != "unaware" or distance(here, world.position[other]) > ALARM:
            continue
        is_rival = world.are_rivals(other, watcher)
        if not is_rival and other not in sim.tables.hidden and perceives(sim, other, watcher):
            alert(sim, other, world.position[HERO])


def provoke(sim: Sim, victim: Entity, culprit: Entity | None) -> None:
    """Someone did this creature harm, and it takes it personally."""
    world = sim.world
    if victim == HERO or not sim.is_alive(victim):
        return
    unmask(sim, victim)
    if culprit == HERO and world.is_neutral(victim):
        sim.tables.faction[victim] = DENIZENS
        sim.emit(MindChanged(sim.who(victim), "angered"))
    mind = world.mind[victim]
    if culprit is None or culprit == victim or not sim.is_alive(culprit):
        if mind.mood == "asleep":
            mind.mood = "unaware"
    elif not world.are_rivals(victim, culprit):
        alert(sim, victim, world.position[culprit])
    elif mind.mood in ("asleep", "unaware", "waiting"):
        feud(sim, victim)


def resent(sim: Sim, victim: Entity, cause: Cause) -> None:
    """Gas or poison angers it at their author, but does not keep telling it where that one is."""
    mind = sim.world.mind.get(victim)
    is_roused = mind is not None and mind.mood in ("hunting", "fleeing")
    if cause.author and (cause.is_direct or not is_roused):
        provoke(sim, victim, cause.author.entity)
    else:
        provoke(sim, victim, None)


def make_noise(sim: Sim, at: Pos, reach: int) -> None:
    """Those who hear it come to look."""
    world = sim.world
    for entity, mind in world.mind.items():
        if mind.mood not in ("asleep", "unaware") or distance(at, world.position[entity]) > reach:
            continue
        loudness = reach - world.layers.noise.distance(at, world.position[entity], reach) + 1
        if loudness <= 0:
            continue
        if mind.mood == "asleep" and sim.run.ai_rng.percent(WAKING_PER_TILE * loudness):
            mind.mood = "unaware"
            sim.emit(MindChanged(sim.who(entity), "woke"))
        if mind.mood == "unaware" and entity not in sim.tables.keeps_post:
            mind.goal = at
