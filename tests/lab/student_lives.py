"""The Game of Strife as students write it. Each program has the words that its row must hold."""

from student_programs import changed, notebook

RIGHT = """\
import random
random.seed(6)

def life(college):
    money = -20000 if college else 5000
    salary = 0 if college else random.choice([40000, 50000, 60000, 70000, 80000])
    strife = [1, 4, 7, 13, 18, 23, 29] if college else [2, 7, 13, 18, 23, 29]
    paydays = [10, 16, 27] if college else [5, 10, 16, 27]
    tile = 0
    while tile < 30:
        new = tile + random.randint(1, 6)
        for stop in (9, 17, 30):
            if tile < stop < new:
                new = stop
        if new == 9 and college:
            salary = random.choice([50000, 70000, 90000, 110000, 130000])
        for payday in paydays:
            if tile < payday <= new:
                money += salary
        if new in strife:
            money += random.choice([5000, 10000, -1000, -2000, -5000])
        if new == 17:
            money -= [25000, 40000, 55000, 70000][random.randrange(4)]
        tile = new
    return money + salary / 2
"""
HISTOGRAMS = """\
results = pd.DataFrame({way: [life(way) for _ in range(10000)] for way in (True, False)})
plt.hist(results[True], density=True, alpha=0.5)
plt.savefig("strife.png")
plt.show()
print(scipy.stats.describe(results))
"""
WITH_NUMPY = notebook(
    "%matplotlib inline\n!pip install numpy",
    "import numpy as np, pandas as pd, scipy.stats\nimport matplotlib.pyplot as plt",
    changed(RIGHT, ("return money + salary / 2", "return np.int64(money) + np.float64(salary) / 2")),
    HISTOGRAMS,
)


def life(*changes):
    return changed(RIGHT, *changes)


FITS = "life(True) fits college, and life(False) fits career"
PASSING = {
    "plain": (RIGHT, FITS),
    "numpy": (WITH_NUMPY, FITS),
    "prints it": (life(("return money + salary / 2", "print(f'You retire with ${money + salary // 2:,}.')")), FITS),
    "pauses": (life(("    tile = 0", "    tile = 0; input('Press Enter')")), FITS),
}
FAILING = {
    "starts short": (life(("else 5000", "else 0")), "in life(False), every game ends $5,000 too low"),
    "landing": (life(("tile < payday <= new", "payday == new")), "a payday is paid only on landing"),
    "red stop": (life(("(9, 17, 30)", "(9, 30)")), "misses the red stop on HOUSE"),
    "pension": (life(("salary / 2", "salary")), "the pension is a full salary"),
    "short range": (life(("randrange(4)", "randrange(3)")), "off by one, so the last house is never drawn"),
    "short die": (life(("randint(1, 6)", "randrange(1, 6)")), "the die's range drops its top value"),
    "lost tile": (life(("23, 29]", "23]")), "the STRIFE tile on 29 draws no card"),
    "text": (life(("money + salary / 2", "f'${money:,}'")), "which is not a whole number"),
    "swapped": (life(("    money = -", "    college = not college\n    money = -")), "the wrong way round"),
    "no return": (life(("return money + salary / 2", "money + salary / 2")), "miss a return"),
    "prints the wrong sum": (life(("return money + salary / 2", "print(money + salary)")), "pension is a full salary"),
}
UNDECIDED = {
    "prints a story": (life(("return money + salary / 2", "print(salary, money)")), "can't tell which answer it means"),
    "other name": (life(("def life(college)", "def play(college, loud=False)")), "play(college, loud=False)"),
}
