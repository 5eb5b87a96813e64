"""The words that stand in for keys."""

from game.ui.keymap import DIRECTIONS, Keymap

COMPASS = {
    word: name
    for name in DIRECTIONS
    for word in (
        "".join(part[0] for part in name.split("_")),
        *(name.replace("_", joint) for joint in ("", "-")),
    )
}


class WordKeymap(Keymap):
    """Tips, hints and the help name each action by its word."""

    FURTHER_HELP = (
        "n, s, e, w, ne, nw, se and sw are short for the steps. n 4 takes four, and nw w takes two.",
        "A command may be followed by its answer: travel chest, use healing, powers 1 1.",
        "status gives your state, repeat says the last thing again, and quit saves and quits.",
        "In a list, type a number or part of a name. ? reads the details, and back closes it.",
    )

    def key(self, action: str) -> str:
        return (
            self.actions[action]
            .word.replace("run_", "run ")
            .replace("stance_", "stance ")
            .replace("_", "-")
        )

    def keys(self, action: str) -> str:
        return self.key(action)

    def named(self, word: str) -> list[str]:
        """The action with this word, or else all whose word starts with it."""
        if word in COMPASS:
            return [COMPASS[word]]
        words = {self.key(action): action for action in self.actions}
        if word in words:
            return [words[word]]
        return [action for each, action in words.items() if each.startswith(word)]
