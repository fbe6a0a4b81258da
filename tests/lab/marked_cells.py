"""What each marked cell must show, by its tag. The checks read the text as the exercises' rules would."""

import base64
import itertools
import re
import struct

from impish_lab.kernel.session import plain_text

ESCAPE = "THE IMP HAS ESCAPED TO FREEDOM AFTER {} SECONDS. MISCHIEF AND TRICKERY AWAIT!"
CAPTURE = "SADLY, ITS BACK TO THE TOWER FOR THE IMP AFTER A {} SECOND-CHASE."
HAS_LUCK = re.compile(
    r"\b(play|simulate|sample|find|leads|paths|convergence\w*|seats|playtest|start_race|\w*chase_simple)\("
)


def check_chase_text(text):
    *tunnels, verdict = text.splitlines()
    assert verdict in (ESCAPE.format(len(tunnels)), CAPTURE.format(len(tunnels)))
    assert tunnels[0] == "G----I" + "-" * 44 + "X 0s"
    for second, (before, after) in enumerate(itertools.pairwise(tunnels), start=1):
        assert re.fullmatch(r"-*G-*I-*", after[:50])
        assert after[50:] == f"X {second}s"
        assert 1 <= after.index("I") - before.index("I") <= 7
        assert 3 <= after.index("G") - before.index("G") <= 4


def chase(outputs):
    (output,) = outputs
    check_chase_text(plain_text(outputs))
    assert plain_text(outputs) + "</pre>" in output["data"]["text/html"]


def chase_simple(outputs):
    assert plain_text(outputs) in ("true", "false")


def race(outputs):
    rule, title, *positions, result = plain_text(outputs).splitlines()
    assert (rule, title) == ("=" * 35, "CSC-120 Mario Bowser Race")
    mario, bowser = (
        [int(re.fullmatch(rf"{name} is at position (\d+)\.", line)[1]) for line in positions[first::2]]
        for first, name in enumerate(["Mario", "Bowser"])
    )
    assert max(mario[-2], bowser[-2]) < 100 <= max(mario[-1], bowser[-1])
    assert result == ("Mario" if mario[-1] >= 100 else "Bowser") + " wins the race."


def race_functions(outputs):
    race(outputs)


def strife(outputs):
    def dollars(text):
        return int(re.sub("[$,]", "", text))

    start, *turns, ending = plain_text(outputs).splitlines()
    balance = dollars(start.split()[-1])
    assert balance == -20_000
    for turn in turns:
        events, _, shown = turn.partition("Balance")
        balance += sum(map(dollars, re.findall(r"[+-]\$[\d,]+", events)))
        assert dollars(shown) == balance
    assert "Hired as" in "".join(turns)
    assert ending == f"Retired after {len(turns)} turns with ${balance:,}."


def strife_histogram(outputs):
    (output,) = outputs
    assert struct.unpack(">I", base64.b64decode(output["data"]["image/png"])[16:20]) == (1520,)
    assert 'width="760" alt="Money at retirement.' in output["data"]["text/html"]
    assert re.search(r"Density.*College \(10,000 games\).*Career \(10,000 games\)", plain_text(outputs))


def own_game(outputs):
    turn = r"Turn \d+: rolled [1-6], (moved on|climbed a ladder|slid down a chute|overshot) → \d+\n"
    assert re.fullmatch(rf"Start: 0\n({turn})+Outcome after \d+ turns: Finished", plain_text(outputs))


def own_games(outputs):
    # 6 standard errors.
    assert abs(float(re.search(r"mean number of turns was ([\d.]+)", plain_text(outputs))[1]) - 39.225) < 0.48


def pig_for_four(outputs):
    chances = [float(chance) for chance in re.findall(r"^\d +(0\.\d+) +0\.\d+ to ", plain_text(outputs), re.MULTILINE)]
    assert len(chances) == 4
    # The notebook says about one time in three. Each bound is over 5 standard errors away.
    assert 0.26 < chances[0] < 0.39
    assert chances[3] < 0.24


