"""Who stands with whom, and how each faction treats every other."""

from game.api.view import Attitude
from game.packs.content import Content, per_content
from game.packs.schemas.creatures import Monster

# These three need no entry in a pack. An entry's id has a colon, so none can clash with them.
PARTY = "party"
DENIZENS = "denizens"
BYSTANDERS = "bystanders"


def home_faction(monster: Monster) -> str:
    return monster.faction or (DENIZENS if monster.side == "hostile" else BYSTANDERS)


@per_content
def attitudes(content: Content) -> dict[str, dict[str, Attitude]]:
    """By both factions, in either order."""
    known = [PARTY, DENIZENS, BYSTANDERS, *content.factions]
    table: dict[str, dict[str, Attitude]] = {one: dict.fromkeys(known, "neutral") for one in known}
    feuds = [(PARTY, DENIZENS)]
    for faction in content.factions.values():
        feuds += [(faction.id, foe) for foe in faction.foes]
        if faction.side == "hostile":
            feuds.append((faction.id, PARTY))
    for one, other in feuds:
        table[one][other] = table[other][one] = "hostile"
    for one in known:
        table[one][one] = "ally"
    return table


def attitudes_by(content: Content, standing: dict[str, int]) -> dict[str, dict[str, Attitude]]:
    """As the hero's standing with each faction has changed them."""
    if not standing:
        return attitudes(content)
    table = {one: dict(row) for one, row in attitudes(content).items()}
    for key, points in standing.items():
        is_hostile = content.factions[key].is_hostile_at(points)
        table[key][PARTY] = table[PARTY][key] = "hostile" if is_hostile else "neutral"
    return table


@per_content
def feuding_factions(content: Content) -> frozenset[str]:
    """Those with foes besides the hero's party."""
    return frozenset(
        one
        for one, row in attitudes(content).items()
        for other, attitude in row.items()
        if attitude == "hostile" and PARTY not in (one, other)
    )


def is_born_hostile(content: Content, monster: Monster) -> bool:
    return attitudes(content)[home_faction(monster)][PARTY] == "hostile"
