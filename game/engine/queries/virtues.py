"""Which virtues the seed has dealt to each ingredient, and which of them the hero knows."""

from game.core.rng import Stream
from game.engine.sim import Sim
from game.packs.content import Content, per_content
from game.packs.schemas.making import Virtue


@per_content
def _dealt(content: Content, seed: str, ruleset: str) -> dict[str, list[Virtue]]:
    if content.dungeon.brewing is None:
        return {}
    stream, dealt = Stream.named(seed, "virtues"), dict[str, list[Virtue]]()
    ingredients = stream.shuffled([key for key, kind in content.items.items() if kind.ingredient])
    virtues = [each for each in content.all(Virtue).values() if each.exists_under(ruleset)]
    for is_harmful in (False, True):
        deck = stream.shuffled([each for each in virtues if each.harmful == is_harmful])
        # When mods bring more ingredients than there are virtues, the deck comes round again.
        for number, key in enumerate(ingredients if deck else ()):
            dealt.setdefault(key, []).append(deck[number % len(deck)])
    return dict(sorted(dealt.items()))


def virtues_by_ingredient(sim: Sim) -> dict[str, list[Virtue]]:
    return _dealt(sim.content, sim.run.setup.seed, sim.rules.id)


def is_unstudied(sim: Sim, kind: str) -> bool:
    return kind in virtues_by_ingredient(sim) and kind not in sim.run.studied


def known_virtues(sim: Sim, kind: str) -> list[Virtue]:
    return virtues_by_ingredient(sim).get(kind, []) if kind in sim.run.studied else []
