"""Using a spell or an ability: at once, or after winding it up."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import inf
from typing import NamedTuple

from game.api.commands import Cast, Use
from game.api.details import Aim, Amount, Mending, Offer
from game.api.events import Refused, Roll
from game.core.ecs import Entity
from game.core.grid import Pos, distance
from game.core.text import capital, counted, your
from game.engine.actions.mending import mean_healing, only_mends
from game.engine.actions.plain_attacks import may_kill, plain_damage
from game.engine.actions.plan import Plan, Request, Verb, affordable, check_able
from game.engine.effects import forecast
from game.engine.effects.activation import Activation, power_activation
from game.engine.effects.describing import power_text
from game.engine.effects.lists import EffectList, live
from game.engine.effects.motion import Leap
from game.engine.effects.prospect import Prospect
from game.engine.effects.statuses import StartStatus
from game.engine.effects.wounds import WeaponStrike
from game.engine.facts import ItemHandled, PowerUsed, SpellRolled
from game.engine.mechanics import items, minds, statuses, windups
from game.engine.queries.conducts import breach_question
from game.engine.queries.formulas import holds
from game.engine.queries.naming import what
from game.engine.queries.scope import Happening, Scope, item_thing
from game.engine.queries.shapes import Coverage, coverage
from game.engine.queries.strikes import check_range, lacking_status
from game.engine.queries.wording import Voice
from game.engine.sim import Sim
from game.packs.content import Content, per_content
from game.packs.schemas.base import EffectData
from game.packs.schemas.powers import Ability, Power, Spell
from game.packs.walk import parts_of
from game.rules.terms import Cost
from game.world.components import Cooldowns
from game.world.profile import per_profile
from game.world.run import HERO

# The healing on offer leaves this much of the power meter; the player may ask for more.
POWER_KEPT = 6


class Casting(NamedTuple):
    user: Entity
    power: Power
    at: Pos | None
    potency: int = 0
    difficulty: int = 0
    # The item that it is read or released from.
    scroll: Entity | None = None

    @property
    def is_scroll(self) -> bool:
        return self.scroll is not None


@per_profile
def known_powers(sim: Sim, entity: Entity) -> dict[str, Power]:
    powers = (sim.content.powers[key] for key in sim.profile(entity).powers)
    return {power.id: power for power in powers if power.exists_under(sim.rules.id)}


def turns_until_ready(sim: Sim, user: Entity, power: Power) -> int:
    cooldowns = sim.tables.cooldowns.get(user)
    return max(0, cooldowns.ready_on.get(power.id, 0) - sim.run.turn) if cooldowns else 0


@per_content
def _only_if(content: Content, key: str, pool_name: str) -> str:
    power, voice = content.powers[key], Voice(content, is_yours=True, pool_name=pool_name)
    needed = voice.condition(power.condition.tree) if power.condition else ""
    return f"{capital(power.name)} works only if {needed}."


def _check_condition(sim: Sim, user: Entity, power: Power, target: Entity | None) -> None:
    if power.condition and not holds(Scope(sim, user, target), power.condition):
        raise Refused(_only_if(sim.content, power.id, sim.rules.sheets.pool_name))


def _is_occasion(sim: Sim, user: Entity, power: Power) -> bool:
    for each in power.condition.occasions if power.condition else ():
        if not holds(Scope(sim, user), each):
            return False
    return True


def _needs_target(power: Power, effects: EffectList) -> bool:
    if power.condition and power.condition.is_about_target:
        return True
    return isinstance(power, Ability) and power.shape == "touch" and effects.is_hostile


def check_ready(sim: Sim, user: Entity, power: Power) -> None:
    if not _is_occasion(sim, user, power):
        raise Refused(_only_if(sim.content, power.id, sim.rules.sheets.pool_name))
    if not isinstance(power, Ability):
        if sim.has(user, "silenced"):
            raise Refused("You cannot speak the words.")
    elif cooldowns := sim.tables.cooldowns.get(user):
        if wait := turns_until_ready(sim, user, power):
            raise Refused(f"{capital(power.name)} is ready in {counted(wait, 'turn')}.")
        if power.uses and cooldowns.uses.get(power.id, 0) >= power.uses:
            raise Refused(f"{capital(power.name)} is spent until the next floor.")


def _aim_point(sim: Sim, casting: Casting) -> Pos:
    origin, power, at = sim.world.position[casting.user], casting.power, casting.at
    if not power.reach:
        return origin
    if at is None or (at == origin and power.shape in ("beam", "cone")):
        raise Refused("Choose where to aim it.")
    check_range(origin, at, power.reach)
    if casting.user == HERO and not sim.sees_tile(at):
        raise Refused("You cannot see there.")
    return at


def activate(
    sim: Sim, casting: Casting, cost: Cost, foreseen: bool = False
) -> tuple[Coverage, Activation]:
    """Where the casting would go, and its use there."""
    origin, at = sim.world.position[casting.user], _aim_point(sim, casting)
    covered = coverage(sim, casting.power, origin, at, foreseen)
    use = power_activation(sim, casting.user, casting.power, covered, foreseen)
    use.strength.potency, use.strength.difficulty = casting.potency, casting.difficulty
    use.strength.allowance, use.strength.spellcraft = cost.healing_limit, cost.spellcraft
    if casting.scroll is not None:
        use.own_item = item_thing(sim, casting.scroll)
    return covered, use


def plan_cast(sim: Sim, casting: Casting) -> Plan:
    user, power, effects = casting.user, casting.power, live(sim, casting.power.effects)
    if min(casting.potency, casting.difficulty) < 0:
        raise Refused("An enhancement cannot be negative.")
    if casting.potency and not effects.takes_potency:
        raise Refused(f"{capital(power.name)} has no damage or healing to enhance.")
    if casting.difficulty and not effects.is_hostile:
        raise Refused(f"{capital(power.name)} is not resisted, so it has no difficulty to enhance.")
    check_ready(sim, user, power)
    if power.condition and power.condition.is_about_target:
        aimed_at = sim.world.occupant.get(_aim_point(sim, casting))
        is_unseen = user == HERO and aimed_at is not None and not sim.sees(aimed_at)
        _check_condition(sim, user, power, None if is_unseen else aimed_at)
    enhancement = casting.potency + casting.difficulty
    cost = affordable(sim.rules.magic.cost(user, power, enhancement, casting.is_scroll))
    run = partial(_cast, sim, casting, cost)
    if user != HERO:
        _aim_point(sim, casting)
        return Plan(cost, run)
    covered, foreseen = activate(sim, casting, cost, foreseen=True)
    _check_weapon_reaches(effects, foreseen)
    prospect = Prospect(effects, foreseen)
    prospect.check()
    prospect.check_charm()
    preview = partial(forecast.preview, prospect, covered.path)
    question = None if _touches_only_foes(sim, power, covered) else prospect.friendly_fire()
    return Plan(cost, run, question, preview)


def _check_weapon_reaches(effects: EffectList, use: Activation) -> None:
    """Only of an attack that comes first, since what goes before a later one may close the gap."""
    first, places = effects.effects[0] if effects else None, use.sim.world.position
    if not (isinstance(first, WeaponStrike) and use.targets and (arm := first.arm(use))):
        return
    if all(distance(places[HERO], places[each]) > arm.range for each in use.targets):
        raise Refused(f"{capital(your(arm.name))} does not reach that far.")


@per_content
def _spreads(content: Content, key: str) -> bool:
    """Whether any of it can reach past the tiles that it covers."""
    parts = (part for _, part in parts_of(content.powers[key].effects))
    for each in (part for part in parts if isinstance(part, EffectData)):
        is_turned = each.on != "target" and (each.on != "self" or each.inner_effects())
        if is_turned or each.at or each.within or getattr(each, "radius", 0):
            return True
    return False


def _touches_only_foes(sim: Sim, power: Power, covered: Coverage) -> bool:
    """Far quicker than following its effects to see whom they would harm."""
    world = sim.world
    if power.affects == "friends" or _spreads(sim.content, power.id):
        return False
    return all(world.is_hostile(world.occupant[at]) for at in world.occupant.keys() & covered.tiles)


def _cast(sim: Sim, casting: Casting, cost: Cost) -> None:
    user, power = casting.user, casting.power
    covered, use = activate(sim, casting, cost)
    if isinstance(power, Ability):
        cooldowns = sim.tables.cooldowns.setdefault(user, Cooldowns())
        cooldowns.ready_on[power.id] = sim.run.turn + power.cooldown
        cooldowns.uses[power.id] = cooldowns.uses.get(power.id, 0) + 1
        if power.windup and user != HERO:
            minds.unmask(sim, user)
            windups.begin(sim, user, power, _aim_point(sim, casting))
            return
    roll = cost.spellcraft.roll(sim.run.dice) if cost.spellcraft else None
    if casting.scroll is not None:
        is_read = isinstance(power, Spell)
        sim.emit(ItemHandled(what(sim, casting.scroll, 1), "read" if is_read else "used"))
    if cost.spellcraft and roll and roll.critical:
        use.strength.is_critical = True
        sim.rules.pacing.pay(user, Cost(power=-cost.spellcraft.refund))
    elif casting.scroll is not None:
        items.spend(sim, casting.scroll)
    go_off(sim, user, power, covered, use, roll)


def go_off(
    sim: Sim,
    user: Entity,
    power: Power,
    covered: Coverage,
    use: Activation,
    roll: Roll | None = None,
) -> None:
    effects = live(sim, power.effects)
    # An attack made through the power ends stealth itself, after it has gained from it.
    if effects.is_hostile and not effects.has(WeaponStrike):
        statuses.end_on(sim, user, "attack")
        minds.unmask(sim, user)
    if roll:
        sim.emit(SpellRolled(sim.who(user), power.id, sim.run.turn, roll))
    else:
        sim.emit(PowerUsed(sim.who(user), power.id, sim.world.position[HERO] in covered.tiles))
    sim.flash(covered.path + covered.tiles, power.color)
    effects.run(use)
    effects.offend(use, user)


def _casting_of(sim: Sim, command: Cast) -> Casting:
    is_granted = command.power in sim.profile(HERO).powers
    power = sim.content.powers[command.power] if is_granted else None
    if power is None or not power.exists_under(sim.rules.id):
        raise Refused("You have no such power.")
    return Casting(HERO, power, command.at, command.potency, command.difficulty)


def plan(sim: Sim, command: Cast) -> Plan:
    planned = plan_cast(sim, _casting_of(sim, command))
    question = breach_question(sim, "used_power", Happening(HERO, entry=command.power))
    return planned.asking(question)


def preview_refused(sim: Sim, casting: Casting, in_words: bool) -> Aim:
    """Where a casting that cannot be made would have gone, without its enhancements."""
    casting = casting._replace(potency=0, difficulty=0)
    cost = sim.rules.magic.cost(HERO, casting.power, 0, casting.is_scroll)
    covered, use = activate(sim, casting, cost, foreseen=True)
    return forecast.preview(Prospect(live(sim, casting.power.effects), use), covered.path, in_words)


def preview(sim: Sim, command: Cast, in_words: bool) -> Aim:
    return preview_refused(sim, _casting_of(sim, command), in_words)


def _verb_for(sim: Sim, item: Entity) -> str:
    kind = sim.world.kind_of(item)
    return "read" if kind.casts and kind.verb == "use" else kind.verb


def _mending(sim: Sim, power: Power, cost: Cost) -> Mending | None:
    """Of a power that the hero could cast on itself again and again, given the points."""
    effects = live(sim, power.effects)
    if sim.world.in_combat or not only_mends(effects):
        return None
    if isinstance(power, Ability) and (power.uses or power.cooldown):
        return None
    if cost.obstacle and cost.obstacle.kind != "power":
        return None
    try:
        check_ready(sim, HERO, power)
        casting = Casting(HERO, power, sim.world.position[HERO])
        life = mean_healing(effects, activate(sim, casting, cost, foreseen=True)[1])
    except Refused:
        return None
    # Where a spell heals no more than was paid for it, paying more heals more.
    amount = "" if cost.healing_limit is None else "potency"
    return Mending(life, cost.power, amount=amount) if life else None


def power_offer(sim: Sim, power: Power, command: Cast | Use, request: Request) -> Offer | None:
    """For a power of the hero's own, or for a scroll of it."""
    effects, refusal = live(sim, power.effects), None
    if not request.wants(effects.intent):
        return None
    scroll = command.item if isinstance(command, Use) else None
    cost = sim.rules.magic.cost(HERO, power, 0, scroll is not None)
    if cost.obstacle and not request.wants_refused:
        return None
    try:
        check_able(sim, command)
        check_ready(sim, HERO, power)
        affordable(cost)
        if effects.can_refuse and not power.reach:
            plan_cast(sim, Casting(HERO, power, None, scroll=scroll))
    except Refused as error:
        if not request.wants_refused:
            return None
        refusal = str(error)
    if refusal or request.in_words or (not sim.world.in_combat and only_mends(effects)):
        return _offer(sim, power, command, cost, refusal, request.in_words)
    # A bot asks for the same few after every command of a fight.
    lacking = lacking_status(sim) if effects.has(StartStatus) else None
    wounds = sim.rules.vitals.wounds(HERO) if cost.enhancement and effects.intent == "heal" else 0
    kept: dict[object, Offer] = sim.world.hero_memo.setdefault("wordless offers", {})
    key = (power.id, scroll, cost.label, cost.enhancement, lacking, wounds)
    if (offer := kept.get(key)) is None:
        offer = kept[key] = _offer(sim, power, command, cost, None, in_words=False)
    return offer


