"""Options, keys and mods. Each change is written to settings.toml at once."""

from functools import partial
from typing import get_args

from game.core.errors import GameError
from game.core.text import listed
from game.modding.campaigns import Listing, campaigns_in, campaigns_of, select
from game.modding.library import (
    CLASH_HEADING,
    About,
    available_mods,
    content_and_clashes,
    describe_mods,
)
from game.saves.settings import ThemeName
from game.ui.ink import BAD, plain
from game.ui.keymap import key_problem, shown
from game.ui.modes.dialogs import notice
from game.ui.modes.menu import Menu, MenuItem
from game.ui.parts import Dialog
from game.ui.shell import CLOSE_KEYS, Hints, Mode, Shell

DANGER_STEPS = (0, 1, 5, 10, 25)
SWITCHES = {
    "ascii": ("ASCII only", "For terminals and fonts that lack the drawing characters."),
    "animations": (
        "Animations",
        "A brief flash for shots, spells and long moves. It never delays a key.",
    ),
    "arithmetic": (
        "Arithmetic in the log",
        "Each roll's sum beside its message. The log and the last rolls always have it.",
    ),
    "cursor": (
        "Show the cursor",
        "The terminal's own, on whatever has the focus, for magnifiers and braille displays.",
    ),
    "tips": ("Tips", "Each is shown once. Switching them on starts them again."),
}


def change(shell: Shell, **changes: object) -> None:
    try:
        shell.settings.change(**changes)
    except GameError as error:
        notice(shell, "Not saved", [str(error), *shell.settings.problems])


class _Switches(Menu):
    def press(self, key: str) -> None:
        super().press("enter" if key in ("left", "right", "space") else key)


def show_options(shell: Shell) -> None:
    def switch(name: str, value: bool) -> None:
        if name == "tips" and value:
            shell.tips_seen.clear()
        change(shell, **{name: value})

    def entries() -> list[MenuItem]:
        values, themes = shell.settings.values, get_args(ThemeName)
        theme = themes[(themes.index(values.theme) + 1) % len(themes)]
        danger = next((step for step in DANGER_STEPS if step > values.danger_percent), 0)
        return [
            MenuItem(
                "Theme",
                partial(change, shell, theme=theme),
                values.theme,
                ", ".join(themes).capitalize() + ".",
            ),
            *(
                MenuItem(
                    label,
                    partial(switch, name, not getattr(values, name)),
                    "on" if getattr(values, name) else "off",
                    detail,
                )
                for name, (label, detail) in SWITCHES.items()
            ),
            MenuItem(
                "Warn of death next turn",
                partial(change, shell, danger_percent=danger),
                f"from {values.danger_percent}%" if values.danger_percent else "never",
                "Stops you when the foes in sight have this chance of killing you in one turn.",
            ),
            MenuItem(
                "Keys…",
                partial(show_keys, shell),
                "",
                "They can also be set in settings.toml, in your saves folder.",
            ),
        ]

    shell.push(_Switches(shell, "Options", entries, stays=True, keeps_map=False))


class Rebinding(Mode):
    def __init__(self, menu: Menu, action: str) -> None:
        super().__init__(menu.shell)
        self.menu = menu
        self.action = menu.shell.keymap.actions[action]
        self.problem = ""

    def press(self, key: str) -> None:
        if key in CLOSE_KEYS:
            self.close()
        elif problem := key_problem(key):
            self.problem = problem
        else:
            self.close()
            held = self.action.keys
            keys = [each for each in held if each != key] if key in held else [key, *held]
            changed = self.shell.keymap.bind(self.action.id, keys)
            change(self.shell, keys=self.shell.settings.values.keys | changed)
            self.menu.reload()

    def describe(self) -> Dialog:
        held = " ".join(map(shown, self.action.keys)) or "none"
        text = f"Its keys: {held}. Press a key to add it, or one of these to remove it."
        problem = [plain(self.problem, BAD)] if self.problem else []
        return Dialog(self.action.name, above=[text], detail=problem)

    def hints(self) -> Hints:
        return [("any key", "add or remove"), ("Esc", "cancel")]


def show_keys(shell: Shell) -> None:
    def entries() -> list[MenuItem]:
        return [
            MenuItem(each.name, partial(rebind, each.id), " ".join(map(shown, each.keys)))
            for each in shell.keymap.actions.values()
        ]

    def rebind(action: str) -> None:
        shell.push(Rebinding(menu, action))

    menu = Menu(shell, "Keys", entries, searches=True, stays=True, keeps_map=False)
    shell.push(menu)


def _mod_detail(about: About, campaigns: list[Listing], is_campaign: bool) -> str:
    names = listed(each.name for each in campaigns) if campaigns else ""
    if is_campaign:
        use = f"It needs no switch: play {names} from Campaigns at the title screen."
    else:
        use = f"It applies to new runs of {names}." if names else "It applies to new runs."
    parts = [about.description, use]
    if about.license:
        parts.append(f"License: {about.license}.")
    if about.homepage:
        parts.append(f"Homepage: {about.homepage}")
    return " ".join(filter(None, parts))


def show_mods(shell: Shell) -> None:
    def toggle(mod: str) -> None:
        enabled = shell.settings.values.mods
        wanted = [each for each in enabled if each != mod] if mod in enabled else [*enabled, mod]
        clashes: list[str] = []
        try:
            if mod in wanted:
                campaign = next(iter(campaigns[mod]), None)
                chosen = select((each for each in wanted if each in mods), campaign)
                _, clashes = content_and_clashes(chosen.mods, chosen.campaign)
        except GameError as error:
            notice(shell, "This mod cannot be switched on", str(error).split("\n"))
        else:
            change(shell, mods=wanted)
            if clashes:
                notice(shell, CLASH_HEADING, clashes)

    def entries() -> list[MenuItem]:
        enabled = shell.settings.values.mods
        return [
            MenuItem(
                about.name,
                None if mod in holders else partial(toggle, mod),
                "campaign" if mod in holders else "on" if mod in enabled else "off",
                _mod_detail(about, campaigns[mod], mod in holders),
            )
            for mod, about in mods.items()
        ]

    mods, folders = describe_mods(), available_mods()
    campaigns = dict(zip(folders, campaigns_of(map(str, folders.values())).values(), strict=True))
    holders = [mod for mod, folder in folders.items() if campaigns_in(folder)]
    shell.push(
        Menu(
            shell,
            "Mods",
            entries,
            stays=True,
            empty="None. Add one with `everdelve mod install PATH`.",
        )
    )
