"""Every model that can be fitted. `fit`, `compare` and sweeps all work from this table."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.arrays import Indices
from engine.assessment.fitting.linear import fit_linear
from engine.assessment.fitting.results import Model
from engine.assessment.fitting.settings import GROWTH, Settings
from engine.assessment.fitting.trees import fit_bart, fit_boost, fit_forest, fit_tree
from engine.assessment.fitting.tuned import fit_knn, fit_poly
from engine.data.dataset import Dataset


@dataclass(frozen=True)
class Method:
    title: str
    fit: Callable[[Dataset, Settings, Indices | None], Model]
    settings: tuple[str, ...] = ()
    """Those that it uses. It ignores the others."""
    tunes_on_folds: str = ""
    """What it needs folds to choose, in words."""
    usual_folds: int = 10
    cost: int = 1
    """Roughly how long it takes, for sharing out a progress bar."""
    fit_share: float = 0.1
    """How much of that is `fit`. The rest is `cross_validate`."""


METHODS = {
    "linear": Method("Linear model", fit_linear),
    "poly": Method("Polynomial", fit_poly, ("degree",), "the degree", fit_share=0.9),
    "knn": Method("K-nearest neighbours", fit_knn, ("k", "standardise"), "k", 10, 10, 0.55),
    "tree": Method("Tree", fit_tree, GROWTH, "the size of the tree", cost=2, fit_share=0.95),
    "forest": Method(
        "Random forest",
        fit_forest,
        (*GROWTH, "trees", "features_per_split"),
        usual_folds=0,
        cost=15,
    ),
    "boost": Method(
        "Boosted trees",
        fit_boost,
        ("min_split", "min_leaf", "trees", "splits", "rate"),
        cost=50,
        fit_share=0.65,
    ),
    "bart": Method("BART", fit_bart, ("trees", "burn_in", "sweeps"), cost=150),
}