def _offer(
    sim: Sim, power: Power, command: Cast | Use, cost: Cost, refusal: str | None, in_words: bool
) -> Offer:
    effects, amounts = live(sim, power.effects), []
    if isinstance(command, Cast) and (spare := cost.enhancement):
        if effects.takes_potency:
            amounts.append(Amount("potency", 0, spare.high, f"{spare.unit} for damage or healing"))
        if effects.is_hostile:
            amounts.append(Amount("difficulty", 0, spare.high, f"{spare.unit} for difficulty"))
        if amounts and effects.intent == "heal":
            # Where healing is as much as is paid for it, start from what the wounds need.
            needed = sim.rules.vitals.wounds(HERO) - cost.power
            command = replace(command, potency=max(0, min(needed, spare.high - POWER_KEPT)))
    is_ready = not cost.obstacle or cost.obstacle.kind != "unready"
    # A fight's menu lists only what applies, so it need not say when that is.
    is_in_doubt = bool(refusal) or not sim.world.in_combat
    lacking = lacking_status(sim) if effects.has(StartStatus) else None
    return Offer(
        command,
        capital(_verb_for(sim, command.item) if isinstance(command, Use) else power.name),
        cost.label,
        power_text(sim, power, with_condition=is_in_doubt) if in_words else "",
        f"{power.school} {power.level}" if isinstance(power, Spell) else "",
        refusal=refusal,
        range=power.reach,
        amounts=tuple(amounts),
        intent=effects.intent,
        plain_damage=plain_damage(power, effects),
        applies=not refusal or (is_ready and _is_occasion(sim, HERO, power)),
        needs_target=_needs_target(power, effects),
        ends_turn=cost.ends_turn,
        is_move=isinstance(power, Ability),
        is_leap=effects.has(Leap) and not effects.is_hostile,
        may_kill=may_kill(sim, effects),
        mending=None if isinstance(command, Use) else _mending(sim, power, cost),
        readies_weapon=lacking is not None and _starts(effects, lacking),
    )


