"""Why some content cannot be played under a ruleset."""

from game.core.errors import UsageError
from game.core.text import capital, listed
from game.packs.content import Content
from game.rules.registry import RULESETS


def why_not(content: Content, rules: str) -> str | None:
    if rules in content.rulesets:
        return None
    name, others = RULESETS[rules].name, listed(RULESETS[key].name for key in content.rulesets)
    if content.campaign and not content.campaign.exists_under(rules):
        return f"{capital(content.campaign.name)} is written for {others} only, not for {name}."
    if content.campaign:
        return f"{capital(content.campaign.name)} has no class for {name}, only for {others}."
    return f"These mods leave no class for {name}, only for {others}."


def refusals(content: Content) -> list[str]:
    return [why for rules in RULESETS if (why := why_not(content, rules))]


def require_ruleset(content: Content, rules: str | None) -> None:
    if rules and (why := why_not(content, rules)):
        raise UsageError(f"{why} Use --rules {content.rulesets[0]}.")
