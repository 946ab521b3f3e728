"""Start-up, keys and bytes through a real pseudo-terminal at 120x36, beside a bare Textual app."""

import itertools
import sys
import tempfile
import time
import zlib
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from benchmarks.measure import Result, megabytes
from tests.terminal.terminal import KEYS, PROBE, TUTOR, Terminal
from tui.course.course import Place, load_course
from tui.course.story import Story

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
# Each core page, and a word of its first caption.
CORE = {
    "flexibility:curves": "Spline,",
    "knn:boundary": "%,",
    "splitting:grow": "yet.",
    "pruning:weakest-link": "×",
}
LINK_BYTES_A_SECOND, LINK_DELAY = 256_000 / 8, 0.15


@contextmanager
def started(
    command: list[str], word: str, env: dict[str, str] | None = None
) -> Iterator[tuple[Terminal, float]]:
    """A newcomer's terminal, and the seconds until `word` arrived."""
    with tempfile.TemporaryDirectory() as home:
        env = {"STATTUTOR_HOME": home, "LC_ALL": "C.UTF-8"} | (env or {})
        start = time.perf_counter()
        with Terminal(command, env=env) as terminal:
            while word.encode() not in terminal.received:
                assert terminal.read(30), terminal.text
            yield terminal, time.perf_counter() - start


def timed(terminal: Terminal, key: str, quiet: float = 0.1) -> tuple[float, int]:
    """Seconds from a key to the last byte that it causes, and how many bytes."""
    before, start, end = len(terminal.received), time.perf_counter(), None
    terminal.press(key)
    while terminal.read(quiet if end else 0.3):
        end = time.perf_counter()
    return (end or start) - start, len(terminal.received) - before


def _main_path() -> list[Place]:
    lessons = (lesson for lesson in load_course().lessons if not lesson.optional)
    return [Place(lesson, page) for lesson in lessons for page in lesson.main_pages]


def start_up() -> Iterator[Result]:
    runs = {"bare": (BARE, "bare"), "home": (TUTOR, "Today")}
    runs |= {page: ([*TUTOR, "learn", page], word) for page, word in CORE.items()}
    runs["text"] = [*TUTOR, "learn", "splitting:grow"], "page "
    times: dict[str, list[float]] = {name: [] for name in runs}
    for _, (name, (command, word)) in itertools.product(range(7), runs.items()):
        with started(command, word) as (_, seconds):
            times[name].append(seconds)
    bare = median(times["bare"])
    yield Result.cost("Home screen, against a bare app", median(times["home"]), bare, 1.4)
    yield Result.cost("A lesson's text", median(times["text"]), bare, 2.5)
    for page in CORE:
        # A tree may follow its text, once the engine has loaded.
        target = None if page.startswith(("splitting", "pruning")) else 2.5
        yield Result.cost(f"Start with {page} drawn", median(times[page]), bare, target)


def bare_key() -> float:
    with started(BARE, "bare") as (terminal, _):
        terminal.drain(0.2)
        return median(timed(terminal, "right")[0] for _ in range(40))


def steps() -> Iterator[Result]:
    course = load_course()
    for page, word in CORE.items():
        scene = Story(course.find(page).page).scene(0)
        last = scene.figure.steps - 1
        # Forwards only until the end, so that most frames are drawn for the first time.
        keys = ["right"] * (last - scene.view.step) + ["left"] * scene.view.step
        with started([*TUTOR, "learn", page], word) as (terminal, _):
            terminal.drain(3)  # The engine loads.
            start = len(terminal.received)
            seconds, sizes = zip(*(timed(terminal, key) for key in keys), strict=True)
        packed = _compressed(bytes(terminal.received), start, sizes)
        yield Result.cost(f"A step on {page}, median", median(seconds), bare_key(), 4)
        for how, sent, most in (("median", sizes, 8), ("with ssh -C", packed, 1)):
            name = f"Bytes a step on {page}, {how}"
            yield Result(name, median(sent) / 1000, at_most=most, unit="kB")


def _compressed(received: bytes, start: int, sizes: Sequence[int]) -> list[int]:
    """The size of each frame in one zlib stream, flushed after each, as SSH sends them."""
    stream = zlib.compressobj()
    cuts = itertools.pairwise([0, *itertools.accumulate(sizes, initial=start)])
    frames = (stream.compress(received[a:b]) + stream.flush(zlib.Z_PARTIAL_FLUSH) for a, b in cuts)
    return [len(frame) for frame in frames][1:]


