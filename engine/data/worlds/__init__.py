"""Simulated worlds. Their truth is known, so a fit can be compared with the best possible one."""

from engine.data.worlds.curves import CURVES, Curve
from engine.data.worlds.mixtures import MIXTURES, Mixture
from engine.data.worlds.normals import Normal, TwoNormals

__all__ = ["CURVES", "MIXTURES", "Curve", "Mixture", "Normal", "TwoNormals"]
