"""Races as students write them. Each program has the words that its row must hold."""

from student_programs import changed

RIGHT = """\
import random
random.seed(2)

def moveBowser(bowser):
    return bowser + random.randint(1, 2)

def moveMario(mario):
    if random.randint(1, 10) <= 5:
        mario += random.randint(1, 10)
    return mario

def printResult(mario, bowser):
    if mario >= 100:
        print("Mario wins the race.")
    else:
        print("Bowser wins the race.")

def startRace():
    print("===================================")
    print("CSC-120 Mario Bowser Race")
    mario = bowser = 0
    while mario < 100 and bowser < 100:
        mario = moveMario(mario)
        bowser = moveBowser(bowser)
        print("Mario is at position " + str(mario) + ".")
        print("Bowser is at position " + str(bowser) + ".")
    printResult(mario, bowser)

startRace()
"""
CHATTY = """\
from random import choice, random, randrange, seed
from time import sleep
seed(3)
FINISH = 100

def moveMario():
    return 0 if random() < 0.5 else randrange(1, 11)

def moveBowser():
    return float(choice([1, 2]))

def printResult(bowserPos, marioPos):
    if marioPos >= FINISH and bowserPos >= FINISH:
        print("It's a tie!")
    else:
        print(f"The winner is {'Mario' if marioPos >= FINISH else 'Bowser'}!")

def startRace():
    input("Press Enter to start")
    m = b = 0
    print("Mario: 0  Bowser: 0")
    while max(m, b) < FINISH:
        m, b = m + moveMario(), b + int(moveBowser())
        print(f"Mario: {m}  Bowser: {b}")
        sleep(0.5)
    printResult(b, m)

if __name__ == "__main__":
    startRace()
"""
LAST = '        print("Bowser is at position " + str(bowser) + ".")\n'
AGAIN = "    if input('Again? (y/n)') != 'n': startRace()\n"


def race(*changes):
    return changed(RIGHT, *changes)


PASSING = {
    "plain": (RIGHT, "Mario wins if both finish together"),
    "chatty": (CHATTY, "it is a tie if both finish together"),
    "further": (race(("if mario >= 100:", "if mario >= bowser:")), "whoever is further on"),
    "tied": (race((LAST, LAST + "        if mario == bowser: print('They are tied!')\n")), "Mario wins if both"),
    "lost time": (
        race(("    return mario", "    else: print('Mario lost time')\n    return mario")),
        "Mario wins if both",
    ),
    "again": (
        race(("    printResult(mario, bowser)\n", "    printResult(mario, bowser)\n" + AGAIN)),
        "Mario wins if both",
    ),
    "stops at the line": (race(("str(mario)", "str(min(mario, 100))")), "Mario wins if both"),
    "own generator": (race(("random.seed(2)", "random = random.Random(42)")), "Mario wins if both"),
}
FAILING = {
    "six in ten": (race(("<= 5", "<= 6")), "Mario moves 6 times in 10, not 1 in 2"),
    "eleven sides": (race(("randint(1, 10) <= 5", "randint(0, 10) <= 5")), "Mario moves 6 times in 11"),
    "short range": (race(("+= random.randint", "+= random.randrange")), "Mario's range of moves drops its top"),
    "long range": (race(("randint(1, 2)", "randint(1, 3)")), "Bowser's range of moves goes one past"),
    "capped": (race(("return mario", "return min(mario, 100)")), "holds Mario at the finish line"),
    "past the line": (race(("mario < 100 and bowser < 100", "mario <= 100 and bowser <= 100")), "must pass the line"),
    "both finish": (race(("100 and bowser", "100 or bowser")), "until both have finished"),
    "wrong winner": (race(("if mario >= 100", "if mario > 100")), "printResult(100, 50) printed that Bowser wins"),
    "own moves": (race(("= moveMario(mario)", "+= random.randint(0, 10)")), "startRace() moved Mario by 0"),
    "seeded": (race(("    mario = bowser = 0", "    random.seed(1); mario = bowser = 0")), "seeded inside startRace"),
    "no return": (race(("    return mario\n", "")), "miss a return"),
    "globals": (race(("moveMario(mario):", "moveMario(): pass\ndef other(mario):")), "takes no position"),
    "endless": (race(("mario < 100 and bowser < 100", "True")), "Can its loop end?"),
}
UNDECIDED = {
    "french": (race(("wins the race", "a gagné")), "a gagné"),
    "misnamed": (race(("moveMario", "move_mario")), "add --function moveMario=move_mario"),
}
