"""Reading a fact at every step of a figure."""

import numpy as np


def each_step(scene, fact):
    return np.array([scene.at(step).fact(fact) for step in range(scene.figure.steps)])
