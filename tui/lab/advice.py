"""The reader's notes name flags of the command line. On screen, a key does the same job."""

import re

_KEYS = {
    **dict.fromkeys(("qualitative", "quantitative", "date", "task"), "k"),
    **dict.fromkeys(("encoding", "separator", "decimal", "header", "sheet", "dates"), "o"),
    **dict.fromkeys(("missing", "keep-rows", "keep-case"), "o"),
    **dict.fromkeys(("feature", "drop"), "u"),
    **dict.fromkeys(("complete-rows", "folds", "holdout-after", "holdout", "seed"), "h"),
    **dict.fromkeys(("positive", "threshold", "test"), "h"),
    **dict.fromkeys(("trees", "rate", "k", "degree", "min-leaf", "min-split", "criterion"), "o"),
    "log": "l",
}
_FLAG = rf"--({'|'.join(_KEYS)})\b"
_ASIDE = re.compile(rf" \({_FLAG}[^()]*\)")
_IN_A_SENTENCE = re.compile(rf"(?<![^ ]){_FLAG}( regression| comma| point)?")
_IN_THE_LAB = {
    "leave it out (--drop)": "leave it out: Esc, then u",
    " (--threshold)": ": see Assess, Threshold",
    " (--folds 10 holds out each)": " (with h, ask for 10 folds to hold out each)",
    "--folds 0 keeps": "With no folds (h), the lab keeps",
}


def with_keys(note: str) -> str:
    for flag, words in _IN_THE_LAB.items():
        note = note.replace(flag, words)
    note = _ASIDE.sub(lambda found: f" ({_KEYS[found[1]]} changes this)", note)
    return re.sub(r"(key \w) (?:and|or) \1\b", r"\1", _IN_A_SENTENCE.sub(_instead, note))


def _instead(found: re.Match[str]) -> str:
    key = _KEYS[found[1]]
    return (
        f"a decimal{found[2]} (key {key})" if found[1] == "decimal" and found[2] else f"key {key}"
    )
