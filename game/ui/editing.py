"""A line of text that is being typed. It lives in the mode, so it never lags behind a key."""

import re
from dataclasses import dataclass


@dataclass
class Editor:
    text: str = ""
    caret: int = 0
    longest: int = 60

    def press(self, key: str) -> bool:
        """Returns whether it is a key for editing."""
        text, caret = self.text, self.caret
        word_start = len(re.sub(r"\S*\s*$", "", text[:caret], count=1))
        word_end = len(text) - len(re.sub(r"^\s*\S*", "", text[caret:]))
        moves = {
            "left": caret - 1,
            "right": caret + 1,
            "ctrl+left": word_start,
            "ctrl+right": word_end,
            "home": 0,
            "ctrl+a": 0,
            "end": len(text),
            "ctrl+e": len(text),
        }
        cuts = {
            "backspace": (max(0, caret - 1), caret),
            "delete": (caret, caret + 1),
            "ctrl+w": (word_start, caret),
            "ctrl+u": (0, caret),
            "ctrl+k": (caret, len(text)),
        }
        if key in moves:
            self.caret = max(0, min(len(text), moves[key]))
        elif key in cuts:
            start, end = cuts[key]
            self.text, self.caret = text[:start] + text[end:], start
        elif key == "space" or len(key) == 1:
            self._insert(" " if key == "space" else key)
        else:
            return False
        return True

    def paste(self, text: str) -> None:
        """Line breaks become spaces, so that a paste never submits a form."""
        words = "".join(each for each in text if each.isprintable() or each.isspace()).split()
        self._insert(" ".join(words))

    def clear(self) -> None:
        self.text, self.caret = "", 0

    def _insert(self, text: str) -> None:
        text = text[: max(0, self.longest - len(self.text))]
        self.text = self.text[: self.caret] + text + self.text[self.caret :]
        self.caret += len(text)
