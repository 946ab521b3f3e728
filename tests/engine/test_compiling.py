"""Compiling once, wherever the tutor is installed. Each test needs a Python of its own."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]

TINY = """
from engine.compiling import compiled

@compiled
def double(x):
    return 2 * x

print(double(21), len(double.signatures), double.stats.cache_path)
"""

EVERY_MODEL = """
import gc
from dataclasses import replace

import numpy as np
from numba.extending import is_jitted

from engine import loading
from engine.assessment.fitting import Settings, fit
from engine.assessment.fitting.methods import METHODS
from engine.ensembles.forest import grow_forest
from engine.trees.growth import grow
from tests.engine.trees.examples import gappy, smooth

def signatures():
    loops = (one for one in gc.get_objects() if is_jitted(one))
    return {(loop.__name__, str(types)) for loop in loops for types in loop.signatures}

loading.load()
loaded = signatures()
assert loaded

frozen = smooth(0, 40).columns([0])
frozen.x.flags.writeable = frozen.y.flags.writeable = False
wide = smooth(0, 40, p=12)
by_column = replace(wide, x=np.asfortranarray(wide.x))
for data in (frozen, by_column, *(gappy(0, 40, classes) for classes in (0, 2, 3))):
    for model in METHODS:
        if (model == "poly" and data.p > 1) or (model == "bart" and data.classes > 2):
            continue
        settings = Settings(model, trees=3, splits=2, burn_in=1, sweeps=2)
        fit(data, settings, np.arange(data.n) % 2).estimate(data.x[::2])
    assert grow_forest(data, np.random.default_rng(0), 3).importance.shape == (data.p,)
    grow(data).gap_goes_right(0)
print(sorted(signatures() - loaded))
"""


def run(*arguments, **settings):
    done = subprocess.run(
        [sys.executable, *arguments],
        env=os.environ | {"PYTHONPATH": str(ROOT)} | settings,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_a_loop_runs_when_no_folder_can_be_written_to(tmp_path):
    (tmp_path / "tiny.py").write_text(TINY)
    # A file in a folder's place stops even root, which permissions would not.
    (blocked := tmp_path / "__pycache__").touch()
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(blocked))
    assert run(tmp_path / "tiny.py", **homes) == "42 1 None"


def test_loading_leaves_nothing_to_compile_for_any_model():
    assert run("-c", EVERY_MODEL) == "[]"
