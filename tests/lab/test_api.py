"""Programs keep working: all that was released is still there, unchanged."""

import re

from impish_lab import api
from impish_lab.places import CHECKOUT


def test_the_released_api_is_all_there():
    released = set((CHECKOUT / "tests/expected/released-api.txt").read_text().splitlines())
    now = set(api.listing())
    assert sorted(released - now) == []

    # A new variant would break a `match`. (A new required method would break the contracts' games.)
    closed = [found[1] for line in released if (found := re.fullmatch(r"pub enum (\S+)", line))]
    assert closed
    assert [line for line in now - released if any(line.startswith(f"pub {name}::") for name in closed)] == []
