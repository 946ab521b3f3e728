"""Every model that can be fitted. `fit`, `compare`, sweeps and the lab all work from this table."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any

from engine.arrays import Indices
from engine.assessment.fitting.linear import fit_linear
from engine.assessment.fitting.results import Model
from engine.assessment.fitting.settings import Settings
from engine.assessment.fitting.trees import fit_bart, fit_boost, fit_forest, fit_tree
from engine.assessment.fitting.tuned import fit_knn, fit_poly
from engine.data.dataset import Dataset
from engine.ensembles import bart
from engine.ensembles.boosting import BOOSTING_RULES, DEFAULT_RATE
from engine.ensembles.forest import DEFAULT_TREES, FOREST_RULES
from engine.trees.rules import DEFAULT_RULES

Fitter = Callable[[Dataset, Settings, Indices | None], Model]


@dataclass(frozen=True)
class Method:
    title: str
    name: str
    """As it is written in a sentence."""
    advice: str
    """For someone who is choosing a model."""
    fit: Fitter
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Those that it uses, each with its usual value, or None if it has no fixed one."""
    tunes_on_folds: str = ""
    """What it needs folds to choose, in words."""
    does_sums: bool = False
    """With its predictors, so that it fills their gaps and may overflow. Trees only compare."""
    usual_folds: int = 10
    cost: int = 1
    """Roughly how long it takes, to share out a progress bar and to try the quickest first."""
    fit_share: float = 0.1
    """How much of that is `fit`. The rest is `cross_validate`."""
    quick_fit: Fitter | None = None
    """In place of `fit` inside the folds of a comparison, where only its estimates are wanted."""


METHODS = {
    "linear": Method(
        "Linear model",
        "linear model",
        "Least squares, or logistic regression. Quick and readable: the one to beat.",
        fit_linear,
        does_sums=True,
    ),
    "poly": Method(
        "Polynomial",
        "polynomial",
        "A curve through one predictor.",
        fit_poly,
        {"degree": None},
        "the degree",
        does_sums=True,
        fit_share=0.9,
    ),
    "knn": Method(
        "K-nearest neighbours",
        "KNN",
        "The vote, or mean, of the nearest rows. It suffers with many predictors.",
        fit_knn,
        {"k": None, "standardise": True},
        "k",
        does_sums=True,
        cost=10,
        fit_share=0.55,
        quick_fit=partial(fit_knn, quickly=True),
    ),
    "tree": Method(
        "Tree",
        "pruned tree",
        "One pruned tree. Easy to read, but seldom the most accurate.",
        fit_tree,
        asdict(DEFAULT_RULES),
        "the size of the tree",
        cost=2,
        fit_share=0.95,
    ),
    "forest": Method(
        "Random forest",
        "random forest",
        "Many deep trees, averaged. Good with little tuning.",
        fit_forest,
        asdict(FOREST_RULES) | {"trees": DEFAULT_TREES, "features_per_split": None},
        usual_folds=0,
        cost=15,
        quick_fit=partial(fit_forest, quickly=True),
    ),
    "boost": Method(
        "Boosting",
        "boosting",
        "Small trees, each fitted to what the others missed. Often the most accurate.",
        fit_boost,
        {"min_split": BOOSTING_RULES.min_split, "min_leaf": BOOSTING_RULES.min_leaf}
        | {"trees": None, "splits": None, "rate": DEFAULT_RATE},
        cost=50,
        fit_share=0.65,
    ),
    "bart": Method(
        "BART",
        "BART",
        "Many small trees, drawn again and again. Slow, but it gives intervals.",
        fit_bart,
        {"trees": bart.TREES, "burn_in": bart.BURN_IN, "sweeps": bart.SWEEPS},
        cost=150,
    ),
}
