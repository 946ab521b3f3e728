"""A served class on loopback at 120x36: joining, keys, a quiz and memory, alone and among 100.

The clients run in this process, so they take their share of the same cores.
"""

import asyncio
import itertools
import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median, quantiles

from benchmarks.measure import Result, megabytes
from benchmarks.terminal import CORE, started
from tests.classroom.assignments.classes import QUIZ
from tests.classroom.assignments.sitting import set_quiz
from tests.classroom.serving import Client, Server
from tests.terminal.terminal import TUTOR

CLASS, KEY_EVERY, KEYS_EACH = 100, 2.0, 15
ANSWERS = 4
TIMED_QUIZ = QUIZ.replace('"double", "larger"', '"mse", "box-rss"') + "minutes = 30"
WAY_IN = (
    (["down", "enter"], "of 10"),
    (["enter"], "Start the clock"),
    (["down", "enter"], "tries left"),
)
# There and back, so that no key meets the end of a figure and changes nothing.
STEPS = ("right",) * 4 + ("left",) * 4


async def joining(server: Server, name: str) -> float:
    """Seconds from opening a connection to the home screen, with a passphrase checked."""
    start = time.perf_counter()
    async with server.learner(name) as learner:
        seconds = time.perf_counter() - start
        learner.press("q")
        await learner.status()
    return seconds


def first_frame(server: Server) -> Result:
    served, local = [], []
    for i in range(9):
        server.enrol(name := f"newcomer{i}")
        served.append(asyncio.run(joining(server, name)))
        with started(TUTOR, "Today") as (_, seconds):
            local.append(seconds)
    name = "A lone learner's first frame, login included, against a local start"
    return Result.cost(name, median(served), median(local), 0.5)


async def seated(server: Server, stack: AsyncExitStack, name: str, page: int) -> Client:
    """A learner who has opened one of the core pages from the home screen."""
    learner = await stack.enter_async_context(server.learner(name))
    learner.press(str(page + 1))
    await learner.sees("page ")
    return learner


async def stepping(learner: Client, keys: int, after: float = 0.0) -> list[float]:
    """Seconds from each key to the last byte that it causes."""
    await asyncio.sleep(after)
    latencies = []
    for key in itertools.islice(itertools.cycle(STEPS), keys):
        pressed = time.perf_counter()
        learner.press(key)
        await asyncio.sleep(KEY_EVERY)
        # A key with no reply in that time counts as the whole of it.
        taken = learner.last_byte_at - pressed
        latencies.append(taken if taken > 0 else KEY_EVERY)
    return latencies


async def class_of(server: Server, size: int, keys: int, apart: bool) -> tuple[list[float], float]:
    """Every key's latency, and the megabytes that the server and all its processes then hold."""
    names = [f"learner{i}of{size}" for i in range(size)]
    server.enrol(*names)
    rng = random.Random(0)
    starts = [KEY_EVERY * (i / size if apart else rng.random()) for i in range(size)]
    async with AsyncExitStack() as stack:
        learners = await asyncio.gather(
            *(seated(server, stack, name, i % len(CORE)) for i, name in enumerate(names))
        )
        while time.perf_counter() - max(one.last_byte_at for one in learners) < 1.5:
            await asyncio.sleep(0.2)
        runs = await asyncio.gather(*map(stepping, learners, itertools.repeat(keys), starts))
        processes = (server.process.pid, server.template, *server.tutors())
        # The proportional set size: each shared page is divided among those who share it.
        memory = sum(megabytes(pid, "Pss", "smaps_rollup") for pid in processes)
        return [*itertools.chain(*runs)], memory


async def sitting(server: Server, size: int, spread: float) -> list[float]:
    """Seconds from each Enter to its verdict, which comes only once the answer is on the disk."""
    server.enrol(*(names := [f"candidate{i}of{size}" for i in range(size)]))
    rng, ready, waits = random.Random(0), asyncio.Barrier(size), []

    async def sit(name: str) -> None:
        async with server.learner(name, "to do") as learner:
            for keys, words in WAY_IN:
                learner.press(*keys)
                await learner.sees(words)
            await ready.wait()
            for number in range(1, ANSWERS + 1):
                # Two tries at each problem. A wrong answer is saved just as a right one is.
                learner.press(answer := f"90{number}")
                await asyncio.sleep(0.2 + rng.random() * spread / ANSWERS)
                start = time.perf_counter()
                learner.press("enter")
                await learner.sees(f"Not {answer}")
                waits.append(time.perf_counter() - start)
                if number % 2 == 0:
                    learner.press("n")

    await asyncio.gather(*map(sit, names))
    return waits


def quiz(size: int = CLASS, spread: float = 60) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as server:
        set_quiz(server, TIMED_QUIZ)
        alone = median(asyncio.run(sitting(server, 1, 1)))
        together = asyncio.run(sitting(server, size, spread))
    name = f"A quiz answer among {size} in {spread:g} s, {{}}, against a lone learner's median"
    yield Result.cost(name.format("median"), median(together), alone)
    yield Result.cost(name.format("p95"), quantiles(together, n=20)[-1], alone, 5)


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as server:
        yield first_frame(server)
        # One on each core page, half a second apart: each key has the machine to itself.
        alone, _ = asyncio.run(class_of(server, len(CORE), KEYS_EACH, apart=True))
        together, memory = asyncio.run(class_of(server, CLASS, KEYS_EACH, apart=False))
    name = f"A key among {CLASS} learners, {{}}, against a lone learner's median"
    yield Result.cost(name.format("median"), median(together), median(alone))
    yield Result.cost(name.format("p95"), quantiles(together, n=20)[-1], median(alone), 5)
    yield from quiz()
    if memory:
        name = f"Memory a learner, of {CLASS}, with the server's own"
        yield Result(name, memory / CLASS, at_most=30, unit="MB")
