"""Pieces that both rulesets need."""

from collections.abc import Callable, Iterable, Mapping
from operator import itemgetter
from typing import TypeVar, cast

from game.api.choices import Option, Pick
from game.api.commands import Answer
from game.api.events import Refused, Terms
from game.core.errors import suggestion
from game.core.text import capital, listed
from game.packs.content import Content, per_content
from game.packs.frozen import all_defaults
from game.packs.schemas.base import Entry, Model
from game.packs.schemas.creatures import Monster
from game.packs.schemas.powers import Spell
from game.rules.builds import hero_class
from game.world.run import HERO
from game.world.world import World

Numbers = TypeVar("Numbers", bound=Model)
_AMOUNT: Callable[[tuple[str, int]], int] = itemgetter(1)


def total(terms: Terms) -> int:
    return sum(map(_AMOUNT, terms))


def nonzero(terms: Terms) -> Terms:
    return tuple(filter(_AMOUNT, terms))


def merged(terms: Terms) -> Terms:
    """With one term for each name, and none that comes to 0."""
    sums: dict[str, int] = {}
    for name, amount in terms:
        sums[name] = sums.get(name, 0) + amount
    return nonzero(tuple(sums.items()))


def classes_with(content: Content, table: type[Model]) -> list[str]:
    return sorted(content.all(table), key=lambda key: content.classes[key].order)


def pick_entry(kind: str, title: str, entries: Iterable[Entry], recommended: str = "") -> Pick:
    """A pick keyed by a kind of content; the View adds what each entry does."""
    options = tuple(Option(each.id, capital(each.name), each.description) for each in entries)
    if all(option.key != recommended for option in options):
        recommended = options[0].key
    return Pick(kind, title, options, Answer(recommended))


def spell_choice(world: World, may_learn: Callable[[Spell], bool]) -> Pick | None:
    """A pick that is owed but has no options is asked for after every command, so it is kept."""
    key = ("spell choice", *world.profile(HERO).powers)
    if key not in world.hero_memo:
        world.hero_memo[key] = _spell_choice(world, may_learn)
    choice: Pick | None = world.hero_memo[key]
    return choice


def _spell_choice(world: World, may_learn: Callable[[Spell], bool]) -> Pick | None:
    known = world.profile(HERO).powers
    spells = [
        spell
        for spell in world.content.spells.values()
        if spell.is_taught
        and spell.id not in known
        and spell.exists_under(world.run.setup.rules)
        and may_learn(spell)
    ]
    if not spells:
        return None
    spells.sort(key=lambda spell: (-spell.level, spell.school, spell.name))
    ids = [spell.id for spell in spells]
    favourite = next((key for key in hero_class(world).favours if key in ids), "")
    return pick_entry("spell", "Learn a spell", spells, favourite)


def learn(world: World, spell: str) -> None:
    world.tables.talents[HERO].spells.append(spell)
    world.touch(HERO)


def learn_by_choice(world: World, spell: str) -> str:
    learn(world, spell)
    return f"You learn {world.content.spells[spell].name}."


def monster_numbers(
    content: Content, monster: Monster, by_role: type[Numbers], exact: type[Numbers]
) -> Numbers:
    """Its role's numbers under a ruleset, with whatever the monster's own table sets."""
    return cast(Numbers, _merged_numbers(content, monster.id, by_role, exact))


@per_content
def _merged_numbers(content: Content, key: str, by_role: type[Model], exact: type[Model]) -> Model:
    numbers = content.all(by_role).get(content.monsters[key].role) or all_defaults(by_role)
    if own := content.all(exact).get(key):
        numbers = numbers.model_copy(update={f: getattr(own, f) for f in own.model_fields_set})
    return numbers


def life_share(content: Content, monster: Monster, exact: type[Model], pool: str, size: int) -> int:
    """A pool scaled by the monster's `life`, unless its own table gives the exact number."""
    own = content.all(exact).get(monster.id)
    return size if own and pool in own.model_fields_set else size * monster.life // 100


def check_keys(given: Mapping[str, int], known: Iterable[str], what: str) -> None:
    names = list(known)
    for key in given:
        if key not in names:
            hint = suggestion(key, names) or f" Use {listed(names, 'or')}."
            raise Refused(f"There is no {what} '{key}'.{hint}")
