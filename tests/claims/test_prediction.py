import pytest

from tests.driving import scene_of, tutor

RESAMPLES = pytest.mark.parametrize("resamples", range(6))


@RESAMPLES
def test_the_keys_can_bring_the_line_close_to_the_best(resamples):
    scene = scene_of("prediction:guess", resamples)
    assert scene.fact("error") > scene.fact("least") + 0.2
    solved = scene.changed({"solved": True, "step": "best_step"})
    assert scene.fact("least") <= solved.fact("error") <= scene.fact("least") + 0.2
    assert solved.pressed("+").pressed("-").fact("error") == solved.fact("error")


def test_raising_the_first_line_is_not_enough_without_tilting_it():
    scene = scene_of("prediction:guess").changed({"solved": True})
    assert scene.fact("error") > scene.fact("least") + 1


async def test_plus_and_minus_move_the_line():
    async with tutor("prediction:guess") as learner:
        await learner.press("+", "+", "+", "-")
        assert "Ŷ = 6 + 0X" in learner.words.replace("\u00a0", " ")


def test_a_line_on_f_still_has_the_irreducible_error_and_any_move_adds_to_it():
    perfect = scene_of("prediction:floor").changed({"step": 16, "height": 5})
    assert perfect.fact("reducible") == pytest.approx(0, abs=1e-12)
    assert perfect.fact("error") == pytest.approx(perfect.fact("irreducible")) == 1
    for moved in map(perfect.pressed, ("left", "right", "+", "-")):
        assert moved.fact("reducible") > 0
        assert moved.fact("irreducible") == 1


def test_every_line_leaves_reducible_error_on_a_curved_f():
    scene = scene_of("prediction:floor").pressed("d")
    assert scene.fact("least") > scene.fact("irreducible") + 0.5


@RESAMPLES
def test_every_line_of_the_algebra_has_the_same_value(resamples):
    scene = scene_of("prediction:algebra", resamples)
    totals = [scene.at(step).fact("total") for step in range(scene.figure.steps)]
    assert totals == pytest.approx([1.5**2 + 1] * len(totals), abs=0.03)


def test_the_gap_and_the_noise_each_move_only_their_own_term():
    scene = scene_of("prediction:algebra")
    for key, moved, kept in (("m", "reducible", "irreducible"), ("e", "irreducible", "reducible")):
        assert scene.pressed(key).fact(moved) != pytest.approx(scene.fact(moved))
        assert scene.pressed(key).fact(kept) == pytest.approx(scene.fact(kept))


def test_dearer_seats_go_with_lower_sales():
    assert scene_of("prediction:black-box").fact("first_weight") < 0


@RESAMPLES
def test_only_population_can_be_dropped_for_nothing(resamples):
    scene = scene_of("prediction:useless", resamples)
    rises = {s.fact("dropped"): s.fact("rise") for s in map(scene.at, range(1, 5))}
    assert abs(rises.pop("Population")) < 0.02
    assert min(rises.values()) > 0.1
