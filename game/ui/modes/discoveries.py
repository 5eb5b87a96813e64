"""The list of what has been identified, and the player's notes and guesses on what has not."""

from collections.abc import Iterable
from functools import partial
from string import ascii_letters

from game.api.details import Line, Section
from game.api.kinds import ItemCategory, Kind
from game.core.text import capital, plural
from game.saves.habits import LONGEST_NOTE
from game.ui.ink import TEXT, Ink, Row
from game.ui.modes.controller import PlayController
from game.ui.modes.dialogs import Field, Form, Page
from game.ui.modes.menu import Menu, MenuItem


def kinds_at_hand(controller: PlayController) -> list[Kind]:
    """Those in the pack, and then those seen on this floor."""
    scene = controller.scene
    entities = [item.entity for item in scene.pack] + [thing.entity for thing in scene.things]
    finds = filter(None, map(controller.game.find_of, entities))
    return list(dict.fromkeys(find.kind for find in finds))


def kind_label(controller: PlayController, kind: Kind) -> Row:
    return (f"{kind.glyph} ", Ink(kind.color)), (controller.game.noted(kind.name), TEXT)


def _unknown_kinds(controller: PlayController) -> list[Kind]:
    """With those that have a note, wherever they are by now."""
    game = controller.game
    known = {each.kind.key for category in game.item_categories() for each in category.discovered}
    kinds = {kind.key: kind for kind in kinds_at_hand(controller) if not kind.is_known}
    for key, note in controller.habits.notes.items():
        if key not in known:
            kinds.setdefault(key, Kind(key, key, note.glyph, note.color, note.category, False))
    return list(kinds.values())


def _sections(category: ItemCategory, seen: Iterable[str]) -> list[Section]:
    parts = {
        "Known": [Line(capital(each.kind.name), note=each.summary) for each in category.discovered],
        "Seen, and not yet known": [Line(capital(name)) for name in seen],
        "Still to discover": [Line(capital(name)) for name in category.undiscovered],
    }
    return [Section(title, tuple(lines)) for title, lines in parts.items() if lines]


def show_discoveries(controller: PlayController) -> None:
    unknown, tabs = _unknown_kinds(controller), {}
    for category in controller.game.item_categories():
        seen = [controller.game.noted(k.name) for k in unknown if k.category == category.id]
        if category.discovered or category.undiscovered:
            tabs[capital(plural(category.name))] = partial(_sections, category, seen)
    if tabs:
        controller.shell.push(Page(controller.shell, "Discoveries", tabs=tabs))
    else:
        controller.log.say("Nothing here needs to be identified.")


def notes_menu(controller: PlayController) -> None:
    """What is carried goes by its own letter."""
    letters = {
        find.kind.key: item.letter
        for item in controller.scene.pack
        if (find := controller.game.find_of(item.entity))
    }
    spare = (each for each in ascii_letters if each not in letters.values())
    entries = [
        MenuItem(
            kind_label(controller, kind),
            partial(note_menu, controller, kind),
            key=letters.get(kind.key) or next(spare, " "),
        )
        for kind in _unknown_kinds(controller)
    ]
    empty = "You have no unknown item, and have seen none on this floor."
    controller.shell.push(Menu(controller.shell, "Note or guess", lambda: entries, empty=empty))


def _set_note(controller: PlayController, kind: Kind, text: str) -> None:
    controller.habits.set_note(kind, text)
    controller.keep_habits()
    if kind.key in controller.habits.notes:
        controller.log.say(f"Noted: {controller.game.noted(kind.name)}.")
    else:
        controller.log.say(f"The {kind.name} has no note.")


def _guess_at(name: str) -> str:
    """The category goes without saying."""
    return f"{(name.partition(' of ')[2] or name)[: LONGEST_NOTE - 1]}?"


def note_menu(controller: PlayController, kind: Kind) -> None:
    shell, note = controller.shell, controller.habits.notes.get(kind.key)
    write = partial(_set_note, controller, kind)
    field = Field("Note", note.text if note else "", longest=LONGEST_NOTE)
    form = Form(shell, capital(kind.name), [field], lambda texts: write(texts[0]))
    entries = [MenuItem("Write a note…", partial(shell.push, form))]
    if note:
        entries.append(MenuItem("Remove the note", partial(write, "")))
    others = {each.text: key for key, each in controller.habits.notes.items()}
    unknown = {each.key for each in _unknown_kinds(controller) if each.category == kind.category}
    for category in controller.game.item_categories():
        for name in category.undiscovered if category.id == kind.category else ():
            holder = others.get(_guess_at(name))
            taken = f"your guess for the {holder}" if holder in unknown else ""
            entries.append(MenuItem(f"Guess: {name}", partial(write, _guess_at(name)), taken))
    title = capital(controller.game.noted(kind.name))
    shell.push(Menu(shell, title, lambda: entries, searches=True))
