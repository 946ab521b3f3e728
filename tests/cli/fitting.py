"""Running the commands for tables in this process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import engine.data
from tui.cli.main import main

SETS = Path(engine.data.__file__).with_name("sets")


def run(*words, **options):
    """The status, output and errors. An option is a value, a list of them, True or None."""
    arguments = list(map(str, words))
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        for item in value if isinstance(value, list) else [value]:
            if item is not None:
                arguments += [flag] if item is True else [flag, str(item)]
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = main(arguments)
    return status, out.getvalue(), err.getvalue()


def run_fit(model, file, **options):
    return run("fit", model, file, **options)


def fit_json(model, file, **options):
    return json_of("fit", model, file, **options)


def json_of(*words, **options):
    status, out, err = run(*words, json=True, **options)
    assert (status, err) == (0, "")
    assert "NaN" not in out
    return json.loads(out)


def refusal(model, file, **options):
    status, out, err = run_fit(model, file, **options)
    assert (status, out) == (2, "")
    return err
