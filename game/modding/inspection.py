"""An entry as it was resolved: who set each field, and what each ruleset makes of it."""

from collections.abc import Iterator
from dataclasses import dataclass

from game.api.details import Line, Section
from game.core.errors import UsageError, suggestion
from game.core.text import capital, listed
from game.engine.effects.describing import (
    FLAGS,
    grants_text,
    power_text,
    status_text,
    triggers_text,
)
from game.engine.mechanics import items
from game.engine.sim import Sim
from game.modding.glossary import event_table, term_tables
from game.packs.content import Content, bare
from game.packs.load import Loaded
from game.packs.schemas.creatures import Status
from game.packs.schemas.grants import NEUTRAL_STATS, Grants
from game.packs.scripts import watches_of
from game.packs.source import Table, clean_id
from game.play.arena import arena
from game.play.bestiary import Bestiary
from game.play.heroes import Build, bare_sheet, first_build
from game.rules.registry import RULESETS
from game.view.sheets.items import item_sheet
from game.world.components import Item
from game.world.run import HERO


@dataclass(frozen=True)
class Field:
    key: str
    value: object
    pack: str
    source: str


def matching(loaded: Loaded, typed: str) -> list[tuple[str, str]]:
    """The (kind, id) of each entry with this id. It may be given as KIND.ID."""
    kind, _, name = clean_id(typed).rpartition(".")
    found = [
        key for key in loaded.sources if name in (key[1], bare(key[1])) and kind in ("", key[0])
    ]
    for each in {kind for kind, _ in found}:
        if len(ids := [full for kind, full in found if kind == each]) > 1:
            raise UsageError(f"'{typed}' could be {listed(ids, 'or')}. Give the full id.")
    if not found:
        hint = suggestion(name, (bare(full) for _, full in loaded.sources))
        raise UsageError(f"No entry has the id '{typed}'.{hint} For a mod's entry, add --mod DIR.")
    return found


def fields(table: Table, prefix: str = "") -> Iterator[Field]:
    for key, value in table.items():
        if isinstance(value, Table) and value:
            yield from fields(value, f"{prefix}{key}.")
        else:
            origin = table.origins[key]
            yield Field(prefix + key, value, origin.file.pack, str(origin))


def _stand_in(content: Content, rules: str) -> Sim:
    """A first-level hero, to whom the ruleset can describe things."""
    return arena(content, first_build(content, rules), "0").sim


def numbers(content: Content, rules: str, kind: str, key: str) -> tuple[Section, ...]:
    if rules not in content.rulesets:
        return ()
    entry = content.all(content.format.kinds[kind])[key]
    if kind == "monster":
        return Bestiary(content, rules).page(key)[1:]
    if kind == "class":
        if key not in RULESETS[rules].classes(content):
            return ()
        derived = bare_sheet(content, Build(rules, key), 1, {})["derived"]
        lines = tuple(Line(name, str(value)) for name, value in derived.items())
        return (Section("With no gear", lines),)
    sim = _stand_in(content, rules)
    if kind == "item":
        items.make_known(sim, content.items[key])
        return item_sheet(sim, items.create(sim, Item(key)))
    if power := content.powers.get(key) if kind in ("spell", "ability") else None:
        text = f"{sim.rules.magic.cost(HERO, power).label or 'A turn'}. {power_text(sim, power)}"
    elif isinstance(entry, Grants):
        text = (
            status_text(sim, entry, 1) if isinstance(entry, Status) else grants_text(sim, entry, 1)
        )
    elif watches_of(entry) and (told := triggers_text(sim, entry, 1)):
        text = told
    else:
        return ()
    return (Section("At level 1", (Line("", note=capital(text)),)),)


def vocabulary(content: Content) -> tuple[dict[str, str], dict[str, str], list[str]]:
    """What each flag, stat, term and event means, for the reference."""
    sims = {kind.name: _stand_in(content, rules) for rules, kind in RULESETS.items()}
    stats = {}
    for stat in content.format.words["stat"]:
        sample = Grants.model_construct(bonus={stat: 1})
        meanings = {
            name: text for name, sim in sims.items() if (text := grants_text(sim, sample, 1))
        }
        alike = stat in NEUTRAL_STATS and len(set(meanings.values())) == 1
        stats[stat] = (
            next(iter(meanings.values()))
            if alike
            else "; ".join(f"{name}: {text}" for name, text in meanings.items())
        )
    return (
        {str(flag): text for flag, text in FLAGS.items()},
        stats,
        [*term_tables(), *event_table()],
    )
