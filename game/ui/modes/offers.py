"""Menus of what the hero can do, and taking up one of them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from game.api.commands import Do, Plain, Throw, Use
from game.api.details import Offer
from game.api.view import ItemView
from game.core.text import capital, percent
from game.ui.drawing.sheets import sheet_rows
from game.ui.ink import DIM, GOOD, TEXT, Ink, Row, paragraph, plain
from game.ui.modes.cursor import Aiming
from game.ui.modes.dialogs import AskAmounts
from game.ui.modes.menu import Entry, Menu
from game.ui.modes.table import Table

_ITEM_KEYS = {"Drop": "d", "Throw": "t"}


def _with(command: Plain, values: dict[str, int]) -> Plain:
    changes: dict[str, Any] = values
    return replace(command, **changes)


def take(table: Table, offer: Offer, title: str = "") -> None:
    """Ask whatever the offer still needs, and play it."""
    title = title or offer.label
    if offer.refusal:
        table.log.say(offer.refusal, "warning")
    elif offer.range:
        at_foes = offer.intent not in ("heal", "help") or isinstance(offer.command, Throw)
        table.shell.push(Aiming(table, title, offer.command, offer.range, at_foes, offer.amounts))
    elif offer.amounts:

        def explain(values: dict[str, int]) -> str:
            aim = table.game.aim(_with(offer.command, values))
            return aim.refusal or f"{offer.detail} {f'Costs {aim.cost}.' * bool(aim.cost)}"

        values = {each.field: getattr(offer.command, each.field) for each in offer.amounts}
        table.shell.push(
            AskAmounts(
                table.shell,
                title,
                offer.amounts,
                values,
                explain,
                lambda chosen: table.submit(_with(offer.command, chosen)),
            )
        )
    else:
        table.submit(offer.command)


def entry_of(offer: Offer, choose: Callable[[], object]) -> Entry:
    odds = f"{offer.skill} {percent(offer.chance)}" if offer.chance is not None else offer.skill
    return Entry(
        offer.label,
        choose,
        "  ".join(filter(None, (odds, offer.cost))),
        offer.detail,
        offer.refusal,
    )


def offer_menu(
    table: Table,
    title: str,
    offers: Sequence[Offer],
    empty: str,
    on_take: Callable[[Offer], None] | None = None,
) -> None:
    def choose(offer: Offer) -> None:
        if on_take:
            on_take(offer)
        take(table, offer)

    entries = [entry_of(offer, partial(choose, offer)) for offer in offers]
    table.shell.push(Menu(table.shell, title, lambda: entries, empty=empty, detail_lines=4))


def deed_menu(table: Table, near: Callable[[Offer], bool] | None = None) -> None:
    """Everything that can be done here. What belongs together is one line that opens a list."""
    offers = [offer for offer in table.game.deeds() if near is None or near(offer)]
    entries: list[Entry] = []
    for offer in offers:
        fellows = [other for other in offers if other.group == offer.group]
        if not offer.group or (len(fellows) == 1 and not isinstance(offer.command, Do)):
            entries.append(entry_of(offer, partial(take, table, offer)))
        elif offer is fellows[0]:
            ready = sum(not other.refusal for other in fellows)
            names = "; ".join(other.label for other in fellows)
            entries.append(
                Entry(
                    plain(f"{offer.group}…", TEXT if ready else DIM),
                    partial(_group_menu, table, offer.group),
                    f"{ready} ready" if ready else "none ready",
                    names,
                )
            )
    entries.sort(key=lambda entry: bool(entry.refusal) or entry.note == "none ready")
    table.shell.push(Menu(table.shell, "Here you can", lambda: entries, detail_lines=4))


def _group_menu(table: Table, group: str) -> None:
    """It stays open, so that several things can be bought or made in a row."""

    seen: dict[Plain, Offer] = {}

    def entries() -> list[Entry]:
        # What has gone keeps its line, so that a second press of a letter cannot buy something else.
        now = {offer.command: offer for offer in table.game.deeds() if offer.group == group}
        seen.update(now)
        return [
            entry(offer) if key in now else Entry(offer.label, refusal="That is done.")
            for key, offer in seen.items()
        ]

    def entry(offer: Offer) -> Entry:
        made = entry_of(offer, partial(choose, offer))
        if isinstance(offer.command, Do) and (item := offer.command.item) is not None:
            made.detail = lambda width: (
                paragraph(offer.detail, width) + _item_rows(table, item, width)
            )
        return made

    def title() -> str:
        trades = any("gold" in entry.note for entry in entries())
        return group + f" (you have {table.scene.hero.gold} gold)" * trades

    def choose(offer: Offer) -> None:
        life = table.scene.hero.life
        take(table, offer)
        scene = table.scene
        if table.shell.mode is menu and (
            scene.threats or scene.hero.life < life or not any(each.choose for each in entries())
        ):
            menu.close()
        menu.title = title()

    menu = Menu(table.shell, title(), entries, stays=True, detail_lines=4)
    table.shell.push(menu)


def _item_rows(table: Table, item: int, width: int) -> list[Row]:
    return sheet_rows(table.game.describe_item(item), width)[1:]


def _item_entry(
    table: Table, item: ItemView, choose: Callable[[], object], refusal: str | None = None
) -> Entry:
    worn = {each.slot: each.rating for each in table.scene.pack if each.worn}
    better = item.slot and not item.worn and item.rating > worn.get(item.slot, 0)
    label: Row = (
        (f"{item.glyph} ", Ink(item.color)),
        (item.name, DIM if refusal else TEXT),
        ("  better" * bool(better), GOOD),
    )
    return Entry(
        label,
        choose,
        "in use" * item.worn,
        partial(_item_rows, table, item.entity),
        refusal,
    )


def pack_menu(table: Table) -> None:
    entries = [
        _item_entry(table, item, partial(_item_menu, table, item)) for item in table.scene.pack
    ]
    table.shell.push(
        Menu(table.shell, "Pack", lambda: entries, empty="You carry nothing.", detail_lines=7)
    )


def _item_menu(table: Table, item: ItemView) -> None:
    entries = []
    for offer in table.game.item_offers(item.entity):
        entry = entry_of(offer, partial(take, table, offer, f"{offer.label}: {item.name}"))
        entry.key = _ITEM_KEYS.get(offer.label, "u" if isinstance(offer.command, Use) else "w")
        entry.detail = partial(_item_rows, table, item.entity)
        entries.append(entry)
    table.shell.push(Menu(table.shell, capital(item.name), lambda: entries, detail_lines=6))


def quick_item_menu(table: Table, title: str, kind: type[Use] | type[Throw], empty: str) -> None:
    """Straight to one way of using items, for those that allow it."""
    entries = [
        _item_entry(
            table, item, partial(take, table, offer, f"{offer.label}: {item.name}"), offer.refusal
        )
        for item in table.scene.pack
        for offer in table.game.item_offers(item.entity)
        if isinstance(offer.command, kind)
    ]
    table.shell.push(Menu(table.shell, title, lambda: entries, empty=empty, detail_lines=7))
