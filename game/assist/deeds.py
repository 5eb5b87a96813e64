"""Which deeds are worth a line in a fight, and in what order."""

from collections.abc import Iterable

from game.api.commands import Do
from game.api.details import Offer


def in_a_fight(offers: Iterable[Offer]) -> list[Offer]:
    """Stairs and things underfoot, then what can be done to foes with the best first, then the rest.

    Of one deed on several foes of a name, only the best is kept, since their lines would read alike.
    """
    plain, rest = list[Offer](), list[Offer]()
    on_foes: dict[str, Offer] = {}
    for offer in offers:
        if offer.refusal or offer.chance == 0:
            continue
        if offer.worth is None:
            (rest if isinstance(offer.command, Do) else plain).append(offer)
        elif offer.label not in on_foes or _rank(offer) < _rank(on_foes[offer.label]):
            on_foes[offer.label] = offer
    return [*plain, *sorted(on_foes.values(), key=_rank), *rest]


def _rank(offer: Offer) -> tuple[bool, float]:
    return not (offer.is_reply or (offer.leads_on and offer.chance is None)), -(offer.worth or 0.0)
