"""On any tree and in any pane, the diagram neither overlaps nor clips, and shows its focus."""

import random
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.diagram import Diagram, draw_diagram
from tui.draw.glyphs import Glyphs
from tui.draw.palette import plain


def random_tree(rng, splits):
    """Each split's children, and each node's parent. Some trees are bushy, and some are chains."""
    children, parent, leaves, chain = {}, {}, [0], rng.random()
    for i in range(splits):
        node = leaves.pop(-rng.randint(1, min(2, len(leaves))) if rng.random() < chain else 0)
        children[node] = (2 * i + 1, 2 * i + 2)
        parent |= dict.fromkeys(children[node], node)
        leaves += children[node]
    return children, parent


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    st.integers(0, 10**6),
    st.integers(0, 150),
    st.builds(Pane, st.integers(16, 130), st.integers(5, 40), st.sampled_from(Glyphs)),
)
def test_nothing_overlaps_nothing_is_clipped_and_the_focus_shows(seed, splits, pane):
    rng = random.Random(seed)
    children, parent = random_tree(rng, splits)
    extra = [rng.choice("x名≥") * rng.choice([0, 2, 6, 30]) for _ in range(2 * splits + 1)]
    noted = rng.random() < 0.5
    diagram = Diagram(
        children.get,
        lambda node: Span(f"{node}?{extra[node]}"),
        lambda node: [Span(f"{node}{'+' if node in children else '!'}"), Span("v" + extra[node])],
        lambda node: Span(f"{node * 1.5:g}") if noted else None,
    )
    path = [focus := rng.randrange(2 * splits + 1)]
    while path[0]:
        path.insert(0, parent[path[0]])
    taken, write = set(), Canvas.write

    def checked_write(canvas, x, y, text, *look):
        cells = {(column, y) for column in range(x, x + pane.measure(text))}
        assert all(0 <= column < pane.width and 0 <= y < pane.height for column, _ in cells)
        # A note is written over the middle of its own branches.
        if not text.replace(".", "").isdigit():
            assert not cells & taken
        taken.update(cells)
        return write(canvas, x, y, text, *look)

    with patch.object(Canvas, "write", checked_write):
        words = " ".join(plain(draw_diagram(diagram, path, pane))).split()

    label = f"{focus}{'?' if focus in children else '!'}"
    assert any(word.startswith(label) for word in words)


def test_a_chain_of_long_questions_leans_to_keep_its_root():
    children = {0: (1, 2), 2: (3, 4), 4: (5, 6)}
    diagram = Diagram(
        children.get, lambda node: Span(f"question number {node} < 10"), lambda _: [Span("a leaf")]
    )
    shown = "\n".join(plain(draw_diagram(diagram, [0, 2, 4], Pane(36, 13))))
    assert all(f"number {node}" in shown for node in children) and "above" not in shown
