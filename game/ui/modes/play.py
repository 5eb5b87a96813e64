"""The map, where most keys are pressed."""

from collections.abc import Callable
from functools import partial

from game.api.commands import Abandon, Attack, Do, PickUp, Sleep, Step, Wait
from game.api.game import Game
from game.api.view import Scene
from game.assist import journeys, trips
from game.assist.explore import Explorer, way_through_harm, whereabouts
from game.assist.fight import has_spent_points, weapon_readying
from game.assist.posts import Post
from game.assist.routes import way_back, way_down
from game.core.grid import Pos, direction, distance
from game.core.text import capital, listed, some, with_article
from game.play.bestiary import Bestiary
from game.ui.drawing.effects import faded
from game.ui.keymap import DIRECTIONS
from game.ui.layout import Frame
from game.ui.modes import discoveries, offers, pickup, quick, reading, recover, tips
from game.ui.modes.choice import Choosing
from game.ui.modes.controller import STANCES, PlayController
from game.ui.modes.cursor import Aiming, Examine
from game.ui.modes.dialogs import Page, Question, notice
from game.ui.modes.dropping import DropMenu
from game.ui.modes.help import show_help
from game.ui.modes.log import show_last_rolls, show_log
from game.ui.modes.menu import Menu, MenuItem
from game.ui.modes.options import show_options
from game.ui.modes.talk import talk_menu
from game.ui.modes.watch_notes import bookmark_run
from game.ui.shell import Button, Hints, Mode, Shell, Situation
from game.ui.shortcuts import SLOTS, slot_action
from game.ui.surroundings import surroundings

SPARK_SECONDS = 0.07
NEXT_SLICE_SECONDS = 0.001


def _signposted(way: str, beyond: str) -> str:
    return way if beyond in way else f"{way}, to {beyond}"


def _stairs_advice(key: str, scene: Scene) -> str:
    """What the stairs key would do, to follow the news that exploring is over."""
    if prize := next((thing for thing in scene.things if thing.is_prize), None):
        return f" [{key}] goes to take {with_article(prize.name)}."
    if way_down(scene):
        return f" [{key}] takes the way on."
    if back := way_back(scene):
        return f" [{key}] goes {back.name}."
    return ""


