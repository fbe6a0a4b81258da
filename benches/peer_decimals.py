"""Games with smooth draws. NumPy works in batches that fit in the processor's cache, with its quickest generator."""

from collections.abc import Callable

import numpy as np
from numba import njit

CUSTOMERS = 1_000
rng = np.random.Generator(np.random.SFC64(1))


def darts(games: int) -> float:
    hits, (x, y) = 0, np.empty((2, 20_000))
    for _ in range(games // x.size):
        np.square(rng.random(out=x), out=x)
        x += np.square(rng.random(out=y), out=y)
        hits += int(np.count_nonzero(x < 1))
    return 4 * hits / games


def means(games: int) -> float:
    draws, kept = np.empty((30, 1_000)), np.empty((games // 1_000, 1_000))
    for batch in kept:
        rng.standard_exponential(out=draws).mean(axis=0, out=batch)
    return float(kept.mean())


@njit
def queue(generator: np.random.Generator, games: int) -> float:
    total = 0.0
    for _ in range(games):
        wait = 0.0
        for _ in range(CUSTOMERS):
            total += wait
            wait = max(wait + generator.standard_exponential() - 1.25 * generator.standard_exponential(), 0.0)
    return total / CUSTOMERS / games


def play(game: str, games: int) -> float:
    each: dict[str, Callable[[int], float]] = {"darts": darts, "means": means, "queue": lambda it: queue(rng, it)}
    return each[game](games)
