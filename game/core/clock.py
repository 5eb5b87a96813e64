"""Game time. A turn is six seconds under both rulesets."""

MINUTE = 10
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def time_of_day(turn: int) -> str:
    return f"Day {turn // DAY + 1} {turn % DAY // HOUR:02}:{turn % HOUR // MINUTE:02}"


def span_text(turns: int) -> str:
    """As in "2d 5h", "5h" or "20m". It never overstates."""
    days, hours = turns // DAY, turns % DAY // HOUR
    if turns < HOUR:
        return f"{max(0, turns) // MINUTE}m"
    return " ".join(f"{count}{unit}" for count, unit in ((days, "d"), (hours, "h")) if count)