def beats() -> Iterator[Result]:
    """Read the first lesson from its cover, while the engine loads and while it compiles."""
    lesson = load_course().start.lesson
    stops = [stop for page in lesson.main_pages for stop in Story(page).stops]
    bare = bare_key()
    with tempfile.TemporaryDirectory() as empty:
        for doing, env in (("loads", {}), ("compiles", {"NUMBA_CACHE_DIR": empty})):
            with started([*TUTOR, "learn", lesson.id], "Begin", env) as (terminal, _):
                terminal.drain(0.2)
                seconds = [timed(terminal, "enter", 0.25)[0]]
                for stop in stops:
                    if stop.question:
                        timed(terminal, "s", 0.25)
                    seconds.append(timed(terminal, "enter", 0.25)[0])
            name = f"A beat while the engine {doing}"
            yield Result.cost(f"{name}, median", median(seconds), bare)
            yield Result.cost(f"{name}, p95", quantiles(seconds, n=20)[-1], bare, 20)


def every_page() -> Iterator[Result]:
    """Turn to each page, resample it, and press each of its controls once."""
    places = _main_path()
    times: list[tuple[float, str]] = []
    with started([*TUTOR, "learn", str(places[0])], "page") as (terminal, _):
        terminal.drain(1)
        for place, following in itertools.pairwise(places):
            keys = []
            if scene := Story(place.page).scene(0):
                keys = [*"r" * bool(scene.figure.resample), *scene.control_labels()]
            times += [(timed(terminal, key, 0.25)[0], f"{key} on {place}") for key in keys]
            times.append((timed(terminal, "n", 0.25)[0], f"n to {following}"))
    seconds, bare = [time for time, _ in times], bare_key()
    p95 = quantiles(seconds, n=20)[-1]
    worst = ", ".join(f"{what} {1000 * time:.0f} ms" for time, what in sorted(times)[:-9:-1])
    yield Result.cost("A page turn, resample or control, median", median(seconds), bare)
    name = f"A page turn, resample or control, p95 of {len(times)}"
    yield Result.cost(name, p95, bare, 20, note=f"slowest: {worst}")


def slow_link() -> Iterator[Result]:
    """Hold an arrow for six seconds behind a relay that buffers without limit, as SSH does."""
    with started([*TUTOR, "learn", "knn:boundary"], CORE["knn:boundary"]) as (terminal, _):
        terminal.drain(0.2)
        start = link_free = current = time.perf_counter()
        presses = [("right", "left")[i // 12 % 2] for i in range(180)]
        keys = deque((start + i / 30 + LINK_DELAY, KEYS[key]) for i, key in enumerate(presses))
        let_go = keys[-1][0] - LINK_DELAY
        answers: deque[tuple[float, str]] = deque()
        while keys or answers or time.perf_counter() < max(current, let_go) + 1:
            for queue in (keys, answers):
                while queue and queue[0][0] <= time.perf_counter():
                    terminal.write(queue.popleft()[1].encode())
            if chunk := terminal.read(0.002, answer=False):
                link_free = max(link_free, time.perf_counter()) + len(chunk) / LINK_BYTES_A_SECOND
                current = link_free + LINK_DELAY
                answers += [(current + LINK_DELAY, "\x1b[1;1R")] * chunk.count(PROBE)
    name = "Current after letting go, at 256 kbit/s and 150 ms each way"
    yield Result(name, current - let_go, at_most=1)


def memory() -> Iterator[Result]:
    """An hour of a key every two seconds, as fast as the tutor answers, after a first tour."""
    pages, sizes = len(_main_path()) - 1, []
    tour = "nr" * pages + "pr" * pages
    with started([*TUTOR, "learn", str(_main_path()[0])], "page") as (terminal, _):
        for keys in (tour, itertools.islice(itertools.cycle(tour), 1800)):
            for key in keys:
                terminal.press(key)
                terminal.read(0.05)
                terminal.drain(0.005)
            sizes.append(megabytes(terminal.process.pid, "VmRSS"))
    if all(sizes):
        name = "Memory after 1,800 more resamples and page turns"
        yield Result.cost(name, sizes[1], sizes[0], 1.1, unit="MB")


def run() -> Iterator[Result]:
    for part in (start_up, steps, beats, every_page, slow_link, memory):
        yield from part()
