"""Menus of what the hero can do, and taking up one of them."""

from collections.abc import Callable, Sequence
from functools import partial

from game.api.commands import Cast, Do, Drop, Order, Plain, Sleep, Step, Throw, Use, with_fields
from game.api.details import Offer
from game.api.kinds import Kind
from game.api.view import ItemView, Scene
from game.assist import deeds, moves
from game.assist.clutter import is_upgrade
from game.core.clock import HOUR
from game.core.grid import Pos
from game.core.text import capital, with_article
from game.ui.ink import DIM, GOOD, TEXT, Ink, Row, plain
from game.ui.modes.bench import BenchMenu
from game.ui.modes.controller import PlayController
from game.ui.modes.cursor import Aiming
from game.ui.modes.dialogs import AskAmounts
from game.ui.modes.discoveries import note_menu
from game.ui.modes.menu import Menu, MenuItem
from game.ui.modes.offer_lines import ending_the_turn, entry_of
from game.ui.modes.pickup import pickup_menu
from game.ui.modes.slot_menu import SlotMenu
from game.ui.parts import Line, lines_of
from game.ui.shortcuts import ways_to_use
from game.ui.surroundings import exact_place
from game.ui.tailored import WEAPON_SLOTS
from game.ui.wording import without_rule_numbers

_ITEM_KEYS: dict[type, str] = {Drop: "d", Throw: "t", Use: "u"}
_IDLE_ORDERS = {
    "a": ("Attack that", "There is no foe in sight."),
    "f": ("Follow me", "They are following you already."),
    "s": ("Stay here", "They are staying already."),
}


def take(controller: PlayController, offer: Offer, title: str = "", at: Pos | None = None) -> None:
    """Ask whatever the offer still needs, and play it."""
    title = title or offer.label
    if offer.refusal:
        controller.log.say(without_rule_numbers(offer.refusal), "warning")
    elif bench := controller.game.bench(offer.command):
        controller.shell.push(BenchMenu(controller, bench))
    elif offer.range:
        at_foes = offer.intent not in ("heal", "help") or isinstance(offer.command, Throw)
        controller.shell.push(
            Aiming(controller, title, offer.command, offer.range, at_foes, offer.amounts, at)
        )
    elif offer.amounts:

        def explain(values: dict[str, int]) -> str:
            aim = controller.game.aim(with_fields(offer.command, values))
            price = f"Costs {aim.cost}." if aim.cost else ""
            is_sleep = isinstance(offer.command, Sleep)
            loss = controller.cost_of_waiting(values["hours"] * HOUR) if is_sleep else ""
            return aim.refusal or " ".join(filter(None, (loss, offer.detail, price)))

        values = {each.field: getattr(offer.command, each.field) for each in offer.amounts}
        controller.shell.push(
            AskAmounts(
                controller.shell,
                title,
                offer.amounts,
                values,
                explain,
                lambda chosen: controller.submit(with_fields(offer.command, chosen)),
            )
        )
    else:
        controller.submit(offer.command)


def offer_menu(
    controller: PlayController, title: str, offers: Sequence[Offer], empty: str = ""
) -> None:
    entries = [entry_of(offer, partial(take, controller, offer)) for offer in offers]
    controller.shell.push(
        Menu(controller.shell, title, lambda: entries, empty=empty, detail_lines=3)
    )


def make_move(controller: PlayController, move: moves.Move, title: str = "") -> None:
    command = move.offer.command
    if isinstance(command, Cast):
        controller.habits.last_power = command.power
    if move.is_settled and not move.offer.amounts:
        controller.submit(with_fields(command, {"at": move.at}))
    else:
        at = moves.best_place(controller.game, controller.scene, move)
        take(controller, move.offer, title, at)


