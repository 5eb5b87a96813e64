"""From Textual's key events to the names that modes know."""

from textual import events

_NUMPAD = {
    "kp_enter": "enter",
    "kp_begin": "5",
    "kp_decimal": ".",
    "kp_page_up": "pageup",
    "kp_page_down": "pagedown",
}
_MODIFIERS = ("shift", "control", "alt", "super", "hyper", "meta", "lock")
# Newer terminals report Ctrl with the layout's own letter. These are the Latin keys in the same places.
_LATIN = dict(zip("йцукенгшщзфывапролдячсмитьі", "qwertyuiopasdfghjklzxcvbnms", strict=True))
_LATIN |= zip("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm", strict=True)


def _with_latin_letter(chord: str) -> str:
    modifiers, _, letter = chord.rpartition("+")
    return f"{modifiers}+{_LATIN.get(letter, letter)}"


def key_name(event: events.Key) -> str | None:
    """By the character typed where there is one, so that any keyboard layout works."""
    key = event.key
    if key.rpartition("+")[2].rpartition("_")[2] in _MODIFIERS:
        return None
    if key.startswith("alt+") or "+alt+" in key:
        return "escape"  # Esc with the next key merged into it; that key is dropped.
    if key.startswith("kp_"):
        return _NUMPAD.get(key, key.removeprefix("kp_"))
    if key.startswith("ctrl+"):
        return _with_latin_letter(key)
    if event.is_printable and event.character:
        return "space" if event.character == " " else event.character
    return key
