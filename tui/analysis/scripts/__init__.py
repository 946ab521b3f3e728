"""A script that repeats a fit in scikit-learn or R. Users' text is only ever a string in it."""

from tui.analysis.fitting import Analysis
from tui.analysis.scripts.python import python_script
from tui.analysis.scripts.r import r_script
from tui.analysis.scripts.recipe import Recipe

LANGUAGES = {"python": python_script, "r": r_script}


def script(analysis: Analysis, language: str) -> str:
    return LANGUAGES[language](Recipe(analysis))
