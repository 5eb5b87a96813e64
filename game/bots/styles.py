"""The careful bot in other styles, each of which answers one question about the game."""

from collections.abc import Iterator

from game.api.commands import Command, Step, plain_of
from game.api.events import Outcome
from game.api.view import CreatureView, Scene
from game.bots.careful import CarefulBot
from game.bots.style import Style
from game.bots.tactics import Tactician


class WaryBot(CarefulBot):
    """Slower and safer: it sleeps off every wound whatever falls, and keeps to the road."""

    style = Style(sleeps_below=0.95, spares_stakes_above=1.0, side_danger=0)


class BoldBot(CarefulBot):
    """Faster and riskier: it goes on hurt, and tries every side floor."""

    style = Style(sleeps_below=0.55, spares_stakes_above=0.4, side_danger=9, lingers_for=500)


class NoItemsBot(CarefulBot):
    style = Style(uses_items=False)


class NoFootworkBot(CarefulBot):
    style = Style(uses_footwork=False)


class NoMovesBot(CarefulBot):
    style = Style(uses_moves=False)


class BloodlessBot(CarefulBot):
    """It takes an oath to spare as soon as one is offered, and then fights as the careful bot does.

    Until then it talks, knocks out and slips past, and strikes only what is far from dying of it.
    """

    style = Style(side_danger=None, lingers_for=600, kills=False)

    def wishes(self, scene: Scene) -> Iterator[Command]:
        if scene.hero.is_sparing and not self.style.kills:
            self.style = self.shopper.style = CarefulBot.style
            self.tactician = Tactician(self.game, self.style, self.supplies)
        return super().wishes(scene)

    def fight(self, scene: Scene, foes: list[CreatureView]) -> Iterator[Command]:
        yield from super().fight(scene, foes)
        if self.style.kills:
            return
        self.last_seen = None
        if any(foe.mood == "hunting" for foe in foes):
            yield from self.run(scene)

    def submit(self, command: Command) -> Outcome:
        step, scene = plain_of(command), self.game.view().scene
        if isinstance(step, Step) and scene and not self.style.kills:
            to = (scene.hero.at[0] + step.dx, scene.hero.at[1] + step.dy)
            if any(each.at == to and each.is_foe for each in scene.creatures):
                return Outcome("That would be a blow.")
        return super().submit(command)