class Play(Mode):
    covers_screen = True

    def __init__(
        self,
        shell: Shell,
        game: Game,
        bestiary: Bestiary,
        leave: Callable[[], None],
        on_ending: Callable[["Play"], None],
    ) -> None:
        super().__init__(shell)
        self.controller = PlayController(shell, game, self.follow_view)
        self.game = game = self.controller.game
        self.bestiary = bestiary
        self.leave = leave
        self._on_ending = on_ending
        self._met: set[int] = set()
        self._post = Post()
        controller = self.controller
        self.actions: dict[str, Callable[[], object]] = {
            "explore": self._explore,
            "descend": self._descend,
            "ascend": self._ascend,
            "find": self._find,
            "wait": lambda: controller.submit(Wait()),
            "rest": lambda: recover.begin(controller),
            "sleep": self._sleep,
            "fight": lambda: controller.start(trips.Fight(game.view().turn, self._post)),
            "fire": self._fire,
            "powers": lambda: offers.power_menu(controller),
            "repeat_power": self._repeat_power,
            "interact": lambda: offers.deed_menu(controller),
            "pick_up": self._pick_up,
            "drop": lambda: shell.push(DropMenu(controller)),
            "use": lambda: offers.use_menu(controller),
            "throw": lambda: offers.throw_menu(controller),
            "throw_again": lambda: quick.throw_again(controller),
            "swap": quick.WeaponSwap(controller).swap,
            "slots": lambda: quick.slots_menu(controller),
            "discoveries": lambda: discoveries.show_discoveries(controller),
            "note": lambda: discoveries.notes_menu(controller),
            "auto_pickup": lambda: pickup.pickup_menu(controller),
            "feats": lambda: offers.offer_menu(
                controller, "Stances and feats", game.feats(), "You have none."
            ),
            "orders": lambda: offers.order_menu(controller),
            "examine": lambda: shell.push(Examine(controller)),
            "surroundings": lambda: notice(
                shell, "In sight", surroundings(controller.scene, game.watched())
            ),
            "pack": lambda: offers.pack_menu(controller),
            "sheet": self._sheet,
            "journal": self._journal,
            "bookmark": lambda: bookmark_run(shell, controller.log),
            "log": lambda: show_log(shell, controller.log),
            "rolls": lambda: show_last_rolls(shell, controller.log),
            "bestiary": lambda: reading.show_bestiary(shell, self.bestiary),
            "help": lambda: show_help(shell, game.journal()[:1]),
            "palette": self._palette,
            "options": lambda: show_options(shell),
            "leave": leave,
            "abandon": lambda: controller.submit(Abandon()),
            **{f"stance_{n + 1}": partial(self._change_stance, n) for n in range(STANCES)},
            **{slot_action(n): partial(quick.use_slot, controller, n) for n in SLOTS},
            **{name: partial(self._step, heading) for name, heading in DIRECTIONS.items()},
            **{f"run_{name}": partial(self._run, heading) for name, heading in DIRECTIONS.items()},
        }

    def follow_view(self) -> None:
        """Put up whatever the state of the run calls for."""
        view, controller = self.game.view(), self.controller
        if view.ending or view.choice:
            controller.trip = None
            del self.shell.modes[self.shell.modes.index(self) + 1 :]
        if view.ending:
            self._on_ending(self)
        elif view.choice:
            self.shell.push(Choosing(controller, view.choice, self.leave))
        elif view.scene and view.scene.talk:
            controller.trip = None
            talk_menu(controller, view.scene.talk)
        else:
            controller.warn_of_danger()

    def press(self, key: str) -> None:
        controller = self.controller
        controller.sparks = {}
        if controller.trip:
            controller.trip = None
            controller.log.say("You stop.")
        else:
            self.do(self.shell.keymap.action(key))

    def do(self, name: str) -> None:
        """One of the actions that keys are bound to."""
        if action := self.actions.get(name):
            self.controller.log.beat += 1
            action()
            self.offer_tip()

    def offer_tip(self) -> None:
        if self.shell.modes[-1:] == [self] and not self.controller.trip:
            tips.offer(self.controller)

    def click(self, x: int, y: int, button: Button) -> None:
        controller = self.controller
        at, here = controller.board.map.tile_at(x, y), controller.scene.hero.at
        controller.trip = None
        controller.log.beat += 1
        foe = next((each for each in controller.scene.foes if each.at == at), None)
        if at is None:
            return
        if button == "right":
            self.shell.push(Examine(controller, at))
        elif at == here:
            offers.deed_menu(controller)
        elif foe and distance(here, at) <= controller.scene.hero.reach:
            controller.submit(Attack(at))
        elif distance(here, at) == 1:
            self._step(direction(here, at))
        else:
            controller.start(trips.Approach(at) if controller.scene.threats else trips.Travel(at))

    @property
    def is_busy(self) -> bool:
        return self.controller.trip is not None

    def seconds_to_tick(self) -> float | None:
        if self.controller.trip:
            return NEXT_SLICE_SECONDS
        return SPARK_SECONDS if self.controller.sparks else None

    def tick(self) -> None:
        self.controller.sparks = faded(self.controller.sparks)
        if self.controller.trip:
            self.controller.go_on()
            self.offer_tip()

    def work_ahead(self) -> bool:
        return self.bestiary.work_ahead()

    def situation(self) -> Situation:
        return Situation(self.controller.log, self.game.view())

    def draw(self, frame: Frame) -> None:
        if self.game.view().scene:
            self.controller.draw(frame)

    def hints(self) -> Hints:
        scene = self.controller.scene
        if self.controller.trip:
            return [("any key", "stop")]
        if scene.threats:
            names = {"fight": "fight", "wait": "end turn" if scene.hero.budget else "wait"}
        else:
            names = {"explore": "explore", "interact": "act"}
            if has_spent_points(scene):
                names["wait"] = "end turn"
        # Hints give way from the end, so this comes before those that a player knows by now.
        if any(each.is_companion and each.in_sight for each in scene.creatures):
            names["orders"] = "orders"
        if scene.threats:
            if scene.hero.reach > 1:
                names["fire"] = "aim"
            if scene.hero.has_powers:
                names["powers"] = "powers"
            names |= {"examine": "odds", "use": "drink", "interact": "act", "rolls": "rolls"}
        else:
            names |= {"descend": "stairs", "rest": "recover"}
            if scene.hero.is_burdened or any(each.left_for for each in scene.things):
                names["drop"] = "make room"
        names |= {"pack": "pack", "sheet": "sheet"}
        names.setdefault("examine", "look")
        names |= {"palette": "commands", "help": "help"}
        return [(self.shell.keymap.key(action), name) for action, name in names.items()]

    def _step(self, heading: Pos) -> None:
        controller, (x, y) = self.controller, self.controller.scene.hero.at
        to = (x + heading[0], y + heading[1])
        if self._has_dealings(to):
            offers.deed_menu(
                controller,
                lambda offer: (
                    offer.command == Step(*heading)
                    or (isinstance(offer.command, Do) and offer.command.at == to)
                ),
            )
        elif (
            controller.submit(Step(*heading))
            and self.shell.modes[-1:] == [self]
            and controller.scene.hero.at == to
        ):
            self._look_underfoot(to)

    def _has_dealings(self, at: Pos) -> bool:
        """Walking into a merchant, a chest or a locked door asks what to do about it."""
        scene, terrain = self.controller.scene, self.controller.scene.map.terrain(at)
        someone = not scene.threats and any(
            each.at == at and each.is_neutral for each in scene.creatures
        )
        something = any(thing.at == at and thing.blocks for thing in scene.things)
        if not (someone or something or (terrain and terrain.has_deeds and not terrain.cost)):
            return False
        return any(
            isinstance(offer.command, Do) and offer.command.at == at for offer in self.game.deeds()
        )

    def _look_underfoot(self, at: Pos) -> None:
        controller = self.controller
        things = [thing for thing in controller.scene.things if thing.at == at]
        wanted = next((thing for thing in things if thing.wanted), None)
        if wanted and not controller.scene.threats and not controller.scene.hero.in_combat:
            controller.submit(PickUp(wanted.entity))
        elif things:
            names = (some(each.name) for each in things)
            controller.log.say(f"Here: {listed(names)}.")

    def _run(self, heading: Pos) -> None:
        self.controller.start(trips.Run(heading))

    def _explore(self) -> None:
        advice = partial(_stairs_advice, self.shell.keymap.key("descend"))
        self.controller.start(trips.Explore(self._met, advice))

    def _descend(self) -> None:
        scene = self.controller.scene
        # Stairs underfoot are taken wherever they lead, unless the hero has just come by them.
        exits = [way.at for way in scene.exits if way.at == scene.hero.at and not way.leads_back]
        if goal := next(iter(exits), None) or way_down(scene):
            self.controller.start(trips.GoDown(goal, self.game.view().floor))
        elif (back := way_back(scene)) and not Explorer().next_command(scene):
            # Going back is asked about, so that a second press of the key cannot undo the first.
            found = "You have found no way on from this floor"
            if way_through_harm(scene):
                found += ", but some of it is unexplored"
            trip = trips.GoDown(back.at, self.game.view().floor)
            go_back = partial(self.controller.start, trip)
            self.shell.push(Question(self.shell, "Stairs", f"{found}. Go {back.name}?", go_back))
        else:
            self.controller.log.say(
                f"You have not found the way on yet. [{self.shell.keymap.key('explore')}] explores."
            )

    def _ascend(self) -> None:
        if back := way_back(self.controller.scene):
            self.controller.start(trips.GoDown(back.at, self.game.view().floor))
        else:
            self.controller.log.say("You know of no way back from this floor.")

    def _find(self) -> None:
        controller, scene = self.controller, self.controller.scene
        things = sorted(
            scene.things, key=lambda t: (not t.notable, t.harmful, distance(scene.hero.at, t.at))
        )
        places = [("the way on", goal)] if (goal := way_down(scene)) else []
        places += [(f"the way {way.name}", way.at) for way in scene.exits if not way.leads_on]
        signs = {way.at: way.beyond for way in scene.exits}
        places = [(_signposted(name, signs.get(at, "")), at) for name, at in places]
        places += [(each.name, each.at) for each in (*scene.people, *things)]
        entries = [
            MenuItem(
                capital(name), partial(controller.start, trips.Travel(at)), whereabouts(scene, at)
            )
            for name, at in places
        ]
        entries += self._on_other_floors()
        empty = "You have seen nothing yet."
        self.shell.push(Menu(self.shell, "Travel to", lambda: entries, searches=True, empty=empty))

    def _on_other_floors(self) -> list[MenuItem]:
        """Those that known stairs lead back to, and what was left on them."""
        floors, start = {each.id: each for each in self.game.roads()}, self.controller.start
        entries = []
        for key, exits in journeys.ways_to(list(floors.values())).items():
            if not exits:
                continue
            place = capital(journeys.floor_name(floors[key]))
            note = "explored" if floors[key].is_explored else "partly explored"
            entries.append(MenuItem(place, partial(start, trips.Journey(key)), note))
            entries += [
                MenuItem(capital(each.name), partial(start, trips.Journey(key, each.at)), place)
                for each in floors[key].things
            ]
        return entries

    def _sleep(self) -> None:
        offers.take(
            self.controller,
            next(offer for offer in self.game.deeds() if isinstance(offer.command, Sleep)),
        )

    def _fire(self) -> None:
        hero = self.controller.scene.hero
        if self.controller.scene.foes and (
            loading := weapon_readying(self.game, self.controller.scene)
        ):
            self.controller.submit(loading)
        if self.shell.mode is not self:
            return
        if hero.reach > 1:
            self.shell.push(
                Aiming(self.controller, "Attack", Attack(hero.at), hero.reach, at_foes=True)
            )
        else:
            self.controller.log.say("You have no weapon that reaches past your arm.")

    def _repeat_power(self) -> None:
        controller = self.controller
        if offer := quick.power_offer(controller, controller.habits.last_power):
            offers.take(controller, offer)
        else:
            offers.power_menu(controller)

    def _pick_up(self) -> None:
        here = [offer for offer in self.game.deeds() if isinstance(offer.command, PickUp)]
        if len(here) > 1:
            offers.offer_menu(self.controller, "Pick up", here)
        elif here:
            offers.take(self.controller, here[0])
        else:
            self.controller.log.say("There is nothing here to pick up.")

    def _change_stance(self, index: int) -> None:
        if index < len(self.controller.scene.hero.stances):
            self.controller.submit(self.game.feats()[index].command)

    def _sheet(self) -> None:
        hero, sheet = self.controller.scene.hero, self.game.sheet()
        title = f"{hero.name}, level {hero.level} {hero.title}"
        self.shell.push(Page(self.shell, title, sheet))

    def _journal(self) -> None:
        tabs = {"Journal": self.game.journal, "Roads": self.game.roads_sheet}
        self.shell.push(Page(self.shell, "Journal", tabs=tabs))

    def _palette(self) -> None:
        actions = sorted(self.shell.keymap.actions.values(), key=lambda each: each.group == "move")
        entries = [
            MenuItem(each.name, self.actions[each.id], self.shell.keymap.keys(each.id))
            for each in actions
        ]
        self.shell.push(
            Menu(self.shell, "Commands", lambda: entries, searches=True, keeps_map=False)
        )
