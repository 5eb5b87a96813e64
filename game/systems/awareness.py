"""Who has noticed whom: light, noise, sneaking, and when a fight is on."""

import numpy as np

from game.core.ecs import Entity
from game.core.fields import Mask, field_of_view, tiles_of, within
from game.core.grid import Pos, distance, line
from game.rules.terms import Check
from game.systems.rolls import challenge_of
from game.systems.sim import Sim
from game.world.floor import WIDTH
from game.world.state import HERO

# A hunter this near keeps the hero in combat.
NEAR = 10
# Turns that a monster searches after losing sight of its foe.
PATIENCE = 12
# How far a monster's cry carries when it notices the hero.
ALARM = 5
SLEEPER_BONUS = 8
LIGHT_PENALTY = 3
# Sneaking is unmodified at this distance, and a point easier for each tile more.
EVEN_DISTANCE = 3
# The percent chance, for each tile inside a noise's reach, that a sleeper wakes.
WAKING_PER_TILE = 12


def lit_tiles(sim: Sim) -> Mask:
    world = sim.world
    if "lit" not in world.ground_memo:
        glow = world.palette.light[world.floor.tiles]
        lamps = [(at, glow.item(at[1], at[0])) for at in tiles_of(glow > 0)]
        for entity, feature in world.feature.items():
            if entity in world.position and not feature.hidden:
                lamps.append((world.position[entity], sim.content.features[feature.kind].light))
        transparent = world.palette.transparent[world.floor.tiles]
        lit = np.zeros(glow.shape, dtype=np.bool_)
        for at, radius in lamps:
            if radius:
                lit |= field_of_view(transparent, at, radius)
        world.ground_memo["lit"] = lit
    found: Mask = world.ground_memo["lit"]
    return found


def perceives(sim: Sim, viewer: Entity, target: Entity) -> bool:
    """Whether a monster has a clear look at another creature."""
    world = sim.world
    eye, at = world.position[viewer], world.position[target]
    radius = sim.sight_radius(viewer)
    if not within(eye, at, radius):
        return False
    if not sim.has(viewer, "true_sight"):
        if target != HERO and world.mind[target].hidden:
            return False
        if sim.has(target, "invisible") and distance(eye, at) > 1:
            return False
    if target == HERO:
        reach = max(radius, sim.sight_radius(HERO))
        return sim.view_from_hero(reach)[eye[1] * WIDTH + eye[0]] > 0

    def is_clear(tile: Pos) -> bool:
        return world.terrain(tile).transparent

    return all(map(is_clear, line(eye, at, is_clear)[:-1]))


def sneak_check(sim: Sim, watcher: Entity) -> Check:
    world, test = sim.world, sim.content.dungeon.sneak
    x, y = at = world.position[HERO]
    situation = (
        ("distance", distance(at, world.position[watcher]) - EVEN_DISTANCE),
        ("it sleeps", SLEEPER_BONUS * (world.mind[watcher].mood == "asleep")),
        ("light", -LIGHT_PENALTY * lit_tiles(sim).item(y, x)),
        (world.terrain(at).name, world.terrain(at).cover),
    )
    challenge = challenge_of(sim, watcher, test.difficulty)
    modifiers = tuple(term for term in situation if term[1])
    return sim.rules.checks.task(HERO, sim.content.tasks[test.task], challenge, modifiers, True)


def watch(sim: Sim, watcher: Entity) -> bool:
    """Give a monster its chance to notice the hero, and return whether it did."""
    if sim.run.turn < sim.world.mind[watcher].sated_until or not perceives(sim, watcher, HERO):
        return False
    roll = sneak_check(sim, watcher).roll(sim.run.dice)
    if sim.sees(watcher):
        phrase = "fail to notice you" if roll.success else "notice you"
        text = sim.noun(watcher).does(phrase) + "."
        sim.report(text, "quiet" if roll.success else "warning", HERO, roll)
    if not roll.success:
        alert(sim, watcher, sim.world.position[HERO])
        _raise_alarm(sim, watcher)
    return not roll.success


def _raise_alarm(sim: Sim, watcher: Entity) -> None:
    """Its companions join in, and sleepers near it may wake."""
    world, here = sim.world, sim.world.position[watcher]
    make_noise(sim, here, ALARM)
    for other, mind in world.mind.items():
        near = distance(here, world.position[other]) <= ALARM
        if near and mind.mood == "unaware" and not mind.hidden and perceives(sim, other, watcher):
            alert(sim, other, world.position[HERO])


def alert(sim: Sim, entity: Entity, toward: Pos) -> None:
    """Set a hostile monster hunting."""
    world = sim.world
    mind, monster = world.mind.get(entity), world.monster(entity)
    if mind is None or monster is None or world.creature[entity].side != "hostile":
        return
    if mind.mood != "fleeing":
        mind.mood, mind.goal, mind.patience = "hunting", toward, PATIENCE
    mind.sated_until = 0
    if monster.greeting and not mind.has_greeted and sim.sees(entity):
        mind.has_greeted = True
        sim.say(monster.greeting, "warning")
    note_threat(sim, entity)


def _threatens(sim: Sim, entity: Entity) -> bool:
    world = sim.world
    near = distance(world.position[entity], world.position[HERO]) <= NEAR
    return near and world.side(entity) == "hostile" and not sim.is_out(entity)


def note_threat(sim: Sim, entity: Entity) -> None:
    if _threatens(sim, entity):
        sim.run.threatened_on = sim.run.turn


def is_hunted(sim: Sim) -> bool:
    """Whether a foe that has noticed the hero is near, and awake."""
    hunters = (entity for entity, mind in sim.world.mind.items() if mind.mood == "hunting")
    return any(_threatens(sim, each) and not sim.has(each, "helpless") for each in hunters)


def provoke(sim: Sim, victim: Entity, culprit: Entity | None) -> None:
    """Someone did this creature harm, and it takes it personally."""
    world = sim.world
    if victim == HERO or not sim.is_alive(victim):
        return
    world.mind[victim].hidden = False
    if culprit == HERO and world.creature[victim].side == "neutral":
        world.creature[victim].side = "hostile"
        sim.tell(victim, "turn on you", "warning")
    if culprit is not None and culprit != victim and sim.is_alive(culprit):
        alert(sim, victim, world.position[culprit])
    elif world.mind[victim].mood == "asleep":
        world.mind[victim].mood = "unaware"


def make_noise(sim: Sim, at: Pos, reach: int) -> None:
    """Those who hear it come to look."""
    world = sim.world
    for entity, mind in world.mind.items():
        if mind.mood not in ("asleep", "unaware") or entity not in world.position:
            continue
        loudness = reach - distance(at, world.position[entity]) + 1
        if loudness <= 0:
            continue
        if mind.mood == "asleep" and sim.run.whims.percent(WAKING_PER_TILE * loudness):
            mind.mood = "unaware"
            sim.tell(entity, "wake")
        if mind.mood == "unaware" and not mind.keeps_post:
            mind.goal = at
