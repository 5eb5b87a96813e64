"""What the careful bot brews and designs."""

from collections.abc import Iterator

from game.api.commands import Plain
from game.api.details import Offer
from game.api.game import Game
from game.api.view import Scene

FOOD_TO_WORK = 24
ODDS_TO_WORK = 0.35


def worth_making(game: Game, scene: Scene, offer: Offer) -> Iterator[Plain]:
    """Only what it knows to be of use, and with food enough for the time that it takes."""
    if not offer.ware or (offer.chance or 0) < ODDS_TO_WORK or scene.hero.food_hours < FOOD_TO_WORK:
        return
    # A hard fight has time for one draught, but for several flasks.
    has_a_draught = any(
        game.item_offers(each.entity, ["help"]) for each in scene.pack if each.is_flask
    )
    if offer.ware == "help" and has_a_draught and (bench := game.bench(offer.command)):
        options = (each for part in bench.parts for each in part.options)
        yield from (each.command for each in options if each.ware in ("harm", "hinder"))
    yield offer.command
