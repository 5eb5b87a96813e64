"""`everdelve replay review`."""

import shutil
import textwrap
from argparse import Namespace

from game.cli.common import print_json, print_table, progress
from game.core.steps import finish
from game.replay import recording
from game.review import report
from game.review.death import WORK, Moment, Review, reviewing
from game.ui.drawing.survival import survival_chart

WIDEST, CHART_HEIGHT = 80, 9


def _as_json(moment: Moment) -> dict[str, object]:
    advice = moment.advice
    return {
        "turn": moment.turn,
        "survival": round(moment.survival, 3),
        "played": moment.played,
        "advice": advice and report.advice_in_words(advice),
        "survival_as_played": moment.as_played and round(moment.as_played, 3),
        "trials": moment.trials,
        "depth": moment.depth,
        "close_call": moment.close_call or None,
    }


def _print(review: Review, width: int) -> None:
    print(f"{review.ending}.\n\nThe chance of surviving the last fight")
    print(survival_chart(review).draw(width, CHART_HEIGHT).plain, end="\n\n")
    rows = [("Turn", "Survival", "Played")]
    for moment in review.moments:
        played = [moment.played]
        if moment.close_call:
            played.insert(0, f"({moment.close_call} on floor {moment.depth}.)")
        if moment.advice:
            played.append(f"Better: {report.advice_in_words(moment.advice)}")
        rows.append((str(moment.turn), f"{moment.survival:.0%}".rjust(4), played[0]))
        rows += [("", "", more) for more in played[1:]]
    print_table(rows)
    for text in (report.verdict(review), report.LABEL):
        print(f"\n{textwrap.fill(text, width)}")


def main(options: Namespace) -> int:
    recorded = recording.read(options.file)
    with progress("Reviewing", WORK) as show:
        review = finish(reviewing(recorded), show)
    if options.json:
        print_json(
            {
                "estimate": report.LABEL,
                "verdict": report.verdict(review),
                "turning_point": review.turning_point.turn,
                "moments": [_as_json(moment) for moment in review.moments],
            }
        )
    else:
        _print(review, min(WIDEST, shutil.get_terminal_size().columns))
        turn = (review.lesson or review.turning_point).turn
        print(f"To try it yourself, open `replay watch FILE --turn {turn}` and press t.")
    return 0
