"""A turn's commands in words, such as "drink the healing potion"."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from game.api import commands as c
from game.api.commands import Command, Plain
from game.api.details import Offer
from game.api.game import Game
from game.api.view import Scene
from game.core.grid import Pos, compass, distance
from game.core.text import counted, is_proper

# More of a turn than this is left untold.
MOST_PARTS = 3
_HANDLING = {c.PickUp: "pick up", c.Drop: "drop", c.Equip: "equip", c.Unequip: "take off"}


def the(name: str) -> str:
    return name if is_proper(name) else f"the {name}"


def _uncapital(text: str) -> str:
    return text[:1].lower() + text[1:]


def _creature_at(scene: Scene, at: Pos | None) -> str | None:
    """With its direction, if another in sight has its name."""
    found = next((each for each in scene.creatures if each.at == at), None)
    if found is None:
        return None
    if sum(each.name == found.name for each in scene.creatures) > 1:
        return f"{the(found.name)} to the {compass(scene.hero.at, found.at)}"
    return the(found.name)


def _toward(scene: Scene, at: Pos | None) -> str:
    here = scene.hero.at
    if at is None or at == here:
        return ""
    if name := _creature_at(scene, at):
        return f" at {name}"
    return f" {counted(distance(here, at), 'tile')} {compass(here, at)}"


def _label(offers: Iterable[Offer], command: Plain, *fields: str) -> str | None:
    """Of the offer that this command fills in."""
    for offer in offers:
        if type(offer.command) is type(command) and all(
            getattr(offer.command, field) == getattr(command, field) for field in fields
        ):
            return offer.label
    return None


def _action(game: Game, scene: Scene, names: dict[int, str], command: Plain) -> str:
    match command:
        case c.Attack(at=at):
            return f"attack {_creature_at(scene, at) or compass(scene.hero.at, at)}"
        case c.Cast(at=at):
            return f"use {_label(game.powers(), command, 'power') or 'a power'}{_toward(scene, at)}"
        case c.Use(item=item, at=at) | c.Throw(item=item, at=at):
            verb = type(command).__name__
            label = _label(game.item_offers(item), command) or verb
            # A known scroll's offer bears the name of its spell, which is no verb.
            verb = verb if label.casefold() in names.get(item, "").casefold() else label.split()[0]
            return f"{verb.lower()} {the(names.get(item, 'item'))}{_toward(scene, at)}"
        case c.PickUp(item=item) | c.Drop(item=item) | c.Equip(item=item) | c.Unequip(item=item):
            lying = next((each.name for each in scene.things if each.entity == item), "item")
            return f"{_HANDLING[type(command)]} {the(names.get(item, lying))}"
        case c.Do():
            label = _label(game.deeds(), command, "deed", "at") or "try a deed"
            subject, colon, deed = label.partition(": ")
            return f"{_uncapital(deed)} ({_uncapital(subject)})" if colon else _uncapital(label)
        case c.Feat(key=key, amount=amount):
            # A stance's label tells how it stands, and not what it is set to.
            feats = (each for each in game.feats() if each.intent != "other")
            stance = f"set {key.replace('_', ' ')} to {amount}"
            return _uncapital(_label(feats, command, "key") or stance)
        case c.Descend():
            return exit_in_words(scene, scene.hero.at)
        case c.Order():
            return f"order your companions to {command.what}"
        case c.Answer():
            return "make a choice"
        case _:
            return type(command).__name__.lower()


def exit_in_words(scene: Scene, at: Pos) -> str:
    name = next((way.name for way in scene.exits if way.at == at), "on")
    if at == scene.hero.at:
        return f"go {name}"
    return f"run{_toward(scene._replace(creatures=()), at)} and go {name}"


def _walk(before: Scene, to: Pos) -> str:
    here, ground = before.hero.at, before.map
    if to == here:
        return "step about"
    gap = distance(here, to)
    text = f"step {compass(here, to)}" if gap == 1 else f"go {gap} tiles {compass(here, to)}"
    if (here in ground.threatened) != (to in ground.threatened):
        return f"{text}, {'onto' if to in ground.threatened else 'off'} the marked ground"
    if foe := next(iter(before.threats), None):
        change = distance(to, foe.at) - distance(here, foe.at)
        if change:
            return f"{text}, {'away from' if change > 0 else 'toward'} {the(foe.name)}"
    return text


def in_words(game: Game, names: dict[int, str], commands: Sequence[Command]) -> str:
    """It plays them in `game` as it goes. `names` are the items as the hero knew them."""
    parts: list[str] = []
    walk_began: Scene | None = None
    for command in commands:
        plain = c.plain_of(command)
        if (scene := game.view().scene) is None:
            break
        if isinstance(plain, c.Step):
            to = scene.hero.at[0] + plain.dx, scene.hero.at[1] + plain.dy
            plain = c.Attack(to) if any(foe.at == to for foe in scene.foes) else plain
        if isinstance(plain, c.Step):
            if walk_began:
                parts.pop()
            walk_began = walk_began or scene
            parts.append(_walk(walk_began, to))
        # A wait after something else only ends the turn.
        elif not (parts and isinstance(plain, c.Wait | c.Answer)):
            walk_began = None
            parts.append(_action(game, scene, names, plain))
        game.submit(c.Insist(plain) if plain is command else command)
    runs = [(text, len(list(same))) for text, same in groupby(parts)]
    told = [text + {1: "", 2: " twice"}.get(times, f" {times} times") for text, times in runs]
    return ", then ".join(told[:MOST_PARTS]) or "wait"