def power_menu(controller: PlayController) -> None:
    """Each keeps its letter for the whole run, listed or not. A tool's is in capitals."""
    game, scene, habits = controller.game, controller.scene, controller.habits
    tools = {
        offer.command: (item, offer._replace(label=capital(item.name)))
        for item in scene.pack
        for offer in game.item_offers(item.entity)
        if offer.charges is not None
    }
    powers, letters = game.powers(), habits.power_letters
    if habits.give_letters(
        [each.command.power for each in powers if isinstance(each.command, Cast)]
    ):
        controller.keep_habits()

    def line(move: moves.Move) -> tuple[MenuItem, Offer]:
        entry, command = (
            entry_of(move.offer, partial(make_move, controller, move)),
            move.offer.command,
        )
        if move.odds:
            entry.note = "  ".join(filter(None, (move.odds, move.offer.cost)))
            foe = next((each for each in scene.foes if each.at == move.at), None)
            if foe and len(scene.foes) > 1:
                whom = f"{with_article(foe.name)}, {exact_place(scene, foe.at)}"
                entry.detail = f"Odds against {whom}. {move.offer.detail}"
        if isinstance(command, Cast):
            entry.key = letters.get(command.power, " ")
        else:
            item = tools[command][0]
            is_free = item.letter.islower() and item.letter.upper() not in letters.values()
            entry.key = item.letter.upper() if is_free else " "
            entry.detail = entry.detail or partial(item_lines, controller, item.entity)
        return entry, move.offer

    tool_offers = [offer for _, offer in tools.values()]
    lines = [line(move) for move in moves.ranked(game, scene, tool_offers, game.last_struck)]
    empty = "None applies just now." if powers or tools else "You know none."
    title = "Spells, moves and tools" if tools else "Spells and moves"
    menu = SlotMenu(controller, title, lines, empty=empty, detail_lines=3)
    listed = {offer.command for _, offer in lines}
    for offer in (each for each in (*powers, *tool_offers) if each.command not in listed):
        entry, _ = line(moves.Move(offer))
        entry.refusal = moves.why_unlisted(game, scene, offer)
        menu.unlisted[entry.key] = (entry, offer)
    controller.shell.push(menu)


def _told_apart(scene: Scene, offers: Sequence[Offer]) -> list[Offer]:
    """Lines that would read alike say where each is. A refused one goes if it adds nothing."""
    alike: dict[tuple[str, str], list[Offer]] = {}
    for offer in offers:
        if isinstance(offer.command, Do):
            alike.setdefault((offer.group, offer.label), []).append(offer)
    kept = []
    for offer in offers:
        twins = alike.get((offer.group, offer.label), [offer])
        twins = [each for each in twins if not each.refusal] or twins[:1]
        places = {each.command.at for each in twins if isinstance(each.command, Do)}
        if not isinstance(offer.command, Do) or places == {offer.command.at}:
            kept.append(offer)
        elif offer.command.at in places:
            place = exact_place(scene, offer.command.at)
            kept.append(offer._replace(label=f"{offer.label} ({place})"))
    return kept


def deed_menu(controller: PlayController, near: Callable[[Offer], bool] | None = None) -> None:
    """Everything that can be done here. What belongs together is one line that opens a list."""
    entries = partial(_deed_entries, controller, near)
    empty = "Nothing here is of use just now."
    menu = Menu(controller.shell, "Here you can", entries, empty=empty, detail_lines=3)
    menu.is_returned_to = True
    controller.shell.push(menu)


def _deed_entries(
    controller: PlayController, near: Callable[[Offer], bool] | None
) -> list[MenuItem]:
    # Walking into someone changes places, so only the menu which that opens needs a line for it.
    near_enough = near or (lambda offer: not isinstance(offer.command, Step))
    offers = _told_apart(controller.scene, list(filter(near_enough, controller.game.deeds())))
    on_others: list[Offer] = []
    later: list[Offer] = []
    ending = ending_the_turn(controller, offers)
    if controller.scene.threats:
        later = deeds.for_next_turn(offers)
        offers, on_others = deeds.in_a_fight(offers)
    # What can be done now comes first.
    open_to_you: list[MenuItem] = []
    closed: list[MenuItem] = []
    idle_groups: list[MenuItem] = []
    for offer in offers:
        fellows = [other for other in offers if other.group == offer.group]
        if isinstance(offer.command, Order):
            if offer is fellows[0]:
                names = "; ".join(other.label for other in fellows)
                choose = partial(order_menu, controller)
                open_to_you.append(MenuItem(f"{offer.group}…", choose, detail=names))
        elif not offer.group or (len(fellows) == 1 and not isinstance(offer.command, Do)):
            entries = closed if offer.refusal else open_to_you
            entries.append(entry_of(offer, partial(take, controller, offer)))
        elif offer is fellows[0]:
            ready = sum(not other.refusal for other in fellows)
            names = "; ".join(other.label for other in fellows)
            choose = partial(_group_menu, controller, offer.group)
            note = f"{ready} of {len(fellows)} possible now" if ready else ""
            entry = MenuItem(f"{offer.group}…", choose, note, names)
            # Whoever walks into a merchant may browse the wares without the gold for any.
            (open_to_you if ready or near else idle_groups).append(entry)
    if on_others:
        choose = partial(offer_menu, controller, "On another foe", on_others)
        open_to_you.append(MenuItem("On another foe…", choose))
    entries = open_to_you + closed
    entries += [entry_of(offer, partial(take, controller, offer)) for offer in later] + ending
    if idle_groups:
        title = "What you cannot do yet"
        idle = Menu(controller.shell, title, lambda: idle_groups)
        names = " ".join(str(each.label) for each in idle_groups)
        entries.append(
            MenuItem(plain(f"{title}…", DIM), partial(controller.shell.push, idle), "", names)
        )
    return entries


