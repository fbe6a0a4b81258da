"""Gives new luck to a program that seeds its generator, and so would do the same thing each time."""

from __future__ import annotations

import random
import sys
from typing import Any


def ignore_seeds(names: dict[str, Any]) -> None:
    """After the program's first run, which has seeded these. `names` may hold what it has imported from them."""
    source, real_seed = random.Random(random.getrandbits(64)), random.Random.seed
    stand_ins: list[tuple[object, str, object]] = [
        (random, "seed", lambda *_, **__: None),
        (random.Random, "seed", lambda generator, *_, **__: real_seed(generator, source.getrandbits(64))),
    ]
    if numpy_random := sys.modules.get("numpy.random"):
        new, old = numpy_random.default_rng(source.getrandbits(64)), numpy_random.RandomState(source.getrandbits(32))
        stand_ins += [
            (numpy_random, "seed", lambda *_, **__: None),
            (numpy_random, "default_rng", lambda *_, **__: new),
            (numpy_random, "RandomState", lambda *_, **__: old),
        ]
    for owner, name, stand_in in stand_ins:
        real = getattr(owner, name)
        names.update({imported: stand_in for imported, value in names.items() if value is real})
        setattr(owner, name, stand_in)
