"""What a review says, on the screen and on the command line."""

from game.core.text import capital
from game.review.death import Advice, Moment, Review

LABEL = "A bot's estimate: the careful bot played on with fresh dice, knowing only what you knew."
# Above this, a turn as it was played is called sound; below the other, a fight is called lost.
SOUND, LOST = 0.85, 0.2


def advice_in_words(advice: Advice) -> str:
    return f"{advice.action}: {advice.survival:.0%}, against {advice.against:.0%}"


def _fall(review: Review) -> str:
    at = review.turning_point
    if max(each.survival for each in review.fight) < LOST:
        return f"The bot was losing too, from turn {review.fight[0].turn} on."
    return (
        f"Your chance fell most after turn {at.turn}, from {at.survival:.0%} to "
        f"{review.fell_to:.0%}. You chose to {at.played}."
    )


def _lesson(review: Review) -> str:
    at, lesson = review.turning_point, review.lesson
    if lesson and lesson.advice:
        where = "" if lesson is at else f"On turn {lesson.turn} you chose to {lesson.played}. "
        return f"{where}Instead, {advice_in_words(lesson.advice)}."
    if at.as_played is not None and at.as_played >= SOUND:
        return (
            f"With other dice you live {at.as_played:.0%} of the time after that, so it was bad luck, "
            "or something that you could not see."
        )
    best = max(review.fight, key=lambda each: each.survival)
    if best.survival < LOST:
        return "It found no way out, so the time to turn back was before this fight."
    return (
        f"No one move did clearly better. Played carefully from turn {best.turn}, "
        f"the fight is survived {best.survival:.0%} of the time."
    )


def verdict(review: Review) -> str:
    return f"{_fall(review)} {_lesson(review)}"


def detail(moment: Moment) -> str:
    sentences = [f"{moment.close_call} on floor {moment.depth}"] if moment.close_call else []
    sentences.append(f"You chose to {moment.played}")
    if moment.advice:
        sentences.append(f"Better: {advice_in_words(moment.advice)}")
    return f"{'. '.join(map(capital, sentences))}. From {moment.trials} trials."