def order_menu(controller: PlayController) -> None:
    """Each order has its initial for a key, whichever others are on offer."""
    entries = []
    for offer in controller.game.deeds():
        if isinstance(offer.command, Order):
            entries.append(entry_of(offer, partial(take, controller, offer)))
            entries[-1].key = offer.command.what[0]
    if entries:
        # Every key keeps a line, so that one which does nothing says why.
        offered = {each.key for each in entries}
        entries += [
            MenuItem(label, refusal=why, key=key)
            for key, (label, why) in _IDLE_ORDERS.items()
            if key not in offered
        ]
        controller.shell.push(Menu(controller.shell, "Companions", lambda: entries))
    else:
        controller.log.say("No companion is here to hear you.")


def _group_menu(controller: PlayController, group: str) -> None:
    """It stays open, so that several things can be bought or made in a row."""

    seen: dict[Plain, Offer] = {}
    letters: dict[int | None, str] = {}
    carried_at_first = {item.entity for item in controller.scene.pack}

    def entries() -> list[MenuItem]:
        # What has gone keeps its line, so that a second press of a letter cannot buy something else.
        offers = [offer for offer in controller.game.deeds() if offer.group == group]
        now = {offer.command: offer for offer in _told_apart(controller.scene, offers)}
        seen.update(now)
        made = [
            entry(offer) if key in now else MenuItem(offer.label, refusal=why_gone(offer))
            for key, offer in seen.items()
        ]
        # A list of carried things goes by their own letters.
        letters.update((item.entity, item.letter) for item in controller.scene.pack)
        keys = [letters.get(each.item, "") if isinstance(each, Do) else "" for each in seen]
        if all(keys) and len(set(keys)) == len(keys):
            for each, key in zip(made, keys, strict=True):
                each.key = key
        return made

    def why_gone(offer: Offer) -> str:
        item = offer.command.item if isinstance(offer.command, Do) else None
        if item in carried_at_first:
            is_kept = any(each.entity == item for each in controller.scene.pack)
            return "That is done." if is_kept else "You no longer have it."
        if item is None:
            return "That is done."
        return "Sold out." if offer.gold else "That is gone."

    def entry(offer: Offer) -> MenuItem:
        made = entry_of(offer, partial(choose, offer))
        if isinstance(offer.command, Do) and (item := offer.command.item) is not None:
            made.detail = lambda: [*filter(None, [offer.detail]), *item_lines(controller, item)]
        return made

    def title() -> str:
        if any("gold" in entry.note for entry in entries()):
            return f"{group} (you have {controller.scene.hero.gold} gold)"
        return group

    def choose(offer: Offer) -> None:
        life = controller.scene.hero.life
        take(controller, offer)
        scene = controller.scene
        if controller.shell.mode is menu and (
            scene.threats or scene.hero.life < life or not any(each.choose for each in entries())
        ):
            menu.close()
        menu.title = title()

    menu = Menu(controller.shell, title(), entries, stays=True, detail_lines=3)
    controller.shell.push(menu)


def item_lines(controller: PlayController, item: int) -> list[Line]:
    """Without the first heading, which is its name."""
    return lines_of(controller.game.describe_item(item))[1:]


def item_entry(
    controller: PlayController,
    item: ItemView,
    choose: Callable[[], object],
    refusal: str | None = None,
) -> MenuItem:
    scene = controller.scene
    # A weapon is rated by its damage alone, which may not be what a caster holds one for.
    is_rival = any(each.worn and each.slot == item.slot for each in scene.pack)
    praise = "  more damage a turn" if item.slot in WEAPON_SLOTS and is_rival else "  better"
    label: Row = (
        (f"{item.glyph} ", Ink(item.color)),
        (item.name, DIM if refusal else TEXT),
        (praise if is_upgrade(scene, item) else "", GOOD),
    )
    return MenuItem(
        label,
        choose,
        "in use" if item.worn else "",
        partial(item_lines, controller, item.entity),
        refusal,
        item.letter,
    )


