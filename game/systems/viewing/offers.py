"""What the hero could do now. Each refusal comes from planning the very command on offer."""

from collections.abc import Callable
from dataclasses import replace

from game.api import commands
from game.api.details import Amount, Offer
from game.api.events import Refused
from game.core.clock import HOUR, MINUTE
from game.core.ecs import Entity
from game.core.grid import direction, distance
from game.core.text import capital, counted, percent
from game.packs.schemas.powers import Power, Spell
from game.rules.arms import arms
from game.systems import casting, clock, deeds
from game.systems.actions import items
from game.systems.actions.hero import check_able, known_powers, plan_command
from game.systems.appraisal import is_wanted
from game.systems.effects.base import Activation, Inapplicable, describe, intent_of, live
from game.systems.effects.statuses import StartStatus
from game.systems.grants_text import power_text
from game.systems.naming import is_known, item_name
from game.systems.sim import Sim
from game.world.state import HERO

USUAL_SLEEP = 8
POWER_KEPT = 6
_RISKS = ("damage", "status", "spring", "sway", "summon", "corrode")


def _refusal(check: Callable[[], object]) -> str | None:
    try:
        check()
    except Refused as error:
        return str(error)
    return None


def _checked(sim: Sim, offer: Offer) -> Offer:
    try:
        cost = plan_command(sim, offer.command).cost.label
    except Refused as error:
        return offer._replace(refusal=str(error))
    return offer._replace(cost=offer.cost or cost)


def _power_offer(
    sim: Sim, power: Power, command: commands.Plain, scroll: bool, in_words: bool
) -> Offer:
    def check() -> None:
        check_able(sim)
        casting.check_ready(sim, HERO, power)
        sim.rules.magic.cost(HERO, power, 0, scroll)
        if not power.reach:
            plan_command(sim, command)

    effects = live(sim, power.effects)
    lacking = sim.rules.pacing.missing_power(HERO, arms(sim.world, HERO)[-1])
    amounts: tuple[Amount, ...] = ()
    if isinstance(power, Spell) and not scroll:
        scales, resisted = (
            any(e.takes_potency(sim) for e in effects),
            any(e.is_hostile(sim) for e in effects),
        )
        amounts = sim.rules.magic.enhancements(power, scales, resisted)
    if amounts and isinstance(command, commands.Cast) and intent_of(sim, power.effects) == "heal":
        # Where healing is as much as is paid for it, start from what the wounds need.
        needed = sim.rules.vitals.wounds(HERO) - sim.rules.magic.cost(HERO, power, 0, False).power
        command = replace(command, potency=max(0, min(needed, amounts[0].high - POWER_KEPT)))
    return Offer(
        command,
        capital(power.name),
        sim.rules.magic.price_tag(HERO, power, scroll),
        power_text(sim, power) if in_words else "",
        f"{power.school} {power.level}" if isinstance(power, Spell) else "",
        refusal=_refusal(check),
        range=power.reach,
        amounts=amounts,
        intent=intent_of(sim, power.effects),
        loads_gun=any(isinstance(each, StartStatus) and each.status == lacking for each in effects),
    )


def powers(sim: Sim, in_words: bool) -> tuple[Offer, ...]:
    return tuple(
        _power_offer(sim, sim.content.powers[key], commands.Cast(key), False, in_words)
        for key in known_powers(sim)
    )


def feats(sim: Sim) -> tuple[Offer, ...]:
    return tuple(_checked(sim, offer) for offer in sim.rules.feats.offers())


def item_offers(sim: Sim, item: Entity, in_words: bool) -> tuple[Offer, ...]:
    pack = sim.world.inventory[HERO]
    if item not in pack.items:
        return ()
    kind, offers = sim.world.kind_of(item), []
    known, use = is_known(sim, kind), commands.Use(item)
    intent = intent_of(sim, kind.effects) if known else "other"
    if kind.casts and known:
        scroll = _power_offer(sim, sim.content.spells[kind.casts], use, True, in_words)
        offers.append(scroll._replace(label="Read"))
    elif kind.casts or kind.teaches or (kind.category == "scroll" and not known):
        offers.append(_checked(sim, Offer(use, "Read", intent="gain" if kind.teaches else "other")))
    elif live(sim, kind.effects) or not known:
        offers.append(_checked(sim, Offer(use, capital(kind.verb), intent=intent)))
    if item in pack.worn.values():
        offers.append(_checked(sim, Offer(commands.Unequip(item), "Put away")))
    elif kind.slot:
        offers.append(
            _checked(sim, Offer(commands.Equip(item), "Ready" if kind.weapon else "Put on"))
        )
    if reach := items.throw_range(sim, kind):
        barred = sim.rules.sheets.gear_refusal(kind) if kind.weapon else None
        offers.append(
            Offer(commands.Throw(item), "Throw", refusal=barred, range=reach, intent=intent)
        )
    return (*offers, _checked(sim, Offer(commands.Drop(item), "Drop")))


