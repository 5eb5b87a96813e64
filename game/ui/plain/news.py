"""What has changed in the dungeon since the player was last told."""

from game.api.view import CreatureView, HeroView, Scene, View
from game.assist.explore import whereabouts
from game.assist.routes import is_harmful_ground
from game.core.clock import time_of_day
from game.core.grid import neighbours
from game.core.text import capital, counted, listed
from game.ui.drawing.log import Log, LogLine
from game.ui.shell import Situation
from game.ui.surroundings import creature_line, marks_line, ways_line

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
    return f"You are {listed(each.text for each in hero.statuses)}." if hero.statuses else ""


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


def _hero_news(before: HeroView, hero: HeroView) -> list[str]:
    were = _meters(before)
    changed = [text for name, text in _meters(hero).items() if were.get(name) != text]
    is_low = hero.food_hours < LOW_FOOD_HOURS and hero.food_hours != before.food_hours
    food = f"food for {counted(hero.food_hours, 'hour')}" if is_low else ""
    news = [_sentence(*changed, _steps(hero) if _steps(hero) != _steps(before) else "", food)]
    if [each.name for each in hero.statuses] != [each.name for each in before.statuses]:
        news.append(_statuses(hero) or "No status is on you now.")
    return news


def _is_news(creature: CreatureView, scene: Scene, before: Scene | None) -> bool:
    """A foe's every move matters. Of anyone else, only that they have come or been hurt."""
    was = (
        next((each for each in before.creatures if each.entity == creature.entity), None)
        if before
        else None
    )
    if before is None or was is None or was.attitude != creature.attitude:
        return True
    if creature.is_threat:
        return creature_line(before, was) != creature_line(scene, creature)
    return creature.life < was.life


def _harms(scene: Scene) -> list[bool]:
    return [is_harmful_ground(scene, at) for at in neighbours(scene.hero.at)]


class News:
    def __init__(self) -> None:
        self._log: Log | None = None
        # The last message that was read out, and how many times it had been said.
        self._last: tuple[LogLine | None, int] = (None, 0)
        self._view: View | None = None
        # The things and the ways out that have been named on each floor.
        self._named: set[tuple[str, object]] = set()

    def of(self, situation: Situation) -> list[str]:
        view, before = situation.view, self._view
        lines = self._messages(situation.log)
        has_messages = bool(lines)
        if view.scene is None or view.ending:
            return lines
        self._view, scene = view, view.scene
        if before is None or before.scene is None or before.scene.hero.name != scene.hero.name:
            self._named.clear()
            lines += status(view, scene)
            was = None
        else:
            lines += _hero_news(before.scene.hero, scene.hero)
            was = before.scene if before.floor == view.floor else None
            if was is None:
                lines += [_sentence(f"floor {view.depth}", scene.place), _siege(scene, view.turn)]
        lines += [
            creature_line(scene, each) for each in scene.creatures if _is_news(each, scene, was)
        ]
        if was and was.threats and not scene.threats:
            lines.append("No foe threatens you now.")
        lines.append(self._new_sights(view, scene))
        has_moved = was is None or was.hero.at != scene.hero.at
        if has_moved or has_messages or (was and was.map.threatened != scene.map.threatened):
            lines.append(marks_line(scene))
        if has_moved or (was and _harms(was) != _harms(scene)):
            lines.append(ways_line(scene))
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

    def _new_sights(self, view: View, scene: Scene) -> str:
        sights = [(each.entity, each.name, each.at) for each in scene.things]
        ways = [(each.at, f"the way {each.name}", each.at) for each in scene.exits]
        names = []
        for key, name, at in (*ways, *sights):
            if (view.floor, key) not in self._named and scene.map.in_sight(at):
                self._named.add((view.floor, key))
                names.append(f"{name}, {whereabouts(scene, at)}")
        return f"You see: {'; '.join(names)}." if names else ""
