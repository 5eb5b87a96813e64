"""Entries, stages and changes that no run can come to."""

from collections.abc import Collection, Iterator

from game.core.text import listed
from game.engine.effects.story import Close, Open, Set
from game.modding.doubts.reach import LED_TO, reached
from game.modding.doubts.sites import entries_of, sites_in
from game.packs.content import Content, bare, per_content
from game.packs.language import Expression
from game.packs.soundness import Fault
from game.packs.source import clean_id

_CURES = {
    "monster": "give it a frequency and a level that some floor has, or put it in a vault",
    "faction": "give a monster that `faction`",
    "trait": "add it to a monster's `traits`",
    "status": "give it with the effect `status`, or with `keeps`",
    "spell": "name it in a class, perk, book, scroll or monster",
    "ability": "add it to the `abilities` of a monster, perk or piece of gear",
    "item": "give it a frequency and depths that some floor has, or put it in a vault",
    "property": "give it a frequency and depths that some floor has, or use the effect `imbue`",
    "perk": "name it in a class, or in the effect `teach`",
    "pool": "name it in the effect `choose`",
    "task": "give a deed that `task`",
    "deed": "add it to the `deeds` of a monster, feature or terrain",
    "terrain": "use it in a region, a vault or the effect `terrain`",
    "feature": "put it in a vault, or give it a frequency, depths and a sort that a floor has",
    "vault": "give it a frequency, depths and a sort that a floor has",
    "machine": "give it a frequency, depths and a sort that a floor has",
    "region": "give a floor that `region`",
    "floor": "add it to another floor's `exits`",
    "exit": "add it to a floor's `exits`, or `open` it with here = true",
    "quest": "give it `begins`, or begin it with the effect `quest`",
    "stake": "add it to a siege's `stakes`",
    "ending": "give an exit that `ending`, or use the effect `end`",
}
_NEVER = {"quest": "never begins", "ending": "is never reached", "exit": "is never placed"}


def unreached_entries(content: Content, used: Collection[tuple[str, str]]) -> Iterator[Fault]:
    found = reached(content)
    regions, floors = content.regions.values(), content.floors.values()
    sorts = {
        "vault": {sort for each in (*regions, *floors) for sort in vars(each)["vaults"]},
        "feature": {sort for each in (*regions, *floors) for sort in vars(each)["features"] or ()},
    }
    sorts["machine"] = sorts["vault"]
    for kind, entry in entries_of(content):
        point = ("placed" if kind == "exit" else kind, entry.id)
        if kind not in LED_TO or point in found:
            continue
        why = "nothing names it"
        if (kind, entry.id) in used:
            why = "what names it only asks about it, or never happens itself"
        cure = _CURES[kind] + (f" ({listed(sorted(sorts[kind]), 'or')})" if kind in sorts else "")
        message = f"this {kind} {_NEVER.get(kind, 'never turns up')}: {why}; {cure}"
        yield Fault(kind, entry.id, "", message)


@per_content
def patterns_in(content: Content) -> set[tuple[str, str]]:
    """Entries that are there only to be extended, known by the keys that they hand down."""
    found = set()
    for (kind, key), table in content.sources.items():
        for origin in table.origins.values():
            if len(origin.keys) > 1 and origin.keys[0] == kind:
                parent = f"{origin.file.pack}:{clean_id(str(origin.keys[1]))}"
                if parent != key:
                    found.add((kind, parent))
    return {each for each in found if each not in reached(content)}


def unreached_stages(content: Content) -> Iterator[Fault]:
    found = reached(content)
    for key, quest in content.quests.items():
        for name in quest.stage if ("quest", key) in found else ():
            if ("stage", key, name) not in found:
                cure = "give the stage before it an `until`, or name it in the effect `quest`"
                message = f"nothing leads to the stage {name}; {cure}"
                yield Fault("quest", key, ("stage", name), message)


def idle_exits(content: Content) -> Iterator[Fault]:
    found = reached(content)
    for key, way in content.exits.items():
        if not way.open and ("placed", key) in found and ("opened", key) not in found:
            message = "this exit is never open; use the effect `open`, or take out open = false"
            yield Fault("exit", key, "open", message)
    sites = sites_in(content)
    closed = {site.part.exit for site in sites if isinstance(site.part, Close)}
    for site in sites:
        effect = site.part
        if not isinstance(effect, Open) or effect.here:
            continue
        if content.exits[effect.exit].open and effect.exit not in closed:
            why = f"{bare(effect.exit)} is always open; give it open = false"
            yield site.fault(f"`open` does nothing here: {why}")


def unchanged_standing(content: Content) -> Iterator[Fault]:
    found = reached(content)
    for site in sites_in(content):
        for term in site.part.terms if isinstance(site.part, Expression) else ():
            for faction in term.words if term.name == "standing" else ():
                if ("standing", faction) not in found:
                    cure = "change it with the effect `standing`"
                    yield site.fault(f"the standing with {bare(faction)} is always 0; {cure}")


def idle_variables(content: Content) -> Iterator[Fault]:
    found, read, written = reached(content), set[str](), set[str]()
    for site in sites_in(content):
        if isinstance(site.part, Set):
            written.add(site.part.term.name)
        elif isinstance(site.part, Expression) and site.keys[-1] != "variable":
            for term in site.part.terms:
                # `variable(ID)` waits for one to change, which is a use of it too.
                read.update(term.words if term.name == "variable" else [term.name])
    for key, variable in content.variables.items():
        is_read = variable.shown or key in read
        if not is_read and key in written:
            message = "is set, but never read; use it in a formula, or give it shown = true"
        elif not is_read:
            message = "is never set or read; use it, or take it out"
        elif is_read and ("set", key) not in found:
            by = "is set only by what never happens" if key in written else "is never set"
            message = f"{by}, so it is always {variable.start}; change it with the effect `set`"
        else:
            continue
        yield Fault("variable", key, "", f"this variable {message}")
