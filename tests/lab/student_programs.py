"""Programs as students write them: right ones, wrong ones and broken ones, each as changes to one right program."""

import json
import sys

RIGHT = """\
import random
random.seed(1)

def chaseSimple(impSpd, golemSpd, headStart, exitPosition):
    imp, golem = headStart, 0
    while True:
        imp += random.randint(impSpd[0], impSpd[1])
        golem += random.randint(golemSpd[0], golemSpd[1])
        if imp >= exitPosition: return True
        if golem >= imp: return False
"""
IMP, GOLEM = "random.randint(impSpd[0], impSpd[1])", "random.randint(golemSpd[0], golemSpd[1])"
OUT, CAUGHT = "        if imp >= exitPosition: return True\n", "        if golem >= imp: return False\n"
START, LOOP, DEF = "headStart, 0", "    while True:\n", "def chaseSimple"
CAPTURE_FIRST = (OUT + CAUGHT, CAUGHT + OUT)
MUST_PASS = ("golem >= imp", "golem > imp")
MAIN_IMPORT = "if __name__ == '__main__':\n    import random\n__import__('random').seed(1)"


def changed(text, *changes):
    for old, new in changes:
        assert old in text, old
        text = text.replace(old, new)
    return text


def program(*changes):
    return changed(RIGHT, *changes)


