import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui.classroom.environment import HINTS, terminal_settings
from tui.classroom.throttle import FORGOTTEN_AFTER, LONGEST, Throttle


@pytest.mark.parametrize(
    ("sent", "locale"),
    [
        ({}, "C.UTF-8"),
        ({"LANG": ""}, "C.UTF-8"),
        ({"LC_CTYPE": "UTF-8"}, "C.UTF-8"),
        ({"LANG": "de_DE.utf8"}, "C.UTF-8"),
        ({"LANG": "de_DE.ISO-8859-1"}, "C"),
        ({"LANG": "en_GB.UTF-8", "LC_ALL": "C"}, "C"),
    ],
)
def test_a_client_has_unicode_unless_its_locale_says_otherwise(sent, locale):
    assert terminal_settings("xterm", sent)["LANG"] == locale


@given(st.text(), st.dictionaries(st.sampled_from([*HINTS, "PATH", "BROWSER"]), st.text()))
def test_whatever_is_sent_only_plain_hints_come_through(term, sent):
    settings = terminal_settings(term, sent)
    assert set(settings) <= {"TERM", *HINTS}
    assert all(value.isascii() for value in settings.values())
    assert not set("".join(settings.values())) & set("/ \0\n\x1b$")


def test_the_throttle_has_a_ceiling_and_forgets():
    throttle = Throttle()
    assert max(throttle.count("guesser", 0) for _ in range(5000)) == LONGEST
    assert throttle.count("guesser", FORGOTTEN_AFTER) == 0
