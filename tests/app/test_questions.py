"""Each kind of question, on a small course made for the purpose."""

import threading

import pytest

from tests.driving import make_session, tutor
from tui.learner import unmarked

FIGURE = '```toml figure\nkind = "tree-growth"\n```\n'
LESSON = f"""# Quiz

<!-- page choice -->
## Choice
```toml question
id = "choice"
ask = "Which?"
hint = "Think twice."
options = [
  {{text = "Alpha", right = true}},
  {{text = "Beta", reply = "Beta is second."}},
  {{text = "Gamma", reply = "Gamma is third."}},
]
```
```toml terms
widget = "A small thing."
```

<!-- page predict -->
## Predict
{FIGURE}
```toml question
id = "predict"
kind = "predict"
ask = "Will it fall?"
then = "step=2"
explain = 'It fell to [91.3](#rss "step=2").'
options = [
  {{text = "Falls", when = "rss(step=2) < rss(step=0)", reply = "It did not."}},
  {{text = "Rises", when = "rss(step=2) >= rss(step=0)", reply = "It cannot."}},
]
```

<!-- page find -->
## Find
{FIGURE}
See [the first page](quiz.md#choice). Now [1](#leaves) leaves.
```toml question
id = "find"
kind = "find"
ask = "Find three leaves."
goal = "leaves == 3"
then = "step=2"
```

<!-- page number -->
## Number
{FIGURE}
```toml question
id = "number"
kind = "number"
ask = "What share is left?"
answer = "rss(step=1) / rss(step=0)"
```

<!-- page hand -->
## Hand
```toml question
id = "hand"
kind = "hand"
problem = "mse"
explain = "So it goes."
```
"""


@pytest.fixture
def session(tmp_path):
    (tmp_path / "course.toml").write_text('id = "quiz"\n[[part]]\nlessons = ["quiz"]')
    (tmp_path / "quiz.md").write_text(LESSON)
    return make_session(tmp_path)


def verdicts(session):
    return [(answer.question, answer.right) for answer in session.progress.answers()]


async def test_a_wrong_option_gets_its_own_reply_and_a_retry(session):
    async with tutor("quiz:choice", session=session) as learner:
        await learner.click("Beta")
        assert "Beta is second." in learner.words
        await learner.press("h")
        assert "Think twice." in learner.words
        await learner.click("Alpha")
        assert "Right." in learner.words
    assert verdicts(session) == [("choice", False), ("choice", True)]


@pytest.mark.parametrize("answer", ["s", "Rises"])
async def test_a_prediction_holds_the_figure_until_it_is_answered_or_skipped(session, answer):
    async with tutor("quiz:predict", session=session) as learner:
        await learner.press("right")
        await learner.press("end")
        assert learner.screen.figure.frame.scene.view.step == 0
        assert "91.3" not in learner.words
        await (learner.press("s") if answer == "s" else learner.click(answer))
        assert learner.screen.figure.frame.scene.view.step == 2
        assert "It fell to 91.3." in learner.words
        assert ("The answer: Falls" if answer == "s" else "✓ Falls") in learner.words
        assert ("✓" in learner.words) == (answer != "s")
        await learner.press("right")
        assert learner.screen.figure.frame.scene.view.step == 3


async def test_an_answer_in_the_figure_is_marked_and_kept_however_fast_the_keys_come(session):
    async with tutor("quiz:predict", session=session) as learner:
        await learner.press("n", "enter", "right", "enter", "right", "enter", "n")
        assert learner.screen.place.page.id == "number"
    assert verdicts(session) == [("find", False), ("find", True)]


async def test_a_live_number_follows_the_figure_and_a_link_leads_to_its_page(session):
    async with tutor("quiz:find", session=session) as learner:
        await learner.press("right", "right", "right")
        assert "Now 4 leaves." in learner.words
        await learner.click("the first page")
        assert learner.screen.place.page.id == "choice"


