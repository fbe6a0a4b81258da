"""The games as loops compiled by Numba, with a choice of random numbers."""

from collections.abc import Callable
from functools import cache

import boards
import numpy as np
from numba import njit, uint64

LEADS_TO = np.array(boards.LEADS_TO)
IS_STRIFE = np.array(boards.IS_STRIFE)
CARDS = np.array(boards.CARDS)

Below = Callable[[int, int], tuple[int, int]]


# Each gives the generator's next state, and a number from 0 to just under `size`.
@njit(inline="always")
def by_randint(state: int, size: int) -> tuple[int, int]:
    """Numba's own generator. With a constant size this is faster than scaling `random()`."""
    return state, np.random.randint(0, size)


@njit(inline="always")
def by_hand(state: int, size: int) -> tuple[int, int]:
    """SplitMix64, scaled with no rejection step: very slightly biased, and about as fast as a draw can be."""
    state += uint64(0x9E3779B97F4A7C15)
    bits = (state ^ (state >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> uint64(27))) * uint64(0x94D049BB133111EB)
    return state, np.int64(((bits >> uint64(32)) * uint64(size)) >> uint64(32))


@cache
def compiled(game: str, source: str) -> Callable[[int], int]:
    below: Below = {"randint": by_randint, "hand": by_hand}[source]

    def chase(games: int) -> int:
        state, escapes = uint64(1), 0
        for _ in range(games):
            imp, golem = 5, 0
            while golem < imp < 50:
                state, imp_extra = below(state, 7)
                state, golem_extra = below(state, 2)
                imp += 1 + imp_extra
                golem += 3 + golem_extra
            escapes += imp >= 50
        return escapes

    def race(games: int) -> int:
        state, wins = uint64(1), 0
        for _ in range(games):
            mario = bowser = 0
            while mario < 100 and bowser < 100:
                state, moves = below(state, 2)
                if moves:
                    state, extra = below(state, 10)
                    mario += 1 + extra
                state, extra = below(state, 2)
                bowser += 1 + extra
            wins += mario >= 100
        return wins

    def strife(games: int) -> int:
        state, total = uint64(1), 0
        for _ in range(games):
            tile, money = 0, -boards.LOAN
            for stop in (9, 17, 30):
                while tile < stop:
                    state, extra = below(state, 6)
                    tile = min(tile + 1 + extra, stop)
                    if IS_STRIFE[tile]:
                        state, card = below(state, 5)
                        money += CARDS[card]
            state, job = below(state, 5)
            state, house = below(state, 4)
            total += money + (50 + 20 * job) * 7 // 2 - 25 - 15 * house
        return 1000 * total

    def chutes(games: int) -> int:
        state, turns = uint64(1), 0
        for _ in range(games):
            square = 0
            while square != 100:
                state, extra = below(state, 6)
                if square + 1 + extra <= 100:
                    square = LEADS_TO[square + 1 + extra]
                turns += 1
        return turns

    loop: Callable[[int], int] = njit({"chase": chase, "race": race, "strife": strife, "chutes": chutes}[game])
    return loop


def play(game: str, games: int, source: str) -> float:
    return compiled(game, source)(games) / games
