"""What any seed could put on a floor, so that a search need not dig the others."""

from game.packs.content import Content, per_content
from game.packs.schemas.vaults import Machine, Vault
from game.play.seeds.finds import Kind, errands_by_giver


def may_hold(content: Content, floor: str, kind: Kind, key: str) -> bool:
    """It errs toward True. Items come from so many places that no floor is ruled out."""
    if kind == "errand":
        return any(
            may_hold(content, floor, *giver)
            for giver, errands in errands_by_giver(content).items()
            if any(each.quest == key for each in errands)
        )
    return kind == "item" or key in _possible(content, floor)[kind]


@per_content
def _possible(content: Content, key: str) -> dict[Kind, set[str]]:
    floor = content.floors[key]
    named = (floor.map, *floor.sure_vaults, *floor.sure_machines)

    def may_turn_up(entry: Vault | Machine) -> bool:
        is_in_range = entry.found_at(floor.level) or entry.found_at(floor.depth)
        is_at_home = floor.region in (entry.regions or [floor.region])
        return entry.id in named or (is_in_range and is_at_home and not floor.map)

    machines = list(filter(may_turn_up, content.all(Machine).values()))
    parts = {vault for each in machines for part in each.parts for vault, _ in part.options}
    vaults = [each for each in content.vaults.values() if each.id in parts or may_turn_up(each)]
    stamped = [
        each for vault in vaults for stamp in vault.legend.values() for each in stamp.outcomes
    ]
    wild = [
        each
        for each in content.monsters.values()
        if each.found_at(floor.level) and floor.region in (each.regions or [floor.region])
    ]
    return {
        "vault": {each.id for each in vaults} | {each.id for each in machines},
        "monster": {each.monster for each in stamped if each.monster}
        | {member for each in wild for member in (each.id, *each.escort)},
        "feature": {each.feature for each in stamped if each.feature}
        | {each.id for each in content.features.values() if each.found_at(floor.level)},
    }
