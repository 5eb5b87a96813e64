"""The questions before a run: its ruleset, its name and seed, and its difficulty."""

from collections.abc import Callable
from functools import partial

from game.core.rng import clean_seed
from game.core.text import capital
from game.modding.campaigns import Playable, content_to_play
from game.modding.library import rulesets
from game.play.offered_difficulties import OfferedDifficulty, offered_difficulties
from game.play.rulesets import refusals
from game.saves import player_runs
from game.saves.run import Run
from game.ui.modes.dialogs import Field, Form
from game.ui.modes.menu import Menu, MenuItem
from game.ui.shell import Shell


def choose_ruleset(
    shell: Shell, then: Callable[[str], object], playable: list[str] | None = None
) -> None:
    """Among those that are `playable`, or all. With only one there is nothing to ask."""
    offered = [each for each in rulesets() if playable is None or each[0] in playable]
    if len(offered) == 1:
        then(offered[0][0])
        return
    entries = [MenuItem(name, partial(then, key), detail=blurb) for key, name, blurb in offered]
    shell.push(Menu(shell, "Choose a ruleset", lambda: entries, detail_lines=3))


def _likely(shell: Shell, offered: list[OfferedDifficulty]) -> int:
    """The one for newcomers until a run has ended, and then the one that was played last."""
    played = [record.summary for record in shell.home.records() if not record.summary.imported]
    if all(each.state == "active" for each in played):
        is_likely = [each.is_for_newcomers for each in offered]
    else:
        last = max(reversed(played), key=lambda each: each.started).difficulty
        is_likely = [last in (each.id, each.id.partition(":")[2]) for each in offered]
    return max(range(len(offered)), key=lambda n: (is_likely[n], offered[n].is_default))


def _story(playable: Playable) -> str:
    """It is told with the last question, since a small screen's log has no room for it."""
    return " ".join(playable.content.dungeon.description.split())


def choose_difficulty(shell: Shell, playable: Playable, then: Callable[[str], object]) -> None:
    offered = offered_difficulties(playable.content)
    if len(offered) < 2:
        then("")
        return
    entries = [
        MenuItem(
            each.name,
            partial(then, each.id),
            "for a first run" if each.is_for_newcomers else "",
            f"{each.description} All of {each.adds_to} holds too."
            if each.adds_to
            else each.description,
        )
        for each in offered
    ]
    menu = Menu(shell, "Choose a difficulty", lambda: entries, detail_lines=3)
    menu.preamble = _story(playable)
    menu.focus_on(_likely(shell, offered))
    shell.push(menu)


def new_run(shell: Shell, play: Callable[[Run], object], daily: bool = False) -> None:
    # The daily dungeon is the same for everyone, so it takes no mods.
    mods = [] if daily else shell.settings.values.mods
    # Only mods can take a ruleset away, so without them the question need not wait for a load.
    set_up(shell, play, daily, content_to_play(mods) if mods else None)


def set_up(
    shell: Shell, play: Callable[[Run], object], daily: bool, loaded: Playable | None
) -> None:
    name_it = partial(_name_the_run, shell, play, daily, loaded)
    choose_ruleset(shell, name_it, loaded.content.rulesets if loaded else None)


def _name_the_run(
    shell: Shell, play: Callable[[Run], object], daily: bool, loaded: Playable | None, rules: str
) -> None:
    def named(texts: list[str]) -> None:
        seed = player_runs.daily_seed() if daily else clean_seed(texts[1])
        name, playable = player_runs.clean_name(texts[0]), loaded or content_to_play([])

        def at(difficulty: str) -> None:
            setup = player_runs.Setup(name, rules, seed, difficulty)
            form.close()
            form.attempt(partial(begin, playable, setup))

        if daily:
            at("")
        else:
            # Backing out of the list comes back to what was typed.
            shell.push(form)
            choose_difficulty(shell, playable, at)

    def begin(playable: Playable, setup: player_runs.Setup) -> None:
        content, problems = playable
        run = player_runs.start(shell.home, content, setup, daily)
        # The list of campaigns has said already which rulesets one takes.
        run.notices += problems if content.campaign else [*problems, *refusals(content)]
        play(run)

    fields = [Field("Name", default=player_runs.unused_name(shell.home))]
    if not daily:
        fields.append(Field("Seed", default=player_runs.random_seed()))
    title = "Today's dungeon" if daily else "A new run"
    if loaded and loaded.content.campaign:
        title = capital(loaded.content.campaign.name)
    form = Form(shell, title, fields, named)
    if daily:
        loaded = loaded or content_to_play([])
    if loaded and (daily or len(offered_difficulties(loaded.content)) < 2):
        form.preamble = _story(loaded)
    shell.push(form)
