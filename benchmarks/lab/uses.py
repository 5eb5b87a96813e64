"""Names for what a bot did and could have done, made of ids and never of wording."""

from dataclasses import fields
from typing import NamedTuple

from benchmarks import internals
from game.api.commands import Answer, Command, Drop, Insist, PickUp
from game.api.view import Scene
from game.play.live_game import LiveGame


class Action(NamedTuple):
    # The verb and the ids among its fields, such as "cast core:spark".
    name: str
    item: str = ""


def action_of(game: LiveGame, command: Command) -> Action:
    """Ask before the command is played, since it may use its item up."""
    if isinstance(command, Insist):
        command = command.command
    words = [type(command).__name__.lower()]
    if isinstance(command, Answer) and (choice := game.view().choice):
        words.append(choice.key)
    values = {each.name: getattr(command, each.name) for each in fields(command)}
    words += [value for value in values.values() if value and isinstance(value, str)]
    item = values.get("item")
    # Carrying a thing is not using it.
    if item is None or isinstance(command, PickUp | Drop):
        return Action(" ".join(words))
    return Action(" ".join(words), internals.item_id(game, item) or "")


def on_offer(game: LiveGame, scene: Scene) -> set[Action]:
    """What the hero has for a fight, whether or not it can be used this instant."""
    offers = [*game.powers(), *game.feats(), *game.deeds()]
    for item in scene.pack:
        offers += game.item_offers(item.entity)
    return {action_of(game, offer.command) for offer in offers}
