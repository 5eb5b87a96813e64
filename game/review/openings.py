"""The things that the hero might have done on a turn, as far as the hero could tell."""

from collections.abc import Iterator
from typing import NamedTuple

from game.api.commands import Attack, Command, Do, Plain, Throw, Use, Wait, with_fields
from game.api.details import Offer
from game.api.game import Game
from game.api.view import Scene
from game.assist import routes
from game.core.grid import Pos, distance

MOST_TARGETS = 3
# The careful bot weighs blows and spells well by itself, so only the likeliest are tried.
MOST_BLOWS = 5
MOST_OTHERS = 16
FARTHEST_EXIT = 25


class Opening(NamedTuple):
    """What is done before the careful bot takes over. An empty one leaves everything to it."""

    commands: tuple[Command, ...] = ()
    # An exit to run to and take.
    exit: Pos | None = None


def _aimed(command: Plain, at: Pos) -> Plain:
    return with_fields(command, {"at": at})


def _aims(scene: Scene, offer: Offer) -> list[Plain]:
    here = scene.hero.at
    if not offer.range:
        return [offer.command]
    if offer.intent in ("heal", "help", "summon", "restore"):
        return [_aimed(offer.command, here)]
    foes = [foe.at for foe in scene.threats[:MOST_TARGETS] if distance(here, foe.at) <= offer.range]
    if offer.intent == "escape":
        return [
            _aimed(offer.command, at) for at in _far_from_foes(scene, offer.range)[:MOST_TARGETS]
        ]
    return [_aimed(offer.command, at) for at in foes]


def _far_from_foes(scene: Scene, reach: int) -> list[Pos]:
    """Safe tiles in sight, the farthest from any foe first."""
    x, y = scene.hero.at
    span = range(-reach, reach + 1)
    tiles = [(x + dx, y + dy) for dy in span for dx in span if dx or dy]
    tiles = [at for at in tiles if scene.map.in_sight(at) and routes.is_safe(scene, at)]
    return sorted(
        tiles, key=lambda at: -min((distance(at, foe.at) for foe in scene.threats), default=0)
    )


def _offers(game: Game, scene: Scene) -> Iterator[Offer]:
    for item in scene.pack:
        for offer in game.item_offers(item.entity):
            is_flask = isinstance(offer.command, Throw) and item.is_flask and item.known
            if isinstance(offer.command, Use) or (is_flask and offer.intent in ("harm", "hinder")):
                yield offer
    yield from game.powers()
    yield from (each for each in game.feats() if each.intent in ("heal", "restore"))
    for offer in game.deeds(only_here=bool(scene.threats)):
        if isinstance(offer.command, Do) and offer.intent not in ("gain", "buy"):
            yield offer


def _steps(scene: Scene) -> list[Plain]:
    """Every way off dangerous ground, and otherwise the one step back."""
    here = scene.hero.at
    tiles = [at for at in _far_from_foes(scene, 1) if at not in scene.map.threatened]
    is_in_harm = here in scene.map.threatened or routes.is_harmful_ground(scene, here)
    return [routes.step_to(scene, at) for at in tiles[: MOST_TARGETS if is_in_harm else 1]]


def openings(game: Game, scene: Scene) -> list[Opening]:
    """Ways out come first, since a long fight leaves no time to try them all."""
    here = scene.hero.at
    blows: list[Plain] = [Attack(foe.at) for foe in scene.threats[:MOST_TARGETS]]
    others: list[Plain] = []
    # What heals or escapes is never crowded out.
    for offer in sorted(_offers(game, scene), key=lambda o: o.intent not in ("heal", "escape")):
        if offer.refusal is None:
            is_blow = offer.intent in ("harm", "hinder") and not isinstance(offer.command, Use | Do)
            (blows if is_blow else others).extend(_aims(scene, offer))
    aims = {each: game.aim(each) for each in (*blows, *others)}
    blows = sorted(
        (b for b in blows if not aims[b].refusal), key=lambda b: -round(aims[b].worth, 6)
    )
    others = [each for each in others if not aims[each].refusal]
    commands = [*_steps(scene), *others[:MOST_OTHERS], *blows[:MOST_BLOWS], Wait()]
    found = []
    for way in scene.exits:
        tiles = [] if way.at == here else routes.route_to(scene, way.at)
        if tiles is not None and len(tiles) <= FARTHEST_EXIT and not way.is_barred:
            found.append(Opening(exit=way.at))
    return [*found, *(Opening((each,)) for each in dict.fromkeys(commands))]