async def test_a_field_takes_the_keys_only_while_it_is_open(session):
    async with tutor("quiz:number", session=session) as learner:
        await learner.press("enter", *"nq0", "enter")
        assert "not a number" in learner.words
        await learner.press("enter", *"99", "escape", "enter", *"55,5%", "enter")
        assert "Right." in learner.words
        await learner.press("n")
        assert learner.screen.place.page.id == "hand"
    assert verdicts(session) == [("number", True)]


async def test_a_wrong_number_is_repeated_and_a_small_footer_keeps_the_ways_out(session):
    async with tutor("quiz:number", size=(80, 24), session=session) as learner:
        await learner.press(*"77", "enter")
        assert "✗ Not 77." in learner.words
        assert all(key in learner.words for key in ("s show me", "Esc back"))


async def test_a_problem_by_hand_shows_its_working_and_then_new_numbers(session):
    async with tutor("quiz:hand", session=session) as learner:
        problem = learner.screen.hand.solving.work.problem
        await learner.press(*f"{problem.answer:e}", "enter")
        assert " ".join(problem.working[-1].split()) in learner.words
        assert "So it goes." in learner.words
        await learner.press("a")
        assert learner.screen.hand.solving.work.problem.ask != problem.ask
    assert verdicts(session) == [("hand", True)]
    assert not session.progress.replayed.results


@pytest.mark.parametrize("size", [(80, 24), (80, 12)], ids=["at once", "step by step"])
async def test_enter_goes_on_after_the_working_of_a_problem_has_been_shown(session, size):
    async with tutor("quiz:hand", size=size, session=session) as learner:
        await learner.press("s")
        for _ in learner.screen.hand.solving.unread:
            await learner.press("enter")
        assert not learner.screen.telling


async def test_a_problem_that_is_slow_to_set_says_so_and_can_be_stopped_and_set_again(
    session, monkeypatch
):
    release = threading.Event()
    async with tutor("quiz:number", session=session) as learner:
        monkeypatch.setattr("tui.widgets.hand_view.page", lambda *_: release.wait(60))
        learner.type("n")
        await learner.until("Esc stop")
        assert "Setting a problem" in learner.words
        await learner.press("escape")
        release.set()
        await learner.press("enter")
        assert learner.screen.hand.step


async def test_a_wrong_answer_by_hand_opens_the_steps_and_a_told_one_earns_nothing(session):
    async with tutor("quiz:hand", size=(80, 24), session=session) as learner:
        await learner.press(*"98765", "enter")
        assert "Step 1 of 2" in learner.words
        for step in learner.screen.hand.solving.work.problem.steps:
            await learner.press(*"hhh", *f"{step.answer:e}", "enter")
        await learner.press("enter")
        assert "0 of 5 questions" in learner.words


@pytest.mark.parametrize("page", ["number", "hand"])
async def test_the_decimal_mark_is_asked_for_once(session, page):
    async with tutor(f"quiz:{page}", session=session) as learner:
        await learner.press(*"1,250", "enter")
        assert "Which is your decimal mark?" in learner.words and not verdicts(session)
        await learner.press("down", "enter", *"1,350", "enter")
    assert session.progress.decimal == ","
    assert verdicts(session) == [(page, False)] * 2


async def test_backspace_empties_a_problems_field_and_then_goes_back(session):
    async with tutor("quiz:hand", session=session) as learner:
        await learner.press("1", "backspace")
        assert learner.screen.place.page.id == "hand"
        await learner.press("backspace")
        assert learner.screen.place.page.id == "number"


async def test_an_enter_too_many_does_not_answer(session):
    async with tutor("quiz:choice", session=session) as learner:
        await learner.press("enter")
        assert not verdicts(session)
        await learner.press("enter")
        assert len(verdicts(session)) == 1


@pytest.mark.parametrize("keys", ["zp", "wp", "pz", "pw"])
async def test_nothing_hides_a_prediction_that_holds_the_figure(session, keys):
    async with tutor("quiz:find", session=session) as learner:
        await learner.press(*keys, "end")
        assert learner.screen.figure.held and "Predict:" in learner.words
        await learner.press("s", "w")
        assert "The working" in learner.words


