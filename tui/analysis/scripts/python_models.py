"""Each of our models as scikit-learn's nearest, and how the two differ."""

from dataclasses import dataclass

import numpy as np

from engine.assessment.fitting import PrunedTree
from tui.analysis.scripts.recipe import TIED_NEIGHBOURS, Recipe, listing

_MEDIANS = "impute.SimpleImputer(strategy='median')"
_SCALED = f"pipeline.make_pipeline({_MEDIANS}, preprocessing.StandardScaler())"
_NAMES = "columns.get_feature_names_out()"


@dataclass(frozen=True)
class Translation:
    learner: str
    modules: tuple[str, ...]
    differences: list[str]
    numbers: str = "'passthrough'"
    """What is done to the numbers first."""
    labels: str = ""
    """Any more arguments for the encoder of labels."""
    shown: tuple[str, ...] = ()


def _call(recipe: Recipe, name: str, **arguments: object) -> str:
    task = "Classifier" if recipe.fit.data.classes else "Regressor"
    given = (f"{key}={value!r}" for key, value in arguments.items() if value is not None)
    return listing(given, f"{name}{task}(", ")")


def _growth(recipe: Recipe) -> dict[str, object]:
    settings = recipe.fit.settings
    return {
        "criterion": "entropy" if settings.criterion == "entropy" else None,
        "min_samples_split": max(2, settings.min_split or 2) if settings.max_leaves != 1 else 10**9,
        "min_samples_leaf": settings.min_leaf,
        "max_leaf_nodes": settings.max_leaves if settings.max_leaves != 1 else None,
        "random_state": settings.seed % 2**32,
    }


def _about_trees(recipe: Recipe) -> list[str]:
    said = []
    if recipe.labels:
        said.append("A label becomes 0/1 columns, so a split can only set one level apart.")
    if recipe.fit.settings.criterion == "error":
        said.append("scikit-learn cannot grow by the error rate, so this uses Gini.")
    return said


def _tree(recipe: Recipe) -> Translation:
    data, pruned, growth = recipe.fit.data, recipe.fit.details, _growth(recipe)
    assert isinstance(pruned, PrunedTree)
    said = [*_about_trees(recipe), "scikit-learn draws among equal splits; we take the first."]
    if pruned.choice and not data.classes:
        growth["ccp_alpha"] = float(pruned.choice.tested[pruned.choice.one_se]) / data.n
    elif pruned.choice:
        leaves = pruned.tree.leaves
        growth |= {"max_leaf_nodes": leaves} if leaves > 1 else {"min_samples_split": 10**9}
        said.append(
            "It cannot prune by the error rate, so this tree stops at our number of leaves."
        )
    shown = f"print(tree.export_text(learner, feature_names={_NAMES}))"
    return Translation(
        _call(recipe, "tree.DecisionTree", **growth), ("tree",), said, shown=(shown,)
    )


def _forest(recipe: Recipe) -> Translation:
    fit = recipe.fit
    # As a share, since labels make more columns.
    m = min(1.0, round(((fit.settings.features_per_split or 1) + 0.01) / fit.data.p, 4))
    learner = _call(
        recipe,
        "ensemble.RandomForest",
        n_estimators=fit.settings.trees,
        max_features=m,
        oob_score=True,
        **_growth(recipe),
    )
    said = [
        "Its samples and predictors are other random draws, as with another seed.",
        "Where none of the predictors drawn can split a node, it draws more and we stop.",
        "Its importances are shares of our split_importance, and not found by shuffling.",
        *_about_trees(recipe),
    ]
    shown = f"print(pd.Series(learner.feature_importances_, {_NAMES}).nlargest(20))"
    return Translation(learner, ("ensemble",), said, shown=(shown,))


def _boost(recipe: Recipe) -> Translation:
    settings = recipe.fit.settings
    learner = _call(
        recipe,
        "ensemble.HistGradientBoosting",
        max_iter=settings.trees,
        max_leaf_nodes=(settings.splits or 1) + 1,
        learning_rate=settings.rate,
        min_samples_leaf=settings.min_leaf,
        early_stopping=False,
    )
    said = ["It tries at most 255 cuts of a number, has no min-split, and breaks ties otherwise."]
    if recipe.fit.data.classes:
        said.append("For classes it weights each row by p(1 - p) as it chooses a split.")
    return Translation(learner, ("ensemble",), said + _about_trees(recipe))


def _knn(recipe: Recipe) -> Translation:
    data, settings = recipe.fit.data, recipe.fit.settings
    said = [TIED_NEIGHBOURS]
    numbers = data.x[:, [not feature.qualitative for feature in data.features]]
    if settings.standardise and (np.isin(numbers, (0, 1)) | np.isnan(numbers)).all(axis=0).any():
        said.append("It standardises columns of 0 and 1 too, which we leave as they are.")
    learner = _call(recipe, "neighbors.KNeighbors", n_neighbors=settings.k)
    return Translation(
        learner, ("impute", "neighbors"), said, _SCALED if settings.standardise else _MEDIANS
    )


def _poly(recipe: Recipe) -> Translation:
    powers = f"preprocessing.PolynomialFeatures({recipe.fit.settings.degree})"
    learner = f"pipeline.make_pipeline(\n    {powers}, linear_model.LinearRegression()\n)"
    said = ["Plain powers lose accuracy at high degrees."] * ((recipe.fit.settings.degree or 0) > 8)
    return Translation(learner, ("impute", "linear_model"), said, _SCALED)


def _linear(recipe: Recipe) -> Translation:
    classes, said = recipe.fit.data.classes, []
    learner = "linear_model.LinearRegression()"
    if classes:
        learner = "linear_model.LogisticRegression(C=1e6, tol=1e-8, max_iter=10_000)"
    said.append("Its coefficients are for standardised numbers, and shared by redundant columns.")
    if classes > 2:
        said.append("It has coefficients for every class, where ours are against the first.")
    if recipe.labels:
        said.append("A level that the training rows lack counts as the first, not as the average.")
    shown = f"print(pd.DataFrame(learner.coef_.T, {_NAMES}).to_string(header=False))"
    return Translation(
        learner, ("impute", "linear_model"), said, _SCALED, "drop='first', ", (shown,)
    )


MODELS = {
    "linear": _linear,
    "poly": _poly,
    "knn": _knn,
    "tree": _tree,
    "forest": _forest,
    "boost": _boost,
}
