"""One key for what would take a menu: quick slots, throwing again and swapping weapons."""

from functools import partial

from game.api.commands import Cast, Equip, Unequip, with_fields
from game.api.details import Offer
from game.api.view import ItemView
from game.assist import moves
from game.core.text import capital, plural, your
from game.saves.habits import Shortcut
from game.ui.modes import offers
from game.ui.modes.controller import PlayController
from game.ui.modes.cursor import Aiming
from game.ui.modes.menu import Menu, MenuItem
from game.ui.modes.slot_menu import fill_slot
from game.ui.shortcuts import SLOTS, item_offer, name_now, slot_action, ways_to_use
from game.ui.tailored import SHIELD_SLOT, WEAPON_SLOTS


def power_offer(controller: PlayController, power: str | None) -> Offer | None:
    powers = controller.game.powers()
    return next(
        (o for o in powers if isinstance(o.command, Cast) and o.command.power == power), None
    )


def _say_none_left(controller: PlayController, shortcut: Shortcut) -> None:
    name = name_now(controller.game, shortcut.key, shortcut.name)
    name = name.removeprefix("the ") if shortcut.verb == "equip" else plural(name)
    controller.log.say(f"You have no {controller.game.noted(name)} now.", "warning")


def _let_key_confirm(controller: PlayController, action: str) -> None:
    if isinstance(mode := controller.shell.mode, Aiming):
        mode.opened_by = action


def use_slot(controller: PlayController, number: int) -> None:
    game, scene, shortcut = controller.game, controller.scene, controller.habits.slots.get(number)
    if shortcut is None:
        _choose_for_slot(controller, number)
    elif shortcut.verb == "cast":
        if offer := power_offer(controller, shortcut.key):
            offers.make_move(controller, moves.aimed(game, scene, offer, game.last_struck))
        else:
            controller.log.say(f"{shortcut.name} is not among your powers now.", "warning")
    elif (found := item_offer(game, scene, shortcut)) is None:
        _say_none_left(controller, shortcut)
    elif isinstance(found[1].command, Unequip):
        controller.log.say(f"{capital(your(found[0].name))} is in use already.")
    else:
        offers.take(controller, found[1], f"{found[1].label}: {found[0].name}")
    _let_key_confirm(controller, slot_action(number))


def slots_menu(controller: PlayController) -> None:
    looks, entries = {each.number: each for each in controller.slots()}, []
    for number in SLOTS:
        label = capital(looks[number].words) if number in looks else "Empty"
        choose = partial(_choose_for_slot, controller, number)
        key = controller.shell.keymap.key(slot_action(number))
        entries.append(MenuItem(label, choose, key, key=str(number)))
    controller.shell.push(Menu(controller.shell, "Quick slots", lambda: entries))


def _choose_for_slot(controller: PlayController, number: int) -> None:
    def empty() -> None:
        del controller.habits.slots[number]
        controller.keep_habits()
        controller.log.say(f"Quick slot {number} is empty.")

    fill = partial(fill_slot, controller, number)
    entries = [
        MenuItem(offer.label, partial(fill, offer), offer.cost, offer.detail)
        for offer in controller.game.powers()
    ]
    for item in sorted(controller.scene.pack, key=lambda each: each.slot is not None):
        for offer in ways_to_use(controller.game, item):
            verb = offer.label.lower()
            if isinstance(offer.command, Equip | Unequip):
                verb = "ready" if item.slot in WEAPON_SLOTS else "put on"
            detail = partial(offers.item_lines, controller, item.entity)
            entries.append(
                MenuItem(f"{capital(verb)} {item.name}", partial(fill, offer), "", detail)
            )
    if number in controller.habits.slots:
        entries.append(MenuItem("Nothing: empty the slot", empty))
    controller.shell.push(
        Menu(
            controller.shell,
            f"Put in quick slot {number}",
            lambda: entries,
            searches=True,
            empty="You have no power or item for it.",
        )
    )


def throw_again(controller: PlayController) -> None:
    """At the same foe while that can be done; otherwise it is aimed afresh."""
    game, scene, shortcut = controller.game, controller.scene, controller.habits.last_thrown
    if shortcut is None:
        offers.throw_menu(controller)
    elif (found := item_offer(game, scene, shortcut)) is None:
        _say_none_left(controller, shortcut)
    else:
        item, offer = found
        at = next((foe.at for foe in scene.foes if foe.entity == game.last_target), None)
        command = with_fields(offer.command, {"at": at})
        if at and not game.aim(command).refusal:
            controller.submit(command)
        else:
            offers.take(controller, offer, f"{offer.label}: {item.name}", at)
            _let_key_confirm(controller, "throw_again")


class WeaponSwap:
    def __init__(self, controller: PlayController) -> None:
        self.controller = controller
        # A weapon that is back in hand, and its shield that is not yet.
        self._half_done: tuple[int, int] | None = None

    def _idle(self) -> list[ItemView]:
        return [each for each in self.controller.scene.pack if each.slot and not each.worn]

    def swap(self) -> None:
        controller, idle = self.controller, self._idle()
        if shield := self._shield_due():
            controller.submit(Equip(shield.entity))
            return
        other = [each for each in idle if each.entity in controller.habits.other_arms]
        weapons = [each for each in other if each.slot in WEAPON_SLOTS] or [
            each for each in idle if each.slot in WEAPON_SLOTS and each.rating
        ]
        shield = next((each for each in other if each.slot == SHIELD_SLOT), None)
        if len(weapons) == 1:
            self._ready(weapons[0], shield)
        elif weapons:
            entries = [
                offers.item_entry(controller, each, partial(self._ready, each, None))
                for each in weapons
            ]
            controller.shell.push(
                Menu(controller.shell, "Swap to", lambda: entries, detail_lines=3)
            )
        else:
            controller.log.say("You carry no other weapon that you can use.")

    def _shield_due(self) -> ItemView | None:
        weapon, shield = self._half_done or (None, None)
        pack = self.controller.scene.pack
        in_use = [each for each in pack if each.worn]
        if all(each.entity != weapon for each in in_use) or any(
            each.slot == SHIELD_SLOT for each in in_use
        ):
            self._half_done = None
            return None
        return next((each for each in pack if each.entity == shield), None)

    def _ready(self, weapon: ItemView, shield: ItemView | None) -> None:
        controller, mode = self.controller, self.controller.shell.mode
        self._half_done = (weapon.entity, shield.entity) if shield else None
        if not controller.submit(Equip(weapon.entity)) or controller.shell.mode is not mode:
            return
        if shield is None or self._shield_due() is None:
            return
        # Each piece takes an action, and one key must not give foes two.
        if controller.scene.threats or controller.scene.hero.in_combat:
            key = controller.shell.keymap.key("swap")
            controller.log.say(f"[{key}] again takes up {your(shield.name)}.")
        else:
            controller.submit(Equip(shield.entity))
