"""A lesson's wrong setting is refused, in words that say what would do."""

import pytest

from engine.errors import InputError
from tests.driving import scene_of
from tui.figures.core.scene import Scene


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"features": "Years"}, "a list of names"),
        ({"method": "splin"}, "spline"),
        ({"n": 5}, "a whole number from 10 to 1000"),
        ({"errors": 1}, "true or false"),
        ({"cursor": [2, 0]}, "two shares of the plot"),
        ({"step": 1.5}, "A step is a whole number"),
        ({"data": "curvd"}, "no data set 'curvd'.*curved"),
        ({"data": "hitters"}, "one quantitative predictor"),
    ],
)
def test_a_wrong_setting_is_named(changes, words):
    with pytest.raises(InputError, match=words):
        scene_of("flexibility:curves").changed(changes)


def test_a_key_steps_on_from_a_value_that_is_not_among_its_own():
    scene = Scene(scene_of("flexibility:curves").figure).changed({"noise": 0.5})
    assert [scene.pressed(key).figure.noise for key in "eE"] == [1.0, 0.0]
