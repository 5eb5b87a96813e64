"""The sheets of the hero and of monsters."""

from game.api.details import BlowOdds, Line, Section
from game.core.ecs import Entity
from game.core.text import capital, listed, percent
from game.engine.actions.cast import known_powers
from game.engine.actions.occasions import bloodless_answers
from game.engine.effects.describing import grants_text, power_text, status_text
from game.engine.effects.statuses import span
from game.engine.queries.levels import experience_for_slipping, experience_in, fighting_level
from game.engine.queries.naming import is_known, item_name
from game.engine.queries.party import standing_orders
from game.engine.queries.senses import apparent_mood, is_off_guard, sneak_check
from game.engine.sim import Sim
from game.packs.schemas.creatures import Monster, Status, Trait
from game.view.badges import variables_beside
from game.view.odds import matchup
from game.view.sheets.journal import record
from game.world.run import HERO

_TACTICS = {
    "cowardly": "runs when badly hurt",
    "skirmisher": "keeps its distance",
    "pack": "will not follow into a corridor until it is hurt",
    "ambusher": "lies in wait",
    "erratic": "flits about",
    "pursuer": "follows you to other floors",
}


def _filled(*sections: Section) -> tuple[Section, ...]:
    return tuple(section for section in sections if section.lines)


def _introduced(entry: Status | Trait, text: str) -> str:
    return f"{entry.description} {capital(text)}".rstrip() if entry.description else text


def _qualities(sim: Sim, entity: Entity) -> tuple[Line, ...]:
    lines, level = [], sim.world.creature[entity].level
    for source in sim.profile(entity).sources:
        grants = source.grants
        if isinstance(grants, Status) and source.condition:
            text = _introduced(grants, status_text(sim, grants, source.condition.level))
            time = "" if source.condition.is_kept else span(source.condition.turns)
            lines.append(Line(capital(grants.name), time, text))
        elif text := grants_text(sim, grants, level, deep=entity == HERO):
            if text == f"grants {source.name.lower()}":
                continue  # It is listed among the powers.
            note = _introduced(grants, text) if isinstance(grants, Trait) else text
            lines.append(Line(capital(source.name), note=note))
    carried = (source for source in sim.profile(entity).scripted if source.item and not source.slot)
    for source in carried:
        if is_known(sim, sim.world.kind_of(source.item or 0)) and (
            text := grants_text(sim, source.grants, level)
        ):
            lines.append(Line(capital(source.name), note=text))
    lines += (Line(capital(name), str(value)) for name, value in variables_beside(sim, entity))
    return tuple(lines)


def _powers(sim: Sim, entity: Entity) -> tuple[Line, ...]:
    powers = known_powers(sim, entity).values()
    return tuple(Line(capital(each.name), note=power_text(sim, each, entity)) for each in powers)


def hero_sheet(sim: Sim) -> tuple[Section, ...]:
    worn = sim.world.inventory[HERO].worn
    gear = tuple(
        Line(capital(sim.content.word_name("slot", slot)), note=item_name(sim, item))
        for slot, item in worn.items()
    )
    return _filled(
        *sim.rules.sheets.hero(),
        Section("Gear", gear),
        Section("Traits and statuses", _qualities(sim, HERO)),
        Section("Powers", _powers(sim, HERO)),
        *record(sim),
    )


def _odds_line(label: str, odds: BlowOdds) -> Line:
    blows = f"{odds.blows_to_kill:.1f} blows to kill" if odds.blows_to_kill < 999 else "cannot kill"
    if 999 <= odds.blows_to_kill < float("inf"):
        blows = "over 999 blows to kill"
    return Line(label, percent(odds.hit), f"{odds.mean_damage:.1f} mean damage, {blows}")


def _habits(sim: Sim, monster: Monster) -> str:
    habits = [*monster.tags, *(_TACTICS[tactic] for tactic in monster.tactics)]
    if monster.faction:
        habits.append(f"stands with {sim.content.factions[monster.faction].name}")
    if monster.attack.range > 1:
        habits.append(f"attacks from {monster.attack.range} tiles")
    if monster.attack.damage:
        habits.append(f"deals {sim.content.word_name('damage_type', monster.attack.type)} damage")
    return capital("; ".join(habits))


def _odds(sim: Sim, entity: Entity) -> tuple[Line, ...]:
    world = sim.world
    if world.is_ally(entity):
        return ()
    fight = matchup(sim, entity)
    lines = [
        _odds_line("You hit it", fight.yours),
        _odds_line("It hits you", fight.theirs),
        Line("Kills you in a turn", percent(fight.deadly_turn), f"with {fight.worst_turn}"),
        _worth(sim, entity),
    ]
    if world.is_hostile(entity) and is_off_guard(sim, entity):
        noticing = percent(1 - sneak_check(sim, entity).chance)
        lines.append(Line("Notices you", noticing, "each turn, here"))
        if entity in sim.tables.slipped_past and (reward := experience_for_slipping(sim, entity)):
            lines.append(Line("Slipped past", f"{reward} XP", "as you leave the floor"))
    if answers := [deed.name for deed in bloodless_answers(sim, entity)]:
        lines.append(Line("Without blood", note=listed(answers, "or")))
    return tuple(lines)


def _doing(sim: Sim, entity: Entity) -> str:
    """A companion keeps the mood of a follower whatever it has been told."""
    mood, orders = apparent_mood(sim, entity), standing_orders(sim, entity)
    if mood == "following" and orders:
        return "staying" if orders.post else "attacking"
    return mood


def monster_sheet(sim: Sim, entity: Entity) -> tuple[Section, ...]:
    creature = sim.world.creature[entity]
    monster = sim.content.monsters[creature.kind or ""]
    role, mood = sim.content.roles[monster.role].name, _doing(sim, entity)
    about = [Line("", note=text) for text in (monster.description, _habits(sim, monster)) if text]
    title = f"{capital(creature.name)}: level {fighting_level(sim, entity)} {role}, {mood}"
    return _filled(
        Section(title, tuple(about or [Line("")])),
        Section("Odds", _odds(sim, entity)),
        Section("Powers and traits", _powers(sim, entity) + _qualities(sim, entity)),
        Section("Numbers", sim.rules.sheets.monster(entity)),
    )


def _worth(sim: Sim, entity: Entity) -> Line:
    experience = experience_in(sim, entity)
    won_back = sim.rules.growth.won_back_with(experience)
    return Line("Worth", f"{experience} XP", f"and {won_back} won back" if won_back else "")
