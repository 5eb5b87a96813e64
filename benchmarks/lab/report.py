"""The figures as tables."""

from collections import Counter
from textwrap import fill

from benchmarks.lab.experiment import ALL
from benchmarks.lab.summary import Figures
from game.cli.common import print_table
from game.core.text import counted, listed
from game.packs.content import bare

LETTERS = "AB"
REASONS = {
    "clear": "the answer was clear",
    "time": "the time ran out",
    "seeds": "the seeds ran out",
    "interrupt": "it was interrupted",
}
UNFINISHED_SHOWN = 5
# An action that was open in this many turns is judged: taken in over this share, or in none.
TURNS_TO_JUDGE = 40
NEARLY_ALWAYS = 0.85
JUDGED = {"cast": "power", "use": "item", "throw": "item", "do": "deed"}


def print_report(figures: Figures, most_rows: int) -> None:
    together = figures["classes"][ALL]
    _heading(figures, together)
    if not together["sides"]:
        return
    _wins(figures)
    _verdicts(figures)
    sides = dict(zip(LETTERS, together["sides"], strict=False))
    _builds(sides)
    if figures["play"] != "fights":
        _depths(sides)
        _endings(sides)
    else:
        _deaths(sides, "Floor", "deaths_by_floor", most_rows)
    _deaths(sides, "Killer", "deaths_by_killer", most_rows)
    _uses(sides, "Action", "actions", most_rows)
    _uses(sides, "Item", "items", most_rows)
    _extremes(sides)


def _table(heading: list[str], rows: list[list[str]], most_rows: int | None = None) -> None:
    if not rows:
        return
    print()
    print_table([heading, *rows[:most_rows]])
    if most_rows is not None and len(rows) > most_rows:
        print(f"and {len(rows) - most_rows} more; --rows or --json shows them")


def _heading(figures: Figures, together: Figures) -> None:
    for letter, label in zip(LETTERS, figures["sides"], strict=False):
        print(f"{letter}: {label}")
    first, last = figures["depths"]
    print(
        f"Played {figures['play']} on floors {first} to {last}: {counted(together['seeds'], 'seed')} "
        f"in {figures['seconds']:.0f} s, until {REASONS[figures['stopped_by']]}."
    )
    if count := together["seeds_without_a_start"]:
        print(f"Left out: {counted(count, 'seed')} whose stored run gave no start here.")
    if count := together["unfit_starts"]:
        print(f"Left out: {counted(count, 'stored start')} that did not fit B's content.")
    for letter, side in zip(LETTERS, together["sides"], strict=False):
        for each in side["unfinished"][:UNFINISHED_SHOWN]:
            where = f"{bare(each['class'])}, seed {each['seed']}, floor {each['depth']}"
            print(f"{letter} did not finish: {where}.")


def _classes(figures: Figures) -> dict[str, Figures]:
    named = {bare(key): group for key, group in figures["classes"].items() if key != ALL}
    if len(named) > 1:
        named[ALL] = figures["classes"][ALL]
    return named


def _wins(figures: Figures) -> None:
    rows = []
    for name, group in _classes(figures).items():
        for letter, side in zip(LETTERS, group["sides"], strict=False):
            low, high = side["interval"]
            rows.append(
                [
                    f"{name} {letter}",
                    f"{side['wins']}/{side['trials']}",
                    f"{side['wins'] / side['trials']:.1%}",
                    f"{low:.0%} to {high:.0%}",
                    f"{side['mean_depth']:.1f}",
                    f"{side['life_lost_per_fight']:.1%}",
                    str(side["deaths_by_floor"].get(1, 0)),
                    str(len(side["unfinished"])),
                ]
            )
    heading = ["Class", "Won", "", "95% interval", "Depth", "Life a fight", "Dead on 1", "Stuck"]
    _table(heading, rows)


def _verdicts(figures: Figures) -> None:
    groups = _classes(figures)
    if len(figures["sides"]) == 2:
        rows = [
            [
                name,
                *(str(group.get(key, 0)) for key in ("a_ahead", "b_ahead", "tied")),
                group["verdict"] or "not clear",
            ]
            for name, group in groups.items()
        ]
        _table([f"Seeds, by {figures['measure']}", "A ahead", "B ahead", "Tied", "Verdict"], rows)
    elif figures["target"] is not None:
        groups.pop(ALL, None)
        rows = [[name, group["verdict"] or "not clear"] for name, group in groups.items()]
        _table(["Class", f"Against {figures['target']:.0%}"], rows)


