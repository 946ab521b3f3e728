"""A figure as the learner has it now, what the keys do to it, and the frame that it gives."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from engine.errors import InputError, suggest
from tui.draw import numbers
from tui.draw.canvas import Box, Canvas, Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import paragraph, sheet, wrap
from tui.figures.core.figure import Figure, View
from tui.figures.core.pointing import light
from tui.figures.core.settings import checked, settings_of

SMALLEST = (30, 7)
CAPTION_ROOM = 150
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_PLAIN_SETTINGS = {
    "truth": (bool, "true or false"),
    "veiled": (bool, "true or false"),
    "point": (str, 'a name in quotes, such as "fit"'),
}
VIEW_SETTINGS = ("step", "cursor", *_PLAIN_SETTINGS)


@lru_cache(maxsize=24)
def shared(figure: Figure) -> Figure:
    """The first figure equal to this one, with whatever it has already computed."""
    return figure


@dataclass(frozen=True)
class Scene:
    figure: Figure
    view: View = View()
    controls: tuple[str, ...] | None = None
    """The settings whose keys are offered; all of them by default."""

    def at(self, step: int) -> Scene:
        return self.viewed(step=max(0, min(step, self.figure.steps - 1)))

    def settled(self) -> Scene:
        """With its step in range, which new settings may have changed."""
        return self.at(self.view.step)

    def viewed(self, **changes: Any) -> Scene:
        return replace(self, view=replace(self.view, **changes))

    def unveiled(self) -> Scene:
        """With nothing hidden and nothing pointed at."""
        return self.viewed(veiled=False, roaming=False, point="")

    def refitted(self, **changes: Any) -> Scene:
        """The same view of a figure with other settings. Nothing is computed yet."""
        return replace(self, figure=shared(replace(self.figure, **changes)))

    def pressed(self, key: str, plot: tuple[int, int] = (40, 12)) -> Scene:
        """The scene after a key. The crosshair moves by one cell of a `plot` of this size."""
        if self.view.held:
            return self
        # Once the picture has moved, the words no longer point at it.
        unlit = self.viewed(point="")
        moved = unlit.after(key, plot)
        return self if moved == unlit else moved

    def after(self, key: str, plot: tuple[int, int]) -> Scene:
        figure, view = self.figure, self.view
        if key == "r":
            return self.refitted(resamples=figure.resamples + 1) if figure.resample else self
        if key == "t":
            return self.viewed(truth=not view.truth) if figure.has_truth else self
        if key == "x" and figure.has_crosshair:
            return self.viewed(cursor=None if view.cursor else (0.5, 0.5))
        if key in ARROWS and view.cursor:
            (dx, dy), (x, y) = ARROWS[key], view.cursor
            return self.pointed(x + dx / plot[0], y + dy / plot[1])
        if key in ("left", "right"):
            return self.at(self.settled().view.step + ARROWS[key][0])
        if key in ("home", "end"):
            return self.at(0 if key == "home" else figure.steps)
        if control := self.control_labels().get(key.lower()):
            name, by = control[0], -1 if key.isupper() else 1
            value = settings_of(type(figure))[name].after(getattr(figure, name), by)
            return self.refitted(**{name: value})
        if key in figure.actions(view := self.settled().view):
            figure, view = figure.act(key, view)
            return replace(self, figure=shared(figure), view=view)
        return self

    def pointed(self, across: float, up: float) -> Scene:
        across, up = (min(max(share, 0.0), 1.0) for share in (across, up))
        figure, view = self.figure.pointed(across, up, self.view)
        return replace(self, figure=shared(figure), view=view)

    def changed(self, changes: Mapping[str, object]) -> Scene:
        """Apply what a lesson wrote: the figure's settings, and any of the view's."""
        rest = dict(changes)
        view = {name: rest.pop(name) for name in VIEW_SETTINGS if name in rest}
        step, cursor = view.get("step"), view.get("cursor")
        scene = self.refitted(**checked(type(self.figure), rest)) if rest else self
        for name, (kind, takes) in _PLAIN_SETTINGS.items():
            if name in view:
                if not isinstance(view[name], kind):
                    raise InputError(f"The setting {name} must be {takes}, not {view[name]!r}.")
                scene = scene.viewed(**{name: view[name]})
        if cursor is not None:
            match cursor:
                case False:
                    scene = scene.viewed(cursor=None)
                case [int() | float() as x, int() | float() as y] if 0 <= x <= 1 and 0 <= y <= 1:
                    scene = scene.pointed(x, y)
                case _:
                    raise InputError("The setting cursor is two shares of the plot: [0.5, 0.5].")
        if isinstance(step, str):
            step = scene.figure.steps - 1 if step == "last" else scene.settled().fact(step)
        if step is None:
            return scene.settled()
        if not isinstance(step, int | float) or step % 1 or step < 0:
            raise InputError(f'A step is a whole number from 0, "last" or a fact, not {step!r}.')
        return scene.at(int(step))

    def fact(self, name: str) -> float | str:
        """A fact of the figure, one of its settings, or `step` or `steps`."""
        known = {"step": self.view.step, "steps": self.figure.steps, **self.figure.facts(self.view)}
        if name in known:
            return known[name]
        settings = settings_of(type(self.figure))
        if name in settings and isinstance(value := getattr(self.figure, name), int | float | str):
            return value
        raise InputError(f"This figure has no fact '{name}'. {suggest(name, [*known, *settings])}")

    def control_labels(self) -> dict[str, tuple[str, str]]:
        """For each control's key: its setting, and a label with the present value."""
        labels = {}
        for name, control in settings_of(type(self.figure)).items():
            allowed = self.controls is None or name in self.controls
            if control.key and allowed and self.figure.offers(name):
                value = getattr(self.figure, name)
                shown = numbers.short(value) if isinstance(value, float) else value
                shown = ("off", "on")[value] if isinstance(value, bool) else shown
                labels[control.key] = name, f"{control.label or name.replace('_', ' ')}: {shown}"
        return labels


