"""The one sensible fighting action behind Tab."""

from dataclasses import replace
from typing import NamedTuple

from game.api.commands import Attack, Cast, Plain, Wait, with_fields
from game.api.details import Aim, Offer
from game.api.game import Game
from game.api.view import CreatureView, Scene
from game.assist import routes
from game.core.grid import distance

# An attack from afar that does less than this share of a close blow is not worth making.
FEEBLE = 0.5
# A weapon that takes less than this share of a foe's life in a turn is compared with the spells
# that Tab does not cast, and the player is told of one that does so many times as much.
NEXT_TO_NOTHING = 0.1
FAR_BETTER = 4
# Where spells are paid from a vital meter, Tab leaves this share of the meter, and of life.
POWER_KEPT = 0.25
LIFE_KEPT = 0.4
# Tab would rather let a hunter come than walk this many steps more than it lies away.
DETOUR = 5
# A sleeper that is this many steps farther on foot than it looks holds up no walk.
LONG_WAY_ROUND = 12
# Rates are compared to this many places, so that no choice hangs on a float's last bit.
PLACES = 6


class Move(NamedTuple):
    command: Plain
    foe: CreatureView

    @property
    def is_attack(self) -> bool:
        return isinstance(self.command, Attack | Cast) and self.command.at == self.foe.at


def priority(scene: Scene, foe: CreatureView) -> tuple[bool, bool, int, float]:
    """Awake before asleep, fighting before fleeing, near before far, hurt before whole."""
    return (
        foe.mood in ("asleep", "unaware"),
        foe.mood == "fleeing",
        distance(scene.hero.at, foe.at),
        foe.life,
    )


def targets(scene: Scene, reach: int) -> list[CreatureView]:
    """In the order that aiming offers them: those in reach first, and of those any wind-up."""

    def rank(foe: CreatureView) -> tuple[bool, bool, bool]:
        return distance(foe.at, scene.hero.at) > reach, foe.is_harmless, not foe.is_winding_up

    return sorted(scene.foes, key=rank)


def alarms(scene: Scene) -> list[CreatureView]:
    """The threats in sight, but for sleepers who have no short way to the hero."""
    return [foe for foe in scene.threats if foe.mood != "asleep" or _is_near_on_foot(scene, foe)]


def _is_near_on_foot(scene: Scene, foe: CreatureView) -> bool:
    others = tuple(each for each in scene.creatures if not each.is_hostile)
    tiles = routes.route_to(scene._replace(creatures=others), foe.at, through_harm=True)
    if tiles is None:
        # Ground that has not been seen may join the two.
        return routes.route_over(scene, foe.at) is None
    return len(tiles) <= distance(scene.hero.at, foe.at) + LONG_WAY_ROUND


def has_spent_points(scene: Scene) -> bool:
    return scene.hero.budget is not None and (ap := scene.hero.meter("action")).value < ap.maximum


def weapon_readying(game: Game, scene: Scene) -> Plain | None:
    """The spell to cast first, if the hero's ranged weapon needs one."""
    if not scene.hero.needs_readying:
        return None
    for offer in game.powers():
        if offer.readies_weapon and not (offer.refusal or offer.range):
            return offer.command
    return None


def fighting_move(game: Game, scene: Scene, foes: list[CreatureView]) -> Move | None:
    """None if there is no attack on any of these foes, and no safe way to one."""
    foes = sorted(foes, key=lambda foe: priority(scene, foe))
    fighting = [foe for foe in foes if not foe.is_parleying]
    talking = [foe for foe in foes if foe.is_parleying]
    return _move_against(game, scene, fighting) or _move_against(game, scene, talking)


def _move_against(game: Game, scene: Scene, foes: list[CreatureView]) -> Move | None:
    """Attack if anything is in reach; else close in; else end a turn that has nothing left."""
    if not foes:
        return None
    if loading := weapon_readying(game, scene):
        return Move(loading, foes[0])
    spells = []
    if scene.hero.has_powers:
        spells = [offer for offer in game.powers() if offer.plain_damage]
    is_lined_up = False
    for foe in foes:
        aims = _plain_attacks(game, scene, foe, spells)
        if command := _best_attack(game, scene, foe, aims):
            return Move(command, foe)
        if any(aim.refusal for aim in aims.values()):
            is_lined_up = True
    budget = scene.hero.budget
    if budget and ((is_lined_up and has_spent_points(scene)) or not budget.steps):
        return Move(Wait(), foes[0])
    return _close_in(scene, foes)