def notebook(*sources):
    cells = [("markdown", "# Mine"), *(("code", source) for source in sources)]
    cells = [{"cell_type": kind, "metadata": {}, "source": text.splitlines(keepends=True)} for kind, text in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def inside(line):
    return program((LOOP, f"    {line}\n{LOOP}"))


# Each has the words that its line of the report must hold.
PASSING = {
    "plain": (RIGHT, "level golem catches the imp, and the exit beats"),
    "must pass": (program(MUST_PASS), "must pass the imp, and the exit beats"),
    "capture first": (program(CAPTURE_FIRST), "level golem catches the imp, and a capture beats"),
    "both": (program(CAPTURE_FIRST, MUST_PASS), "must pass the imp, and a capture beats"),
    "tries itself": (RIGHT + "print([chaseSimple((1, 7), (3, 4), 5, 50) for _ in range(999)])", "level golem"),
    "guarded input": (RIGHT + "if __name__ == '__main__':\n    input()", "level golem"),
    "windows": ("\ufeff# Zoë ☺\r\nprint('☺')\r\n" + RIGHT.replace("\n", "\r\n"), "level golem"),
    "prints": (inside("print('off we go')"), "(it prints)"),
    "input": (program((DEF, "speed = int(input('Speed?'))\n" + DEF)), "level golem"),
    "menu": (RIGHT + "while input('Again?') != 'no': print(chaseSimple((1, 7), (3, 4), 5, 50))", "level golem"),
    "exit": (program((DEF, "import sys; sys.exit(0)\n" + DEF)), "level golem"),
    "sleeps": ("import time\ntime.sleep(600)\n" + inside("time.sleep(1)"), "level golem"),
    "endless demo": (RIGHT + "while True: pass", "level golem"),
    "bottomless demo": (RIGHT + "def again(): again()\nagain()", "level golem"),
    "recursive": (
        program((LOOP, "    if True:\n"))
        + "        return chaseSimple(impSpd, golemSpd, imp - golem, exitPosition - golem)\n",
        "level golem",
    ),
    "unused module": ("import no_such_module\n" + RIGHT, "level golem"),
    "shared import": (program(("import random", "import no_such_module, random")), "level golem"),
    "late import": (program(("import random\nrandom.seed(1)", "")) + MAIN_IMPORT, "level golem"),
    "name reused": (notebook(RIGHT, "from random import random"), "level golem"),
    "notebook": (notebook("%matplotlib inline\n!ls", "def half(done:", "%%time\n" + RIGHT, "1 / 0"), "level golem"),
    "spaced command": (notebook("! pip install x\n" + RIGHT), "level golem"),
    "asks for help": (notebook(RIGHT + "random.randint?"), "level golem"),
    "keeps a command": (notebook("files = !ls\n" + RIGHT), "level golem"),
    "keeps a timing": (notebook(RIGHT + "t = %timeit chaseSimple((1, 7), (3, 4), 5, 50)"), "level golem"),
    "indented cell": (notebook("".join(f"  {line}" for line in RIGHT.splitlines(keepends=True))), "level golem"),
    "bare pip": (notebook("pip install numpy\n" + RIGHT), "level golem"),
    "bare pip in a script": ("pip install numpy\n" + RIGHT, "level golem"),
    "turtle": ("import turtle\n" + RIGHT + "turtle.forward(9)\nturtle.done()", "level golem"),
    "hoards": (RIGHT + "hoard = []\nwhile True: hoard.append(bytearray(10**7))", "level golem"),
    "deaf menu": (RIGHT + "while True:\n  try: n = int(input()); break\n  except: print('Again')", "level golem"),
    "waits": (RIGHT + "import threading\nthreading.Event().wait()", "level golem"),
    "result kept": (RIGHT + "chaseSimple = chaseSimple((1, 7), (3, 4), 5, 50)", "level golem"),
    "one and zero": (program(("return True", "return 1"), ("return False", "return 0")), "level golem"),
    "guarded constant": (
        program((START, "headStart, ZERO")) + "if __name__ == '__main__':\n    ZERO = 0",
        "level golem",
    ),
    "own generator": (program(("random.seed(1)", "random = random.Random(42)")), "level golem"),
}

WRONG = {
    "imp ignored": (program((IMP, "random.randint(1, 7)")), "ignores the imp's speed"),
    "golem ignored": (program((GOLEM, "random.randint(3, 4)")), "ignores the golem's speed"),
    "speeds ignored": (inside("impSpd, golemSpd = (1, 7), (3, 4)"), "ignores both speeds"),
    "head start ignored": (program((START, "5, 0")), "ignores the head start"),
    "exit ignored": (program((">= exitPosition", ">= 50")), "ignores the exit"),
    "all ignored": (inside("impSpd, golemSpd, imp, exitPosition = (1, 7), (3, 4), 5, 50"), "ignores all"),
    "randrange": (program(("randint", "randrange")), "drops its top value"),
    "imp randrange": (program((IMP, "random.randrange(*impSpd)")), "drops its top value"),
    "golem range": (program((GOLEM, "random.choice(range(*golemSpd))"), MUST_PASS), "drops its top value"),
    "int uniform": (program((IMP, "int(random.uniform(*impSpd))")), "drops its top value"),
    "one past": (program(("[1])", "[1] + 1)")), "one past its top"),
    "golem one past": (program(("golemSpd[1]", "golemSpd[1] + 1")), "one past its top"),
    "no lowest": (program(("impSpd[0]", "impSpd[0] + 1")), "drops its lowest"),
    "from 1": (program(("impSpd[0]", "1")), "starts at 1"),
    "from 0": (program(("golemSpd[0]", "0")), "starts at 0"),
    "slowest": (program((GOLEM, "golemSpd[0]")), "lowest speed"),
    "fastest": (program((IMP, "max(impSpd)")), "top speed"),
    "swapped": (program(("(impSpd, golemSpd,", "(golemSpd, impSpd,")), "speeds are swapped"),
    "pasted": (program((GOLEM, IMP)), "golem moves at the imp's"),
    "pasted back": (program((IMP, GOLEM)), "imp moves at the golem's"),
    "places swapped": (program(("headStart, exitPosition)", "exitPosition, headStart)")), "escapes whatever"),
    "exit passed": (program((">= exitPosition", "> exitPosition")), "must pass the exit"),
    "exit passed, capture first": (program(CAPTURE_FIRST, (">= exitP", "> exitP")), "must pass the exit"),
    "on the exit": (program(("return True", "return imp > exitPosition")), "exactly on the exit"),
    "exit near": (program((">= exitPosition", ">= exitPosition - 1")), "a foot too near"),
    "exit from imp": (inside("exitPosition += headStart"), "from the imp's start"),
    "imp ahead": (program((START, "headStart + 1, 0")), "too far on"),
    "imp behind": (program((START, "headStart - 1, 0")), "too far back"),
    "golem at 1": (program((START, "headStart, 1")), "golem starts at 1"),
    "inverted": (program(("return True", "return not True"), ("return False", "return True")), "wrong way round"),
    "golem first": (
        program((f"imp += {IMP}\n        golem += {GOLEM}\n", f"golem += {GOLEM}\n{CAUGHT}        imp += {IMP}\n")),
        "before the imp has moved",
    ),
    "equals": (program(("golem >= imp", "golem == imp")), "very same foot"),
    "late look": (program((CAUGHT, ""), ("return True", "return imp > golem")), "only once the imp is at the exit"),
    "never caught": (program((CAUGHT, "")), "escapes whatever"),
    "never out": (inside("return False"), "caught whatever"),
    "early return": (RIGHT + "        return True\n", "after the first second"),
    "choice": (program((IMP, "random.choice(impSpd)"), (GOLEM, "random.choice(golemSpd)")), "one end of the range"),
    "drawn once": (inside(f"impSpd, golemSpd = [{IMP}] * 2, [{GOLEM}] * 2"), "drawn once"),
    "seeded": (inside("random.seed(42)"), "seeded inside"),
    "floats": (program(("randint", "uniform")), "whole number of feet"),
    "rounded": (program((IMP, "round(random.uniform(*impSpd))")), "all equally likely"),
    "hundred seconds": (program(("while True", "for _ in range(100)")) + "    return False\n", "1200"),
    "exit hit exactly": (
        program((OUT, OUT.replace(">=", "==") + "        if imp > exitPosition + 20: return False\n")),
        "expected",
    ),
    "capped": (program(CAPTURE_FIRST, (CAUGHT, "        imp = min(imp, exitPosition)\n" + CAUGHT)), "expected True"),
    "two readings": (program(("golem >= imp", "golem >= imp + (exitPosition > 30)")), "keep to one reading"),
}

BROKEN = {
    "syntax": (program((LOOP, "    while True\n")), "on line 6, it has a syntax error"),
    "hang": (inside("while True: pass"), "on line 6, it was still running after 3 s"),
    "deaf hang": (inside("while True: exec('try:\\n while 1: pass\\nexcept: pass')"), "still running"),
    "endless print": (inside("while True: print('x' * 9999)"), "printed more than 20 MB"),
    "crash": (inside("1 / 0"), "on line 6, it crashed with ZeroDivisionError"),
    "recursion": (inside("return chaseSimple(impSpd, golemSpd, headStart, exitPosition)"), "RecursionError"),
    "exit inside": (inside("exit()"), "sys.exit()"),
    "empty": ("", "has no function chaseSimple"),
    "too few": (program(("headStart, exitPosition)", "headStart)")), "takes 3 positional arguments"),
    "text": (program(("return True", "return 'True'")), "returned 'True'"),
    "nothing": (program(("return True", "print(True); break")), "miss a return"),
    "colours": (inside("raise ValueError('\\x1b[2J\\npass')"), "ValueError:  [2J pass"),
}
FAILING = WRONG | BROKEN

UNDECIDED = {
    "input inside": (inside("input()"), "asks for input()"),
    "dies": (inside("import os; os._exit(0)"), "ended Python abruptly"),
    "misnamed": (program((DEF, "def chase_simple")), "only chase_simple. To check that, add --function chase_simple"),
    "no such module": (program(("import random", "1 / 0\nimport nothing as random")), "line 2, it imports nothing"),
    "needs a file": (inside("open('/my/speeds.txt')"), "it needs a file"),
    "guarded value": (
        program((START, "headStart, ZERO")) + "if __name__ == '__main__':\n    ZERO = int()",
        "leaves out",
    ),
    "stray nul": (program(("return True", "return True\0")), "null bytes"),
    "pasted from a page": (program(("return True", "return\xa0True")), "U+00A0"),
    "slow": (inside("sum(range(10**6))"), "too slow to check"),
}
if sys.platform == "linux":
    UNDECIDED["memory"] = (inside("hoard = bytearray(2 * 10**9)"), "1,000 MB of memory")
