"""What `stattutor fit` prints for a person to read."""

from collections.abc import Iterator, Sequence

from engine.assessment.fitting import METHODS, MODELS, Fit, PrunedTree
from engine.wording import counted, listed
from tui.analysis.fitting import Analysis
from tui.cli.fit_progress import progress
from tui.cli.printing import folded, note_lines, print_parts, report_pane, table_lines
from tui.draw.canvas import Pane
from tui.draw.numbers import leaves
from tui.draw.palette import plain
from tui.draw.text import paragraph, text_of
from tui.figures.parts.values import guess_name
from tui.lab.fit_pictures import model_sections
from tui.lab.score_words import measures_text, settings_text, written
from tui.lab.sections import (
    Section,
    dependence_section,
    mistakes_section,
    sweep_section,
    threshold_section,
)


def print_report(analysis: Analysis, notes: Sequence[str], force_ascii: bool) -> None:
    fit, pane = analysis.fit, report_pane(force_ascii)
    with progress("Drawing"):
        figures = [_printed(section, pane, force_ascii) for section in _sections(analysis)]
    scores = text_of(paragraph(said, pane)) if (said := measures_text(fit.scores)) else []
    heading = folded(_heading(fit), force_ascii)
    parts = [heading, *figures, note_lines(notes, force_ascii), _errors(fit), scores]
    print_parts(parts, force_ascii)


def _sections(analysis: Analysis) -> Iterator[Section]:
    fit = analysis.fit
    yield from model_sections(fit)
    # A threshold is a choice, so its curves come from the test rows only if there are no others.
    if (held := fit.validation or fit.scores).roc:
        yield threshold_section(held)
    yield mistakes_section(fit.scores)
    if analysis.sweep:
        yield sweep_section(analysis.sweep)
    if analysis.dependence:
        yield dependence_section(analysis.dependence, fit)


def _printed(section: Section, pane: Pane, force_ascii: bool) -> list[str]:
    room = pane.sized(height=section.height or pane.height)
    picture = "\n".join(plain(section.draw(room))).rstrip() if section.draw else ""
    words = text_of(line for text in section.words for line in paragraph(text, pane))
    table = table_lines(section.table, force_ascii)
    return [text for text in (section.title, picture, *table, *words) if text]


def _heading(fit: Fit) -> list[str]:
    data, model = fit.data, fit.settings.model
    predictors = listed([feature.name for feature in data.features], most=6)
    settings = settings_text(fit.settings.given(*MODELS[model]))
    if model == "linear":
        settings = "logistic regression" if data.classes else "least squares"
    tested = f", and {fit.test.n:,} to test on" if fit.test else ""
    lines = [
        f"{METHODS[model].title} for {data.target.name}, from {predictors}",
        f"{counted(data.n, 'row')}{tested}; {settings}",
    ]
    if isinstance(fit.details, PrunedTree):
        size = leaves(fit.details.tree.leaves)
        grown = fit.details.pruning.tree.leaves
        pruned = f", pruned from {grown:,} by the one-standard-error rule"
        lines.append(size + (pruned if grown > fit.details.tree.leaves else ""))
    return lines


def _errors(fit: Fit) -> list[str]:
    scores = {
        "Training": fit.train_error,
        "Cross-validated": fit.cv_error,
        "Out-of-bag": fit.oob_error,
        "Test": fit.test_error,
        "Baseline": fit.scores.baseline,
    }
    measure = "error rate" if fit.data.classes else "MSE"
    cells = {name: written(fit.data, error) for name, error in scores.items() if error is not None}
    if fit.cv_se is not None:
        cells["Cross-validated"] += f" (standard error {written(fit.data, fit.cv_se)})"
    cells["Baseline"] += f" (always the {guess_name(fit.data)}; {fit.scores.rows} rows)"
    width = max(map(len, cells)) + len(measure) + 3
    return [f"{name} {measure}".ljust(width) + cell for name, cell in cells.items()]
