"""An offer as a line of a menu."""

from collections.abc import Callable

from game.api.details import Offer
from game.core.text import percent
from game.ui.modes.menu import MenuItem


def entry_of(offer: Offer, choose: Callable[[], object]) -> MenuItem:
    odds = f"{offer.skill} {percent(offer.chance)}" if offer.chance is not None else offer.skill
    return MenuItem(
        offer.label,
        choose,
        "  ".join(filter(None, (odds, offer.cost))),
        offer.detail,
        offer.refusal,
    )