def _starts(effects: EffectList, status: str) -> bool:
    return any(isinstance(each, StartStatus) and each.status == status for each in effects)


def can_ready_weapon(sim: Sim) -> bool:
    """The hero's ranged weapon lacks a status, and the hero has a power that gives it."""
    lacking = lacking_status(sim)
    return lacking is not None and any(_starts(each.effects, lacking) for each in _casts(sim, HERO))


class _Known(NamedTuple):
    power: Power
    command: Cast
    effects: EffectList
    # The farthest that the nearest creature but an ally may be, for it to be of use.
    farthest_target: float


def offers(sim: Sim, request: Request) -> list[Offer]:
    gap, found = 0, []
    ready_on: dict[str, int] = {}
    if not request.wants_refused:
        here, places = sim.world.position[HERO], sim.world.position
        others = [each for each in sim.creatures_in_sight() if not sim.world.is_ally(each)]
        gap = min([distance(here, places[each]) for each in others], default=0)
        if cooldowns := sim.tables.cooldowns.get(HERO):
            ready_on = cooldowns.ready_on
    # Most moves are ruled out by these tests, before their prices and conditions are worked out.
    for power, command, effects, farthest_target in _casts(sim, HERO):
        if gap > farthest_target or ready_on.get(command.power, 0) > sim.run.turn:
            continue
        if request.wants(effects.intent) and (offer := power_offer(sim, power, command, request)):
            found.append(offer)
    return found


