"""When a skill is due, by FSRS: one card a skill, rated by each day's first attempt."""

from __future__ import annotations

from datetime import UTC, date, datetime, time
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fsrs import Card, Scheduler

LONGEST_GAP = 60


class Memory:
    """Ratings wait until a date is asked for, so the first frame does not wait for FSRS."""

    def __init__(self) -> None:
        self._ratings: list[tuple[date, bool]] = []
        self._card: Card | None = None
        self._taken = 0

    def rate(self, day: date, clean: bool) -> bool:
        """Returns whether this is the day's first attempt, which alone is rated."""
        if first := not self._ratings or self._ratings[-1][0] != day:
            self._ratings.append((day, clean))
        return first

    def due(self, today: date) -> date | None:
        if card := self._caught_up():
            return today if _is_from_the_future(card, today) else card.due.date()
        return None

    def recall(self, today: date) -> float:
        """The chance of remembering the skill."""
        card = self._caught_up()
        return _scheduler().get_card_retrievability(card, _noon(today)) if card else 0.0

    def _caught_up(self) -> Card | None:
        for day, clean in self._ratings[self._taken :]:
            self._card = _reviewed(self._card, day, clean)
        self._taken = len(self._ratings)
        return self._card


def _reviewed(card: Card | None, day: date, clean: bool) -> Card:
    from fsrs import Card, Rating

    rating = Rating.Good if clean else Rating.Again
    if card is None:
        # With no id, a card sleeps to make one from the clock. Hard gives gaps of 1, 5, 17 and 50.
        card, rating = Card(card_id=0), Rating.Hard
    elif card.last_review and day <= card.last_review.date() and not _is_from_the_future(card, day):
        return card  # The clock has gone back, so this is not a later day.
    return _scheduler().review_card(card, rating, _noon(day))[0]


def _is_from_the_future(card: Card, today: date) -> bool:
    """Whether it was rated by a clock so far ahead that waiting for it would lose the card."""
    return card.last_review is not None and (card.last_review.date() - today).days > LONGEST_GAP


@cache
def _scheduler() -> Scheduler:
    from fsrs import Scheduler

    return Scheduler(
        learning_steps=(), relearning_steps=(), maximum_interval=LONGEST_GAP, enable_fuzzing=False
    )


def _noon(day: date) -> datetime:
    """FSRS counts whole spans of 24 hours, so every review is given the same time of day."""
    return datetime.combine(day, time(12), UTC)
