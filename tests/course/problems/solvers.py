"""For each problem, every step's answer by another route: a peer, a definition or enumeration."""

import itertools
import re
from fractions import Fraction
from functools import partial

import numpy as np
from scipy import optimize, stats
from sklearn import inspection, metrics
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import KFold, LeaveOneOut
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.tree import DecisionTreeRegressor

from tests.course.problems.reading import curves, described, numbers, rows

# On so few rows the default is a brute-force search, whose threads cost far more than it does.
KnnMean = partial(KNeighborsRegressor, algorithm="kd_tree")
KnnVote = partial(KNeighborsClassifier, algorithm="kd_tree")


def column(values):
    return np.reshape(values, (-1, 1))


def rss(y):
    return np.var(y) * len(y)


def two_draws_differ(counts):
    """The Gini index, as the chance that two rows drawn with replacement differ in class."""
    classes = np.repeat(np.arange(len(counts)), np.array(counts, dtype=int))
    return np.mean(classes[:, None] != classes)


def standard_deviation(p):
    y = numbers(p.ask)[1:-1]
    return [np.mean(y), np.var(y), np.std(y)]


def chance_given(p):
    (_, across), *table = rows(p).items()
    days = [
        {down, kind}
        for down, counts in table
        for kind, count in zip(across, counts, strict=True)
        for _ in range(int(count))
    ]
    known, wanted = re.findall(r"it was (\w+)", p.ask)
    fitting = [wanted in day for day in days if known in day]
    return [len(fitting), np.mean(fitting)]


def density_area(p):
    _, width, low, high = numbers(p.ask)
    delay = stats.uniform(0, width)
    return [delay.pdf(width / 2), delay.cdf(high) - delay.cdf(low)]


def expected_value(p):
    tenths = [round(10 * float(chance)) for chance in rows(p)["chance"][:2]]
    games = np.repeat(prizes := rows(p)["prize"], [*tenths, 10 - sum(tenths)])
    return [np.mean(games == prizes[2]), games.mean()]


def standard_error(p):
    (n, sd), (times,) = numbers(p.ask), numbers(p.steps[1].ask)
    errors = np.sqrt(sd**2 / np.arange(1, 2000))
    return [se := errors[int(n) - 1], 1 + np.isclose(errors, se / times).argmax()]


def n_and_p(p):
    columns = re.search(r"columns: (.*?)\.", p.ask)[1].split(", ")
    (response,) = {"rent", "harvest", "length of stay", "repaid or not"} & set(columns)
    return [response, numbers(p.ask)[0], len(columns) - 1]


def noise(p):
    start, slope, x, y = numbers(p.ask)
    return [f := np.polyval([slope, start], x), y - f]


def reducible(p):
    f, guess, variance = numbers(p.ask)
    y = f + np.sqrt(variance) * np.array([-1, 1])
    return [(f - guess) ** 2, np.mean((y - guess) ** 2)]


def error_floor(p):
    total, variance, percent = numbers(p.ask)
    return [total - variance, total - (total - variance) * percent / 100]


def neighbours_mean(p):
    (k, at), table = numbers(p.ask), rows(p)
    model = KnnMean(int(k)).fit(column(table["X"]), table["Y"])
    return [model.kneighbors([[at]])[0].max(), model.predict([[at]])[0]]


def dummies(p):
    table, start = rows(p), numbers(p.ask)[1]
    coded = [table["dummy"] == re.search(r"(\w+)\?", step.ask)[1] for step in p.steps]
    return [str(coded[0].sum()), *(start + row @ table["coefficient"] for row in coded[1:])]


def mse(p):
    error = metrics.mean_squared_error(*rows(p).values())
    return [4 * error, error]


def two_errors(p):
    lines = curves(p)
    (test,) = (name for name in "AB" if (np.diff(lines[name]) > 0).any())
    best = lines["degree"][lines[test].argmin()]
    rigid = numbers(p.steps[2].ask)[0] < best
    return [test, best, next(one for one in p.steps[2].options if ("rigid" in one) == rigid)]


