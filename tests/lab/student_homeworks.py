"""A homework of three questions, and answers to it. Each has its points, with None for an undecided question."""

from student_pictures import RIGHT as PICTURE
from student_programs import changed, notebook

HOMEWORK = """\
title = "Homework 3"

[[question]]
name = "Coins"
points = 2
call = "heads(2)"
odds = "heads.csv"

[question.mistakes]
"It tosses three coins" = "three-coins.csv"

[[question]]
name = "Pi"
points = 3
call = "estimate_pi(10000)"
near = 3.1416
within = 0.05

[question.mistakes]
"It doesn't multiply by 4" = 0.7854

[[question]]
name = "The tunnel"
exercise = "picture"
set = ["exit=80"]
"""
FILES = {
    "hw3.toml": HOMEWORK,
    "heads.csv": "Heads,Chance\n0,1/4\n1,1/2\n2,1/4\n",
    "three-coins.csv": "Heads,Chance\n0,1/8\n1,3/8\n2,3/8\n3,1/8\n",
}
COINS = """\
import random
random.seed(3)

def toss():
    return random.random() < 0.5

def heads(coins):
    return sum(toss() for _ in range(coins))
"""
PI = """\
def estimate_pi(darts):
    hits = sum(random.random() ** 2 + random.random() ** 2 < 1 for _ in range(darts))
    return 4 * hits / darts
"""
TUNNEL = changed(PICTURE, ("50", "80"), ("49", "79"))
TWO = COINS + PI
RETURN_HEADS, RETURN_PI = "return sum(toss() for _ in range(coins))", "return 4 * hits / darts"
# With this seed and 10,000 darts, the estimate is more than 0.05 from π.
UNLUCKY = changed(TWO, ("    hits =", "    random.seed(533)\n    hits ="))
SAVED_IN_WINDOWS_1252 = [text.encode("cp1252") for text in ("# José\n" + TWO, TWO + "# José", TWO + "name = 'José'")]
DRAWS = """\
    import matplotlib.pyplot as plt
    if not hasattr(estimate_pi, "has_drawn"):
        estimate_pi.has_drawn = True
        figure, (left, right) = plt.subplots(1, 2)
        for bar in left.bar([0, 1], [hits, darts - hits]):
            left.text(bar.get_x() + 0.5, bar.get_height(), "darts")
        plt.show()
    return 4 * hits / darts"""


def two(*changes):
    return changed(TWO, *changes)


# Each also has words that must be said of it.
ANSWERS = {
    "all": (TWO + TUNNEL, [2, 3, 1], ""),
    "notebook": (notebook("%matplotlib inline", COINS, PI, TUNNEL), [2, 3, 1], ""),
    "half": (COINS + "def main():\n    print(heads(2))\nmain()", [2, 0, 0], "It has no function estimate_pi"),
    "half written": (notebook(COINS, "def estimate_pi(darts):"), [2, 0, None], "on line 1 of cell 3, it has a syntax"),
    "tunnel alone": (TUNNEL, [0, 0, 1], "It has no function heads"),
    "three coins": (two(("range(coins)", "range(coins + 1)")), [0, 3, 0], "It tosses three coins"),
    "a quarter": (two(("4 * hits", "hits")), [2, 0, 0], "It doesn't multiply by 4"),
    "few darts": (two(("    hits =", "    darts = 100\n    hits =")), [2, 0, 0], "landed within 0.05 of 3.1416 in"),
    "a pair": (two((RETURN_PI, "return 4 * hits / darts, hits")), [2, 0, 0], "which is not one number"),
    "unlucky seed": (UNLUCKY, [2, 3, 0], ""),
    "seeds each dart": (
        two(("sum(random.random() **", "sum(random.seed(1) or random.random() **")),
        [2, 0, 0],
        "landed",
    ),
    "seeds by the dart": (two(("sum(random.random() **", "sum(random.seed(_) or random.random() **")), [2, 3, 0], ""),
    "copied": (two((RETURN_PI, "return 3.14")), [2, 3, 0], "Every run gave the same"),
    "returns words": (two((RETURN_PI, "return f'About {4 * hits / darts}'")), [2, 3, 0], ""),
    "draws": (two(("    " + RETURN_PI, DRAWS)), [2, 3, 0], ""),
    "prints": (
        two(
            (RETURN_HEADS, "print(coins, 'tosses gave', sum(toss() for _ in range(coins)), 'heads')"),
            (RETURN_PI, "print(f'With {darts:,} darts, pi is about {4 * hits / darts}.')"),
        ),
        [2, 3, 0],
        "The check read what it printed",
    ),
    "prints two": (two((RETURN_PI, "print(hits, 4 * hits / darts)")), [2, None, 0], "can't tell which answer"),
    "other name": (two(("def estimate_pi", "def darts_pi")), [2, None, None], "darts_pi(darts)"),
    "crash": (two((RETURN_PI, "return 4 * hits / 0")), [2, 0, 0], "on line 11, it crashed with ZeroDivisionError"),
}
