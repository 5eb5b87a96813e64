"""What the options of a choice would do."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from game.api.choices import Choice, Pick
from game.api.commands import Answer
from game.api.details import Section
from game.api.events import Refused
from game.core.text import capital, counted, listed
from game.engine.actions.answer import apply_answer, pending_choice
from game.engine.effects.describing import grants_text, power_text
from game.engine.mechanics.hero import make_hero
from game.engine.sim import Sim
from game.engine.state import bind
from game.packs.schemas.base import Entry
from game.packs.schemas.grants import Grants
from game.packs.schemas.heroes import HeroBuild, HeroClass, Perk
from game.packs.schemas.powers import Power, Spell
from game.rules.builds import builds_of, class_as_built
from game.view.sheets.creatures import hero_sheet
from game.world.run import HERO


def explained(sim: Sim, choice: Choice) -> Choice:
    """A pick among content entries, with what each one does added from its data."""
    model = sim.content.format.kinds.get(choice.key)
    if model is None or not isinstance(choice, Pick):
        return choice
    entries = sim.content.all(model)
    options = (
        option._replace(detail=f"{option.detail} {_entry_text(sim, entries[option.key])}".strip())
        for option in choice.options
    )
    return choice._replace(options=tuple(options))


def _entry_text(sim: Sim, entry: Entry) -> str:
    if isinstance(entry, Spell):
        price = sim.rules.magic.cost(HERO, entry).label
        return f"{capital(entry.school)} {entry.level}, {price}. {power_text(sim, entry)}"
    if isinstance(entry, HeroClass):
        return "" if builds_of(sim.content, entry.id) else _kit_text(sim, entry)
    if isinstance(entry, HeroBuild):
        perks = [sim.content.all(Perk)[key].name for key in entry.perks]
        return _kit_text(sim, class_as_built(sim.content, entry.hero_class, entry.id), perks)
    if not isinstance(entry, Grants):
        return ""
    if not sim.world.has_hero:
        text = grants_text(sim, entry, 1)
        return f"{capital(text)}." if text else ""
    bare = entry.model_copy(update={"spells": [], "abilities": []})
    text = grants_text(sim, bare, sim.world.creature[HERO].level)
    powers = (sim.content.powers[key] for key in (*entry.spells, *entry.abilities))
    told = [_power_text(sim, each) for each in powers if each.exists_under(sim.rules.id)]
    return " ".join([f"{capital(text)}.", *told] if text else told)


def _power_text(sim: Sim, power: Power) -> str:
    price = sim.rules.magic.cost(HERO, power).label
    return f"{capital(power.name)}{f' ({price})' if price else ''}. {power_text(sim, power)}"


def _kit_text(sim: Sim, calling: HeroClass, perks: Sequence[str] = ()) -> str:
    kit = ((sim.content.items[key].name, count) for key, count in calling.kit.items() if count)
    names = (name if count == 1 else counted(count, name) for name, count in kit)
    known = f"Knows {listed(map(capital, perks))}. " if perks else ""
    return f"{known}Starts with {listed(names) or 'no gear'}."


def sheet_after(real: Sim, choice: Choice, answer: Answer) -> tuple[Section, ...]:
    """The hero's sheet, were this answered so and the rest of creation as recommended."""
    sim = bind(real.content, *deepcopy((real.run, real.world.state)))
    try:
        choice.check(replace(answer, final=False))
    except Refused:
        answer = choice.recommended
    apply_answer(sim, choice, answer)
    if not sim.world.has_hero:
        while rest := pending_choice(sim):
            apply_answer(sim, rest, rest.recommended)
        make_hero(sim)
    return hero_sheet(sim)
