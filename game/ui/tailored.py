"""The game as one player has set it up: with notes on names, and their own auto-pickup."""

import re
from dataclasses import replace
from typing import Any

from game.api.commands import Attack, Cast, Command, Equip, Throw, Unequip, plain_of
from game.api.details import Offer, Section
from game.api.events import Event, Outcome, Rolled, Said
from game.api.game import Game
from game.api.kinds import Kind
from game.api.view import ItemView, Scene, ThingView, View
from game.core.grid import Pos
from game.core.text import plural
from game.saves.habits import Habits, PickupRule, Shortcut

WEAPON_SLOTS = ("hand", "ranged")
SHIELD_SLOT = "shield"


def _foe_at(scene: Scene, at: Pos | None) -> int | None:
    return next((foe.entity for foe in scene.foes if foe.at == at), None)


class TailoredGame:
    """Implements `game.api.game.Game`. Whatever it does not alter goes straight through."""

    def __init__(self, game: Game, habits: Habits) -> None:
        self._game = game
        self.habits = habits
        # The creature that was last thrown at.
        self.last_target: int | None = None
        # The foe that a blow or a power was last aimed at.
        self.last_struck: int | None = None
        self.refresh()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)

    def refresh(self) -> None:
        """Call after changing a note or a rule."""
        self._notes = {
            form.lower(): note.text
            for name, note in self.habits.notes.items()
            for form in (name, plural(name))
        }
        names = "|".join(map(re.escape, sorted(self._notes, key=len, reverse=True)))
        # A later batch that shares a disguise is another kind.
        self._noted_names = re.compile(rf"(?<!\w)(?:{names})(?!\w| of batch)", re.IGNORECASE)
        # Each as the game gave it and as altered. The screen tells by identity what has changed.
        self._view: tuple[View | None, Any] = (None, None)
        self._things: tuple[object, tuple[ThingView, ...]] = (None, ())
        self._pack: tuple[object, tuple[ItemView, ...]] = (None, ())

    def noted(self, text: str) -> str:
        """With the player's note after each name that has one."""
        return self._noted_names.sub(self._with_note, text) if self._notes else text

    def _with_note(self, name: re.Match[str]) -> str:
        note = self._notes.get(name[0].lower())
        return f"{name[0]} {{{note}}}" if note else name[0]

    def _rule_for(self, kind: Kind) -> PickupRule | None:
        if not self.habits.picks_up:
            return "never"
        own = self.habits.kind_rules.get(kind.key)
        return own.rule if own else self.habits.category_rules.get(kind.category)

    def view(self) -> View:
        view, habits = self._game.view(), self.habits
        has_rules = habits.kind_rules or habits.category_rules or not habits.picks_up
        if view.scene is None:
            return view
        if not (habits.notes or has_rules or any(each.is_outdone for each in view.scene.things)):
            return view
        if view is not self._view[0]:
            self._view = (view, view._replace(scene=self._scene(view.scene)))
        altered: View = self._view[1]
        return altered

    def _scene(self, scene: Scene) -> Scene:
        if scene.things is not self._things[0]:
            self._things = (scene.things, tuple(map(self._thing, scene.things)))
        if scene.pack is not self._pack[0]:
            pack = tuple(replace(each, name=self.noted(each.name)) for each in scene.pack)
            self._pack = (scene.pack, pack)
        return scene._replace(things=self._things[1], pack=self._pack[1])

    def _thing(self, thing: ThingView) -> ThingView:
        if not thing.is_item or (find := self._game.find_of(thing.entity)) is None:
            return thing
        thing, rule = replace(thing, name=self.noted(thing.name)), self._rule_for(find.kind)
        if rule is None and not thing.is_outdone:
            return thing
        if rule != "always" or find.is_left_alone:
            return replace(thing, wanted=False, left_for=None)
        return replace(thing, wanted=find.lack is None, left_for=find.lack)

    def deeds(self, *filters: Any, **named_filters: Any) -> tuple[Offer, ...]:
        offers = self._game.deeds(*filters, **named_filters)
        if not self._notes:
            return offers
        return tuple(each._replace(label=self.noted(each.label)) for each in offers)

    def describe_item(self, item: int) -> tuple[Section, ...]:
        return self._titled(self._game.describe_item(item))

    def examine(self, at: Pos) -> tuple[Section, ...]:
        return self._titled(self._game.examine(at))

    def _titled(self, sections: tuple[Section, ...]) -> tuple[Section, ...]:
        return tuple(replace(each, title=self.noted(each.title)) for each in sections)

    def submit(self, command: Command) -> Outcome:
        plain = plain_of(command)
        before = self._game.view().scene
        thrown = self._game.find_of(plain.item) if isinstance(plain, Throw) else None
        outcome = self._game.submit(command)
        if outcome.refusal or before is None:
            return outcome
        if isinstance(plain, Throw) and thrown:
            self.habits.last_thrown = Shortcut("throw", thrown.kind.key, thrown.kind.name)
            self.last_target = _foe_at(before, plain.at)
        elif isinstance(plain, Attack | Cast):
            self.last_struck = _foe_at(before, plain.at) or self.last_struck
        elif isinstance(plain, Equip | Unequip):
            self._mind_arms(before)
        if not self._notes:
            return outcome
        return Outcome(narrate=lambda: tuple(map(self._event, outcome.events)))

    def _event(self, event: Event) -> Event:
        if isinstance(event, Said | Rolled):
            return event._replace(text=self.noted(event.text))
        return event

    def _mind_arms(self, before: Scene) -> None:
        after = self._game.view().scene
        idle = {each.entity for each in after.pack if not each.worn} if after else set()
        gone = [each for each in before.pack if each.worn and each.entity in idle]
        if any(each.slot in WEAPON_SLOTS for each in gone):
            arms = (*WEAPON_SLOTS, SHIELD_SLOT)
            self.habits.other_arms = [each.entity for each in gone if each.slot in arms]