def _plain_attacks(
    game: Game, scene: Scene, foe: CreatureView, spells: list[Offer]
) -> dict[Plain, Aim]:
    """Those that would strike this foe alone with no question, whether or not they can be paid for."""
    gap, ground = distance(scene.hero.at, foe.at), scene.map.terrain(foe.at)
    commands: list[Plain] = [Attack(foe.at)] if gap <= scene.hero.reach else []
    for offer in spells:
        starts_a_fire = ground is not None and offer.plain_damage & ground.kindled_by
        if isinstance(offer.command, Cast) and gap <= offer.range and not starts_a_fire:
            commands.append(replace(offer.command, at=foe.at))
    aims = {command: game.aim(command) for command in commands}
    return {
        command: aim
        for command, aim in aims.items()
        if not aim.asks and [each.at for each in aim.struck] == [foe.at]
    }


def _best_attack(
    game: Game, scene: Scene, foe: CreatureView, aims: dict[Plain, Aim]
) -> Plain | None:
    """Of two that are as good, the weapon. None if it would be better to close in first."""
    rates = {
        command: _rate(game, scene, foe, aim)
        for command, aim in aims.items()
        if not aim.refusal and (isinstance(command, Attack) or _is_worth_casting(scene, aim))
    }
    if not rates:
        return None
    best = max(rates, key=rates.__getitem__)
    if distance(scene.hero.at, foe.at) == 1:
        return best
    close = _rate(game, scene, foe, game.close_attack(foe.entity))
    if rates[best] >= close or not (tiles := routes.route_to(scene, foe.at)):
        return best
    budget = scene.hero.budget
    costs_nothing = budget is not None and len(tiles) <= budget.steps
    is_feeble = rates[best] < FEEBLE * close
    return None if scene.hero.can_move and (costs_nothing or is_feeble) else best


def far_better_spell(game: Game, scene: Scene, move: Move) -> Offer | None:
    """For a caster whose plain spells are of no use here, so that Tab is left with the weapon."""
    if not (isinstance(move.command, Attack) and scene.hero.has_powers):
        return None
    spells = [offer for offer in game.powers(["harm"]) if not offer.is_move]
    if not any(offer.plain_damage for offer in spells):
        return None
    rate = _rate(game, scene, move.foe, game.aim(move.command))
    if rate >= NEXT_TO_NOTHING:
        return None
    better = {}
    for offer in spells:
        aim = game.aim(with_fields(offer.command, {"at": move.foe.at}))
        if not (aim.refusal or aim.asks) and _is_worth_casting(scene, aim):
            spell_rate = _rate(game, scene, move.foe, aim)
            if spell_rate > FAR_BETTER * rate:
                better[spell_rate] = offer
    return better[max(better)] if better else None


def _is_worth_casting(scene: Scene, aim: Aim) -> bool:
    power = scene.hero.meter("power")
    if aim.worth <= 0:
        return False
    if not (power.is_vital and aim.power):
        return True
    whole_life = sum(meter.maximum for meter in scene.hero.meters if meter.is_vital)
    keeps_power = power.value - aim.power >= POWER_KEPT * power.maximum
    return keeps_power and scene.hero.life - aim.power / whole_life >= LIFE_KEPT


def _rate(game: Game, scene: Scene, foe: CreatureView, aim: Aim) -> float:
    """The good done in a turn. Life spent counts as the turns that the foe needs to take as much."""
    turns = max(aim.time, 0.01)
    if aim.power and scene.hero.meter("power").is_vital:
        turns += aim.power / max(1.0, game.mean_harm(foe.entity))
    return round(aim.worth / turns, PLACES)


def is_detour(scene: Scene, foe: CreatureView, steps: int) -> bool:
    return steps > distance(scene.hero.at, foe.at) + DETOUR


def _close_in(scene: Scene, foes: list[CreatureView]) -> Move | None:
    for foe in foes:
        tiles = routes.route_to(scene, foe.at)
        if tiles:
            return Move(routes.step_to(scene, tiles[0]), foe)
        # It is within arm's reach, and yet the attack was refused, as it is under a charm.
        if tiles is not None:
            return Move(Wait(), foe)
    if scene.map.passing_harm:
        for foe in foes:
            tiles = routes.route_to(scene, foe.at, through_harm=True)
            if tiles and routes.will_clear(scene, tiles[:-1]):
                return Move(Wait(), foe)
    return None
