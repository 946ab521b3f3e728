"""A page in beats, and finding one's way, on a small course made for the purpose."""

import pytest
from textual import events

from tests.driving import make_session, tutor
from tui.course.story import Story
from tui.learner import unmarked

STORY = """# Story

```toml lesson
question = "Why cut there?"
section = "Book 8.1"
```

<!-- page grow -->
## Grow
```toml figure
kind = "tree-growth"
```
Firstly there is [1](#leaves) box.

<!-- beat step=1 -->
Secondly there are [2](#leaves) boxes. See [the proof](story.md#proof).

```toml question
id = "find"
kind = "find"
ask = "Find four leaves."
goal = "leaves == 4"
then = "step=3"
```

Lastly, a moral.

```toml formulas
Leaves = "splits + 1"
```

<!-- page proof optional -->
## Proof
Here is a lemma.

<!-- page long -->
## Long
```toml figure
kind = "tree-growth"
```
""" + "\n\n".join(f"Line {number}." for number in range(12))


@pytest.fixture
def session(tmp_path):
    (tmp_path / "course.toml").write_text('id = "story"\n[[part]]\nlessons = ["story"]')
    (tmp_path / "story.md").write_text(STORY)
    return make_session(tmp_path)


def step(learner):
    return learner.screen.figure.frame.scene.view.step


async def test_enter_returns_to_the_story_and_backspace_goes_back(session):
    async with tutor(session=session, size=(80, 24)) as learner:
        await learner.press("enter")
        assert all(words in learner.words for words in ("Why cut there?", "1 minute", "Book 8.1"))
        await learner.press("enter", "right", "right", "right")
        assert step(learner) == 3
        assert "is 1 box" in learner.words and "Secondly" not in learner.words
        await learner.press("enter")
        assert step(learner) == 1
        assert "are 2 boxes" in learner.words and "Firstly" not in learner.words
        await learner.press("backspace")
        assert step(learner) == 0 and "Firstly" in learner.words
        await learner.press("backspace")
        assert "Why cut there?" in learner.words


async def test_earlier_beats_stay_where_there_is_room(session):
    async with tutor("story:grow", session=session) as learner:
        await learner.press("enter")
        assert "is 1 box" in learner.words and "Secondly" in learner.words
        assert "Find four" not in learner.words


