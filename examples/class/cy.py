"""A program whose function has another name."""

import random

# So that the sample gets the same marks every time.
random.seed(1)


def chase_simple(impSpd: tuple[int, int], golemSpd: tuple[int, int], headStart: int, exitPosition: int) -> bool:
    imp = headStart
    golem = 0
    while True:
        imp += random.randint(impSpd[0], impSpd[1])
        golem += random.randint(golemSpd[0], golemSpd[1])
        if imp >= exitPosition:
            return True
        if golem >= imp:
            return False