def variance(p):
    return [np.mean(fits := numbers(p.ask)[:4]), np.var(fits)]


def bias(p):
    *fits, truth, _ = numbers(p.ask)
    return [np.mean(fits), np.mean((np.array(fits) - truth) ** 2) - np.var(fits)]


def three_parts(p):
    off, first, second = numbers(p.ask)
    adding = p.ask.endswith("test MSE?")
    return [off**2, off**2 + first + second if adding else first - second - off**2]


def five_curves(p):
    lines = curves(p)
    del lines["flexibility"]
    for names in itertools.permutations(lines):
        squared, spread, floor, train, test = (lines[name] for name in names)
        shapes = np.ptp(floor) == 0 and spread[0] < spread[-1] and train[-1] < floor[-1]
        if shapes and np.allclose(squared + spread + floor, test, atol=0.02):
            kinds = dict(
                zip(("bias", "variance", "Var(ε)", "training", "test"), names, strict=True)
            )
            return [next(kinds[kind] for kind in kinds if kind in step.ask) for step in p.steps]


def error_rate(p):
    table = rows(p)
    truth, said = table["truth"] == "yes", table["X"] >= numbers(p.ask)[0]
    return [metrics.zero_one_loss(truth, said, normalize=False), metrics.zero_one_loss(truth, said)]


def likelier_class(p):
    prior, hit, alarm = numbers(p.ask)
    odds = prior / (100 - prior) * hit / alarm
    rare, usual = re.search(r"are (\w+) and the rest are (\w+)", p.ask).groups()
    counts = [prior * hit / 100, (100 - prior) * alarm / 100]
    return [*counts, odds / (1 + odds), rare if odds > 1 else usual]


def bayes_error(p):
    yes = rows(p)["chance of yes"]
    every_rule = [np.where(rule, 1 - yes, yes) for rule in itertools.product((0, 1), repeat=3)]
    best = min(every_rule, key=np.mean)
    return [*best, best.mean()]


def knn_vote(p):
    (k, at), table = numbers(p.ask), rows(p)
    model = KnnVote(int(k)).fit(column(table["X"]), table["class"])
    share = model.predict_proba([[at]])[0, 1]
    return [model.kneighbors([[at]])[0].max(), share * k, share]


def knn_three_predictors(p):
    table, at = rows(p), [numbers(p.ask)]
    x = np.column_stack([table["X1"], table["X2"], table["X3"]])
    away = metrics.pairwise_distances(at, x)[0]
    red = KnnVote(3).fit(x, table["class"]).predict_proba(at)[0, 1]
    asked = table["row"] == re.search(r"row ([A-F])", p.steps[0].ask)[1]
    return [away[asked][0], table["row"][away.argmin()], red]


def knn_scaling(p):
    new, *others, sd = np.array(list(rows(p).values())[1:]).T
    raw, scaled = (np.linalg.norm((others - new) / unit, axis=1) for unit in (1, sd))
    return ["AB"[raw.argmin()], *scaled**2, "AB"[scaled.argmin()]]


def cv_estimate(p):
    squares = np.array(list(rows(p).values())) ** 2
    return [*squares.mean(axis=1), squares.mean()]


def count_folds(p):
    n, candidates, k = map(int, numbers(p.ask))
    splits = list(KFold(k).split(range(n)))
    alone = LeaveOneOut().get_n_splits(range(n))
    return [len(splits[0][0]), candidates * len(splits), candidates * alone]


def one_se(p):
    degree, error, se = rows(p).values()
    limit = (error + se)[error.argmin()]
    return [limit, degree[error <= limit].min()]


def cv_curve(p):
    x, error, se = curves(p).values()
    within = x[error <= (error + se)[error.argmin()]]
    return [x[error.argmin()], within.max() if "KNN" in p.ask else within.min()]