async def test_without_colour_the_earlier_beats_are_ruled_off(session, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with tutor("story:grow", session=session, at=1) as learner:
        rows = ["".join(row).strip() for row in learner.screen.text.canvas.chars]
        at = next(y for y, row in enumerate(rows) if row.startswith("Secondly"))
        assert set(rows[at - 1]) == {"─"} and rows[at - 2].startswith("Firstly")


async def test_a_beats_words_picture_title_and_keys_come_in_one_frame(session, drawing_ahead):
    async with tutor("story:grow", size=(80, 24), session=session) as learner:
        screen, frames = learner.screen, []
        while step(learner) != 1:  # Until the picture has been drawn ahead, and so needs no wait.
            screen.tell(0)
            await learner.settle()
            await learner.pilot.pause(0.1)
            screen.action_onward()
        screen.screen_layout_refresh_signal.subscribe(screen, lambda _: frames.append("a layout"))
        learner.app.post_display_hook = lambda: frames.append(learner.words)
        await learner.settle()
        assert set(frames) == {learner.words}
        assert all(part in frames[0] for part in ("●●··", "Split 1", "are 2 boxes", "Tab link"))


async def test_a_page_drawn_ahead_opens_at_once_and_as_it_otherwise_would(drawing_ahead):
    async with tutor("knn:boundary") as learner:
        afresh = learner.text
    async with tutor("knn:vote") as learner:
        screen, first = learner.screen, learner.screen.place
        while screen.place == first or not screen.figure.frame:
            screen.turn_to(first)
            await learner.settle()
            await learner.pilot.pause(0.4)
            screen.action_turn(1)
        await learner.settle()
        assert learner.text == afresh


async def test_a_beat_does_not_wait_for_the_disk_and_is_saved_while_it_is_read(session, tmp_path):
    def saved_beat():
        progress = make_session(tmp_path).progress
        progress.store.close()
        return progress.last_beat(learner.screen.place)

    async with tutor("story:grow", session=session) as learner:
        learner.screen.action_onward()
        assert (session.progress.last_beat(learner.screen.place), saved_beat()) == (1, 0)
        while not saved_beat():
            await learner.pilot.pause(0.05)


async def test_a_lesson_opens_on_its_main_path(session, tmp_path):
    aside = "<!-- page aside optional -->\n## Aside\nBy the way.\n\n<!-- page grow -->"
    (tmp_path / "story.md").write_text(STORY.replace("<!-- page grow -->", aside))
    async with tutor(session=make_session(tmp_path)) as learner:
        await learner.click("Story  ")
        await learner.press("enter")
        assert "Firstly" in learner.words
        await learner.press("backspace")
        assert "Why cut there?" in learner.words


async def test_enter_submits_an_open_find_and_never_passes_it(session):
    async with tutor("story:grow", session=session, at=2) as learner:
        await learner.press("enter", "enter")
        assert "Lastly" not in learner.words
        await learner.press("right", "right", "enter", "enter")
        assert "Lastly" in learner.words and step(learner) == 3
    assert [answer.right for answer in session.progress.answers()] == [False, False, True]


async def test_the_saved_moves_rebuild_the_figure_that_is_shown(session):
    async with tutor("story:grow", session=session) as learner:
        for keys in (["r", "enter", "right"], ["0"], ["r", "r", "backspace", "end"]):
            await learner.press(*keys)
            figure = learner.screen.figure
            story = Story(learner.screen.place.page)
            assert unmarked.replayed(story, figure.moves) == figure.frame.scene


async def test_enter_shows_all_of_a_long_page_and_passes_over_an_optional_one(session):
    async with tutor("story:grow", size=(80, 24), session=session, at=3) as learner:
        seen = ""
        while "The end of Story" not in learner.words:
            seen += learner.words
            await learner.press("enter")
        assert all(f"Line {number}." in seen for number in range(12)) and "lemma" not in seen
        assert "checkpoint" not in learner.words
        await learner.press("backspace", "backspace")
        assert "Lastly" in learner.words


async def test_the_wheel_scrolls_a_long_page(session):
    async with tutor("story:long", size=(80, 24), session=session) as learner:
        for kind, top in ((events.MouseScrollDown, 2), (events.MouseScrollUp, 0)):
            learner.app.post_message(kind(None, 9, 18, 0, 0, 0, False, False, False, 9, 18))
            await learner.settle()
            assert learner.screen.text.top == top


async def test_enter_brings_hidden_text_back_before_it_goes_on(session):
    async with tutor("story:grow", size=(80, 24), session=session) as learner:
        await learner.press("z", "enter")
        assert "Firstly" in learner.words


async def test_a_link_comes_back_and_the_place_is_kept_to_the_beat(session, tmp_path):
    async with tutor("story:grow", session=session) as learner:
        await learner.press("enter", "tab")
        assert "lemma" in learner.words
        await learner.press("enter")
        assert "Secondly" in learner.words
        await learner.press("tab")
    async with tutor(session=make_session(tmp_path), size=(80, 24)) as learner:
        await learner.press("enter")
        assert "Secondly" in learner.words and step(learner) == 1


async def test_search_the_list_of_pages_and_the_formula_sheet_lead_to_pages(session):
    async with tutor("story:long", session=session) as learner:
        await learner.press("slash", *"lemma", "enter")
        assert learner.screen.place.page.id == "proof"
        await learner.press("escape", "l")
        assert "Proof optional" in learner.words and "Long you are here" in learner.words
        await learner.press("home", "enter")
        assert learner.screen.place.page.id == "grow"
        await learner.press("n", "f")
        assert "splits + 1" in learner.words
        await learner.press("down", "enter")
        assert "Firstly" in learner.words
        await learner.press("escape")
        await learner.click("Leaves")
        assert "Firstly" in learner.words


async def test_a_bookmark_is_listed_at_home_until_it_is_removed(session):
    async with tutor("story:long", session=session) as learner:
        await learner.press("*", "escape")
        await learner.click("Bookmarks")
        assert "Story › Long" in learner.words
        await learner.press("*", "escape")
        assert "Bookmarks" not in learner.words


async def test_saving_the_lesson_keeps_the_beat(session, tmp_path):
    async with tutor("story:grow", session=session, at=1) as learner:
        (tmp_path / "story.md").write_text(STORY.replace("Secondly", "Next"))
        await learner.until("Next there are 2")


async def test_a_course_with_no_skills_offers_none_of_their_work(session):
    async with tutor(session=session) as learner:
        assert "0 of 1 lesson" in learner.words
        assert "skill" not in learner.words and "Placement" not in learner.words


async def test_a_fault_in_the_skills_is_reported_and_the_lesson_can_still_be_finished(
    session, tmp_path
):
    (tmp_path / "skills.toml").write_text("[broken")
    async with tutor("story:long", session=session, at=1) as learner:
        assert "The end of Story" in learner.words
        await learner.press("enter")
        assert "skills.toml:" in learner.words


async def test_a_growing_tree_keeps_its_root_in_a_small_window():
    async with tutor("impurity:grow", size=(80, 24)) as learner:
        for key in ("enter", "s", "enter", "enter"):
            await learner.press(key)
            assert "bill_length_mm < 42.35" in learner.text and " above" not in learner.text
