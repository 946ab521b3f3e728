"""Drawing the part of an outline, or of a list of rules, that is near the chosen line."""

from collections.abc import Sequence

from engine.arrays import Indices, Mask
from engine.wording import counted
from tui.draw.canvas import Box, Canvas, Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import first_in_view, wrap
from tui.figures.parts.tree_words import box_name, prediction_text
from tui.figures.parts.values import class_look
from tui.lab.outline import Outline

CLICK = "node:"


def draw_outline(
    outline: Outline, listed: Indices, place: int, unfolded: Mask, lit: Sequence[int], pane: Pane
) -> Canvas:
    tree, room = outline.tree, pane.height - 1
    top = first_in_view(place, len(listed), room)
    nodes = listed[top : top + room].tolist()
    said = {node: pane.shorten(prediction_text(tree, node), pane.width // 5) for node in nodes}
    said_at = pane.width - max(8, *map(pane.measure, said.values())) - 2
    rows_end = said_at - 2
    text_end = rows_end - len(f"{tree.n[0]:,}") - 2
    deepest = max(2, text_end // 5)

    canvas = Canvas(pane)
    lines = f", lines {top + 1:,} to {top + len(nodes):,} of {len(listed):,}" * (len(listed) > room)
    canvas.write(0, 0, pane.shorten(_title(outline) + lines, rows_end - 5), Role.STRONG)
    canvas.write(rows_end - 4, 0, "rows  predicts", Role.DIM)
    way = tree.path_to(nodes[0])[:-1]
    # Where the tree is deeper than the pane is wide, its first levels go off to the left.
    skipped = max(0, int(tree.depth[listed[place]]) + 3 - deepest)
    for y, node in enumerate(nodes, 1):
        way = [*way[: tree.depth[node]], node]
        stems = ["│ " if outline.is_left(above) else "  " for above in way[1 + skipped : -1]]
        stems += ["├─" if outline.is_left(node) else "└─"] * (len(way) > 1 + skipped)
        is_folded = not tree.is_leaf[node] and not unfolded[node]
        ink = Role.FOCUS if node in lit else Role.TEXT
        if node == listed[place]:
            canvas.fill(Box(0, y, pane.width, 1), Role.CHOSEN)
            canvas.write(0, y, "▸", Role.KEY)
        canvas.write(1, y, "›" * (node in lit), Role.FOCUS)
        x = canvas.write(2, y, "…" * bool(skipped) + "".join(stems[-deepest:]), Role.AXIS)
        x = canvas.write(x, y, "+ " if is_folded else " " * bool(node), Role.KEY)
        tag = f"  {outline.sizes[node]:,} leaves" if is_folded else ""
        tag = f"  {box_name(tree, node)}" if tree.is_leaf[node] else tag
        words = pane.shorten(outline.condition(node, whole=True), max(4, text_end - x - len(tag)))
        canvas.write(canvas.write(x, y, words, ink), y, tag, Role.DIM)
        rows = f" {tree.n[node]:,}"
        canvas.write(rows_end - len(rows), y, rows, Role.DIM)
        canvas.write_line(said_at, y, _prediction(outline, node, said[node], is_folded))
        canvas.actions.append((Box(0, y, pane.width, 1), f"{CLICK}{node}"))
    return canvas


def _prediction(outline: Outline, node: int, text: str, is_folded: bool) -> Line:
    """Only a line with nothing beneath it makes a prediction, so the others are dim."""
    tree = outline.tree
    final = is_folded or tree.is_leaf[node]
    if not tree.target.qualitative:
        return [Span(text, Role.STRONG if final else Role.DIM)]
    mark, ink = class_look(int(tree.prediction[node]))
    return [Span(f"{mark} {text}", ink if final else Role.DIM)]


def draw_rules(outline: Outline, place: int, lit: Sequence[int], pane: Pane) -> Canvas:
    leaves, room = outline.leaves, pane.height - 1
    name_width = len(str(len(leaves))) + 2

    def block(at: int) -> list[Line]:
        leaf = int(leaves[at])
        mark = Span("▸" if at == place else " ", Role.KEY)
        name = Span(box_name(outline.tree, leaf).ljust(name_width), Role.DIM)
        ink = Role.FOCUS if leaf in lit[-1:] else Role.TEXT
        return wrap([Span(outline.rule(leaf), ink)], pane, [mark, Span(" "), name])

    # Take whole rules from below and above in turn, while they fit.
    blocks = {place: block(place)}
    used = len(blocks[place])
    first = last = place
    while first or last + 1 < len(leaves):
        upwards = last + 1 == len(leaves) or (first and place - first < last - place)
        lines = block(at := first - 1 if upwards else last + 1)
        if (used := used + len(lines)) > room:
            break
        blocks[at], first, last = lines, min(first, at), max(last, at)

    canvas, y = Canvas(pane), 1
    canvas.write(0, 0, pane.shorten(f"{_title(outline)}, as rules", pane.width), Role.STRONG)
    for at, lines in sorted(blocks.items()):
        box = Box(0, y, pane.width, len(lines))
        if at == place:
            canvas.fill(box, Role.CHOSEN)
        canvas.actions.append((box, f"{CLICK}{leaves[at]}"))
        for line in lines:
            canvas.write_line(0, y, line)
            y += 1
    return canvas


def _title(outline: Outline) -> str:
    return f"{outline.title}: {counted(outline.tree.leaves, 'leaf', 'leaves')}"
