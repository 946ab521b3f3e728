"""The lab's pages, and the keys that change what they show."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from textual.binding import Binding

from engine.assessment.comparison import NAMES
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import wrap
from tui.figures.core.figure import Figure
from tui.figures.core.scene import Scene, forget
from tui.lab.advice import with_keys
from tui.lab.bench import Bench, Visit, class_key
from tui.lab.models import Models
from tui.lab.pages import COMPARE, LOOK, STAGES, TEST, TUNE, WALK, WATCH, Page, Setup
from tui.lab.ranking import Ranking, compare_one, waiting_methods
from tui.lab.report import write_up
from tui.lab.study import Study
from tui.lab.watching import Axes
from tui.screens.lab.axes import ask_for_axes
from tui.screens.lab.menu import LabMenu
from tui.screens.lab.options import ModelScreen, OptionsScreen, SweepScreen
from tui.screens.lab.rows import ROWS, RowsScreen, filtered
from tui.screens.lab.saving import SaveScreen
from tui.screens.lab.walking import FOLD, WalkingScreen
from tui.widgets.host import host
from tui.widgets.prose import SHORT

_WIDE = 110
_STAGES = "Go to a stage: " + ", ".join(STAGES)


class LabScreen(WalkingScreen):
    BINDINGS = [
        FOLD,
        Binding("enter", "keep(True)", "test it", tooltip="Score your model on the test rows"),
        Binding("enter", "keep(False)", "use this", tooltip="Make this choice yours"),
        Binding("y", "sweep", "what to try", tooltip="Choose the settings and values to try"),
        Binding("y", "axes", "axes", tooltip="Choose the predictors on the axes"),
        Binding("f", "filter", "filter", tooltip="Use only the rows that meet a condition"),
        Binding("m", "model", "model", tooltip="Choose your model"),
        Binding("n", "turn(1)", "next", tooltip="Next page"),
        Binding("p", "turn(-1)", "previous", tooltip="Previous page"),
        Binding("1", "stage(0)", key_display=f"1-{len(STAGES)}", tooltip=_STAGES),
        *(Binding(str(i + 1), f"stage({i})") for i in range(1, len(STAGES))),
        Binding("o", "options", "settings", tooltip="Every model's settings"),
        replace(ROWS, show=False),
        Binding("ctrl+s", "save", "save", tooltip="Save a report, predictions or a script (or 6)"),
        Binding("6", "save"),
        Binding("tab", "menu", "menu", tooltip="List every page, and what else can be done"),
    ]

    def __init__(self, bench: Bench, page: Page | None = None) -> None:
        super().__init__(bench, page or bench.pages[0])
        self._made_from: tuple[Setup, object] = bench.setup(self.page), None
        """The page's setup and basis when it opened, which the bench may have moved on from."""

    def on_mount(self) -> None:
        self.turn_to(self.page)

    def on_unmount(self) -> None:
        forget()

    def say(self, message: str) -> None:
        super().say(with_keys(message))

    def heading(self) -> tuple[str, Line]:
        strip: Line = []
        for i, stage in enumerate((*STAGES, *["Save"] * (not self.session.served)), 1):
            if stage == self.page.stage:
                strip.append(Span(f" {i}▸{stage}", Role.STRONG, Role.CHOSEN, f"key:{i}"))
            else:
                strip.append(Span(f" {i} {stage}", Role.DIM, None, f"key:{i}"))
        width, name = self.app.size.width, Pane(0, 0).shorten(self.bench.name, 24)
        title = "Lab › " + f"{name} › " * (width >= _WIDE) + self.page.title
        return title, strip if width >= 76 else [span for span in strip if span.paper]

    def lines(self, pane: Pane) -> Sequence[Line]:
        cautions = self.figure.notes.get("cautions")
        simulated = self.figure.frame is not None and self.figure.frame.has_truth
        advice = self.page.advice + " These rows are simulated, so t shows the truth." * simulated
        parts = [[Span(advice)], class_key(self.page, self.bench.models), self._choices()]
        parts.append([Span(cautions, Role.LIVE)] if cautions else [])
        # In a short pane, what must be known comes before the advice.
        parts, gap = (parts, [Line()]) if pane.height > SHORT else ([*parts[1:], parts[0]], [])
        return [line for part in parts if part for line in (*gap, *wrap(part, pane))][len(gap) :]

    def _choices(self) -> Line:
        """The choices that the page rests on."""
        models, rows, said = self.bench.models, self.bench.models.rows, []
        if self.page.stage not in (LOOK, WATCH):
            said.append(f"Your model: {models.title}.")
        if rows.where or rows.test:
            where = " where " * bool(rows.where) + " and ".join(c.name for c in rows.where)
            aside = f"; {rows.test.data.n:,} more for testing" if rows.test else ""
            said.append(f"{rows.data.n:,} rows{where}{aside}.")
        return [Span(" ".join(said), Role.STRONG)] * bool(said)

    def status(self) -> Line:
        note = self.bench.models.sample_note() if self.page is WALK else ""
        return [Span(note, Role.LIVE)] if note else super().status()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        frame, page, models = self.figure.frame, self.page, self.bench.models
        if action in ("axes", "options", "model") and frame:  # A figure's own key comes first.
            key = {"axes": "y", "options": "o", "model": "m"}[action]
            if key in frame.actions or key in frame.scene.control_labels():
                return False
        if action == "keep" and page is TEST and self.bench.journal.has_tested(models):
            return False
        return {
            "keep": bool(page.keep and not self.figure.error and parameters == (page is TEST,)),
            "sweep": page is TUNE,
            "axes": bool(page.axes) and models.data.p > 1,
            "filter": page.stage == LOOK and not models.world,
            "model": page.stage not in (LOOK, WATCH),
            "save": not self.session.served,
        }.get(action, super().check_action(action, parameters))

    def holds_keys(self, *, urgent: bool) -> bool:
        # Enter keeps what is on show, so it waits until the keys before it have been drawn.
        jobs = self.figure.jobs
        keeps = bool(self.page.keep) and host(self).next_key == "enter"
        waits = keeps and jobs.busy and not (urgent and jobs.slow)
        return waits or super().holds_keys(urgent=urgent)

    def _compare(self) -> None:
        """One job for each method that is waiting, so that each is shown when it has finished."""
        models = self.bench.models
        if self.page is not COMPARE or not (waiting := waiting_methods(models)):
            return

        def with_it(scene: Scene) -> Scene:
            before, after = cast(Ranking, scene.figure), Ranking.of(models)
            was_on_best = scene.view.step == before.best_step
            return Scene(after).at(after.best_step if was_on_best else scene.view.step)

        def done(_: object) -> None:
            self.figure.change(with_it)
            self._compare()

        method = waiting[0]
        self.jobs.run(
            partial(compare_one, models, method), done, self.say, f"Trying {NAMES[method]}"
        )

    def action_stop(self) -> None:
        if self.page is COMPARE and self.jobs.busy:
            self.say("Stopped. 0 goes on from here.")
        super().action_stop()

    def action_figure(self, key: str) -> None:
        if key == "0" and self.page is COMPARE:
            self.turn_to(COMPARE)
        else:
            super().action_figure(key)

    def action_back(self) -> None:
        self._keep()
        super().action_back()

    def _keep(self) -> None:
        if self.figure.frame:
            self.bench.left[self.page] = Visit(self.page, self.figure.frame.scene, *self._made_from)

    def turn_to(self, page: Page) -> None:
        """This also brings the page on show up to date with the bench."""
        bench = self.bench
        self._keep()
        bench.retire()
        page = page if page in bench.pages else bench.pages[bench.pages.index(COMPARE) + 1]
        self.page, self.text.top, self.figure.with_working = page, 0, False
        self._made_from = bench.setup(page), bench.basis(page)
        self.jobs.cancel()
        kept = None if page is COMPARE else bench.left.get(page)
        drawn: Figure | None = None

        def opening() -> Scene:
            write_up(bench)
            # As it was left; but once that has been drawn, `0` starts afresh.
            return kept.scene if kept and not drawn else bench.opening(page)

        def annotate(scene: Scene) -> dict[str, str]:
            nonlocal drawn
            if scene.figure is not drawn:
                forget()  # A forest on a big table is too large to keep on the off chance.
            drawn = scene.figure
            return {"cautions": " ".join(bench.visit(page, scene).cautions())}

        self.figure.open(opening, annotate)
        self._compare()

    def _use(self, models: Models, news: str = "") -> None:
        self.bench.models = models
        self.turn_to(self.page)
        self.say(news)

    def _use_when_ready(self, job: Callable[[], Models], news: str = "") -> None:
        def refused(message: str) -> None:
            self.say(message)
            self._compare()  # This job took its place.

        self.jobs.run(job, partial(self._use, news=news), refused, holds_keys=True)

    def _ask(self, study: Study) -> None:
        self._use_when_ready(partial(self.bench.models.asking, study))

    def action_keep(self, is_test: bool) -> None:
        page, frame = self.page, self.figure.frame
        if page.keep and frame and not self.figure.jobs.slow:
            news = "" if is_test else "Kept. Every page, report and prediction now uses it."
            self._use_when_ready(partial(page.keep, self.bench.setup(page), frame.scene), news)

    def action_turn(self, by: int) -> None:
        pages = self.bench.pages
        index = pages.index(self.page) + by
        if index == len(pages) and self.session.served:
            self.say("That was the last page. Tab lists them all.")
        elif index == len(pages):
            self.action_save()
        elif index >= 0:
            self.turn_to(pages[index])
        else:
            self.say("This is the first page. Esc goes back to the columns.")

    def action_stage(self, stage: int) -> None:
        """Its first page or, from within it, its next."""
        pages = [page for page in self.bench.pages if page.stage == STAGES[stage]]
        self.turn_to(pages[(pages.index(self.page) + 1) % len(pages) if self.page in pages else 0])

    def action_menu(self) -> None:
        actions: dict[str, Callable[[], None]] = {
            "Choose your model…": self.action_model,
            "Settings…": self.action_options,
            "Rows and scoring: test rows, a filter, the threshold…": self.action_rows,
        }
        if not self.session.served:
            actions["Save a report, predictions or a script…"] = self.action_save
        self.go(LabMenu(self.bench, self.page, self.turn_to, actions))

    def action_axes(self) -> None:
        def chosen(axes: Axes) -> None:
            self.bench.axes[self.page.axes] = axes
            self.turn_to(self.page)

        names = [feature.name for feature in self.bench.models.data.features]
        ask_for_axes(self, names, self.page.axes, chosen)

    def action_model(self) -> None:
        self.go(ModelScreen(self.bench.models, self._use))

    def action_options(self) -> None:
        models = self.bench.models
        self.go(OptionsScreen(models, self.page.model or models.model, self._use))

    def action_sweep(self) -> None:
        self.go(SweepScreen(self.bench.models, self._use))

    def action_rows(self) -> None:
        models = self.bench.models
        self.go(RowsScreen(models.study, self._ask, is_real=not models.world))

    def action_filter(self) -> None:
        study = self.bench.models.study
        now = "; ".join(study.asks.where)
        self.ask(
            "Rows where (as in Age >= 18):", lambda text: self._ask(filtered(study, text)), now
        )

    def action_save(self) -> None:
        self._keep()
        self.go(SaveScreen(self.bench, self.page))
