"""Random keys, clicks and resizes, for any screen. STATTUTOR_FUZZ=20 gives each twenty seeds."""

import os

from tui.screens.home.screen import HomeScreen

SEEDS = range(int(os.environ.get("STATTUTOR_FUZZ", "1")))
KEYS = [
    *"rtxwzhs0acdejlmouvMD/?g1.,*fnp", *["enter"] * 9, "space", "tab", "escape", "pagedown",
    "pageup", "left", "right", "right", "up", "down", "down", "home", "end", "backspace", "f5",
]  # fmt: skip
SIZES = [(80, 24), (80, 24), (120, 36), (45, 13), (30, 8), (130, 20)]


async def use_at_random(learner, rng, keys=KEYS, rounds=6):
    """Nothing may crash or hang the tutor, and afterwards Esc must lead home."""
    for _ in range(rounds):
        size = learner.app.size
        await learner.press(*rng.choices(keys, k=4))
        if rng.random() < 0.3:
            await learner.pilot.resize_terminal(*rng.choice(SIZES))
        else:
            await learner.click_at(rng.randrange(size.width), rng.randrange(size.height - 2))
        assert learner.app.is_running
    for _ in range(12):
        if not isinstance(learner.screen, HomeScreen):
            await learner.press("escape")
    assert isinstance(learner.screen, HomeScreen)
