"""Dice and cards in icepool, from nothing to the answer. What it keeps of earlier work is cleared each time."""

import gc
from functools import cache
from typing import Any

import icepool
from icepool.evaluator.multiset_evaluator_base import MultisetEvaluatorBase


def die(sides: int) -> Any:
    """Not icepool.d, which remembers the die and its sums."""
    return icepool.Die(range(1, sides + 1))


def best_five() -> float:
    return float(die(10).explode(depth=4).highest(10, 5).mean())


def hundred() -> float:
    return float((100 @ die(6)).probability(350))


def poker() -> float:
    """The chance of a high card: through the ranks, as icepool is meant to be used, with flushes counted by hand."""

    class Hands(icepool.MultisetEvaluator):  # type: ignore[misc]
        def next_state(self, state: Any, order: Any, rank: int, count: int) -> Any:
            pairs, run, longest, has_wheel = state or (0, 0, 0, True)
            run = run + 1 if count else 0
            has_wheel = has_wheel and (count > 0 or 4 <= rank < 12)
            return pairs + count * (count - 1) // 2, run, max(longest, run), has_wheel

    hands = Hands().evaluate(icepool.Deck(range(13), times=4).deal(5))
    unmatched = hands.map(lambda pairs, _, longest, has_wheel: pairs == 0 and longest < 5 and not has_wheel, star=True)
    return float(unmatched.probability(True)) * (1 - 4 / 4**5)


def risk(armies: int = 10) -> float:
    d6 = die(6)

    @cache
    def losses(attack: int, defence: int) -> Any:
        def count(ours: Any, theirs: Any) -> int:
            return sum(a > b for a, b in zip(ours[::-1], theirs[::-1], strict=False))

        fought = min(attack, defence)
        return icepool.map(
            count, d6.pool(attack).highest(fought).expand(), d6.pool(defence).highest(fought).expand(), star=False
        )

    @cache
    def wins(attackers: int, defenders: int) -> Any:
        if min(attackers, defenders) == 0:
            return attackers > 0
        attack, defence = min(attackers, 3), min(defenders, 2)
        return losses(attack, defence).map(lambda lost: wins(attackers - min(attack, defence) + lost, defenders - lost))

    return float(wins(armies, armies).probability(True))


def forget() -> None:
    for kept in gc.get_objects():
        if MultisetEvaluatorBase in type(kept).__mro__:
            getattr(kept, "_cache", {}).clear()


def solve(question: str) -> float:
    return {"best-five": best_five, "hundred": hundred, "poker": poker, "risk": risk}[question]()