def box_mean(p):
    (s, at), (x, y) = numbers(p.ask), rows(p).values()
    tree = DecisionTreeRegressor().fit(column(x < s), y)
    return [y[tree.apply(column(x < s)) == tree.apply([[at < s]])].sum(), *tree.predict([[at < s]])]


def box_rss(p):
    return [np.mean(y := numbers(p.ask)[1:]), rss(y)]


def best_cut(p):
    x, y = rows(p).values()
    stump = DecisionTreeRegressor(max_depth=1).fit(column(x), y)
    return [*(rss(y[:i]) + rss(y[i:]) for i in (1, 2, 3)), stump.tree_.threshold[0]]


def next_split(p):
    leaves, now, left, right = rows(p).values()
    after = {leaf: np.where(leaves == leaf, left + right, now).sum() for leaf in leaves}
    asked = re.search(r"splitting (\w)", p.steps[0].ask)[1]
    return [now.sum() - after[asked], min(after, key=after.get), min(after.values())]


def tree_cost(p):
    leaves, left = rows(p).values()
    costs = left + numbers(p.ask)[0] * leaves
    return [costs[leaves == numbers(p.steps[0].ask)[0]][0], leaves[costs.argmin()], costs.min()]


def weakest_link(p):
    links, as_box, split, leaves = rows(p).values()
    alphas = np.arange(100)[:, None]
    # The first α at which a branch costs no less than one leaf in its place.
    breaks = (as_box + alphas <= split + alphas * leaves).argmax(axis=0)
    return [*breaks, links[breaks.argmin()], breaks.min()]


def choose_alpha(p):
    alphas, *folds, starts, leaves = rows(p).values()
    cv = np.mean(folds, axis=0)
    best = alphas[cv.argmin()]
    size = leaves[np.searchsorted(starts, best, side="right") - 1]
    return [cv[alphas == numbers(p.steps[0].ask)[0]][0], best, size]


def pruning_in_order(p):
    letters = {verb: letter for letter, verb in re.findall(r"- (\w): (\w+)", p.ask)}
    verbs = {"first": "Deal", "second": "Grow", "third": "Cut", "fourth": "Score"}
    verbs |= {"fifth": "Average", "last": "Report"}
    return [letters[verbs[step.ask.split()[-1][:-1]]] for step in p.steps]


def convert_alpha(p):
    n, root, alpha = numbers(p.ask)
    return [unit := root if "rpart" in p.ask else n, alpha / unit]


def leaf_impurity(p):
    counts = rows(p)["rows"]
    wrong = np.sort(counts)[:2].sum() / counts.sum()
    return [wrong, two_draws_differ(counts), stats.entropy(counts)]


def impurity_curves(p):
    measures = {"error": lambda c: min(c) / sum(c), "Gini": two_draws_differ}
    measures["entropy"] = stats.entropy
    first, second = (next(measures[m] for m in measures if m in step.ask) for step in p.steps)
    lines, hundredths = curves(p), round(100 * numbers(p.steps[1].ask)[0])
    (letter,) = (name for name in "ABC" if abs(lines[name][1] - first([1, 5])) < 0.006)
    return [letter, second([hundredths, 100 - hundredths])]


def gini(p):
    leaves = [rows(p)["left"], rows(p)["right"]]
    each = [two_draws_differ(leaf) for leaf in leaves]
    return [*each, np.average(each, weights=np.sum(leaves, axis=1))]


def confusion(p):
    heads, *table = rows(p).values()
    table = np.array(table)
    i = [p.steps[1].ask.endswith(f" {head[5:]}.") for head in heads].index(True)
    group = table[i] if "truly" in p.steps[1].ask else table[:, i]
    return [1 - np.trace(table) / table.sum(), group.sum(), 1 - group[i] / group.sum()]


