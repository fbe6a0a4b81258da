"""The chase's first task, as students write it. Each program has the words that its row must hold."""

from student_programs import changed, notebook

RIGHT = """\
import random
random.seed(4)
imp, golem, seconds = 5, 0, 0
while golem < imp < 50:
    print("-" * golem + "G" + "-" * (imp - golem - 1) + "I" + "-" * (49 - imp) + "X", f"{seconds}s")
    imp += random.randint(1, 7)
    golem += random.randint(3, 4)
    seconds += 1
if imp >= 50:
    print(f"THE IMP HAS ESCAPED TO FREEDOM AFTER {seconds} SECONDS!")
else:
    print(f"SADLY, ITS BACK TO THE TOWER FOR THE IMP AFTER A {seconds} SECOND-CHASE.")
"""
# It draws the deciding second too, and its golem must pass.
WITH_A_LIST = """\
import os, random, time
random.seed(5)

def draw(imp, golem, t):
    row = ["_"] * 50 + ["X"]
    row[min(golem, 50)] = "G"
    row[min(imp, 50)] = "I"
    os.system("cls")
    print(f"t={t}:", "".join(row))
    time.sleep(1)

def main():
    print("-----IMP AND GOLEM-----")
    input("Ready?")
    imp, golem, t = 5, 0, 0
    draw(imp, golem, t)
    while True:
        t += 1
        imp, golem = imp + random.choice(range(1, 8)), golem + random.choice([3, 4])
        draw(imp, golem, t)
        if imp >= 50:
            return print("The imp escaped! It took", t, "seconds.")
        if golem > imp:
            return print("The golem caught the imp in", t, "seconds.")

if __name__ == "__main__":
    main()
"""


def picture(*changes):
    return changed(RIGHT, *changes)


FITS = "every step is legal, and the odds fit"
PASSING = {
    "plain": (RIGHT, FITS),
    "list": (WITH_A_LIST, FITS),
    "colours": (picture(('"G"', '"\\033[31mG\\033[0m"'), ('"X", f"{seconds}s"', '"E", f"({50 - imp} to go)"')), FITS),
    "pushed": (picture(("(imp - golem - 1)", "(imp - golem)")), FITS),
    "notebook": (notebook("%matplotlib inline", RIGHT, "print(sum(range(3 * 10**7)))", "1 / 0"), FITS),
    "no escape": (picture(("SADLY, ITS BACK TO THE TOWER FOR THE IMP", "No escape! The golem caught the imp")), FITS),
    "not yet": (picture(("    imp += ", "    print('The golem has not caught the imp yet')\n    imp += ")), FITS),
    "again": (WITH_A_LIST + "    while input('Again? (y/n)') != 'n':\n        main()\n", FITS),
    "margin": (picture(('print("-" * golem', 'print("[TOWER]--" + "-" * golem')), FITS),
    "legend": (picture(("while golem", "print('Example: ---G-----I---')\nwhile golem")), FITS),
    "own generator": (picture(("random.seed(4)", "random = random.Random(42)")), FITS),
}
FAILING = {
    "short range": (picture(("randint(1, 7)", "randrange(1, 7)")), "the imp's range of moves drops its top value"),
    "long range": (picture(("randint(3, 4)", "randint(3, 5)")), "the golem's range of moves goes one past"),
    "head start": (picture(("= 5, 0", "= 8, 0")), "starts the imp at foot 8, not 5"),
    "seconds": (picture(("AFTER {seconds} S", "AFTER {seconds + 1} S")), "the verdict says"),
    "verdict": (picture(("if imp >= 50", "if imp < 50")), "which can't happen"),
    "past the exit": (picture(("if imp >= 50", "if imp > 50")), "which can't happen"),
    "early end": (picture(("< imp < 50", "< imp < 40"), (">= 50", ">= 40")), "which can't happen"),
    "no verdict": (RIGHT.partition("if imp >=")[0], "prints no verdict"),
    "no tunnel": ("print('The imp has escaped after 9 seconds')", "prints no tunnel"),
    "crash": (picture(("seconds += 1", "seconds += '1'")), "on line 8, it crashed with TypeError"),
    "endless": (picture(("golem < imp < 50", "True"), ("imp += ", "_ = "), ("golem += ", "_ = ")), "Can its loop end?"),
}
UNDECIDED = {
    "asks": (picture(("= 5, 0", "= int(input()), 0")), "wants a number from input()"),
    "french": (
        picture(("THE IMP HAS ESCAPED TO FREEDOM", "Le lutin est libre"), ("BACK TO THE TOWER", "Le golem gagne")),
        "found no words that say the imp escaped or was caught",
    ),
    "escape failed": (picture(("SADLY, ITS BACK TO THE TOWER FOR THE IMP", "Escape failed")), "may or may not say"),
    "out of the tower": (picture(("HAS ESCAPED TO FREEDOM", "is out of the tower")), "may or may not say"),
    "emoji": (picture(('"G"', '"🗿"'), ('"I"', '"👿"')), "found no tunnel"),
}
