"""Choosing what exploring and walking pick up, by category and by kind."""

from functools import partial

from game.api.kinds import Kind
from game.core.text import capital
from game.saves.habits import KindRule, PickupRule
from game.ui.ink import ACCENT, plain
from game.ui.modes.controller import PlayController
from game.ui.modes.discoveries import kind_label, kinds_at_hand
from game.ui.modes.menu import Menu, MenuItem
from game.ui.shortcuts import name_now

_NEXT: dict[PickupRule | None, PickupRule | None] = {
    None: "never",
    "never": "always",
    "always": None,
}
_DETAILS: dict[PickupRule | None, str] = {
    None: "Picked up if it is plainly of use to you. Choose it to change that.",
    "never": "Left where it lies, until you pick it up yourself.",
    "always": "Picked up if you have the room and strength, unless you dropped it or know of a curse.",
}


def _turn_category(controller: PlayController, category: str) -> None:
    rules = controller.habits.category_rules
    if rule := _NEXT[rules.pop(category, None)]:
        rules[category] = rule
    controller.keep_habits()


def _turn_kind(controller: PlayController, key: str, name: str) -> None:
    rules = controller.habits.kind_rules
    old = rules.pop(key, None)
    if rule := _NEXT[old.rule if old else None]:
        rules[key] = KindRule(name, rule)
    controller.keep_habits()


def _switch(controller: PlayController) -> None:
    controller.habits.picks_up = not controller.habits.picks_up
    controller.keep_habits()


def _rule_words(controller: PlayController, key: str, category: str | None) -> tuple[str, str]:
    """A kind's rule in brief and in full."""
    if own := controller.habits.kind_rules.get(key):
        return own.rule, _DETAILS[own.rule]
    rule = controller.habits.category_rules.get(category or "")
    return f"{rule}, as its category" if rule else "if useful", _DETAILS[rule]


def _kind_entry(controller: PlayController, kind: Kind) -> MenuItem:
    turn = partial(_turn_kind, controller, kind.key, kind.name)
    return MenuItem(
        kind_label(controller, kind), turn, *_rule_words(controller, kind.key, kind.category)
    )


def pickup_menu(controller: PlayController, start: Kind | None = None) -> None:
    game, habits = controller.game, controller.habits
    categories = game.item_categories()
    discovered = (each.kind for category in categories for each in category.discovered)
    kinds = {kind.key: kind for kind in (*kinds_at_hand(controller), *discovered)}
    # A kind that is out of sight keeps its line while the list is open, even once its rule has gone.
    elsewhere = {
        key: name_now(game, key, each.name)
        for key, each in habits.kind_rules.items()
        if key not in kinds
    }

    def entries() -> list[MenuItem]:
        state = "on" if habits.picks_up else "off"
        detail = "While it is off, nothing is picked up unasked, whatever the lines below say."
        made = [MenuItem("Auto-pickup", partial(_switch, controller), state, detail)]
        for category in categories:
            rule = habits.category_rules.get(category.id)
            turn = partial(_turn_category, controller, category.id)
            label = plain(f"{capital(category.name)}: every kind", ACCENT)
            made.append(MenuItem(label, turn, rule or "if useful", _DETAILS[rule]))
            made += [
                _kind_entry(controller, k) for k in kinds.values() if k.category == category.id
            ]
        for key, name in elsewhere.items():
            turn = partial(_turn_kind, controller, key, name)
            made.append(
                MenuItem(capital(game.noted(name)), turn, *_rule_words(controller, key, None))
            )
        return made

    shell = controller.shell
    menu = Menu(shell, "Auto-pickup", entries, searches=True, stays=True, keeps_map=False)
    if start:
        menu.focus_on([each.label for each in menu.entries].index(kind_label(controller, start)))
    shell.push(menu)
