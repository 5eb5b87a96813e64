"""Taking the stairs, wherever they lead."""

from collections.abc import Iterable
from functools import partial

from game.api.commands import Descend
from game.api.details import Offer
from game.api.events import Refused
from game.core.grid import compass, neighbours
from game.core.text import capital, is_proper, listed, with_article, your
from game.engine.actions.plan import Plan, Request, Verb, priced
from game.engine.facts import Leaving
from game.engine.mechanics.combat import attack
from game.engine.mechanics.endings import reach_ending
from game.engine.mechanics.floors import enter_floor
from game.engine.queries.exits import exit_name, exit_refusal, is_one_way, sign_of, signed_region
from game.engine.queries.formulas import holds
from game.engine.queries.party import barring_boss, companions, followers
from game.engine.queries.scope import Scope
from game.engine.queries.strikes import can_punish
from game.engine.reactions.queue import react
from game.engine.sim import Sim
from game.rules.arms import arms
from game.rules.terms import FREE
from game.world.components import Exit
from game.world.run import HERO


def check_unguarded(sim: Sim) -> None:
    if (boss := barring_boss(sim)) is None:
        return
    if sim.sees(boss):
        raise Refused(f"{sim.noun(boss).does('bar')} the way.")
    where = compass(sim.world.position[HERO], sim.world.position[boss])
    name = capital(with_article(sim.world.creature[boss].name))
    raise Refused(f"{name} still holds this floor, somewhere to the {where}, and bars the way.")


def _leaving_behind(sim: Sim) -> str | None:
    coming = followers(sim)
    names = [sim.world.creature[each].name for each in companions(sim) if each not in coming]
    if not names:
        return None
    left = (name if is_proper(name) else your(name) for name in dict.fromkeys(names))
    return f"That leaves {listed(left)} behind."


def _ahead(sim: Sim, way: Exit) -> str | None:
    """Before a first visit: the sign, and at a fork where the other ways down lead."""
    world, floors = sim.world, sim.content.floors
    sign = sign_of(sim, way)
    if not sign or way.to in sim.run.floors_left:
        return None
    told = f"{capital(signed_region(sim, way))}. {sign}"
    if not is_one_way(sim, way, world.floor.id):
        return told
    others = [
        f"{signed_region(sim, other)} ({exit_name(sim, other)})"
        for other in sim.tables.exit.values()
        if other is not way and sign_of(sim, other) and not floors[other.to].is_aside
    ]
    fork = f", and you give up {listed(others)}" if others else ""
    return f"{told} There is no way back{fork}."


def _failing(sim: Sim, way: Exit) -> str | None:
    """The quests that fail by themselves on the floor beyond."""
    if not way.to:
        return None
    beyond, names = Scope(sim, HERO, HERO, floor=sim.content.floors[way.to]), []
    for key, stages in sim.run.story.quests.items():
        quest = sim.content.quests[key]
        until, onward = quest.stage[stages[-1]].until, quest.after(stages[-1])
        if until and onward and quest.outcome(onward) == "failed" and holds(beyond, until):
            names.append(f"“{capital(quest.name)}”")
    if not names:
        return None
    return f"The {'quests' if names[1:] else 'quest'} {listed(names)} will fail."


def _leave(sim: Sim, way: Exit) -> None:
    """Turning one's back costs what any step away does."""
    world, here = sim.world, sim.world.position[HERO]
    for tile in neighbours(here):
        foe = world.occupant.get(tile)
        if foe is not None and can_punish(sim, foe, HERO):
            world.creature[foe].reacted_on = sim.run.turn
            attack(sim, foe, HERO, arms(world, foe)[0], is_free=True)
            react(sim)
            if sim.run.ending or sim.is_rooted(HERO) or world.position.get(HERO) != here:
                return
    go_to(sim, way.to, way.kind)


def _underfoot(sim: Sim) -> Exit | None:
    entity = sim.world.exit_at(sim.world.position[HERO])
    return None if entity is None else sim.tables.exit[entity]


def go_to(sim: Sim, floor: str, by: str | None = None) -> None:
    sim.emit(Leaving(by))
    react(sim)
    if not sim.run.ending:
        enter_floor(sim, floor)
        sim.run.queue = [HERO]
        sim.rules.pacing.end_turn(HERO)
        react(sim)


def plan(sim: Sim, command: Descend) -> Plan:
    way = _underfoot(sim)
    if way is None:
        raise Refused("There are no stairs here.")
    if sim.is_rooted(HERO):
        raise Refused("You cannot move.")
    if refusal := exit_refusal(sim, way):
        raise Refused(refusal)
    if not way.leads_back:
        check_unguarded(sim)
    if way.kind and (key := sim.content.exits[way.kind].ending):
        ending = sim.content.endings[key]
        question = f"That {'wins' if ending.won else 'loses'} the run: {ending.name}. Go on?"
        return Plan(FREE, partial(reach_ending, sim, ending), question)
    warnings = " ".join(filter(None, (_ahead(sim, way), _leaving_behind(sim))))
    if warnings and (failing := _failing(sim, way)):
        warnings += f" {failing}"
    return Plan(FREE, partial(_leave, sim, way), f"{warnings} Go on?" if warnings else None)


def offers_here(sim: Sim, request: Request) -> Iterable[Offer]:
    if (way := _underfoot(sim)) is None:
        return ()
    return priced(sim, Offer(Descend(), f"Go {exit_name(sim, way)}"), plan, request)


VERB = Verb(Descend, plan, offers_here=offers_here)
