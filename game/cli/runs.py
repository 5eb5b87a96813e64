"""`everdelve runs`."""

from argparse import Namespace
from dataclasses import asdict

from game.cli.common import print_json, print_table, warn
from game.saves.player_runs import player_home


def main(options: Namespace) -> int:
    home = player_home()
    records = home.records()
    warn(home.notices)
    if options.json:
        rows = [asdict(each.summary) | {"recording": str(each.recording)} for each in records]
        for row, record in zip(rows, records, strict=True):
            row |= {"class": row.pop("hero_class"), "score": record.summary.score}
        print_json(rows)
    elif records:
        heading = ("Name", "Rules", "Class", "Seed", "State", "Floor", "Commands", "Recording")
        table = [
            (s.name, s.rules, s.hero_class, s.seed, s.state, s.depth, s.commands, each.recording)
            for each in records
            if (s := each.summary)
        ]
        print_table([heading, *table])
    else:
        print("No runs yet. Start one with `everdelve new`.")
    return 0
