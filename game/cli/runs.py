"""`everdelve runs`."""

from argparse import Namespace
from dataclasses import asdict

from game.cli.common import print_json, print_table, progress, warn
from game.packs.content import bare
from game.saves.player_runs import Record, player_home
from game.saves.scores import marks

# What was played before there were difficulties.
FIRST_DIFFICULTY = "standard"


def _as_json(record: Record) -> dict[str, object]:
    row = asdict(record.summary) | {"recording": str(record.recording)}
    row |= {"class": row.pop("hero_class"), "score": record.summary.score}
    row["difficulty"] = bare(record.summary.difficulty) or FIRST_DIFFICULTY
    del row["difficulty_name"], row["difficulty_rank"]
    return row | {key: row[key] or None for key in ("campaign", "campaign_name")}


def _as_row(record: Record) -> tuple[object, ...]:
    run = record.summary
    state = f"{run.state} ({', '.join(marks(run))})" if marks(run) else run.state
    return (
        run.name,
        run.rules,
        run.hero_class,
        run.seed,
        state,
        run.depth,
        run.commands,
        record.recording,
    )


def main(options: Namespace) -> int:
    home = player_home()
    home.update_list(progress)
    records = home.records()
    warn(list(dict.fromkeys(home.notices)))
    if options.json:
        print_json([_as_json(record) for record in records])
    elif records:
        heading = ("Name", "Rules", "Class", "Seed", "State", "Floor", "Commands", "Recording")
        rows = [heading, *map(_as_row, records)]
        campaigns = [record.summary.campaign_name for record in records]
        if any(campaigns):
            column = zip(rows, ["Campaign", *campaigns], strict=True)
            rows = [(row[0], campaign, *row[1:]) for row, campaign in column]
        print_table(rows)
        if any(record.summary.awaits_verifying for record in records):
            print("\nAn imported run is scored once `everdelve replay verify FILE` has passed it.")
    else:
        print("No runs yet. Start one with `everdelve new`.")
    return 0