def showing(pattern):
    def check(outputs):
        assert re.search(pattern, plain_text(outputs)), plain_text(outputs)

    return check


def near(pattern, figure, tolerance):
    """Each tolerance is over 5 standard errors."""

    def check(outputs):
        assert abs(float(re.search(pattern, plain_text(outputs))[1]) - figure) < tolerance, plain_text(outputs)

    return check


CHECKS = {
    "birthday": showing(r"People = 23 gives 0\.5073"),
    # 10 times (1 + 1/2 + … + 1/10).
    "coupons": showing(r"The mean is 29\.29 packets"),
    # 0.009 / (0.009 + 0.0891).
    "medical-test": showing(r"(?s)Well +0\.9009 +0\.0891 +0\.9900.*Ill.*0\.0917"),
    "darts": near(r"the estimate is ([\d.]+)", 3.14159, 0.01),
    # 1 / √30.
    "central-limit": near(r"Normal curve: mean [\d.]+, sd (0\.\d+)", 0.18257, 0.003),
    "queue": near(r"Mean +([\d.]+)", 4, 0.3),
    "bootstrap": near(r"run from 0\.9\d to ([\d.]+) hours", 2.38, 0.04),
    "pig-game": showing(r"(?s)Turn 1: player 0 chose Roll, rolled \d → Player 0 has 0.*turns: Player [01] won\.$"),
    "pig-best": showing(r"best choice by Your score and The pot: Hold in [\d,]+ cells, Roll in"),
    "pig-yourself": showing(r"^To play, change false to true"),
    "pig-for-four": pig_for_four,
    "reroll": showing(r"worth 22\.35\.\n.*Again in 11 cells, Keep in 9 cells"),
    "monty-hall": showing(r"(?s)goat behind door 2: always Take\(3\).*worth 0\.6667"),
    "rock-paper-scissors": showing(r"Player 1: Nothing: Rock: 0\.250, Paper: 0\.500, Scissors: 0\.250"),
    # (90 - 55) / 60 and (95 - 55) / 60.
    "penalty": showing(r"The kicker: Left: 0\.583.*The keeper: Left: 0\.667"),
    # -1/18.
    "kuhn": showing(r"(?s)worth -0\.05556 to player 0.*Jack, and they checked +Check: 0\.667, Bet: 0\.333"),
    "never-bluffing": showing(r"(?s)gives away 0\.11111.*Queen, and they bet +always Fold"),
    "kuhn-yourself": showing(r"^To play, change false to true"),
    "hoard": showing(r"(?s)Dragon .*\) +0\.(5[5-9]|6[0-6])\d+ \([^\n]*\nOver all.*\n0 +0\.(2[6-9]|3)"),
    "hoard-changed": showing(r"(?s)Dragon .*\) +0\.(29|3)\d+ \([^\n]*\nOver all.*player 0 wins less often"),
    "hoard-yourself": showing(r"^To play, change false to true"),
    "yahtzee-keep": showing(r"What it costs\nKeep \[2, 3, 4, 5\] +122\.96 +best"),
    "yahtzee-game": showing(r"(?s)You chose Keep.*You chose Score.*these rounds scored \d+ points"),
    "ability": showing(r"(?s)Throw four d6 and add the highest three\..*18 +0\.0162 +0\.0162\nMean: 12\.24"),
    "advantage": showing(r"Advantage \(exact\): median 15"),
    # (11 * 10 + 17) / 20, and (11 * 9.5 + 16) / 20.
    "weapons": showing(r"(?s)Greatsword, mean 6\.350.*Greataxe, mean 6\.025"),
    # 0.95 ** 20.
    "loot": showing(r"0 +0\.3585"),
    "risk": showing(r"true +0\.5676"),
    "poker": showing(r"FullHouse +6/4165"),
    "opening-hand": showing(r"0\.0216"),
    "birthdays": showing(r"People = 23 gives 0\.5073"),
} | {
    check.__name__.replace("_", "-"): check
    for check in (chase, chase_simple, race, race_functions, strife, strife_histogram, own_game, own_games)
}
