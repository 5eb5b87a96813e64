"""An offer as a line of a menu."""

from collections.abc import Callable, Iterable
from functools import partial

from game.api.commands import Wait
from game.api.details import Offer
from game.core.text import percent
from game.ui.modes.controller import PlayController
from game.ui.modes.menu import MenuItem


def entry_of(offer: Offer, choose: Callable[[], object]) -> MenuItem:
    odds = f"{offer.skill} {percent(offer.chance)}" if offer.chance is not None else offer.skill
    return MenuItem(
        offer.label,
        choose,
        "  ".join(filter(None, (odds, offer.cost, "next turn" if offer.lacks_time else ""))),
        offer.detail,
        offer.refusal,
    )


def ending_the_turn(controller: PlayController, offers: Iterable[Offer]) -> list[MenuItem]:
    """A line for that, if any of the offers is waiting for the next turn."""
    why = next((offer.refusal for offer in offers if offer.lacks_time), None)
    if why is None:
        return []
    return [MenuItem("End your turn", partial(controller.submit, Wait()), detail=why, key=".")]
