"""The imp-and-golem chase in plain Python, with the exercise's own signature. Standard library only."""

from random import random


def chaseSimple(impSpd: tuple[int, int], golemSpd: tuple[int, int], headStart: int, exitPosition: int) -> bool:
    """Play one chase, printing nothing: True if the imp escapes, False if the golem catches it.

    The speeds are (min, max) in feet per second, ends included.
    """
    imp_min, imp_max = impSpd
    golem_min, golem_max = golemSpd
    if not 0 <= imp_min <= imp_max:
        raise ValueError(f"impSpd is {impSpd}, but it must be (min, max) with 0 <= min <= max")
    if not 0 <= golem_min <= golem_max:
        raise ValueError(f"golemSpd is {golemSpd}, but it must be (min, max) with 0 <= min <= max")
    if imp_max == golem_max == 0 and 0 < headStart < exitPosition:
        raise ValueError("impSpd and golemSpd are both (0, 0): nobody moves, so the chase can never end")

    imp, golem = headStart, 0
    imp_choices, golem_choices = imp_max - imp_min + 1, golem_max - golem_min + 1
    while golem < imp < exitPosition:
        # Several times faster than randint.
        imp += imp_min + int(random() * imp_choices)
        golem += golem_min + int(random() * golem_choices)
    return imp >= exitPosition
