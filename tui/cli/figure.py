"""`stattutor figure`."""

import argparse
import sys
from pathlib import Path

from engine.errors import InputError
from engine.wording import counted
from tui.cli.read import pane_of
from tui.course.course import Place, load_course
from tui.course.story import Story
from tui.draw.glyphs import Glyphs
from tui.draw.svg import svg
from tui.figures.core.scene import Scene, draw_picture, render


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("place", metavar="LESSON:PAGE", help="as in 'stattutor list'")
    add("--out", type=Path, metavar="FILE", help="the SVG file to write (default: print it)")
    add("--beat", type=int, metavar="N", help="as at this beat, counting from 1 (default: last)")
    add("--step", type=int, metavar="N", help="at this step of the figure, counting from 0")
    add("--size", default="100x30", help="columns and rows (default 100x30)")
    add("--no-caption", action="store_true", help="the picture alone")


def run(args: argparse.Namespace) -> int:
    if args.out and args.out.suffix.lower() != ".svg":
        raise InputError(f"A figure is saved as SVG. Name the file {args.out.stem}.svg.")
    # What this terminal can show has no bearing on a file.
    pane = pane_of(args) if args.ascii else pane_of(args)._replace(glyphs=Glyphs.UNICODE)
    place = load_course(args.course).find(args.place)
    scene = _scene(place, args.beat, args.step).settled()
    canvas = draw_picture(scene, pane) if args.no_caption else render(scene, pane).canvas
    drawn = "".join(svg(canvas, place.page.title)).encode()
    if args.out:
        args.out.write_bytes(drawn)
    else:
        sys.stdout.buffer.write(drawn)
    return 0


def _scene(place: Place, beat: int | None, step: int | None) -> Scene:
    """Only a beat given by its number hides what the page asks the learner to predict."""
    if place.lesson.faults:
        raise place.lesson.faults[0]
    story = Story(place.page)
    scene = story.scene(max(story.beats, default=0) if beat is None else story.beat(beat))
    if scene is None:
        raise InputError(f"The page {place} has no figure.")
    if step is None:
        return scene.unveiled() if beat is None else scene
    if not 0 <= step < scene.figure.steps:
        raise InputError(f"This figure has {counted(scene.figure.steps, 'step')}, counting from 0.")
    return scene.unveiled().at(step)