def remedies(sim: Sim, request: Request) -> Iterator[Offer]:
    for power, command, effects, _ in _casts(sim, HERO):
        if only_mends(effects) and (offer := power_offer(sim, power, command, request)):
            yield offer


@per_profile
def _casts(sim: Sim, hero: Entity) -> list[_Known]:
    """Most changes of status or gear leave them as they were."""
    kept: dict[object, list[_Known]] = sim.world.hero_memo.setdefault("casts", {})
    if (key := tuple(sim.profile(hero).powers)) not in kept:
        kept[key] = [_cast_of(sim.content, sim.rules.id, each) for each in known_powers(sim, hero)]
    return kept[key]


@per_content
def _cast_of(content: Content, ruleset: str, key: str) -> _Known:
    power = content.powers[key]
    effects = EffectList(content, ruleset, power.effects)
    return _Known(power, Cast(key), effects, _farthest_target(content, power, effects))


def _farthest_target(content: Content, power: Power, effects: EffectList) -> float:
    if not effects.is_hostile or power.shape == "self":
        return inf
    if power.reach and power.shape in ("touch", "bolt") and _needs_target(power, effects):
        return power.reach
    does_more = _spreads(content, power.id) or not all(each.is_hostile(content) for each in effects)
    return inf if does_more or (power.worth and not power.reach) else power.span


VERB = Verb(Cast, plan, preview)
