"""The games in NumPy: small integers, finished games dropped, and batches that fit in the processor's cache."""

from collections.abc import Callable

import boards
import numpy as np

BATCH = 65_536
rng = np.random.Generator(np.random.SFC64(1))


def roll(low: int, high: int, size: int) -> np.ndarray:
    # Bounded 16-bit draws are quicker than 8-bit ones, which are rejected more often.
    return rng.integers(low, high + 1, size, dtype=np.int16)


def chase(games: int) -> int:
    imp, golem, escapes = np.full(games, 5, np.int16), np.zeros(games, np.int16), 0
    while imp.size:
        imp += roll(1, 7, imp.size)
        golem += roll(3, 4, imp.size)
        out = imp >= 50
        escapes += int(np.count_nonzero(out))
        going = np.flatnonzero(~out & (golem < imp))
        if going.size < imp.size:
            imp, golem = imp.take(going), golem.take(going)
    return escapes


def race(games: int) -> int:
    mario, bowser, wins = np.zeros(games, np.int16), np.zeros(games, np.int16), 0
    while mario.size:
        mario += np.maximum(roll(-9, 10, mario.size), 0)
        bowser += roll(1, 2, mario.size)
        home = mario >= 100
        wins += int(np.count_nonzero(home))
        going = np.flatnonzero(~home & (bowser < 100))
        if going.size < mario.size:
            mario, bowser = mario.take(going), bowser.take(going)
    return wins


def strife(games: int) -> int:
    is_strife, cards = np.array(boards.IS_STRIFE), np.array(boards.CARDS, np.int16)
    salary = np.array(boards.SALARIES, np.int16).take(roll(0, 4, games))
    money = 3 * salary + salary // 2 - np.array(boards.HOUSES, np.int16).take(roll(0, 3, games)) - boards.LOAN
    for start, stop in ((0, 9), (9, 17), (17, 30)):
        player, tile = np.arange(games), np.full(games, start, np.int16)
        while player.size:
            tile += roll(1, 6, player.size)
            going = np.flatnonzero(tile < stop)
            player, tile = player.take(going), tile.take(going)
            drawing = player.take(np.flatnonzero(is_strife.take(tile)))
            money[drawing] += cards.take(roll(0, 4, drawing.size))
    return 1000 * int(money.sum(dtype=np.int64))


def chutes(games: int) -> int:
    moves = [boards.LEADS_TO[at + pips if at + pips <= 100 else at] for at in range(100) for pips in range(1, 7)]
    table, square, turns = np.array(moves, np.int16), np.zeros(games, np.int16), 0
    while square.size:
        turns += square.size
        square = table.take(6 * square + roll(0, 5, square.size))
        square = square[square != 100]
    return turns


def play(game: str, games: int) -> float:
    batch: Callable[[int], int] = {"chase": chase, "race": race, "strife": strife, "chutes": chutes}[game]
    return sum(batch(min(BATCH, games - done)) for done in range(0, games, BATCH)) / games
