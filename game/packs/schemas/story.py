"""What a run remembers and leads to: variables, quests, conducts and endings."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from game.core.errors import suggestion
from game.packs.fields import Tag, Text, ref
from game.packs.language import ConditionText, If, TemplateText
from game.packs.schemas.base import Effects, Entry, Model
from game.packs.schemas.triggers import MOST_TRIGGERS, Watch

LARGEST_VALUE = 1_000_000_000
_Value = Annotated[int, Field(ge=-LARGEST_VALUE, le=LARGEST_VALUE)]


class Variable(Entry):
    """A whole number that `set` changes and formulas read by its id."""

    of: Literal["run", "floor", "creature", "item", "feature"] = "run"
    """What has one each."""
    start: _Value = 0
    least: _Value = -LARGEST_VALUE
    most: _Value = LARGEST_VALUE
    shown: bool = False
    """Players see it beside whatever has it."""
    life: bool = False
    """It counts points of life, so a ruleset does not scale it in damage or healing."""

    @model_validator(mode="after")
    def _starts_in_range(self) -> "Variable":
        if not self.least <= self.start <= self.most:
            raise ValueError("start lies between least and most")
        return self


class Stage(Model):
    text: TemplateText
    """What the journal says."""
    effects: Effects = []
    """Act on the hero when the stage is reached."""
    until: ConditionText | None = None
    """Once this holds, the quest moves on. If left out, only the effect `quest` moves it."""
    next: Tag | None = None
    """The stage that `until` leads to, if not the one written after this."""
    ends: Literal["done", "failed"] | None = None
    """Reaching it ends the quest. The last stage ends it as done, unless it has `until`."""


class Quest(Entry):
    """An errand in the journal."""

    stage: Annotated[dict[Tag, Stage], Field(min_length=1, max_length=32)]
    """In order. The first is where it begins."""
    begins: ConditionText | None = None
    """It begins by itself once this holds. If left out, only the effect `quest` begins it."""

    def after(self, name: str) -> str | None:
        names = list(self.stage)
        following = names[names.index(name) + 1 :]
        return self.stage[name].next or (following[0] if following else None)

    def outcome(self, name: str) -> Literal["done", "failed"] | None:
        stage = self.stage[name]
        is_last = name == next(reversed(self.stage)) and not stage.until
        return stage.ends or ("done" if is_last else None)

    @model_validator(mode="after")
    def _leads_on(self) -> "Quest":
        for name, stage in self.stage.items():
            if stage.next and stage.next not in self.stage:
                hint = suggestion(stage.next, self.stage)
                raise ValueError(f"stage {name} leads to '{stage.next}', which is no stage.{hint}")
            if stage.ends and stage.until:
                raise ValueError(f"stage {name} ends the quest, so it can have no `until`")
            if stage.next and not stage.until:
                raise ValueError(f"stage {name} has `next`, so it needs `until`")
            if stage.until and self.after(name) in (None, name):
                raise ValueError(f"stage {name} has `until`, and no other stage to go on to")
        return self


class Conduct(Entry):
    """Something that a hero may get through a run without doing. The sheet and the morgue tell."""

    broken_by: Annotated[list[Watch], Field(min_length=1, max_length=MOST_TRIGGERS)]
    ancient: Annotated[str, ref("ancient")] | None = None
    """Only its followers have it."""
    warns: bool = False
    """The player is asked before using a power or an item that would break it."""


class Paragraph(Model):
    text: TemplateText
    condition: If = None
    each: Literal["companion", "dead_companion", "parted_companion"] | None = None
    """It is told once for each companion who is with the hero, has died, or was left on the way.
    `{target}` is then "the sellsword", or the like. Several such paragraphs share out the names."""


Epilogue = Annotated[list[Paragraph], Field(max_length=32)]


class Ending(Entry):
    """A way for the run to end. Its name stands in the scores: "Fled with the Stone"."""

    won: bool = True
    text: Text = ""
    """What the player reads first."""
    epilogue: Epilogue = []
    """Those of these whose conditions hold follow it."""
