"""A class as the hero's build changes it."""

from typing import TypeVar, cast

from game.packs.content import Content, per_content
from game.packs.schemas.base import Model
from game.packs.schemas.heroes import HeroBuild, HeroClass
from game.world.world import World

Table = TypeVar("Table", bound=Model)


@per_content
def builds_of(content: Content, class_id: str) -> list[HeroBuild]:
    own = (each for each in content.all(HeroBuild).values() if each.hero_class == class_id)
    return sorted(own, key=lambda build: build.order)


def hero_build(world: World) -> HeroBuild | None:
    answer = world.run.answers.get("build")
    return world.content.all(HeroBuild)[answer.pick] if answer else None


def _chosen(world: World) -> tuple[str, str]:
    answers = world.run.answers
    return answers["class"].pick, answers["build"].pick if "build" in answers else ""


def hero_class(world: World) -> HeroClass:
    return class_as_built(world.content, *_chosen(world))


@per_content
def class_as_built(content: Content, class_id: str, build_id: str) -> HeroClass:
    plain, build = content.classes[class_id], content.all(HeroBuild).get(build_id)
    if build is None:
        return plain
    return plain.model_copy(
        update={
            "kit": build.kit | {key: n for key, n in plain.kit.items() if key not in build.kit},
            "spells": plain.spells if build.spells is None else build.spells,
            "favours": plain.favours if build.favours is None else build.favours,
        }
    )


def hero_table(world: World, of_class: type[Table], of_build: type[Model]) -> Table:
    """A ruleset's table for the hero's class, with whatever its table for the build sets."""
    return cast(Table, _merged(world.content, of_class, of_build, *_chosen(world)))


@per_content
def _merged(
    content: Content, of_class: type[Model], of_build: type[Model], class_id: str, build_id: str
) -> Model:
    table, own = content.all(of_class)[class_id], content.all(of_build).get(build_id)
    changes = {key: value for key, value in own if value is not None} if own else {}
    return table.model_copy(update=changes)
