import numpy as np

from engine.data.worlds.tilted import tilted
from engine.experiments.tilting import tree_against_line


def test_the_line_wins_on_a_slope_and_the_tree_on_a_square():
    for shape, angle, tree_wins in (("straight", 45, False), ("square", 0, True)):
        world, rng = tilted(shape, angle), np.random.default_rng(0)
        train, test = world.sample(200, rng), world.sample(2000, rng)
        match = tree_against_line(train, test, rng)
        assert match.tree_error == np.mean(match.tree.predict(test.x) != test.y)
        assert (match.tree_error < match.line_error) == tree_wins
