"""Throwing a weapon or a flask."""

from collections.abc import Iterator
from functools import partial

from game.api.commands import Throw
from game.api.details import Aim, Offer
from game.api.events import Refused
from game.core.ecs import Entity
from game.core.grid import Pos
from game.core.text import percent
from game.engine.actions import attack
from game.engine.actions.carrying import carried, check_unbound
from game.engine.actions.plan import Plan, Request, Verb, effort
from game.engine.effects import forecast
from game.engine.effects.activation import Activation
from game.engine.effects.lists import EffectList, live
from game.engine.effects.prospect import Prospect
from game.engine.facts import ItemHandled
from game.engine.mechanics import items
from game.engine.mechanics.rolls import attempt
from game.engine.queries.checks import task_check
from game.engine.queries.naming import is_known, what
from game.engine.queries.shapes import burst, shot_path
from game.engine.queries.strikes import check_range, check_spares_charmer
from game.engine.sim import Sim
from game.packs.schemas.items import ItemKind
from game.rules.arms import arm_of
from game.rules.terms import Check
from game.world.causes import Cause
from game.world.run import HERO

FLASK_RANGE = 6


def _range_of(sim: Sim, kind: ItemKind) -> int:
    if kind.weapon and kind.weapon.family == "thrown":
        return kind.weapon.range
    # Of unknown things, it goes by the category alone, or the menu would tell them apart.
    breaks = (
        kind.splash is not None
        if is_known(sim, kind)
        else sim.content.category(kind.category).thrown
    )
    return FLASK_RANGE if breaks else 0


def _known_effects(sim: Sim, kind: ItemKind) -> EffectList:
    return live(sim, kind.effects if is_known(sim, kind) else ())


def _flask_check(sim: Sim) -> Check:
    return task_check(sim, HERO, sim.content.dungeon.throw, sim.world.floor.danger)


def _splash(
    sim: Sim, kind: ItemKind, at: Pos, foreseen: bool = False
) -> tuple[list[Pos], Activation]:
    world, origin = sim.world, sim.world.position[HERO]
    path = shot_path(sim, origin, at, foreseen)
    centre = path[-1] if path else origin
    tiles = burst(sim, centre, 0 if foreseen and not is_known(sim, kind) else kind.splash or 0)
    caught = [world.occupant[tile] for tile in tiles if tile in world.occupant]
    cause = Cause("item", kind.id, kind.name, world.author(HERO))
    use = Activation.by(sim, HERO, cause, [e for e in caught if not foreseen or sim.sees(e)])
    use.at, use.tiles, use.foreseen = centre, tiles, foreseen
    return path, use


def plan(sim: Sim, command: Throw) -> Plan:
    item, at, kind = command.item, command.at, carried(sim, command.item)
    if not _range_of(sim, kind):
        raise Refused("That is not for throwing.")
    check_unbound(sim, item)
    if at is None or at == sim.world.position[HERO] or not sim.sees_tile(at):
        raise Refused("Aim at something you can see.")
    if arm := arm_of(sim.world, item):
        if reason := sim.rules.sheets.gear_refusal(kind):
            raise Refused(reason)
        return attack.plan_with(sim, at, arm)
    check_range(sim.world.position[HERO], at, FLASK_RANGE)
    path, foreseen = _splash(sim, kind, at, foreseen=True)
    prospect = Prospect(_known_effects(sim, kind), foreseen)
    prospect.check_charm()
    if not is_known(sim, kind):
        check_spares_charmer(sim, foreseen.targets)
    run, preview = partial(_throw_flask, sim, item, at), partial(_flask_preview, prospect, path)
    return Plan(effort(sim, "item"), run, prospect.friendly_fire(), preview)


def _throw_flask(sim: Sim, item: Entity, at: Pos) -> None:
    kind = sim.world.kind_of(item)
    (path, use), effects = _splash(sim, kind, at), live(sim, kind.effects)
    sim.emit(ItemHandled(what(sim, item, 1), "thrown"))
    items.use_up(sim, HERO, item)
    items.identify(sim, kind)
    sim.flash(path + use.tiles, kind.color)
    if effects.is_hostile and use.targets:
        use.strength.glancing = not attempt(sim, HERO, _flask_check(sim), "throw")
    if kind.splash is not None:
        effects.run(use)
    effects.offend(use, HERO)


def preview(sim: Sim, command: Throw, in_words: bool) -> Aim:
    kind = carried(sim, command.item)
    if command.at is None or not sim.sees_tile(command.at):
        return Aim()
    if arm := arm_of(sim.world, command.item):
        return attack.preview_with(sim, command.at, arm, in_words)
    path, use = _splash(sim, kind, command.at, foreseen=True)
    return _flask_preview(Prospect(_known_effects(sim, kind), use), path, in_words)


def _flask_preview(prospect: Prospect, path: list[Pos], in_words: bool) -> Aim:
    aim = forecast.preview(prospect, path, in_words)
    if not in_words:
        return aim
    lands = f"{percent(_flask_check(prospect.use.sim).chance)} to land squarely"
    struck = (each._replace(odds=f"{lands}, {each.odds}".strip(", ")) for each in aim.struck)
    return aim._replace(struck=tuple(struck))


def item_offers(sim: Sim, item: Entity, request: Request) -> Iterator[Offer]:
    kind = sim.world.kind_of(item)
    reach, intent = _range_of(sim, kind), _known_effects(sim, kind).intent
    if reach and request.wants(intent):
        barred = sim.rules.sheets.gear_refusal(kind) if kind.weapon else None
        yield Offer(Throw(item), "Throw", refusal=barred, range=reach, intent=intent)


VERB = Verb(Throw, plan, preview, item_offers=item_offers)
