"""What `stattutor fit` prints for a person to read."""

import shutil

from engine.assessment.fitting import METHODS, MODELS, Fit, PrunedTree
from engine.wording import listed
from tui.cli.fit_progress import progress
from tui.cli.output import glyphs, say
from tui.draw.canvas import Pane
from tui.draw.numbers import count, number, percent
from tui.draw.palette import plain
from tui.draw.text import paragraph
from tui.lab.fit_pictures import Section, sections

_WIDTHS = (40, 100)
_HEIGHT = 18


def print_report(fit: Fit, force_ascii: bool) -> None:
    width = max(_WIDTHS[0], min(shutil.get_terminal_size().columns - 1, _WIDTHS[1]))
    pane = Pane(width, _HEIGHT, glyphs(force_ascii))
    with progress("Drawing"):
        figures = [_printed(section, pane) for section in sections(fit, pane)]
    # The scores and notes come last, where they stay on screen.
    parts = [_heading(fit), *figures, _scores(fit), [f"- {note}" for note in fit.notes]]
    say("\n\n".join("\n".join(lines) for lines in parts if lines), force_ascii)


def _printed(section: Section, pane: Pane) -> list[str]:
    picture = "\n".join(plain(section.picture)).rstrip() if section.picture else ""
    lines = (line for text in section.words for line in paragraph(text, pane))
    words = ("".join(span.text for span in line) for line in lines)
    return [text for text in (section.title, picture, *words) if text]


def _heading(fit: Fit) -> list[str]:
    data, model = fit.data, fit.settings.model
    predictors = listed([feature.name for feature in data.features], most=6)
    settings = [
        f"{name.replace('_', ' ')} {('yes' if value else 'no') if name == 'standardise' else value}"
        for name, value in fit.settings.given(*MODELS[model]).items()
    ]
    lines = [
        f"{METHODS[model].title} for {data.target.name}, from {predictors}",
        f"{count(data.n, 'row')}; {', '.join(settings)}",
    ]
    if isinstance(fit.details, PrunedTree):
        size = count(fit.details.tree.leaves, "leaf", "leaves")
        grown = fit.details.pruning.tree.leaves
        pruned = f", pruned from {grown:,} by the one-standard-error rule"
        lines.append(size + (pruned if grown > fit.details.tree.leaves else ""))
    return lines


def _scores(fit: Fit) -> list[str]:
    def written(error: float) -> str:
        return percent(error) if fit.data.classes else number(error, 4)

    scores = {
        "Training": fit.train_error,
        "Cross-validated": fit.cv_error,
        "Out-of-bag": fit.oob_error,
        "Test": fit.test_error,
    }
    measure = "error rate" if fit.data.classes else "MSE"
    cells = {name: written(error) for name, error in scores.items() if error is not None}
    if fit.cv_se is not None:
        cells["Cross-validated"] += f" (standard error {written(fit.cv_se)})"
    width = max(map(len, cells)) + len(measure) + 3
    return [f"{name} {measure}".ljust(width) + cell for name, cell in cells.items()]