def order_levels(p):
    towns, n, means = rows(p).values()
    y, town = np.repeat(means, n.astype(int)), np.repeat(towns, n.astype(int))
    groups = [("A", *more) for size in range(3) for more in itertools.combinations("BCD", size)]
    best = min(groups, key=lambda one: rss(y[np.isin(town, one)]) + rss(y[~np.isin(town, one)]))
    return [*best[1:], y[np.isin(town, best)].mean()]


def count_splits(p):
    levels = frozenset(range(1, int(numbers(p.ask)[0]) + 1))

    def splits(groups):
        return {frozenset([frozenset(group), levels - set(group)]) for group in groups}

    sizes = range(1, len(levels))
    free = splits(group for size in sizes for group in itertools.combinations(levels, size))
    codes, columns = splits(range(1, s + 1) for s in sizes), splits([one] for one in levels)
    (wanted,) = splits([list(map(int, numbers(p.steps[2].ask)))])
    start = [["Neither", "0/1"], ["Integer", "Both"]][wanted in codes][wanted in columns]
    (option,) = (one for one in p.steps[2].options if one.startswith(start))
    return [len(free), len(codes if "integer" in p.steps[1].ask else columns), option]


def left_out(p):
    n, *wanted = numbers(p.ask)
    return [stats.binom.pmf(0, draws, len(wanted) / n) for draws in (1, n)]


def drawn(p):
    n, row, m = map(int, numbers(p.ask))
    samples = list(itertools.product(range(1, n + 1), repeat=m))
    after_a_miss = [sample[1] != row for sample in samples if sample[0] != row]
    seen = Fraction(sum(row in sample for sample in samples), len(samples))
    return [np.mean(after_a_miss), float(1 - seen), float(seen)]


def votes_or_mean(p):
    chances = np.array(numbers(p.ask)[1:])
    classes = re.search(r"class is (\w+), not (\w+)", p.ask).groups()
    both = np.column_stack([chances, 1 - chances])
    votes = np.bincount(both.argmax(axis=1))
    return [votes[0], classes[votes.argmax()], chances.mean(), classes[both.mean(axis=0).argmax()]]


def out_of_bag(p):
    _, samples, said = rows(p).values()
    kept = [one for one, sample in zip(said, samples, strict=True) if p.ask[-2] not in sample]
    return [sum(kept), np.mean(kept)]


def forest_draws(p):
    drops = dict(zip(*rows(p).values(), strict=True))
    draw = re.search(r"there is (.*?)\.", p.ask)[1].split(", ")
    assert [len(drops), len(draw)] == numbers(p.ask)
    best = max(drops, key=drops.get)
    chance = np.mean([best in one for one in itertools.combinations(drops, len(draw))])
    return [best, max(draw, key=drops.get), chance]


def correlated_mean(p):
    trees, each, rho = numbers(p.ask)
    covariance = each * np.where(np.eye(int(trees)), 1, rho)
    return [covariance[0, 1], covariance.mean()]


def importance(p):
    totals = {}
    for name, drop in (cell.split() for row in rows(p).values() for cell in row):
        totals[name] = totals.get(name, 0) + float(drop)
    total = totals[p.steps[1].ask.split()[-1][:-1]]
    return [total, total / 2, max(totals, key=totals.get)]


def boosting_update(p):
    _, y, fit = rows(p).values()
    leaf = DecisionTreeRegressor().fit(np.zeros((3, 1)), y - fit).predict([[0]])[0]
    return [y[0] - fit[0], leaf, fit[0] + numbers(p.ask)[0] * leaf]


def additive_stumps(p):
    stumps = list(zip(*rows(p).values(), strict=True))
    moved = p.steps[1].ask[:2]

    def predict(x, other):
        values = [(x if rule[:2] == moved else other, float(rule[5:])) for rule, _, _ in stumps]
        return sum(
            yes if at < s else no for (at, s), (_, yes, no) in zip(values, stumps, strict=True)
        )

    start, end, held = numbers(p.steps[1].ask)
    changes = [predict(end, at) - predict(start, at) for at in (held, numbers(p.steps[2].ask)[0])]
    return [predict(*numbers(p.steps[0].ask)), *changes]


