"""Which of the hero's spells and moves apply now, where each is best aimed, and the best first."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from game.api.commands import with_fields
from game.api.details import Offer
from game.api.game import Game
from game.api.view import Scene
from game.core.grid import Pos, distance, square

# The nearest so many are tried as targets.
MOST_TARGETS = 6
# A charge is gone for good, so a tool is listed above a move only if it does far more.
TOOL_SHARE = 0.4
FARTHEST_SHIFT = 2
WORTH_A_SHIFT = 0.01


class Move(NamedTuple):
    offer: Offer
    # The best place to aim it, and the odds there.
    at: Pos | None = None
    odds: str = ""
    worth: float = 0.0
    # It needs aiming, and there is one foe that it can be used on, who is beside the hero.
    is_settled: bool = False


def _weighed(game: Game, scene: Scene, move: Move, last_target: int | None) -> Move | None:
    """None if it does not apply."""
    offer, here = move.offer, scene.hero.at
    if not offer.applies:
        return None
    if offer.refusal:
        is_near = any(distance(here, foe.at) <= offer.range for foe in scene.foes)
        return None if offer.needs_target and offer.range and not is_near else move
    if not offer.range:
        aim = game.aim(offer.command)
        if offer.intent == "heal" and aim.worth <= 0:
            return None
        odds = aim.struck[0].odds if aim.struck else ""
        return move._replace(odds=odds, worth=aim.worth)
    places = [foe.at for foe in scene.foes if distance(here, foe.at) <= offer.range]
    if offer.intent in ("heal", "help"):
        places = [here]
    if offer.intent == "heal":
        allies = (each.at for each in scene.creatures if each.is_ally)
        places += [at for at in allies if distance(here, at) <= offer.range]
    aims = {}
    for at in sorted(places, key=lambda at: distance(here, at))[:MOST_TARGETS]:
        if not (aim := game.aim(with_fields(offer.command, {"at": at}))).refusal:
            aims[at] = aim
    if not aims:
        return None if offer.needs_target else move
    at = max(aims, key=lambda at: aims[at].worth)
    # A fight is won by keeping at one foe, unless more can be struck by turning to another.
    last = next((foe.at for foe in scene.foes if foe.entity == last_target), at)
    if last in aims and aims[last].worth > 0 and len(aims[last].struck) >= len(aims[at].struck):
        at = last
    if offer.intent == "heal" and aims[at].worth <= 0:
        return None
    odds = next((each.odds for each in aims[at].struck if each.at == at), "")
    is_settled = len(aims) == 1 and offer.needs_target and offer.range == 1
    return move._replace(at=at, odds=odds, worth=aims[at].worth, is_settled=is_settled)


def best_place(game: Game, scene: Scene, move: Move) -> Pos | None:
    """A burst or a beam is shifted off its foe if that catches more, or spares a friend."""
    if (at := move.at) is None:
        return None
    best = game.aim(with_fields(move.offer.command, {"at": at}))
    if len(best.area) < 2 or {each.at for each in best.struck} == {foe.at for foe in scene.foes}:
        return at
    for place in sorted(square(at, FARTHEST_SHIFT), key=partial(distance, at)):
        aim = game.aim(with_fields(move.offer.command, {"at": place}))
        if not aim.refusal and aim.worth > best.worth + WORTH_A_SHIFT:
            at, best = place, aim
    return at


def aimed(game: Game, scene: Scene, offer: Offer, last_target: int | None = None) -> Move:
    """One that the player has asked for, whether or not it applies."""
    move = Move(offer)
    return _weighed(game, scene, move, last_target) or move


def why_unlisted(game: Game, scene: Scene, offer: Offer) -> str:
    """Of one that `ranked` leaves out."""
    if offer.refusal:
        return offer.refusal
    if offer.intent == "heal":
        return "Nobody in reach would be the better for it."
    here = scene.hero.at
    nearest = min((foe.at for foe in scene.foes), key=lambda at: distance(here, at))
    if distance(here, nearest) > offer.range:
        return "No foe is beside you." if offer.range == 1 else "No foe is within its range."
    return game.aim(with_fields(offer.command, {"at": nearest})).refusal or "It has no target."


def _net_worth(move: Move) -> float:
    return move.worth * (1 if move.offer.charges is None else TOOL_SHARE)


def ranked(
    game: Game, scene: Scene, tools: Iterable[Offer] = (), last_target: int | None = None
) -> list[Move]:
    """With no foe in sight, all that the hero knows, so that it can be read."""
    known = [Move(offer) for offer in (*game.powers(), *tools)]
    if not scene.foes:
        return known
    moves = filter(None, (_weighed(game, scene, move, last_target) for move in known))
    return sorted(moves, key=lambda move: (bool(move.offer.refusal), -_net_worth(move)))
