"""Which deeds are worth a line in a fight, and in what order."""

from collections.abc import Iterable
from typing import NamedTuple

from game.api.commands import Do, Order
from game.api.details import Offer


class Shortlist(NamedTuple):
    # Stairs and things underfoot; each deed against the foe it suits best, best first;
    # orders; the rest.
    first: list[Offer]
    # The same deeds against other foes.
    on_others: list[Offer]


def in_a_fight(offers: Iterable[Offer]) -> Shortlist:
    """What cannot be done now, or cannot succeed, is left out."""
    usable = [offer for offer in offers if not offer.refusal and offer.chance != 0]
    best, on_others = dict[str, Offer](), list[Offer]()
    for offer in sorted(usable, key=_rank):
        if isinstance(offer.command, Do) and offer.worth is not None:
            if offer.command.deed in best:
                on_others.append(offer)
            else:
                best[offer.command.deed] = offer
    underfoot = [offer for offer in usable if not isinstance(offer.command, Do | Order)]
    orders = [offer for offer in usable if isinstance(offer.command, Order)]
    rest = [offer for offer in usable if isinstance(offer.command, Do) and offer.worth is None]
    return Shortlist([*underfoot, *best.values(), *orders, *rest], on_others)


def for_next_turn(offers: Iterable[Offer]) -> list[Offer]:
    """What only a fresh turn is needed for: each deed once, on the nearest that it suits."""
    found: dict[object, Offer] = {}
    for offer in offers:
        if offer.lacks_time and offer.chance != 0:
            command = offer.command
            found.setdefault(command.deed if isinstance(command, Do) else command, offer)
    return list(found.values())


def _rank(offer: Offer) -> tuple[bool, float]:
    """Talk that is under way, or that can be opened with no roll, comes before all else."""
    is_talk = offer.is_reply or (offer.leads_on and offer.chance is None)
    return not is_talk, -(offer.worth or 0.0)
