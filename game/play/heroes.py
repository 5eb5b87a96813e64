"""Heroes as the command line asks for them."""

from dataclasses import dataclass, field, replace
from typing import Any

from game.api.choices import Allot
from game.api.commands import Answer
from game.api.events import Event, Refused
from game.api.game import Game
from game.core.errors import UsageError
from game.core.text import capital, listed
from game.engine.mechanics.hero import make_body
from game.packs.content import Content, bare, find_id
from game.packs.schemas.heroes import HeroBuild
from game.play.live_game import LiveGame
from game.play.rulesets import require_ruleset
from game.rules.builds import builds_of
from game.rules.registry import RULESETS
from game.world.run import Setup


@dataclass(frozen=True)
class Build:
    """A class with its recommended choices, and perhaps attributes of the player's own."""

    rules: str
    class_id: str
    attributes: dict[str, int] = field(default_factory=dict)
    # With none, the class's first.
    build_id: str | None = None


def find_build(content: Content, rules: str | None, name: str, attributes: dict[str, int]) -> Build:
    """Without a ruleset, the class decides."""
    require_ruleset(content, rules)
    offered = {key: kind.classes(content) for key, kind in RULESETS.items()}
    everyone = list(dict.fromkeys(each for ids in offered.values() for each in ids))
    exists = name.strip().casefold() in (*everyone, *map(bare, everyone))
    if not exists and content.campaign and name.strip().casefold() in map(bare, content.classes):
        choices = listed(map(bare, everyone), "or")
        raise UsageError(f"{capital(content.campaign.name)} has no {name}. Choose {choices}.")
    class_id = find_id(name, offered[rules] if rules and not exists else everyone, "class")
    homes = [key for key, ids in offered.items() if class_id in ids]
    if rules and rules not in homes:
        raise UsageError(
            f"'{name}' is a class of {RULESETS[homes[0]].name}. Use --rules {homes[0]}."
        )
    return Build(rules or homes[0], class_id, attributes)


def named_build(
    content: Content,
    rules: str | None,
    class_name: str | None,
    name: str,
    attributes: dict[str, int],
) -> Build:
    """Without a class, the build decides."""
    builds = content.all(HeroBuild)
    if class_name is None:
        class_name = builds[find_id(name, list(builds), "build")].hero_class
    plain = find_build(content, rules, class_name, attributes)
    own = [each.id for each in builds_of(content, plain.class_id)]
    if not own:
        raise UsageError(f"The {content.classes[plain.class_id].name} has no builds.")
    return replace(plain, build_id=find_id(name, own, f"{bare(plain.class_id)} build"))


def first_build(content: Content, rules: str | None = None) -> Build:
    """For when any hero will do."""
    require_ruleset(content, rules)
    rules = rules or content.rulesets[0]
    return Build(rules, RULESETS[rules].classes(content)[0])


def create(game: Game, build: Build) -> list[Event]:
    """Answer every choice of creation. Raises UsageError, naming the rule, for an illegal build."""
    events: list[Event] = []
    while (view := game.view()).scene is None and (choice := view.choice):
        picked = {"class": build.class_id, "build": build.build_id}.get(choice.key)
        answer = Answer(picked) if picked else choice.recommended
        if choice.key == "attributes" and build.attributes and isinstance(choice, Allot):
            # What is left out stays as low as it can be, or as recommended if 0 is no score.
            advised = {key: n for key, n in choice.recommended.points if choice.rows[0].low}
            answer = Answer(points=tuple((advised | build.attributes).items()))
        outcome = game.submit(answer)
        if outcome.refusal:
            raise UsageError(outcome.refusal)
        events += outcome.events
    return events


def bare_sheet(
    content: Content, build: Build, level: int, skills: dict[str, int]
) -> dict[str, Any]:
    sim = LiveGame.begin(content, Setup("", build.rules, "0")).sim
    sim.run.answers["class"] = Answer(build.class_id)
    make_body(sim)
    try:
        numbers = sim.rules.creation.bare_sheet(build.attributes, level, skills)
    except Refused as refusal:
        raise UsageError(str(refusal)) from None
    return {"rules": build.rules, "class": bare(build.class_id), "level": level, **numbers}
