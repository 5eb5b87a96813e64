"""Wording that is for the screen alone."""

import re

_AFTERWARDS = re.compile(r" \(rules? [EM]\d+(?: and [EM]\d+)?\)")
_BEFOREHAND = re.compile(r"(^|(?<=\. ))[EM]\d+(?: and [EM]\d+)?: (\w)")


def without_rule_numbers(text: str) -> str:
    """A refusal cites its rule by number for the command line. In play the words are enough."""
    return _BEFOREHAND.sub(lambda found: found[2].upper(), _AFTERWARDS.sub("", text))
