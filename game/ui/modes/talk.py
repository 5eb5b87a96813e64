"""A dialogue: what was said, and the replies to it."""

from functools import partial

from game.api.view import TalkView
from game.core.text import capital
from game.ui.modes.controller import PlayController
from game.ui.modes.menu import Menu
from game.ui.modes.offer_lines import ending_the_turn, entry_of
from game.ui.modes.offers import take


def talk_menu(controller: PlayController, talk: TalkView) -> None:
    replies = [offer for offer in controller.game.deeds() if offer.is_reply]
    entries = [entry_of(offer, partial(take, controller, offer)) for offer in replies]
    entries += ending_the_turn(controller, replies)
    if entries:
        menu = Menu(
            controller.shell, capital(talk.speaker) or "You", lambda: entries, detail_lines=3
        )
        menu.preamble = talk.text
        menu.cursor = next((n for n, each in enumerate(entries) if not each.refusal), 0)
        controller.shell.push(menu)
