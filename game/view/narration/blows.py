"""Attacks. Like blows in one turn are folded into one line."""

from game.api.events import Event
from game.engine import facts
from game.packs.content import Content
from game.view.narration.phrases import report, resisted

# Attacks by one creature on another, with one weapon, with nothing else told in between.
Series = tuple[facts.Attacked, ...]


def _is_like(earlier: facts.Attacked, later: facts.Attacked) -> bool:
    if earlier.is_free or later.is_free or later.undone:
        return False
    is_same_pair = (earlier.attacker, earlier.defender) == (later.attacker, later.defender)
    return is_same_pair and (earlier.turn, earlier.arm.name) == (later.turn, later.arm.name)


def extended(series: Series, fact: facts.Fact) -> Series:
    if isinstance(fact, facts.Attacked):
        return (*series, fact) if series and _is_like(series[-1], fact) else (fact,)
    if isinstance(fact, facts.MindChanged) and not fact.who.is_seen:
        return series  # A parted line would give away that the noise woke something.
    is_told_with_the_blow = isinstance(fact, facts.Damaged) and fact.cause.kind == "attack"
    return series if is_told_with_the_blow or isinstance(fact, facts.Swept) else ()


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _summary(content: Content, series: Series) -> str:
    last = series[-1]
    attacker, defender = last.attacker.noun, str(last.defender.noun)
    hits = [blow for blow in series if blow.roll.success]
    if not hits:
        return attacker.does(
            "miss", f"{defender} {_times(len(series))}" if series[1:] else defender
        )
    damage, dealt = sum(blow.roll.damage or 0 for blow in hits), sum(blow.dealt for blow in hits)
    target = f"{defender} {_times(len(hits))}" if hits[1:] else defender
    text = attacker.does(last.arm.verb, f"{target} for {dealt or 'no damage'}")
    # A condition may have held for only some of the blows.
    resistances = tuple(term for blow in hits for term in blow.resistances)
    text += resisted(content, last.defender, damage, dealt, resistances)
    if misses := len(series) - len(hits):
        text += f", and {'miss' if attacker.is_you else 'misses'} {_times(misses)}"
    return text


def attack_lines(content: Content, series: Series) -> list[Event]:
    """For the last blow of the series."""
    blow = series[-1]
    if not (blow.attacker.is_seen or blow.defender.is_seen):
        return []
    lines: list[Event] = []
    for undone in blow.undone:
        escape = f"away from a blow of {undone.damage} (reroll, {blow.reroll_price})."
        text = blow.defender.noun.does("twist", escape)
        lines.append(report(text, "plain", blow.attacker, blow.turn, undone))
    text = _summary(content, series)
    if blow.is_free:
        text += " as you leave" if blow.defender.is_hero else " as it leaves"
    if blow.price:
        opening = f"{text.removesuffix(')')}; " if text.endswith(")") else f"{text} ("
        text = f"{opening}extra attack, {blow.price})"
    text += "!" if any(each.roll.critical and each.roll.success for each in series) else "."
    hurts_hero = blow.defender.is_hero and any(each.roll.success for each in series)
    line = report(text, "bad" if hurts_hero else "plain", blow.attacker, blow.turn, blow.roll)
    return [*lines, line._replace(sums_up=len(series) > 1)]
