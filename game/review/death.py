"""The review itself: where the chance of survival fell, and what would have served."""

import math
from collections import defaultdict
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from game.core.cores import usable_cores
from game.core.errors import GameError
from game.play.imagining import carried_names, imagined
from game.replay.fights import last_fight
from game.replay.film import Film
from game.replay.recording import Recording
from game.review.crew import Crew, Job
from game.review.moments import Position, positions
from game.review.openings import Opening, openings
from game.review.trials import Trial
from game.review.words import exit_in_words, in_words
from game.saves.checkpoints import by_checkpoints_if_sound

# The work of a review, in a trial's units. It is counted and not timed, so that a review repeats.
WORK = 14_000
# Proving one of the recording's commands on one core takes as long as this much work on two.
WORK_OF_PROVING = 1
# A longer recording is proved only from the checkpoint before each moment, which is no more work.
PROVED_WHOLE = 5_000
# However long the recording is, this much is left for the trials.
LEAST_WORK = 9_000
# The share of the work that goes to the chart. The rest is for finding what would have served.
CHART_SHARE = 0.4
# Once two trials of each moment have taken this share, the earlier moments are left out.
FIRST_LOOK_SHARE = 0.25
# The last few turns are all looked at, and so many more are spread over the fight before them.
LAST_TURNS, SPREAD_TURNS = 4, 4
FEWEST_TRIALS, FIRST_TRIALS, MOST_TRIALS = 4, 8, 48
# The rounds of a search: how many openings go on to each, and the trials that each has by then.
ROUNDS = ((None, 2), (5, 6), (2, 12))
# A search takes about this many trials besides its first round, and tries at least so many openings.
LATER_TRIALS, FEWEST_OPENINGS = 60, 6
# The winner is judged on other trials than those that picked it, which flatter it.
FIRST_CONFIRMING, CONFIRMING = 1000, (12, 24, 48, 96)
# The least that it takes to try a turn and confirm it.
SHORTEST_SEARCH = FIRST_TRIALS + 2 * CONFIRMING[0]
# A difference in survival that is worth a search.
NOTABLE = 0.15
# Advice must gain at least this much, and this many standard errors. At twice as many it is settled.
LEAST_GAIN, LEAST_ERRORS = 0.08, 2
MOST_ADVICE = 3
BOT = Opening()


@dataclass(frozen=True)
class Advice:
    action: str
    survival: float
    # With what was played, on the same dice.
    against: float

    @property
    def gain(self) -> float:
        return self.survival - self.against


@dataclass(frozen=True)
class Moment:
    turn: int
    depth: int
    # How many commands had been given, which is where a take-over begins.
    commands: int
    # With the best play that was found, and how many trials that figure rests on.
    survival: float
    trials: int
    played: str
    advice: Advice | None = None
    # What nearly killed the hero, if this is before the last fight.
    close_call: str = ""
    # After the turn as it was played, with fresh dice. It is worked out only where it matters.
    as_played: float | None = None


@dataclass(frozen=True)
class Review:
    ending: str
    moments: tuple[Moment, ...]
    # Where the chance fell most before the next moment, and what it fell to.
    turning_point: Moment
    fell_to: float

    @property
    def fight(self) -> list[Moment]:
        return [each for each in self.moments if not each.close_call]

    @property
    def lesson(self) -> Moment | None:
        """The moment of the last fight whose advice gains most."""
        advised = [(each.advice.gain, each.turn, each) for each in self.fight if each.advice]
        return max(advised, key=lambda each: each[:2])[2] if advised else None