def partial_residual(p):
    centre, turn = numbers(p.ask)[:2]
    table = np.array([rows(p)["A"], rows(p)["B"]])
    y, trees = table[:, 0], table[:, 1:]
    (own,) = set(trees[:, int(turn) - 1])  # The rows share a leaf.
    partial = y - (centre + trees.sum(axis=1)) + own  # The residual, with the tree put back.
    return [y[0] - partial[0], partial[0], partial.mean()]


def accept_proposal(p):
    grow, prune = (stats.uniform.cdf(np.prod(rows(p)[move])) for move in ("grow", "prune"))
    return [grow, prune, stats.binom(int(numbers(p.steps[2].ask)[0]), prune).mean()]


def summarise_draws(p):
    kept = rows(p)["draw"][rows(p)["sweep"] > numbers(p.ask)[0]]
    return [kept.mean(), np.quantile(kept, 0.25), stats.iqr(kept)]


def baseline(p):
    n, rare, found, alarms = map(int, numbers(p.ask))
    truth, said = np.arange(n) < rare, np.zeros(n, dtype=bool)
    said[:found] = said[-alarms:] = True
    dummy = DummyClassifier().fit(column(truth), truth).score(column(truth), truth)
    accuracy = metrics.accuracy_score(truth, said)
    return [n * dummy, n * accuracy, accuracy - dummy]


def precision_recall(p):
    chances, labels = rows(p).values()
    pair = labels == "yes", chances >= numbers(p.ask)[0]
    found = metrics.confusion_matrix(*pair)[1, 1]
    return [found, metrics.precision_score(*pair), metrics.recall_score(*pair)]


def break_even(p):
    cost, gain = numbers(p.ask)
    each = rows(p)["chance (%)"] / 100 * gain - cost
    best = max(itertools.product((0, 1), repeat=5), key=each.dot)
    return [optimize.brentq(lambda chance: chance * gain - cost, 0, 1), sum(best), each.dot(best)]


def auc_pairs(p):
    yes, no = rows(p).values()
    won = [stats.mannwhitneyu(some, no).statistic for some in (yes[:1], yes)]
    return [*won, metrics.roc_auc_score([1] * len(yes) + [0] * len(no), [*yes, *no])]


def _leaf_at(p, point):
    """Follow the tree as a screen reader hears it."""
    words, place, way = described(p), "The root asks", "After"
    while asked := re.search(rf"{place} X(\d) < (\d+)\.", words):
        way += " yes" if point[int(asked[1]) - 1] < int(asked[2]) else " no"
        if leaf := re.search(rf"{way} there is the leaf (\w+)\.", words):
            return leaf[1]
        place, way = f"{way} there is the question", f"{way}, then"


def _boxes(p):
    found = re.findall(r"Box (\w) has (.*?)\.", described(p))
    return {name: np.reshape(numbers(words), (2, 2)) for name, words in found}


def drop_a_row(p):
    return [float(_leaf_at(p, numbers(step.ask))) for step in p.steps]


def tree_to_boxes(p):
    letters = {_leaf_at(p, box.mean(axis=1)): name for name, box in _boxes(p).items()}
    return [letters[step.ask[-3:-1]] for step in p.steps]


def boxes_to_tree(p):
    def only_cut(boxes):
        """The one cut that has boxes on each side, and runs through none."""
        ends = np.array(boxes)
        (rule,) = (
            f"X{j + 1} < {s}"
            for j, s in itertools.product((0, 1), range(1, 10))
            if (ends[:, j, 1] <= s).sum() + (ends[:, j, 0] >= s).sum() == len(ends)
            and ends[:, j].min() < s < ends[:, j].max()
        )
        return rule

    boxes = _boxes(p)
    named = re.findall(r"\b[A-E]\b", p.steps[1].ask)
    return [only_cut(list(boxes.values())), only_cut([boxes[name] for name in named])]


