"""Names for what a bot did and could have done, made of ids and never of wording."""

from dataclasses import fields
from typing import NamedTuple

from benchmarks import internals
from game.api.commands import Answer, Command, Drop, Insist, PickUp, Step
from game.api.view import Scene
from game.assist import moves
from game.core.grid import distance
from game.play.live_game import LiveGame


class Action(NamedTuple):
    # The verb and the ids among its fields, such as "cast core:spark".
    name: str
    item: str = ""

    @property
    def rows(self) -> "set[Action]":
        """Its row among the actions, and its row among the items if it has one."""
        return {Action(self.name), self}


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


def open_now(game: LiveGame, scene: Scene, chosen: Command) -> set[Action]:
    """What the hero could do in place of the chosen command. Powers and items need a foe."""
    offers = list(game.deeds(only_here=isinstance(chosen, Step)))
    if threats := scene.threats:
        gap = distance(scene.hero.at, threats[0].at)
        offers += [
            each.offer for each in moves.ranked(game, scene) if each.at or not each.offer.range
        ]
        for item in scene.pack:
            if item.is_for_fights:
                found = game.item_offers(item.entity)
                offers += [offer for offer in found if not 0 < offer.range < gap]
    return {action_of(game, offer.command) for offer in offers if not offer.refusal}
