"""The keys that every effect has for where it acts, on whom, and whether: `on`, `at`, `within`, `if`."""

from dataclasses import replace

from game.core.ecs import Entity
from game.core.grid import Pos
from game.engine.effects.activation import Activation
from game.engine.queries.far_ground import far_ground
from game.engine.queries.formulas import holds
from game.engine.queries.scope import place_of
from game.engine.queries.shapes import burst
from game.packs.language import CREATURE_SUBJECTS, Expression
from game.packs.schemas.base import MOST_TIMES, EffectData
from game.world.floor import HEIGHT, WIDTH
from game.world.run import HERO

EVERYWHERE, AFAR = "everywhere", "afar"
_ALL_TILES = [(x, y) for y in range(1, HEIGHT - 1) for x in range(1, WIDTH - 1)]


def _centres(at: str | None, use: Activation) -> list[Pos]:
    if at is None:
        return [use.at]
    if at == "self":
        places = [use.scope().place()]
    elif at == AFAR:
        places = [far_ground(use.sim)]
    elif at == "target":
        places = [place_of(use.sim, target) for target in use.targets]
    elif at in CREATURE_SUBJECTS:
        places = [place_of(use.sim, use.scope().creature(at))]
    else:
        return use.sim.world.floor.marks.get(at, [])
    return [place for place in places if place]


def _over(use: Activation, at: Pos, tiles: list[Pos], spares_user: bool) -> Activation:
    caught = filter(None, map(use.occupant, tiles))
    targets = [each for each in caught if not (spares_user and each == use.source)]
    return replace(use, at=at, tiles=tiles, targets=targets)


def _moved(effect: EffectData, use: Activation, is_for_a_spot: bool) -> list[Activation]:
    if effect.at == EVERYWHERE:
        return [_over(use, use.at, _ALL_TILES, spares_user=True)]
    centres, spreads = _centres(effect.at, use), effect.within > 0
    if is_for_a_spot:
        return [_over(use, at, [at], spares_user=False) for at in centres[:MOST_TIMES]]
    tiles = (
        [tile for at in centres for tile in burst(use.sim, at, effect.within)]
        if spreads
        else centres
    )
    return [_over(use, centres[0], list(dict.fromkeys(tiles)), spreads)] if centres else []


def located(effect: EffectData, use: Activation, is_for_a_spot: bool) -> list[Activation]:
    """One use for each tile of a mark, for an effect that acts on one spot; otherwise one at most."""
    uses = _moved(effect, use, is_for_a_spot) if effect.at or effect.within else [use]
    if effect.on in ("hero", "other"):
        target = HERO if effect.on == "hero" else use.happening.other
        return [replace(each, targets=[] if target is None else [target]) for each in uses]
    return uses


def passing(
    condition: Expression | None, use: Activation, wanted: bool = True
) -> Activation | None:
    """With only the targets for which the condition is as wanted. None if it is so for none."""
    if condition is None or not (condition.is_about_target and use.targets):
        return use if holds(use.scope(), condition) == wanted else None
    kept: list[Entity] = [e for e in use.targets if holds(use.scope(e), condition) == wanted]
    return replace(use, targets=kept) if kept else None


def aim_notes(effect: EffectData, use: Activation) -> list[str]:
    voice, notes = use.voice, []
    if effect.on == "self" and use.describes_bearer:
        notes.append("on you" if voice.is_yours else "on itself")
    elif effect.on != "target":
        notes.append("on its user" if effect.on == "self" else f"on {voice.noun(effect.on)}")
    place = ""
    if effect.at == EVERYWHERE:
        place = "all over the floor"
    elif effect.at == AFAR:
        place = "far off"
    elif effect.at:
        place = str(voice.noun(effect.at)) if effect.at in CREATURE_SUBJECTS else f"the {effect.at}"
        place = f"of {place}" if effect.within else f"at {place}"
    if effect.within:
        place = f"within {effect.within} {place}".rstrip()
    if place:
        notes.append(place)
    if not isinstance(effect.times, int):
        notes.append(f"as many times as {voice.formula(effect.times.tree)}")
    elif effect.times > 1:
        notes.append(f"{effect.times} times")
    if effect.condition:
        notes.append(f"if {voice.condition(effect.condition.tree)}")
    return notes
