"""Exact answers from icepool, in both of its quick forms."""

from functools import cache
from typing import Any

import boards
import icepool

Position = tuple[int, int]


def chase_by_repeat() -> float:
    def second(state: Position, imp_step: int, golem_step: int) -> Position:
        imp, golem = state
        if imp >= 50 or golem >= imp:
            return state
        imp, golem = imp + imp_step, golem + golem_step
        return (50, 0) if imp >= 50 else (0, 0) if golem >= imp else (imp, golem)

    # The golem reaches the exit in 17 seconds at the most.
    end = icepool.Die([(5, 0)]).map(second, icepool.d(7), icepool.Die([3, 4]), star=False, repeat=17)
    return float(end.probability((50, 0)))


def chase_by_recursion() -> float:
    imp_speed, golem_speed = icepool.d(7), icepool.Die([3, 4])

    @cache
    def escapes(imp: int, golem: int) -> Any:
        if imp >= 50 or golem >= imp:
            return imp >= 50
        return icepool.map(lambda a, b: escapes(imp + a, golem + b), imp_speed, golem_speed, star=False)

    return float(escapes(5, 0).probability(True))


def strife_by_repeat() -> float:
    cards, houses, salaries = (icepool.Die(values) for values in (boards.CARDS, boards.HOUSES, boards.SALARIES))

    def turn(state: tuple[int, int, int], roll: int) -> Any:
        tile, money, salary = state
        if tile == 30:
            return state
        to = min(tile + roll, boards.NEXT_STOP[tile])
        money += salary * (boards.PAYDAYS_SO_FAR[to] - boards.PAYDAYS_SO_FAR[tile])
        if boards.IS_STRIFE[to]:
            return icepool.tupleize(to, money + cards, salary)
        if to == 9:
            return icepool.tupleize(to, money, salaries)
        if to == 17:
            return icepool.tupleize(to, money - houses, salary)
        return (to, money + salary // 2, 0) if to == 30 else (to, money, salary)

    end = icepool.Die([(0, -boards.LOAN, 0)]).map(turn, icepool.d6, star=False, repeat=30)
    return 1000 * float(end.marginals[1].mean())


def strife_by_recursion() -> float:
    """This leans on something that impish can't know: money only adds up, so it needn't be part of the state."""
    cards, houses, salaries = (icepool.Die(values) for values in (boards.CARDS, boards.HOUSES, boards.SALARIES))

    @cache
    def gain_on_landing(tile: int, salary: int) -> Any:
        if tile == 30:
            return salary // 2
        if tile == 9:
            return salaries.map(lambda drawn: gain_on_leaving(tile, drawn))
        onward = gain_on_leaving(tile, salary)
        return onward + cards if boards.IS_STRIFE[tile] else onward - houses if tile == 17 else onward

    def gain_on_leaving(tile: int, salary: int) -> Any:
        def move(roll: int) -> Any:
            to = min(tile + roll, boards.NEXT_STOP[tile])
            pay = salary * (boards.PAYDAYS_SO_FAR[to] - boards.PAYDAYS_SO_FAR[tile])
            return gain_on_landing(to, salary) + pay if pay else gain_on_landing(to, salary)

        return icepool.d6.map(move)

    return 1000 * float((gain_on_leaving(0, 0) - boards.LOAN).mean())


def solve(game: str, form: str) -> float:
    return {
        ("chase", "repeat"): chase_by_repeat,
        ("chase", "recursion"): chase_by_recursion,
        ("strife", "repeat"): strife_by_repeat,
        ("strife", "recursion"): strife_by_recursion,
    }[game, form]()
