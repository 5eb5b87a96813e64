"""A review's chart."""

from game.review.death import Review
from game.ui.drawing.chart import LineChart


def survival_chart(review: Review, cursor: int | None = None) -> LineChart:
    """The last fight, down to the death. The mark is where the chance fell most."""
    points = [(each.turn, each.survival) for each in review.fight]
    # A last turn may be a long one, such as a night's sleep.
    points.append((points[-1][0] + 1, 0))
    fall = review.turning_point
    marks = [((fall.turn, fall.survival), "danger")]
    return LineChart(points, 0, 1, "turn", lambda share: f"{share:.0%}", marks, cursor)
