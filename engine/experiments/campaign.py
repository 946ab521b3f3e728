"""Looking for a rare class among held-out rows, and what acting on the search would earn."""

from dataclasses import replace

import numpy as np

from engine.assessment.roc import Counts
from engine.assessment.scores import Scores, guess
from engine.data.dataset import Dataset
from engine.ensembles.boosting import boost

STUMPS = 100


def score_held_out(data: Dataset, count: int, rng: np.random.Generator) -> Scores:
    """Boosted stumps' chances for `count` unseen rows, which have each class in its share."""
    shuffled = rng.permutation(data.n)
    by_class = shuffled[np.argsort(data.y[shuffled], kind="stable")]
    held = np.zeros(data.n, np.bool_)
    held[by_class[((np.arange(count) + 0.5) * data.n / count).astype(np.intp)]] = True
    train, test = data.rows(~held), data.rows(held)
    return Scores("test", test, boost(train, rng, STUMPS).estimate(test.x), guess(train, test.x))


def by_lottery(scores: Scores, rng: np.random.Generator) -> Scores:
    """The same chances, dealt out at random."""
    return replace(scores, estimates=rng.permutation(scores.estimates, axis=1))


def halved(scores: Scores) -> Scores:
    """Every chance of the second class is half what it was."""
    chances = scores.estimates[1] / 2
    return replace(scores, estimates=np.array([1 - chances, chances]))


def profit(counts: Counts, gain: float, cost: float) -> float:
    """Each flagged row costs `cost`, and each that is truly positive brings in `gain`."""
    return gain * counts.true_positives - cost * counts.flagged
