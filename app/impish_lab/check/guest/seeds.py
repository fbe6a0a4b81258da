"""Gives new luck to a program that seeds its generator, and so would do the same thing each time.

Each seed is swapped for another, which lasts for one run. So to seed inside a loop still repeats the draws, as it
does in plain Python.
"""

from __future__ import annotations

import random
import sys
from collections.abc import Callable
from typing import Any

BIT_GENERATORS = ("MT19937", "PCG64", "PCG64DXSM", "Philox", "SFC64")
SWAPS: dict[str, int] = {}


def begin_a_run() -> None:
    SWAPS.clear()


def in_place_of(real: type, make: Callable[..., object]) -> type:
    """Still a type, since SciPy asks whether a generator is a `RandomState`."""

    class StandIn(type):
        __call__ = staticmethod(make)

        def __instancecheck__(cls, generator: object) -> bool:
            return isinstance(generator, real)

    return StandIn(real.__name__, (), {})


def swap_seeds(names: dict[str, Any]) -> None:
    """After the program's first run, which has seeded these. `names` may hold what it has imported from them."""
    source = random.Random(random.getrandbits(64))

    def swapped(*arguments: object, **named: object) -> Any:
        seed = [*arguments, *named.values(), None][0]
        # NumPy also takes a generator, and goes on with it.
        if hasattr(seed, "random") or hasattr(seed, "random_raw"):
            return seed
        return source.getrandbits(32) if seed is None else SWAPS.setdefault(repr(seed), source.getrandbits(32))

    def swapping(real: Callable[[Any], object]) -> Callable[..., object]:
        return lambda *arguments, **named: real(swapped(*arguments, **named))

    real_seed = random.Random.seed
    stand_ins: list[tuple[object, str, object]] = [
        (random, "seed", swapping(random.seed)),
        (random.Random, "seed", lambda generator, *given, **named: real_seed(generator, swapped(*given, **named))),
    ]
    if numpy_random := sys.modules.get("numpy.random"):
        real_state = numpy_random.RandomState
        # NumPy's classes can't be changed, so each of the program's generators gives way to one of a subclass.
        seed = {"seed": lambda generator, *given, **named: real_state.seed(generator, swapped(*given, **named))}
        state = type("RandomState", (real_state,), seed)
        names.update({name: state(swapped()) for name, value in names.items() if type(value) is real_state})
        makers = {"RandomState": state} | {name: getattr(numpy_random, name) for name in BIT_GENERATORS}
        for name, maker in makers.items():
            stand_ins.append((numpy_random, name, in_place_of(getattr(numpy_random, name), swapping(maker))))
        stand_ins += [(numpy_random, name, swapping(getattr(numpy_random, name))) for name in ("seed", "default_rng")]
    for owner, name, stand_in in stand_ins:
        real = getattr(owner, name)
        names.update({imported: stand_in for imported, value in names.items() if value is real})
        setattr(owner, name, stand_in)
