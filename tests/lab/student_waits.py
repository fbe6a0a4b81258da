"""A function that gives decimals, held to a saved sample. Each program has the words that its row must hold."""

from student_programs import changed

from impish_lab.places import CHECKOUT

KEY = CHECKOUT / "tests/expected/keys/sample.csv"
RIGHT = """\
import math, random
random.seed(2)

def wait(mean):
    return random.expovariate(1 / mean)
"""
DRAW = "random.expovariate(1 / mean)"

PASSING = {
    "plain": (RIGHT, "a mistake under 7.3 points could hide"),
    "by a logarithm": (changed(RIGHT, (DRAW, "-mean * math.log(1 - random.random())")), "fits"),
    "prints it": (changed(RIGHT, (f"return {DRAW}", f"print('Waited', round({DRAW}, 2), 'minutes')")), "fits"),
}
FAILING = {
    "the rate": (changed(RIGHT, ("1 / mean", "mean")), "wait(4) gave under"),
    "flat": (changed(RIGHT, (DRAW, "random.uniform(0, 2 * mean)")), "wait(4) gave under 8.0"),
    "a fifth too long": (changed(RIGHT, (DRAW, f"1.2 * {DRAW}")), "wait(4) gave at most"),
    "the mean": (changed(RIGHT, (DRAW, "mean")), "it always gives the same answer"),
    "not a number": (changed(RIGHT, (DRAW, f"{DRAW} if random.random() < 0.999 else math.nan")), "not a finite number"),
}
UNDECIDED = {}
