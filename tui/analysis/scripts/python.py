"""The script for pandas and scikit-learn."""

from collections.abc import Iterable, Iterator

from engine.data.dataset import MISSING
from tui.analysis.rows import HOLDOUT_STREAM
from tui.analysis.scripts.python_models import MODELS
from tui.analysis.scripts.recipe import Recipe, listing
from tui.tables.conditions import Condition


def python_script(recipe: Recipe) -> str:
    model = recipe.writer(MODELS, "Python")(recipe)
    modules = ["compose", "metrics", "model_selection", "pipeline", "preprocessing", *model.modules]
    parts: list[Iterable[str]] = [
        recipe.heading("scikit-learn", model.differences),
        ["import io\n"] * recipe.is_copied + ["import numpy as np", "import pandas as pd"]
        + [listing(sorted(modules), "from sklearn import (", ")")],
        _names(recipe),
        ["", *_loader(recipe), ""],
        _rows(recipe),
        [
            "columns = compose.ColumnTransformer([",
            f"    ('numbers', {model.numbers}, NUMBERS),",
            "    ('labels', preprocessing.OneHotEncoder("
            f"{model.labels}handle_unknown='ignore', sparse_output=False), LABELS),",
            "], verbose_feature_names_out=False)",
            f"learner = {model.learner}",
            "model = pipeline.make_pipeline(columns, learner).fit(train[FEATURES], train[TARGET])",
            *model.shown,
        ],
        ["", *_scoring(recipe)],
    ]  # fmt: skip
    return "\n\n".join("\n".join(lines) for lines in parts) + "\n"


def _list(name: str, items: Iterable[str]) -> str:
    return listing(map(ascii, items), f"{name} = [", "]")


def _test(condition: Condition) -> str:
    return f"table[{condition.column!a}] {condition.sign} {condition.value!a}"


def _names(recipe: Recipe) -> Iterator[str]:
    yield f"TARGET = {recipe.target!a}"
    yield _list("NUMBERS", (name for name in recipe.features if name not in recipe.labels))
    yield _list("LABELS", recipe.labels)
    yield "FEATURES = NUMBERS + LABELS"
    yield _list("TEXT", recipe.text)


def _loader(recipe: Recipe) -> Iterator[str]:
    rows = recipe.rows
    yield "def load(file, gaps):"
    yield "    table = pd.read_csv("
    yield "        file, dtype=dict.fromkeys(TEXT, str), keep_default_na=False, na_values=gaps"
    yield "    )"
    for condition in rows.where:
        yield f"    table = table[table[{condition.column!a}].notna() & ({_test(condition)})]"
    needed = ascii(rows.derived.column) if rows.derived else "TARGET"
    yield f"    table = table.dropna(subset=[{needed}]).copy()"
    if rows.derived:
        yield f"    table[TARGET] = np.where({_test(rows.derived)}, 'Yes', 'No')"
    elif recipe.fit.data.classes and recipe.target not in recipe.text:
        yield "    table[TARGET] = table[TARGET].astype(float).astype(str)"
    for name in recipe.logged:
        yield f"    table[{name!a}] = np.log(table[{name!a}])"
    if not recipe.rows.question.complete_rows:
        yield f"    table[LABELS] = table[LABELS].fillna({MISSING!a})"
    yield "    return table"


def _rows(recipe: Recipe) -> Iterator[str]:
    asked, aside = recipe.rows.question, len(recipe.rows.set_aside)
    for name, (path, lines, gaps) in recipe.sources.items():
        if not path:
            yield _list("lines", lines)
        file = ascii(path) if path else "io.StringIO('\\n'.join(lines))"
        yield f"{name} = load({file}, {gaps})"
    if asked.holdout:
        yield f"rng = np.random.default_rng([{asked.seed}, {HOLDOUT_STREAM}])"
        yield "order = rng.permutation(len(train))"
        yield f"train, test = train.iloc[np.sort(order[{aside}:])], train.iloc[order[:{aside}]]"
    elif aside:
        yield f"train, test = train.iloc[:-{aside}], train.iloc[-{aside}:]"
    for name in recipe.complete:
        yield f"{name} = {name}.dropna(subset=FEATURES)"


def _scoring(recipe: Recipe) -> Iterator[str]:
    fit, seed = recipe.fit, recipe.rows.question.seed
    yield "def report(name, y, said):"
    if not fit.data.classes:
        yield "    print(f'{name} error: {metrics.mean_squared_error(y, said):.6g}')"
        yield "    print(f'{name} R squared: {metrics.r2_score(y, said):.6g}')"
    else:
        yield from _classes(recipe)
    method = "predict_proba" if fit.data.classes else "predict"
    yield f"\n\nreport('Training', train[TARGET], model.{method}(train[FEATURES]))"
    if fit.out_of_bag:
        estimates = "oob_decision_function_" if fit.data.classes else "oob_prediction_"
        yield f"report('Out-of-bag', train[TARGET], learner.{estimates})"
    if recipe.fold_count:
        if recipe.fold_column is None:
            shuffle = f"np.random.default_rng({seed}).permutation"
            yield f"folds = {shuffle}(np.arange(len(train)) % {recipe.fold_count})"
        else:
            yield f"folds = pd.factorize(train[{recipe.fold_column!a}])[0]"
        yield "held_out = model_selection.cross_val_predict("
        yield "    model, train[FEATURES], train[TARGET],"
        yield f"    cv=model_selection.PredefinedSplit(folds), method={method!a},"
        yield ")"
        yield "report('Cross-validated', train[TARGET], held_out)"
    if fit.test:
        yield f"report('Test', test[TARGET], model.{method}(test[FEATURES]))"


def _classes(recipe: Recipe) -> Iterator[str]:
    threshold, error = recipe.fit.decision.threshold, "{np.mean(labels != y):.6g}"
    if recipe.fit.data.classes > 2:
        yield "    labels = model.classes_[said.argmax(axis=1)]"
        yield f"    print(f'{{name}} error: {error}')"
        return
    positive, other = map(str, recipe.classes[:: -1 if recipe.fit.decision.positive else 1])
    yield f"    positive, other = {positive!a}, {other!a}"
    yield "    chances = said[:, list(model.classes_).index(positive)]"
    # With no threshold, even odds go to the first class.
    likelier = "> 0.5" if recipe.fit.decision.positive else ">= 0.5"
    sure = likelier if threshold is None else f">= {threshold!r}"
    yield f"    wanted, flagged = y == positive, chances {sure}"
    yield "    labels = np.where(flagged, positive, other)"
    yield f"    print(f'{{name}} error: {error}')"
    yield "    print(f'{name} AUC: {metrics.roc_auc_score(wanted, chances):.6g}')"
    for rate in ("precision", "recall"):
        yield f"    {rate} = metrics.{rate}_score(wanted, flagged, zero_division=0)"
        yield f"    print(f'{{name}} {rate}: {{{rate}:.6g}}')"
