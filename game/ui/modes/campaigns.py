"""The list of campaigns behind the title screen."""

from collections.abc import Callable
from functools import cache, partial

from game.core.errors import GameError
from game.core.text import capital
from game.modding.campaigns import Listing, Playable, available_campaigns, content_to_play
from game.play.rulesets import refusals
from game.ui.ink import BAD, DIM, Row, plain
from game.ui.modes.dialogs import notice
from game.ui.modes.menu import Menu, MenuItem
from game.ui.shell import Shell


def show_campaigns(shell: Shell, then: Callable[[Playable], object]) -> None:
    # Loading takes a moment, so each waits until the cursor is on it.
    @cache
    def loaded(campaign: Listing) -> Playable | GameError:
        try:
            return content_to_play(shell.settings.values.mods, (), campaign)
        except GameError as error:
            return error

    def detail(campaign: Listing) -> list[Row]:
        rows, result = [plain(campaign.description, DIM)], loaded(campaign)
        if isinstance(result, GameError):
            first = str(result).split("\n")[0]
            return [plain(f"It cannot be played: {first}", BAD), *rows]
        return [*rows, *map(plain, refusals(result.content))]

    def choose(campaign: Listing) -> None:
        result = loaded(campaign)
        if isinstance(result, GameError):
            notice(shell, "This campaign cannot be played", str(result).split("\n"))
        else:
            menu.close()
            then(result)

    entries = [
        MenuItem(capital(each.name), partial(choose, each), each.id, partial(detail, each))
        for each in available_campaigns()
    ]
    empty = "None. Add one with `everdelve mod install PATH`."
    menu = Menu(shell, "Campaigns", lambda: entries, stays=True, empty=empty, detail_lines=5)
    shell.push(menu)