class Reviewer:
    """Each generator yields the work done so far."""

    def __init__(self, found: list[Position], work: int, crew: Crew) -> None:
        self.crew = crew
        self.close_calls = [each for each in found if each.close_call]
        self.fight = [each for each in found if not each.close_call]
        self.work, self.spent = work, 0
        self._trials: dict[tuple[Position, Opening], dict[int, Trial]] = defaultdict(dict)
        self._advice: dict[Position, tuple[Opening, range]] = {}
        self._charted: set[Position] = set()

    def _run(self, *wanted: tuple[Position, Opening, range]) -> Iterator[int]:
        jobs = [
            Job(at, opening, number)
            for at, opening, numbers in wanted
            for number in numbers
            if number not in self._trials[at, opening]
        ]
        for result in self.crew.run(jobs):
            if result:
                job, trial = result
                self._trials[job.at, job.opening][job.number] = trial
                self.spent += trial.work
            yield self.spent

    def _affordable(self, at: Position) -> int:
        """How many more trials of this position the work would run to."""
        done = self._trials[at, BOT].values()
        return (self.work - self.spent) * len(done) // sum(trial.work for trial in done)

    def _share(self, at: Position, opening: Opening, numbers: range | None = None) -> float:
        done = self._trials[at, opening]
        lives = [done[number].has_survived for number in numbers or done]
        return sum(lives) / len(lives)

    def _survival(self, at: Position) -> float:
        if at in self._advice:
            return self._share(at, *self._advice[at])
        return self._share(at, BOT)

    def _falls(self) -> list[tuple[float, Position, Position | None]]:
        """From each charted moment of the last fight to the next, the greatest first."""
        charted: list[Position | None] = [each for each in self.fight if each in self._charted]
        falls = [
            (self._survival(at) - (self._survival(after) if after else 0), at, after)
            for at, after in pairwise([*charted, None])
            if at
        ]
        return sorted(falls, key=lambda each: (-round(each[0], 6), -each[1].commands))

    def _chart(self) -> Iterator[int]:
        earlier = self.fight[:-LAST_TURNS]
        spread = [earlier[n * len(earlier) // SPREAD_TURNS] for n in range(SPREAD_TURNS) if earlier]
        # The fight's start is next in worth to its end: there it could still be won or left.
        last = self.fight[-LAST_TURNS:][::-1]
        for at in [*last[:1], *spread[:1], *last[1:], *spread[1:], *self.close_calls[::-1]]:
            if self.spent <= FIRST_LOOK_SHARE * self.work:
                yield from self._run((at, BOT, range(2)))
                self._charted.add(at)
        for count in range(FEWEST_TRIALS, MOST_TRIALS + 1, 2):
            more = []
            for at in self._in_order():
                done = len(self._trials[at, BOT])
                # What has gone the same way every time needs fewer trials.
                is_settled = done >= FIRST_TRIALS and self._share(at, BOT) in (0, 1)
                more.append((at, BOT, range(done + (1 if is_settled else 2))))
            yield from self._run(*more)
            yield from self._narrow(min(count, FIRST_TRIALS))
            if self.spent > CHART_SHARE * self.work:
                return

    def _narrow(self, trials: int) -> Iterator[int]:
        """Look halfway along the greatest fall, until it is that of one turn."""
        fall, at, after = self._falls()[0]
        if after and fall >= NOTABLE:
            halfway = self.fight[(self.fight.index(at) + self.fight.index(after)) // 2]
            yield from self._run((halfway, BOT, range(trials)))
            self._charted.add(halfway)

    def _in_order(self) -> list[Position]:
        return sorted(self._charted, key=lambda each: each.commands)

    def _search(self, at: Position) -> Iterator[int]:
        played, scene = Opening(at.played), at.game.view().scene
        yield from self._run((at, played, range(FIRST_TRIALS)))
        if self._share(at, played) == 1 and self._affordable(at) > LATER_TRIALS:
            yield from self._run((at, played, range(3 * FIRST_TRIALS)))
        if scene is None or self._share(at, played) > 1 - LEAST_GAIN:
            return
        most = max(FEWEST_OPENINGS, (self._affordable(at) - LATER_TRIALS) // ROUNDS[0][1])
        # Where the bot's own play all but always lives, nothing else need be tried.
        is_sure = self._share(at, BOT) > 1 - NOTABLE / 2
        left = (
            [] if is_sure else [each for each in openings(at.game, scene) if each != played][:most]
        )
        best = BOT
        for kept, trials in ROUNDS if left else ():
            # Enough must be left to confirm what has been found.
            if self._affordable(at) < LATER_TRIALS // 2:
                break
            left, numbers = left[:kept], range(trials)
            yield from self._run(*((at, each, numbers) for each in (BOT, *left)))
            left.sort(key=lambda each: -self._share(at, each, numbers))
            # An opening that does only as well as the bot is no part of what served.
            lead = self._share(at, left[0], numbers) - self._share(at, BOT, numbers)
            best = left[0] if lead >= NOTABLE else BOT
            if not self._share(at, left[0], numbers):
                break
        if self._share(at, best) > self._share(at, played):
            yield from self._confirm(at, best, played)

    def _confirm(self, at: Position, best: Opening, played: Opening) -> Iterator[int]:
        for trials in CONFIRMING:
            numbers = range(FIRST_CONFIRMING, FIRST_CONFIRMING + trials)
            yield from self._run((at, best, numbers), (at, played, numbers))
            better, worse = (self._share(at, each, numbers) for each in (best, played))
            gain = better - worse
            error = math.sqrt((better * (1 - better) + worse * (1 - worse)) / trials)
            is_settled = gain <= 0 or (gain >= 2 * LEAST_ERRORS * error and trials > CONFIRMING[0])
            if is_settled or self._affordable(at) < 2 * trials:
                break
        if gain >= max(LEAST_GAIN, LEAST_ERRORS * error):
            self._advice[at] = (best, numbers)

    def _try_sooner(self, at: Position) -> Iterator[int]:
        """A way out that the bot does not take by itself may have been open a moment before too."""
        earlier = [
            each for each in self.fight if each in self._charted and each.commands < at.commands
        ]
        if at not in self._advice or not earlier or (before := earlier[-1]) in self._advice:
            return
        opening = self._advice[at][0]
        if opening != BOT and self._survival(at) - self._survival(before) > 2 * NOTABLE:
            numbers = range(FIRST_TRIALS)
            yield from self._run((before, opening, numbers))
            if self._share(before, opening, numbers) > self._survival(before) + NOTABLE:
                yield from self._confirm(before, opening, Opening(before.played))

    def _worth_searching(self) -> list[Position]:
        """The greatest falls; then the fight from its start, where the bot itself may see no way."""
        falls = [at for fall, at, _ in self._falls() if fall >= NOTABLE]
        charted = [each for each in self._in_order() if not each.close_call]
        lost = [each for each in charted if self._survival(each) < 1 - NOTABLE]
        rest = [*lost[:1], *lost[::-1], *self.close_calls[::-1]]
        return list(dict.fromkeys([*falls[:2], *rest[:2], *falls, *rest]))

    def run(self) -> Iterator[int]:
        yield from self._chart()
        for count, at in enumerate(self._worth_searching()):
            needed = LATER_TRIALS if count else SHORTEST_SEARCH
            if len(self._advice) < MOST_ADVICE and self._affordable(at) > needed:
                yield from self._search(at)
                if self._affordable(at) > SHORTEST_SEARCH:
                    yield from self._try_sooner(at)

    def _advice_at(self, at: Position, names: dict[int, str], played: str) -> Advice | None:
        if at not in self._advice:
            return None
        opening, numbers = self._advice[at]
        if opening.exit and (scene := at.game.view().scene):
            action = exit_in_words(scene, opening.exit)
        else:
            # The whole turn is told, since what follows the opening may be what served.
            trials = self._trials[at, opening]
            number = next(each for each in numbers if trials[each].has_survived)
            action = in_words(imagined(at.known, number), names, trials[number].first_turn)
        if action == played:
            return None
        against = self._share(at, Opening(at.played), numbers)
        return Advice(action, self._share(at, opening, numbers), against)

    def _moment(self, at: Position) -> Moment:
        view, as_played = at.game.view(), Opening(at.played)
        names = carried_names(at.game)
        played = in_words(at.game.copy(), names, at.played)
        advice = self._advice_at(at, names, played)
        tried = self._share(at, as_played) if self._trials[at, as_played] else None
        return Moment(
            turn=view.turn,
            depth=view.depth,
            commands=at.commands,
            survival=self._survival(at),
            trials=len(self._advice[at][1] if at in self._advice else self._trials[at, BOT]),
            played=played,
            advice=advice,
            close_call=at.close_call,
            as_played=advice.against if advice else tried,
        )

    def findings(self, ending: str) -> Review:
        moments = {at: self._moment(at) for at in self._in_order()}
        _, at, after = self._falls()[0]
        fell_to = self._survival(after) if after else 0.0
        return Review(ending, tuple(moments.values()), moments[at], fell_to)


def reviewing(recorded: Recording, cores: int | None = None) -> Generator[int, None, Review]:
    """It counts up to WORK.

    Raises GameError for a run that is no death, and where the part that it proves would not verify.
    """
    work = partial(_reviewing, Film(recorded), cores or usable_cores())
    if len(recorded.lines) <= PROVED_WHOLE:
        return (yield from work(False))
    return (yield from by_checkpoints_if_sound(work))


def _reviewing(film: Film, cores: int, may_skip: bool) -> Generator[int, None, Review]:
    recorded, crew = film.recording, Crew(cores)
    ending = film.view(len(film) - 1).ending if len(film) else None
    fight = last_fight(film) if ending and ending.state == "dead" else []
    try:
        found: list[Position] = []
        proving = 0
        for proved, position in enumerate(positions(film, fight, may_skip)):
            if fight and not proved:
                crew.start(recorded)
            if position:
                found.append(position)
            proving = min(proved * WORK_OF_PROVING, WORK - LEAST_WORK)
            yield proving
        if not (ending and fight):
            how = ending.text if ending else "It is still going"
            raise GameError(f"{recorded.path} holds no death to review. {how}.")
        reviewer = Reviewer(found, WORK - proving, crew)
        for spent in reviewer.run():
            yield min(WORK, proving + spent)
    finally:
        crew.dismiss()
    return reviewer.findings(ending.text)
