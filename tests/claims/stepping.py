"""Reading a fact at every step of a figure, and a page over many samples."""

import numpy as np

from tests.driving import scene_of


def each_step(scene, fact):
    return np.array([scene.at(step).fact(fact) for step in range(scene.figure.steps)])


def samples(page, count=10, **settings):
    opening = scene_of(page)
    return [opening.refitted(resamples=r, **settings).settled() for r in range(count)]