@dataclass(frozen=True)
class Frame:
    """Everything that the screen needs, so that it never calls the figure itself."""

    scene: Scene
    canvas: Canvas
    """The picture, with its caption beneath."""
    caption: str
    steps: int
    has_truth: bool
    has_crosshair: bool
    resample: str
    actions: Mapping[str, str]


def draw_picture(scene: Scene, pane: Pane) -> Canvas:
    if pane.width < SMALLEST[0] or pane.height < SMALLEST[1]:
        return sheet(paragraph("Enlarge the window, or press z.", pane, Role.DIM), pane)
    return light(scene.figure.draw(scene.view, pane), scene.view.point, scene.figure.PARTS)


def caption_rows(pane: Pane) -> int:
    """The caption's room is fixed, so that the picture keeps still from step to step."""
    return -(-CAPTION_ROOM // max(1, pane.width)) + (pane.height >= 24)


@lru_cache(maxsize=6)
def render(scene: Scene, pane: Pane) -> Frame:
    scene = scene.settled()
    figure, view = scene.figure, scene.view
    caption = figure.caption(view)
    lines = wrap([Span(caption, Role.STRONG)], pane)
    rows = min(max(len(lines), caption_rows(pane)), pane.height // 2)
    canvas = Canvas(pane)
    canvas.paste(draw_picture(scene, pane.sized(height=pane.height - rows)), 0, 0)
    top = pane.height - rows + (rows > len(lines) and pane.height >= 24)
    canvas.fill(Box(0, top, pane.width, rows), Role.BAND)
    for y, line in enumerate(lines[:rows]):
        canvas.write_line(0, top + y, line)
    return Frame(
        scene,
        canvas,
        caption,
        figure.steps,
        figure.has_truth,
        figure.has_crosshair,
        figure.resample,
        figure.actions(view),
    )


def forget() -> None:
    """Let go of every figure that is kept only in case it is wanted again."""
    shared.cache_clear()
    render.cache_clear()


def working_lines(working: list[str], pane: Pane) -> list[Line]:
    """A figure's or a problem's working, laid out: formulas stay together, paragraphs apart."""
    lines: list[Line] = []
    after_formula = False
    for text in working:
        formula = text.startswith("  ")
        if lines and after_formula and not formula:
            lines.append([])
        if formula and pane.measure(text) <= pane.width:
            lines.append([Span(text, Role.FORMULA)])
        elif formula:
            lines += wrap([Span(text, Role.FORMULA)], pane, [Span("  ")])
        else:
            lines += paragraph(text, pane)
        after_formula = formula
    return lines
