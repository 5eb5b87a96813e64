"""Game time. A turn is six seconds under both rulesets."""

MINUTE = 10
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def time_of_day(turn: int) -> str:
    return f"Day {turn // DAY + 1} {turn % DAY // HOUR:02}:{turn % HOUR // MINUTE:02}"