def _builds(sides: dict[str, Figures]) -> None:
    rows = [
        [bare(name), *("{wins}/{trials}".format(**side["builds"][name]) for side in sides.values())]
        for name in sides["A"]["builds"]
    ]
    _table(["Build", *(f"{letter} won" for letter in sides)], rows)


def _endings(sides: dict[str, Figures]) -> None:
    for letter, side in sides.items():
        if side["endings"]:
            endings = listed(f"{bare(name)} ({count})" for name, count in side["endings"].items())
            left = side["gold_left_in_wins"] / max(1, side["gold_found_in_wins"])
            print(
                f"\n{letter}'s wins took {counted(len(side['routes_of_wins']), 'route')}, "
                f"kept {left:.0%} of the gold found, and ended in {endings}."
            )


def _turns_by_kind(side: Figures) -> dict[str, dict[str, tuple[int, int]]]:
    """The turns in which each was taken, and those in which it was open."""
    kinds: dict[str, dict[str, tuple[int, int]]] = {"power": {}, "item": {}, "deed": {}}
    for name, use in (*side["actions"].items(), *side["items"].items()):
        verb, _, key = name.partition(" ")
        # A deed's row for each item that it picked would only repeat its own.
        if verb in JUDGED and key and " " not in key:
            taken, was_open = kinds[JUDGED[verb]].get(key, (0, 0))
            # A flask is one thing, whether it is drunk or thrown.
            taken += use.get("turns_taken", 0)
            kinds[JUDGED[verb]][key] = taken, max(was_open, use.get("turns_open", 0))
    return kinds


def _extremes(sides: dict[str, Figures]) -> None:
    """The powers, items and deeds that are no choice."""
    for letter, side in sides.items():
        for kind, turns in _turns_by_kind(side).items():
            shares = {
                key: taken / was_open
                for key, (taken, was_open) in turns.items()
                if was_open >= TURNS_TO_JUDGE
            }
            always = [key for key, share in shares.items() if share > NEARLY_ALWAYS]
            never = [key for key, share in shares.items() if not share]
            for keys, verdict in ((always, "nearly always"), (never, "never")) if shares else ():
                judged, names = counted(len(shares), kind), ", ".join(keys) or "none"
                print("\n" + fill(f"Of {judged}, {letter} {verdict} took: {names}."))


def _share(count: int, total: int) -> str:
    return f"{count} ({count / max(1, total):.0%})"


def _depths(sides: dict[str, Figures]) -> None:
    heading = ["Floor"]
    for letter in sides:
        heading += [f"{letter} reached it", f"{letter} died there"]
    depths = [
        depth
        for side in sides.values()
        for depth in (*side["depth_reached"], *side["deaths_by_floor"])
    ]
    rows = []
    for depth in range(min(depths), max(depths) + 1):
        row = [str(depth)]
        for side in sides.values():
            reached = sum(n for deepest, n in side["depth_reached"].items() if deepest >= depth)
            row.append(_share(reached, side["trials"]))
            row.append(_share(side["deaths_by_floor"].get(depth, 0), side["deaths"]))
        rows.append(row)
    _table(heading, rows)


def _deaths(sides: dict[str, Figures], title: str, key: str, most_rows: int) -> None:
    totals: Counter[object] = Counter()
    for side in sides.values():
        totals.update(side[key])
    rows = [
        [str(name), *(_share(side[key].get(name, 0), side["deaths"]) for side in sides.values())]
        for name, _ in totals.most_common()
    ]
    _table([title, *(f"{letter} deaths" for letter in sides)], rows, most_rows)


def _uses(sides: dict[str, Figures], title: str, key: str, most_rows: int) -> None:
    heading = [title]
    totals: Counter[str] = Counter()
    has_turns = any("turns_open" in use for side in sides.values() for use in side[key].values())
    for letter, side in sides.items():
        heading += [f"{letter} times", "used in", "had in"]
        heading += ["turns open", "taken"] if has_turns else []
        totals.update({name: use["times"] for name, use in side[key].items()})
    rows = []
    for name, _ in totals.most_common():
        row = [name]
        for side in sides.values():
            use = Counter(side[key].get(name))
            row.append(f"{use['times']:,}")
            row += [f"{use[count] / side['trials']:.0%}" for count in ("used_in", "had_in")]
            if has_turns:
                taken = use["turns_taken"] / max(1, use["turns_open"])
                row += [f"{use['turns_open']:,}", f"{taken:.1%}"]
        rows.append(row)
    _table(heading, rows, most_rows)
