import pyte
from hypothesis import given
from hypothesis import strategies as st

from tui.draw.canvas import Canvas, Pane
from tui.draw.palette import Depth, Palette
from tui.draw.roles import Role
from tui.terminal.pacing import PROBE, WINDOW, Pacer
from tui.terminal.wire import Wire

PANE = Pane(16, 3)
writes = st.lists(
    st.tuples(
        st.integers(-2, 16),
        st.integers(0, 2),
        st.text("ab  ▀家⠒", max_size=7),
        st.sampled_from([Role.TEXT, Role.STRONG, Role.TEST, Role.LINK, Role.EMPHASIS]),
        st.sampled_from([None, Role.BAR, Role.REGION_1]),
    ),
    max_size=8,
)


def rows_of(strokes, palette):
    canvas = Canvas(PANE)
    for stroke in strokes:
        canvas.write(*stroke)
    return [palette.runs(canvas, y) for y in range(PANE.height)]


def seen(*updates):
    """What an emulator shows. A blank's ink, and a wide character's second cell, do not show."""
    screen = pyte.Screen(PANE.width + 1, PANE.height)
    pyte.Stream(screen).feed("".join(updates))
    cells = [screen.buffer[y][x] for y in range(PANE.height) for x in range(PANE.width)]
    return [(c.bg, c.reverse, c.underscore) if c.data in ("", " ") else c for c in cells]


@given(st.lists(writes, min_size=2, max_size=4), st.sampled_from(list(Depth)))
def test_a_run_of_changes_leaves_what_a_full_repaint_would(frames, depth):
    palette, wire = Palette(depth), Wire()
    updates = [wire.update(rows_of(frame, palette), palette) for frame in frames]
    assert seen(*updates) == seen(Wire().update(rows_of(frames[-1], palette), palette))


def test_only_the_changed_cell_is_sent():
    palette, wire = Palette(Depth.NONE), Wire()
    wire.update(rows_of([(0, 1, "k = 9 here")], palette), palette)
    assert wire.update(rows_of([(0, 1, "k = 9 here")], palette), palette) == ""
    assert (
        wire.update(rows_of([(0, 1, "k = 7 here")], palette), palette) == "\x1b[2;5H\x1b[0m7\x1b[m"
    )


def test_frames_wait_for_a_terminal_that_is_behind_and_go_when_it_answers():
    pacer = Pacer()
    assert pacer.sent(WINDOW, now=0) == PROBE
    pacer.answered(now=0.3)
    assert pacer.sent(2 * WINDOW, now=1) == PROBE
    assert pacer.delay(now=1.5) > 1
    assert pacer.expecting
    pacer.answered(now=1.6)
    assert pacer.delay(now=1.6) == 0
    assert not pacer.expecting


def test_a_terminal_that_never_answers_is_sent_no_more_than_a_slow_link_carries():
    pacer, total = Pacer(), 0
    for tick in range(300):
        if not pacer.delay(tick / 30):
            pacer.sent(3000, tick / 30)
            total += 3000
    assert 20_000 * 10 < total < 32_000 * 10
