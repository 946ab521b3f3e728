"""A page's beats and questions, the scene of each, and the way through a course."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui.course.course import load_course
from tui.course.lesson import parse_lesson
from tui.course.story import Reading, Story
from tui.course.timing import minutes

FIGURE = '```toml figure\nkind = "tree-growth"\ndata = "hitters"\n```\n'


def question(name="q", kind="predict", then="step=3"):
    options = '[[options]]\ntext = "A"\nright = true\n[[options]]\ntext = "B"\nreply = "No."'
    return (
        f'```toml question\nid = "{name}"\nkind = "{kind}"\nask = "?"\nthen = "{then}"\n'
        f"{options}\n```\n"
    )


def lesson_of(text):
    return parse_lesson(Path("a.md"), f"# A\n<!-- page p -->\n## P\n{text}")


def story_of(text):
    return Story(lesson_of(FIGURE + text).pages[0])


def told(stops):
    return [stop.question.id if stop.question else stop.text.split() for stop in stops]


TALE = story_of(
    'one\n<!-- beat step=1, min_leaf=20, point="cut" -->\ntwo\n'
    f"<!-- beat truth=true -->\n{question()}three\n<!-- beat -->\nfour"
)


def test_questions_sit_between_beats_and_a_marker_with_no_words_is_no_beat():
    assert told(TALE.stops) == [["one"], ["two"], "q", ["three"], ["four"]]
    assert TALE.page.beats == 4


def test_a_page_with_no_marker_is_one_beat_that_follows_the_learner_and_is_held():
    story = story_of(f"one\n{question()}two")
    assert told(story.stops) == [["one", "two"], "q"]
    assert story.page.beats == 1
    assert story.scene(0).view.held
    explored = story.scene(0).at(4)
    assert story.quoted(0, explored) is explored


def test_settings_and_then_carry_on_but_point_does_not():
    scenes = [TALE.scene(index) for index in range(5)]
    assert [scene.view.step for scene in scenes] == [0, 1, 1, 3, 3]
    assert [scene.figure.min_leaf for scene in scenes] == [7, 20, 20, 20, 20]
    assert [scene.view.truth for scene in scenes] == [False, False, True, True, True]
    assert [scene.view.point for scene in scenes] == ["", "cut", "", "", ""]


def test_the_figure_is_veiled_before_a_prediction_and_held_only_during_it():
    scenes = [TALE.scene(index) for index in range(4)]
    assert [scene.view.veiled for scene in scenes] == [True, True, True, False]
    assert [scene.pressed("right") == scene for scene in scenes] == [False, False, True, False]
    settled = [TALE.scene(index, frozenset("q")) for index in range(3)]
    assert [(s.view.veiled, s.view.step) for s in settled] == [(False, 0), (False, 1), (False, 3)]


def test_a_beats_numbers_are_its_own_on_the_learners_sample():
    explored = TALE.scene(1).pressed("end").pressed("l").pressed("r")
    quoted = TALE.quoted(1, explored)
    assert (quoted.view.step, quoted.figure.min_leaf, quoted.figure.resamples) == (1, 20, 1)
    assert TALE.quoted(2, explored).view.step == 1
    assert TALE.quoted(2, explored, explaining=True).view.step == 3


@given(st.lists(st.sampled_from(["onward", "back", "answered"]), max_size=30))
def test_no_keys_skip_a_stop_or_pass_an_open_question(moves):
    reading = Reading(TALE)
    for move in moves:
        before, reading = reading, getattr(reading, move)() or reading
        assert abs(reading.at - before.at) <= 1
        assert ["three"] not in told(reading.told) or "q" in reading.settled


@given(st.lists(st.sampled_from(["word\n", "\n", "<!-- beat -->\n", question()]), max_size=12))
def test_every_word_is_in_one_beat_and_knows_its_line(pieces):
    text = "".join(pieces)
    story, lines = story_of(text), f"\n\n\n{FIGURE}{text}".split("\n")
    rows = [row for s in story.stops for row in enumerate(s.text.split("\n"), s.line) if row[1]]
    assert rows == [(number, line) for number, line in enumerate(lines) if line == "word"]


def test_enter_passes_over_optional_pages_and_lessons_unless_it_is_in_one(tmp_path):
    pages = "".join(f"<!-- page {name} -->\n## T\n" for name in ("a", "b optional", "c"))
    (tmp_path / "main.md").write_text(f"# M\n{pages}")
    (tmp_path / "primer.md").write_text(f"# P\n```toml lesson\noptional = true\n```\n{pages}")
    (tmp_path / "course.toml").write_text('id = "x"\n[[part]]\nlessons = ["primer", "main"]')
    course = load_course(tmp_path)
    assert str(course.start) == "main:a"
    onward = [str(course.turn(place, 1)) for place in course.places()]
    assert onward == ["primer:c", "primer:c", "main:a", "main:c", "main:c", "None"]
    assert course.turn(course.start, -1) is None


@pytest.mark.parametrize(("marker", "expected"), [("q", 5), ("q optional", 3)])
def test_minutes_count_the_words_and_questions_of_the_main_path(marker, expected):
    questions = question("a") + question("b")
    text = "word " * 360 + f"\n{questions}<!-- page {marker} -->\n" + "word " * 360
    assert minutes(lesson_of(text)) == expected