async def test_the_glossary_finds_a_term_and_opens_its_page(session):
    async with tutor("quiz:hand", session=session) as learner:
        await learner.press("g", "/", *"small")
        assert "A small thing." in learner.words
        await learner.press("enter")
        assert learner.screen.place.page.id == "choice"


async def test_a_list_can_be_paged_in_a_window_too_low_to_show_it():
    async with tutor(size=(30, 8)) as learner:
        await learner.press("g", "pagedown", "pagedown", "pageup")
        assert learner.screen.menu.highlighted == 1


async def test_every_letter_typed_in_the_glossary_is_part_of_the_search(session):
    async with tutor("quiz:hand", session=session) as learner:
        await learner.press("g", *"bq?n")
        assert "bq?n" in learner.words and "No term matches" in learner.words


@pytest.mark.parametrize("typed", ["0.555", "55,5%", ".555"])
async def test_a_number_can_be_typed_straight_away(session, typed):
    async with tutor("quiz:number", session=session) as learner:
        await learner.press(*typed, "enter")
    assert verdicts(session) == [("number", True)]


async def stick(learner):
    """Hold the figure in a call that cannot be interrupted, until the event is set."""
    release = threading.Event()
    learner.screen.figure.change(lambda scene: release.wait(60) and scene)
    await learner.until("Esc stop")
    return release


@pytest.mark.parametrize("leaving", ["n", "q", "ctrl+q"])
async def test_an_answer_given_while_the_figure_is_stuck_is_never_lost(session, tmp_path, leaving):
    async with tutor("quiz:find", session=session, at=1) as learner:
        release = await stick(learner)
        await learner.press("right", "right", "enter", leaving)
    async with tutor(session=(session := make_session(tmp_path))):
        assert verdicts(session) == [("find", True)]
        assert not unmarked.waiting(session.progress)
    release.set()


async def test_a_second_enter_waits_for_a_slow_verdict(session):
    async with tutor("quiz:find", session=session, at=1) as learner:
        release = await stick(learner)
        learner.type("right", "right", "enter", "enter")
        while not learner.screen.figure.consulting:
            await learner.pilot.pause(0.01)
        release.set()
        await learner.settle()
        assert learner.screen.place.page.id == "number"
    assert verdicts(session) == [("find", True)]


async def test_escape_abandons_a_stuck_figure_and_the_next_key_works(session):
    async with tutor("quiz:find", session=session) as learner:
        release = await stick(learner)
        await learner.press("escape", "right")
        assert "Now 2 leaves." in learner.words
        release.set()


async def test_the_progress_line_says_when_the_engine_is_compiling(session, monkeypatch):
    monkeypatch.setattr("engine.loading.is_compiling", lambda: True)
    async with tutor("quiz:find", size=(80, 24), session=session) as learner:
        release = await stick(learner)
        assert "Compiling a part of the engine, which is kept for next time" in learner.words
        release.set()


async def test_no_notice_covers_an_option(session):
    async with tutor("quiz:predict", size=(80, 22), session=session) as learner:
        for key in ("right", "down", "end"):
            await learner.press(key)
            assert "Falls" in learner.words and "Rises" in learner.words
        assert "held until you have made your prediction" in learner.words


async def test_a_decimal_mark_that_was_chosen_wrongly_can_be_changed(session):
    session.progress.decimal = "."
    async with tutor(session=session) as learner:
        await learner.click("Settings")
        await learner.click("Decimal mark")
        assert session.progress.decimal == "," and "comma" in learner.words


async def test_reset_asks_first(session):
    session.progress.record("quiz", "choice", "Beta", False)
    async with tutor(session=session) as learner:
        await learner.click("Settings")
        await learner.press("end", "enter", "enter")
        assert verdicts(session)
        await learner.press("enter", "down", "enter")
        assert not verdicts(session)


async def test_enter_goes_on_from_a_shown_problem_and_the_figure_comes_back_moved():
    async with tutor("cross-validation:folds", size=(80, 24)) as learner:
        for key in (*["enter"] * 4, "s", "enter"):
            await learner.press(key)
        assert "Fold 10 of 10" in learner.words
