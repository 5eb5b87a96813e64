"""The findings as figures. `--json` prints these, and the report words them."""

from collections import Counter
from dataclasses import asdict
from statistics import fmean
from typing import Any

from benchmarks.lab.experiment import ALL, Findings
from benchmarks.lab.pairs import Pair
from benchmarks.lab.uses import Action
from benchmarks.lab.watching import Trial
from game.cli.simulate import wilson_interval

Figures = dict[str, Any]


def summarise(findings: Findings) -> Figures:
    question, method = findings.question, findings.question.method
    groups = {
        key: [pair for pair in findings.pairs if pair.hero_class == key] for key in question.classes
    }
    groups[ALL] = findings.pairs
    return {
        "sides": [side.label for side in method.sides],
        "play": method.play,
        "depths": [method.depths[0], method.depths[-1]],
        "measure": question.measure,
        "target": question.target,
        "stopped_by": findings.stopped_by,
        "seconds": findings.seconds,
        "classes": {key: _group(findings, key, pairs) for key, pairs in groups.items()},
    }


def _group(findings: Findings, key: str, pairs: list[Pair]) -> Figures:
    played = [pair for pair in pairs if pair.trials[0]]
    figures: Figures = {
        "seeds": len(played),
        "seeds_without_a_start": len(pairs) - len(played),
        "unfit_starts": sum(pair.unfit for pair in pairs),
        "sides": [],
    }
    if key in findings.comparisons:
        figures |= asdict(findings.comparisons[key])
    figures["verdict"] = findings.verdict(key)
    if played:
        figures["sides"] = [_side(played, side) for side in range(len(played[0].trials))]
    return figures


def _side(pairs: list[Pair], side: int) -> Figures:
    trials = [trial for pair in pairs for trial in pair.trials[side]]
    wins = sum(trial.outcome == "won" for trial in trials)
    deaths = [trial for trial in trials if trial.outcome == "dead"]
    ended = [trial for trial in trials if trial.outcome == "won" and trial.ending]
    fights = sum(trial.fights for trial in trials)
    return {
        "trials": len(trials),
        "wins": wins,
        "interval": wilson_interval(wins, len(trials)),
        "deaths": len(deaths),
        "unfinished": [
            {"class": pair.hero_class, "seed": pair.seed, "depth": trial.depth}
            for pair in pairs
            for trial in pair.trials[side]
            if trial.outcome not in ("won", "dead")
        ],
        "mean_depth": fmean(trial.deepest for trial in trials),
        "depth_reached": dict(sorted(Counter(trial.deepest for trial in trials).items())),
        "deaths_by_floor": dict(sorted(Counter(trial.depth for trial in deaths).items())),
        "deaths_by_killer": dict(Counter(trial.killer for trial in deaths).most_common()),
        "commands": sum(trial.commands for trial in trials),
        "fights": fights,
        "life_lost_per_fight": sum(trial.life_lost for trial in trials) / max(1, fights),
        "builds": _builds(pairs, side),
        "routes_of_wins": dict(Counter(" ".join(trial.route) for trial in ended).most_common()),
        "endings": dict(Counter(trial.ending for trial in ended).most_common()),
        "gold_found_in_wins": sum(trial.gold_found for trial in ended),
        "gold_left_in_wins": sum(trial.gold_left for trial in ended),
        "actions": _use(trials, of_items=False),
        "items": _use(trials, of_items=True),
    }


def _builds(pairs: list[Pair], side: int) -> dict[str, dict[str, int]]:
    rows: dict[str, dict[str, int]] = {}
    for pair in sorted(pairs, key=lambda pair: (pair.hero_class, pair.build or "")):
        if pair.build:
            row = rows.setdefault(pair.build, {"wins": 0, "trials": 0})
            row["wins"] += sum(trial.outcome == "won" for trial in pair.trials[side])
            row["trials"] += len(pair.trials[side])
    return rows


def _use(trials: list[Trial], of_items: bool) -> dict[str, dict[str, int]]:
    """For each action: how often it was used, in how many trials, and in how many it was there."""
    rows: dict[str, Counter[str]] = {}
    for trial in trials:
        times: Counter[Action] = Counter()
        for action in trial.offered.union(trial.used, trial.turns_open):
            for each in action.rows:
                if bool(each.item) == of_items:
                    times[each] += trial.used[action]
        for action, count in times.items():
            row = rows.setdefault(" ".join(filter(None, action)), Counter())
            row.update(times=count, used_in=int(count > 0), had_in=1)
            if trial.turns_open:
                row.update(
                    turns_open=trial.turns_open[action], turns_taken=trial.turns_taken[action]
                )
    ranked = sorted(rows.items(), key=lambda row: (-row[1]["times"], row[0]))
    return {name: dict(row) for name, row in ranked}
