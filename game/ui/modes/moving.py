"""The keys that move through a list."""

FAR = 10**9
MOVES = {
    "up": -1,
    "down": 1,
    "wheel_up": -1,
    "wheel_down": 1,
    "pageup": -10,
    "pagedown": 10,
    "home": -FAR,
    "end": FAR,
}
# Where letters and digits are not needed for something else.
LETTER_MOVES = {"k": -1, "j": 1, "8": -1, "2": 1}


def moved(cursor: int, count: int, key: str) -> int:
    """A single step goes round the ends of a list, and a longer one stops at them."""
    move = MOVES.get(key) or LETTER_MOVES.get(key, 0)
    if abs(move) == 1 and count and not key.startswith("wheel"):
        return (cursor + move) % count
    return max(0, min(count - 1, cursor + move))
