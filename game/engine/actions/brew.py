"""Brewing a potion of the hero's own from two ingredients."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

from game.api.commands import Brew
from game.api.details import Bench, Offer, Part
from game.api.events import Refused
from game.core.text import capital, listed, percent
from game.engine.actions import working
from game.engine.actions.plan import Plan, Request, Verb, effort, priced
from game.engine.effects.describing import item_effects_text
from game.engine.effects.lists import live
from game.engine.mechanics import items
from game.engine.queries.packs import count_of
from game.engine.queries.virtues import is_unstudied, known_virtues, virtues_by_ingredient
from game.engine.reactions.queue import react
from game.engine.sim import Sim
from game.packs.composing import composed_id
from game.packs.schemas.items import ItemKind
from game.packs.schemas.making import Brewing, Virtue
from game.rules.terms import Challenge, Check
from game.world.components import Item
from game.world.run import HERO

CRITICAL_FLASKS = 2


def _carried(sim: Sim) -> list[str]:
    return [key for key in virtues_by_ingredient(sim) if count_of(sim, HERO, key)]


def _known(sim: Sim, command: Brew) -> dict[str, Virtue]:
    both = (*known_virtues(sim, command.first), *known_virtues(sim, command.second))
    return {each.id: each for each in sorted(both, key=lambda each: (each.order, each.id))}


def _unstudied(sim: Sim, command: Brew) -> list[str]:
    return [key for key in (command.first, command.second) if is_unstudied(sim, key)]


def _potion(sim: Sim, command: Brew) -> ItemKind | None:
    """As far as the hero knows its ingredients."""
    kept = [key for key in _known(sim, command) if key not in command.boiled_off]
    return sim.content.items[composed_id(kept)] if kept else None


def _brewing(sim: Sim, command: Brew) -> Brewing:
    """Raises Refused unless the command names two ingredients."""
    brewing, ingredients = sim.content.dungeon.brewing, virtues_by_ingredient(sim)
    if brewing is None or len({command.first, command.second} & ingredients.keys()) < 2:
        raise Refused("A brew takes two different ingredients.")
    return brewing


def _check(sim: Sim, command: Brew) -> Check:
    brewing = _brewing(sim, command)
    difficulty = brewing.difficulty + brewing.boiling * len(set(command.boiled_off))
    challenge = Challenge(difficulty, sim.world.floor.danger)
    return sim.rules.checks.task(HERO, sim.content.tasks[brewing.task], challenge)


def plan(sim: Sim, command: Brew) -> Plan:
    minutes = _brewing(sim, command).minutes
    if not _known(sim, command).keys() >= set(command.boiled_off):
        raise Refused("You can boil off only what you know to be in it.")
    if command.boiled_off and _potion(sim, command) is None:
        raise Refused("You must keep something that you know.")
    working.check_ready(sim, {command.first: 1, command.second: 1}, minutes)
    return Plan(effort(sim, "skill"), partial(_brew, sim, command))


def _brew(sim: Sim, command: Brew) -> None:
    roll = working.roll_for(sim, "brew", _check(sim, command))
    working.use_up_all(sim, {command.first: 1, command.second: 1})
    items.study(sim, command.first)
    items.study(sim, command.second)
    if roll.success and (potion := _potion(sim, command)):
        items.make_known(sim, potion)
        flasks = Item(potion.id, CRITICAL_FLASKS if roll.critical else 1)
        items.hand_over(sim, items.create(sim, flasks))
    react(sim)
    working.spend_minutes(sim, _brewing(sim, command).minutes)


def _offer(sim: Sim, command: Brew, label: str, detail: str = "") -> Offer:
    check, potion = _check(sim, command), _potion(sim, command)
    is_foreseen = potion and not _unstudied(sim, command)
    return Offer(
        command,
        label,
        working.time_text(_brewing(sim, command).minutes),
        detail,
        check.label,
        check.chance,
        intent="gain",
        repeats=True,
        ware=live(sim, potion.effects).intent if potion and is_foreseen else None,
    )


def _suggested(sim: Sim, carried: list[str]) -> Brew:
    """The best known pair, as a clean drink; one that heals if it can be had."""

    def drink(pair: tuple[str, str]) -> Brew:
        known = _known(sim, Brew(*pair))
        harmful = tuple(key for key, virtue in known.items() if virtue.harmful)
        return Brew(*pair, harmful if len(harmful) < len(known) else ())

    def merit(command: Brew) -> tuple[int, bool]:
        potion = _potion(sim, command)
        heals = potion is not None and live(sim, potion.effects).intent == "heal"
        return -len(_unstudied(sim, command)), heals

    return max(map(drink, combinations(carried, 2)), key=merit)


def offers_anywhere(sim: Sim, request: Request) -> Iterable[Offer]:
    if not request.wants("gain") or len(carried := _carried(sim)) < 2:
        return ()
    detail = "Choose two ingredients, and see what they would give."
    offer = _offer(sim, _suggested(sim, carried), "Brew your own…", detail)
    return (each for each in priced(sim, offer, plan, request) if not each.refusal)


def _virtue_names(sim: Sim, kind: str) -> str:
    return listed(each.name for each in known_virtues(sim, kind)) or "virtues unknown"


def _ingredient_part(sim: Sim, command: Brew, field: str, other: str) -> Part:
    def option(key: str) -> Offer:
        changed = Brew(key, other) if field == "first" else Brew(other, key)
        still_in = (each for each in command.boiled_off if each in _known(sim, changed))
        told = (_virtue_text(sim, each) for each in known_virtues(sim, key))
        return Offer(
            replace(changed, boiled_off=tuple(still_in)),
            f"{capital(sim.content.items[key].name)} ({count_of(sim, HERO, key)})",
            _virtue_names(sim, key),
            " ".join(told),
        )

    chosen = getattr(command, field)
    options = tuple(option(key) for key in _carried(sim) if key != other)
    return Part(capital(sim.content.items[chosen].name), _virtue_names(sim, chosen), "", options)


def _virtue_text(sim: Sim, virtue: Virtue) -> str:
    return f"{capital(virtue.name)}: {item_effects_text(sim, virtue.effects)}."


def _virtue_parts(sim: Sim, command: Brew) -> Iterator[Part]:
    known = _known(sim, command)
    for key, virtue in known.items():
        is_off = key in command.boiled_off
        rest = tuple(each for each in known if (each in command.boiled_off) != (each == key))
        switch = _offer(sim, replace(command, boiled_off=rest), "")
        odds = percent(switch.chance or 0)
        yield Part(
            f"[{' ' if is_off else 'x'}] {virtue.name}",
            f"keep it: {odds}" if is_off else f"boil it off: {odds}",
            _virtue_text(sim, virtue),
            (switch,),
        )


def _turning_part(sim: Sim, command: Brew) -> Iterator[Part]:
    """One key between a clean drink and a flask that is only for throwing."""
    known = _known(sim, command)
    harmful = tuple(key for key, virtue in known.items() if virtue.harmful)
    helpful = tuple(key for key in known if key not in harmful)
    if harmful and helpful:
        is_for_throwing = command.boiled_off == helpful
        label = "the helpful, to drink" if is_for_throwing else "the harmful, to throw"
        turned = replace(command, boiled_off=harmful if is_for_throwing else helpful)
        offer = _offer(sim, turned, "")
        yield Part(f"Keep only {label}", percent(offer.chance or 0), "", (offer,))


def _forecast(sim: Sim, command: Brew) -> str:
    potion, sentences = _potion(sim, command), []
    if potion:
        effects = item_effects_text(sim, potion.effects, brief=True)
        sentences.append(f"{capital(potion.name)}: {effects}.")
    if unstudied := [sim.content.items[key].name for key in _unstudied(sim, command)]:
        also = "also " if potion else ""
        sentences.append(f"It will {also}have what is in the {listed(unstudied, 'and the')}.")
    return " ".join(sentences)


def bench(sim: Sim, command: Brew) -> Bench:
    detail = "Drink it, or throw it to splash radius 1. Failure wastes both ingredients. "
    detail += "Either way you learn their virtues."
    if critical := _check(sim, command).critical_chance:
        detail += f" Critical ({percent(critical)}): {CRITICAL_FLASKS} flasks."
    (offer,) = priced(sim, _offer(sim, command, "Brew it", detail), plan, Request())
    parts = (
        _ingredient_part(sim, command, "first", command.second),
        _ingredient_part(sim, command, "second", command.first),
        *_turning_part(sim, command),
        *_virtue_parts(sim, command),
    )
    return Bench("Brew your own", _forecast(sim, command), offer, parts)


VERB = Verb(Brew, plan, offers_anywhere=offers_anywhere, bench=bench)
