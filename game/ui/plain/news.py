"""What has changed in the dungeon since the player was last told."""

from game.api.view import CreatureView, HeroView, Scene, View
from game.assist.explore import whereabouts
from game.assist.marks import marks_line
from game.core.clock import time_of_day
from game.core.grid import distance
from game.core.text import capital, counted, listed
from game.ui.drawing.log import Log, LogLine
from game.ui.shell import Situation
from game.ui.surroundings import (
    REMAINS,
    beside_line,
    creature_line,
    harm_line,
    ways_line,
)

# How many messages of an earlier sitting are read out.
RECALLED = 5
LOW_FOOD_HOURS = 12


def _meters(hero: HeroView) -> dict[str, str]:
    return {
        each.name: f"{each.name} {each.value} of {each.maximum}"
        for each in hero.meters
        if each.role != "action" or hero.budget
    }


def _steps(hero: HeroView) -> str:
    if hero.budget is None:
        return ""
    return f"{counted(hero.budget.steps, 'step')} left" if hero.can_move else "you cannot move"


def _statuses(hero: HeroView) -> str:
    return f"Status: {', '.join(each.text for each in hero.statuses)}." if hero.statuses else ""


def _sentence(*parts: str) -> str:
    text = ", ".join(filter(None, parts))
    return f"{capital(text)}." if text else ""


def _siege(scene: Scene, turn: int) -> str:
    siege = scene.siege
    if siege is None:
        return ""
    if not siege.falls:
        return f"{capital(siege.name)} has fallen."
    standing, first = counted(len(siege.falls), siege.noun), capital(siege.falls[0].name)
    return f"{capital(siege.name)} has {standing}. {first} falls in {siege.time_left(turn)}."


def status(view: View, scene: Scene) -> list[str]:
    """What the sidebar shows of the hero."""
    hero = scene.hero
    worn = [item.name for item in scene.pack if item.worn]
    return [
        _sentence(
            hero.name, f"level {hero.level} {hero.title}", *_meters(hero).values(), _steps(hero)
        ),
        _sentence(
            hero.defence, f"food for {counted(hero.food_hours, 'hour')}", f"{hero.gold} gold"
        ),
        _statuses(hero),
        f"Stances: {', '.join(hero.stances)}." if hero.stances else "",
        f"In use: {listed(worn)}." if worn else "",
        _sentence(f"floor {view.depth}", scene.place, time_of_day(view.turn)),
        _siege(scene, view.turn),
    ]


def _hero_news(before: HeroView, hero: HeroView, messages: list[str]) -> list[str]:
    were = _meters(before)
    changed = [text for name, text in _meters(hero).items() if were.get(name) != text]
    is_low = hero.food_hours < LOW_FOOD_HOURS and hero.food_hours != before.food_hours
    food = f"food for {counted(hero.food_hours, 'hour')}" if is_low else ""
    news = [_sentence(*changed, _steps(hero) if _steps(hero) != _steps(before) else "", food)]
    names = {each.name for each in hero.statuses} ^ {each.name for each in before.statuses}
    told = " ".join(each for each in messages if each.startswith("You "))
    if any(name not in told for name in names):
        news.append(_statuses(hero) or "No status is on you now.")
    return news


def _creature_news(creature: CreatureView, scene: Scene, before: Scene | None) -> str:
    """A foe's every move matters, and an ally's wounds. Peaceful folk are named once, as things are."""
    earlier = before.creatures if before else ()
    was = next((each for each in earlier if each.entity == creature.entity), None)
    if before is None or was is None:
        return "" if creature.is_neutral else creature_line(scene, creature)
    line = creature_line(scene, creature, was)
    if creature.is_threat:
        return line if line != creature_line(before, was, was) else ""
    return line if was.attitude != creature.attitude or creature.life < was.life else ""


def _opens_alike(one: str, other: str) -> bool:
    return one.partition(".")[0] == other.partition(".")[0]


class News:
    def __init__(self) -> None:
        self._log: Log | None = None
        # The last message that was read out, and how many times it had been said.
        self._last: tuple[LogLine | None, int] = (None, 0)
        self._view: View | None = None
        # The things and the ways out that have been named on each floor.
        self._named: set[tuple[str, object]] = set()

    def of(self, situation: Situation, is_steering: bool) -> list[str]:
        """In a fight, only a player who `is_steering` step by step is told of the open ways."""
        view, before = situation.view, self._view
        lines = self._messages(situation.log)
        has_messages = bool(lines)
        if view.ending and view.ending.id:
            # It is about to be read as a page of its own.
            return [each for each in lines if each not in view.ending.epilogue]
        if view.scene is None or view.ending:
            return lines
        self._view, scene = view, view.scene
        if before is None or before.scene is None or before.scene.hero.name != scene.hero.name:
            self._named.clear()
            lines += status(view, scene)
            was = None
        else:
            lines += _hero_news(before.scene.hero, scene.hero, lines)
            was = before.scene if before.floor == view.floor else None
            if was is None:
                if not any(scene.place in each for each in lines):
                    lines.append(_sentence(f"floor {view.depth}", scene.place))
                lines.append(_siege(scene, view.turn))
        lines += [_creature_news(each, scene, was) for each in scene.creatures]
        if was and was.threats and not scene.threats:
            lines.append("No foe threatens you now.")
        lines.append(self._new_sights(view, scene, was))
        has_moved = was is None or was.hero.at != scene.hero.at
        if has_moved or has_messages or (was and was.map.threatened != scene.map.threatened):
            marks = marks_line(scene)
            # A refusal to stay on marked ground says the same, without the way out.
            lines = [each for each in lines if not _opens_alike(each, marks)] + [marks]
        if was and has_moved and not scene.threats:
            lines.append(beside_line(scene))
        if has_moved and (is_steering or was is None or not (scene.threats or was.threats)):
            lines.append(ways_line(scene))
        if has_moved or (was and harm_line(was) != harm_line(scene)):
            lines.append(harm_line(scene))
        return list(filter(None, lines))

    def _messages(self, log: Log) -> list[str]:
        if log is not self._log:
            self._log = log
            old = [each for each in log.entries if each.beat != log.beat]
            self._last = (
                (old[-RECALLED - 1], old[-RECALLED - 1].times) if len(old) > RECALLED else (None, 0)
            )
        (last, times), fresh = self._last, list[str]()
        for entry in reversed(log.entries):
            if entry is last:
                fresh += [entry.text] if entry.times > times and entry.tone != "quiet" else []
                break
            if entry.tone != "quiet":
                fresh.append(entry.shown)
        if log.entries:
            self._last = (log.entries[-1], log.entries[-1].times)
        return fresh[::-1]

    def _new_sights(self, view: View, scene: Scene, was: Scene | None) -> str:
        # The remains of someone who has just been said to die are no news.
        met = tuple(each.name for each in was.creatures) if was else ()
        self._named |= {
            (view.floor, each.entity)
            for each in scene.things
            if each.glyph == REMAINS and each.name.startswith(met)
        }
        sights = [(each.entity, each.name, each.at) for each in scene.things]
        folk = [(each.entity, each.name, each.at) for each in scene.creatures if each.is_neutral]
        ways = [(each.at, f"the way {each.name}", each.at) for each in scene.exits]
        names, here = [], scene.hero.at
        for key, name, at in sorted(
            (*folk, *ways, *sights), key=lambda each: distance(here, each[2])
        ):
            if (view.floor, key) not in self._named and scene.map.in_sight(at):
                self._named.add((view.floor, key))
                names.append(f"{name}, {whereabouts(scene, at)}")
        return f"You see: {'; '.join(names)}." if names else ""