def shuffled_importance(p):
    y, before, after = rows(p).values()
    errors = [metrics.mean_squared_error(y, said) for said in (before, after)]
    return [*errors, errors[1] - errors[0]]


def partial_dependence(p):
    low, s, middle, t, high = numbers(p.ask)
    corners = [[s - 0.5, t - 0.5], [s - 0.5, t + 0.5], [s + 0.5, t - 0.5], [s + 0.5, t + 0.5]]
    tree = DecisionTreeRegressor().fit(corners, [low, low, middle, high])
    x, at = np.column_stack(list(rows(p).values())), {0: numbers(p.steps[1].ask)}
    found = inspection.partial_dependence(tree, x, [0], custom_values=at, method="brute")
    return [3 * found["average"].item(), found["average"].item()]


def pick_the_neighbours(p):
    rows = re.findall(r"(\w) is (\w+), at \((\d+), (\d+)\)", described(p))
    x, query = np.array([row[2:] for row in rows], dtype=float), [numbers(described(p))[:2]]
    knn = KnnVote(3).fit(x, [row[1] for row in rows])
    return [*(rows[i][0] for i in knn.kneighbors(query)[1][0]), knn.predict(query)[0]]


def _cuts_in_order(y, splits):
    """scikit-learn grows best first when its leaves are limited. Cut A follows the first row."""
    cuts = []
    for leaves in range(2, splits + 2):
        tree = DecisionTreeRegressor(max_leaf_nodes=leaves).fit(column(range(len(y))), y).tree_
        cuts += {"ABCDEFG"[int(s)] for s in tree.threshold[tree.feature == 0]} - {*cuts}
    return cuts


def choose_each_split(p):
    return _cuts_in_order(numbers(described(p)), 3)


def prune_each_link(p):
    """Raise α a little at a time, and see which links the cheapest subtree loses."""
    found = re.findall(r"Link (\w) has RSS (\d+) as one box, and leads to (.*?)\.", described(p))
    links = {name: (int(rss), re.findall(r"link (\w)|RSS (\d+)", to)) for name, rss, to in found}
    (root,) = links.keys() - {link for _, below in links.values() for link, _ in below}

    def cheapest(link, alpha):
        whole, below = links[link]
        parts = [cheapest(one, alpha) if one else (int(leaf) + alpha, []) for one, leaf in below]
        cost = sum(cost for cost, _ in parts)
        kept = [link, *(one for _, kept in parts for one in kept)]
        return (cost, kept) if cost < whole + alpha else (whole + alpha, [])

    gone, kept, alpha = [], cheapest(root, 0)[1], 0
    while kept:
        alpha += 0.5
        before, kept = kept, cheapest(root, alpha)[1]
        gone += [link for link in before if link not in kept][:1]
    return [*gone[:-1], alpha]


def mark_out_of_bag(p):
    trees = re.findall(r"drew (.*?), and predicts (\d+) for (\w)", described(p))
    out = [", ".join(sorted({*"ABCDEFG"} - {*drawn})) for drawn, _, _ in trees]
    return [*out, np.mean([int(said) for drawn, said, row in trees if row not in drawn])]


def boost_a_round(p):
    y, fit = np.reshape(numbers(described(p)), (2, -1))
    x, row = column(range(len(y))), "ABCDEF".index(p.steps[2].ask[-2])
    leaf = DecisionTreeRegressor(max_depth=1).fit(x, y - fit).predict(x)[row]
    below = ", ".join(np.array([*"ABCDEF"])[y < fit])
    return [below, *_cuts_in_order(y - fit, 1), leaf, fit[row] + numbers(p.ask)[0] * leaf]


def score_to_report(p):
    names, _, cv, test = rows(p).values()
    return [names[cv.argmin()], test[cv.argmin()]]


def winners_curse(p):
    tries, percent = numbers(p.ask)
    lucky = stats.binom(int(tries), percent / 100)
    return [lucky.pmf(0), lucky.sf(0)]