def fullness(controller: PlayController) -> str:
    burden = controller.game.burden()
    words = f"{len(controller.scene.pack)} of {burden.slots} places"
    if burden.most_load is None:
        return words
    return f"{words}, load {burden.load:g} of {burden.most_load:g}"


def pack_menu(controller: PlayController) -> None:
    lines = [
        (
            item_entry(controller, item, partial(_item_menu, controller, item)),
            next(iter(ways_to_use(controller.game, item)), None),
        )
        for item in controller.scene.pack
    ]
    title, empty = f"Pack: {fullness(controller)}", "You carry nothing."
    controller.shell.push(
        SlotMenu(controller, title, lines, empty=empty, detail_lines=7, keeps_map=False)
    )


def _first_has_key(key: str, entries: list[MenuItem]) -> list[MenuItem]:
    """The rest get none, since a letter by their place could be another line's."""
    for number, entry in enumerate(entries):
        entry.key = " " if number else key
    return entries


def _ways_to_study(controller: PlayController, item: ItemView) -> list[MenuItem]:
    """Those that cost nothing but time."""
    entries = []
    for offer in controller.game.deeds():
        is_of_it = isinstance(offer.command, Do) and offer.command.item == item.entity
        if is_of_it and offer.intent == "gain" and not offer.spends:
            named = offer._replace(label=offer.group or offer.label)
            entries.append(entry_of(named, partial(take, controller, offer)))
    return _first_has_key("s", entries)


def _ways_to_spend(controller: PlayController, kind: Kind) -> list[MenuItem]:
    """What can be done here that uses one up."""
    entries = {}
    for offer in controller.game.deeds():
        if offer.refusal or kind.key not in offer.needs:
            continue
        if offer.group:
            choose = partial(_group_menu, controller, offer.group)
            entries[offer.group] = MenuItem(f"{offer.group}…", choose)
        else:
            entries[offer.label] = entry_of(offer, partial(take, controller, offer))
    return _first_has_key("e", list(entries.values()))


def _item_menu(controller: PlayController, item: ItemView) -> None:
    def entries() -> list[MenuItem]:
        made = []
        for offer in controller.game.item_offers(item.entity):
            title = f"{offer.label}: {item.name}"
            entry = entry_of(offer, partial(take, controller, offer, title))
            entry.key = _ITEM_KEYS.get(type(offer.command), "w")
            entry.detail = partial(item_lines, controller, item.entity)
            made.append(entry)
        if (find := controller.game.find_of(item.entity)) is None:
            return made
        if find.kind.is_known:
            # An item's own uses come first, and dropping it is none of them.
            first_other = next((n for n, each in enumerate(made) if each.key == "d"), len(made))
            made[first_other:first_other] = _ways_to_spend(controller, find.kind)
        else:
            made += _ways_to_study(controller, item)
            note = partial(note_menu, controller, find.kind)
            made.append(MenuItem("Note or guess…", note, key="n"))
        return [
            *made,
            MenuItem("Auto-pickup…", partial(pickup_menu, controller, find.kind), key="p"),
        ]

    controller.shell.push(
        Menu(controller.shell, capital(item.name), entries, detail_lines=6, keeps_map=False)
    )


def _quick_item_menu(
    controller: PlayController, title: str, kind: type[Use] | type[Throw], empty: str
) -> None:
    """Straight to one way of using items, for those that allow it."""
    lines = []
    for item in controller.scene.pack:
        for offer in controller.game.item_offers(item.entity):
            if isinstance(offer.command, kind):
                choose = partial(take, controller, offer, f"{offer.label}: {item.name}")
                lines.append((item_entry(controller, item, choose, offer.refusal), offer))
    controller.shell.push(SlotMenu(controller, title, lines, empty=empty, detail_lines=3))


def use_menu(controller: PlayController) -> None:
    _quick_item_menu(controller, "Drink or read", Use, "You have nothing to use.")


def throw_menu(controller: PlayController) -> None:
    _quick_item_menu(controller, "Throw", Throw, "You have nothing to throw.")
