"""The journal: the goal, quests, standing, conducts and the rules of this run."""

from game.api.details import Line, Section
from game.core.clock import time_of_day
from game.core.text import capital, listed
from game.engine.effects.describing import triggers_text, watch_text
from game.engine.queries.scope import Scope
from game.engine.queries.triggers import own_conducts
from game.engine.queries.wording import Voice, filled
from game.engine.sim import Sim
from game.packs.content import Content
from game.packs.difficulties import difficulties_in
from game.packs.sieges import siege_of
from game.view.siege import siege_section
from game.world.run import HERO


def goal_text(content: Content) -> str:
    if (siege := siege_of(content)) and siege.goal:
        return siege.goal
    dungeon = content.dungeon
    if dungeon.goal or not (dungeon.prize and dungeon.prize_wins):
        return dungeon.goal or dungeon.description
    prize = content.items[dungeon.prize].name
    return f"{dungeon.description} To win, take {prize} from floor {content.last_depth}.".strip()


def _quests(sim: Sim, in_full: bool) -> tuple[Line, ...]:
    """Those that are still open come first."""
    lines: list[Line] = []
    quests, scope = sim.content.quests, Scope(sim, HERO, HERO)
    begun = [(quests[key], stages) for key, stages in sim.run.story.quests.items()]
    for quest, stages in sorted(begun, key=lambda each: each[0].outcome(each[1][-1]) is not None):
        text = filled(scope, quest.stage[stages[-1]].text)
        lines.append(Line(capital(quest.name), quest.outcome(stages[-1]) or "open", text))
        if in_full and quest.description:
            lines.append(Line("", note=quest.description))
    return tuple(lines)


def _standing(sim: Sim) -> tuple[Line, ...]:
    lines = []
    for key, points in sim.run.story.standing.items():
        faction = sim.content.factions[key]
        is_hostile = faction.is_hostile_at(points)
        note = (
            f"hostile until {faction.peace_from}"
            if is_hostile
            else f"at peace; hostile below {faction.peace_from}"
        )
        lines.append(Line(capital(faction.name), f"{points:+}", note))
    return tuple(lines)


def _conducts(sim: Sim) -> tuple[Line, ...]:
    lines, voice = [], Voice(sim.content, is_yours=True, pool_name=sim.rules.sheets.pool_name)
    for conduct in own_conducts(sim):
        watches = (each for each in conduct.broken_by if each.exists_under(sim.rules.id))
        rule = f"Broken {listed((watch_text(voice, conduct, each) for each in watches), 'or')}."
        if (turn := sim.run.story.broken_conducts.get(conduct.id)) is None:
            lines.append(
                Line(capital(conduct.name), "kept", f"{conduct.description} {rule}".strip())
            )
        else:
            lines.append(Line(capital(conduct.name), "broken", time_of_day(turn)))
    return tuple(lines)


def _rules(sim: Sim) -> tuple[Line, ...]:
    floor = sim.content.floors[sim.world.floor.id]
    named = [
        ("This floor", floor),
        (capital(sim.world.region.name), sim.world.region),
        *((capital(rule.name), rule) for rule in sim.content.rules.values()),
    ]
    told = ((name, triggers_text(sim, entry, floor.level)) for name, entry in named)
    return tuple(Line(name, note=f"{capital(text)}.") for name, text in told if text)


def _difficulty(sim: Sim) -> tuple[Line, ...]:
    held = difficulties_in(sim.content, sim.run.setup.difficulty).values()
    return tuple(Line(capital(each.name), note=each.description) for each in reversed(held))


def record(sim: Sim, in_full: bool = False) -> tuple[Section, ...]:
    """The part that the sheet, and so the morgue, has too."""
    return (
        siege_section(sim),
        Section("Quests", _quests(sim, in_full)),
        Section("Standing", _standing(sim)),
        Section("Conducts", _conducts(sim)),
        Section("Difficulty", _difficulty(sim)),
    )


def journal(sim: Sim) -> tuple[Section, ...]:
    goal = Section(capital(sim.content.dungeon.name), (Line("", note=goal_text(sim.content)),))
    sections = (goal, *record(sim, in_full=True), Section("Rules of this run", _rules(sim)))
    return tuple(section for section in sections if section.lines)
