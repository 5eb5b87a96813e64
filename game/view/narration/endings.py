"""How a run ended, and what is to blame."""

from game.api.view import Ending
from game.core.text import capital, with_article
from game.packs.content import Content
from game.world.causes import Cause
from game.world.run import HERO, Fate


def _thing(content: Content, cause: Cause) -> str:
    """What did the harm, as a noun with no article."""
    if cause.kind == "death":
        return f"dying {cause.name}"
    if cause.kind == "status":
        return content.statuses[cause.id].noun or f"being {cause.name}"
    return cause.name.removeprefix("the ")


def culprit(content: Content, cause: Cause) -> str:
    """To follow "killed by": "a rat", "a spider's poison", "their own fireball", "a dart trap"."""
    thing, author = _thing(content, cause), cause.author
    is_nameless = cause.kind == "status" and not content.statuses[cause.id].noun
    if author is None or cause.kind in ("death", "deed"):
        return with_article(thing) if cause.kind in ("trap", "death", "item") else thing
    if author.entity == HERO:
        return thing if is_nameless else f"their own {thing}"
    who = with_article(author.name)
    if cause.is_direct:
        return who
    return f"{thing} by {who}" if is_nameless else f"{who}'s {thing}"


def ending_of(content: Content, fate: Fate, depth: int) -> Ending:
    if fate.ending:
        text = capital(content.endings[fate.ending].name)
        return Ending(fate.state, text, None, fate.ending, fate.epilogue)
    if fate.state == "won":
        text = f"Won {content.items[str(content.dungeon.prize)].name} on floor {depth}"
        return Ending("won", text, epilogue=tuple(filter(None, (content.dungeon.victory,))))
    if fate.cause is None:
        return Ending("abandoned", f"Gave up on floor {max(1, depth)}")
    cause, author = fate.cause, fate.cause.author
    text = f"Killed by {culprit(content, cause)} on floor {depth}"
    if author and author.entity != HERO and cause.kind != "death":
        return Ending("dead", text, author.name)
    return Ending("dead", text, culprit(content, cause._replace(author=None)))