def here(sim: Sim, in_words: bool) -> tuple[Offer, ...]:
    world, at = sim.world, sim.world.position[HERO]
    offers = [
        _checked(
            sim, Offer(commands.PickUp(item), f"Pick up {item_name(sim, item)}", intent="gain")
        )
        for item in world.items_at(at)
    ]
    if at == world.floor.goal and sim.run.depth < sim.content.last_depth:
        offers.append(_checked(sim, Offer(commands.Descend(), "Go down the stairs")))
    on_self: list[Offer] = []
    for occasion in deeds.occasions(sim):
        if offer := _deed_offer(sim, occasion, in_words):
            (on_self if occasion.deed.offered == "self" else offers).append(offer)
    for entity in world.mind:
        there = world.position[entity]
        if distance(at, there) == 1 and world.side(entity) == "neutral" and sim.sees(entity):
            step = commands.Step(*direction(at, there))
            offers.append(
                _checked(
                    sim, Offer(step, f"Slip past {sim.noun(entity)}", detail="You change places.")
                )
            )
    return (*offers, _sleep_offer(sim), *on_self)


def _sleep_offer(sim: Sim) -> Offer:
    vitals, longest = sim.rules.vitals, max(1, clock.longest_sleep(sim))
    hours = min(longest, vitals.hours_to_recover() or USUAL_SLEEP)
    found = 1 - clock.camp_check(sim).chance
    risk = percent(clock.wanderer_chance(sim) / 10_000 * found)
    detail = (
        f"Each hour {vitals.sleep_in_words()}, uses {counted(vitals.appetite_asleep(), 'hour')} of "
        f"food, and has a {risk} chance of bringing a wanderer."
    )
    offer = Offer(
        commands.Sleep(hours),
        "Sleep",
        detail=detail,
        amounts=(Amount("hours", 1, longest, "hours"),),
        intent="heal" if vitals.hours_to_recover() else "other",
    )
    return _checked(sim, offer)


def _deed_offer(sim: Sim, occasion: deeds.Occasion, in_words: bool) -> Offer | None:
    deed, refusal = occasion.deed, None
    use = deeds.activation(sim, occasion, foreseen=True)
    try:
        check_able(sim)
        deeds.plan_deed(sim, occasion)
    except Inapplicable:
        return None
    except Refused as error:
        refusal = str(error)
    check = deeds.check_for(sim, occasion)
    label, group = capital(deed.name), deed.group or ""
    if occasion.item is not None:
        name = item_name(sim, occasion.item)
        label, group = (f"{label}: {name}", group) if group else (capital(name), label)
    # A line of talk needs all the room there is, and says well enough whom it is for.
    if occasion.subject and not group and not label.startswith('"'):
        label = f"{capital(occasion.subject)}: {deed.name}"
    elif occasion.subject and group:
        group = f"{capital(occasion.subject)}: {group.lower()}"
    return Offer(
        commands.Do(deed.id, occasion.at, occasion.item),
        label,
        _price(sim, occasion, use) if in_words else "",
        _consequences(sim, occasion, use) if in_words else "",
        check.label if check else "",
        check.chance if check else None,
        refusal,
        group=group,
        intent=intent_of(sim, deed.success),
        risky=any(effect.keyword in _RISKS for effect in live(sim, deed.failure)),
        repeats=deed.retry,
        ware=_purpose(sim, occasion),
    )


def _purpose(sim: Sim, occasion: deeds.Occasion) -> str | None:
    keywords, item = [each.keyword for each in live(sim, occasion.deed.success)], occasion.item
    if item is not None and "repair" in keywords:
        return "gear" if item in sim.world.inventory[HERO].worn.values() else "other"
    if item is None or "buy" not in keywords:
        return None
    kind = sim.world.kind_of(item)
    if kind.slot or not is_known(sim, kind):
        return "gear" if kind.slot and is_wanted(sim, item) else "other"
    return "food" if kind.food else intent_of(sim, kind.effects)


def _price(sim: Sim, occasion: deeds.Occasion, use: Activation) -> str:
    deed = occasion.deed
    several = occasion.item is not None and sim.world.item[occasion.item].count > 1
    prices = filter(None, (effect.price(use) for effect in live(sim, deed.success)))
    parts = [price + " each" * several for price in prices]
    parts += [counted(count, sim.content.items[key].name) for key, count in deed.needs.items()]
    parts += [f"{deed.gold} gold"] * bool(deed.gold)
    if deed.minutes:
        hours, rest = divmod(deed.minutes * MINUTE, HOUR)
        parts.append(f"{deed.minutes} min" if rest else f"{hours} h")
    return ", ".join(filter(None, parts))


def _consequences(sim: Sim, occasion: deeds.Occasion, use: Activation) -> str:
    deed = occasion.deed
    success, failure = describe(deed.success, use), describe(deed.failure, use)
    parts = [deed.description]
    parts += [f"Success: {success}." if deed.task else f"{capital(success)}."] * bool(success)
    parts += [f"Failure: {failure}."] * bool(failure)
    parts += ["One try."] * bool(deed.task and not deed.retry)
    return " ".join(filter(None, parts))
