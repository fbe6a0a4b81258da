"""Keys for ./lab check: those that impish saves, and those that a teacher types."""

import re

import pytest
import student_lives
import student_waits
from marking import check, row, write

from impish_lab.check import key
from impish_lab.messages import LabError
from impish_lab.places import CHECKOUT

# The release 7b560b5 wrote these.
RELEASED = CHECKOUT / "tests/expected/keys"
TWO_COINS = {"0": 0.25, "1": 0.5, "2": 0.25}
THIRDS = dict.fromkeys(["1000", "-2500.5", "0"], 0.3333)


def read(tmp_path, text):
    return key.read(write(tmp_path, {"key.csv": text}) / "key.csv")


@pytest.mark.parametrize(
    ("text", "chances"),
    [
        ("Heads,Chance\n0,1/4\n1,50%\n2,0.25\n", TWO_COINS),
        ("\ufeffHeads;Chance\r\n0;0,25\r\n1;50,0 %\r\n2;1 / 4\r\n;\r\n", TWO_COINS),
        ('"Heads, in all", Percent\n0, 25\n1, 50\n2.0, 25', TWO_COINS),
        ("Notes,Probability,\nwin,.75,\nLOSE,2.5E-1,", {"win": 0.75, "lose": 0.25}),
        ("Probability\tEscaped\n0.75\tTRUE\n0.25\tFALSE", {"true": 0.75, "false": 0.25}),
        ('Money,Chance\n"$1,000",0.3333\n"-$2,500.50",0.3333\n0,0.3333', THIRDS),
        ('Money,Chance\n"$(1,500)",0.5\n20-,0.25\n"(1, 500)",0.25', {"-1500": 0.5, "-20": 0.25, "(1, 500)": 0.25}),
        ("Money,Chance\n1.500E+03,0.5\n-2.5E-01,0.5", {"1500": 0.5, "-0.25": 0.5}),
        ("Heads,Chance\n0,33%\n1,33%\n2,33%", {"0": 0.33, "1": 0.33, "2": 0.33}),
        ("Money,Chance\n－１５００,1", {"-1500": 1}),
        ("Heads,Chance\n0,25%\n1,75%\nTotal,100%", {"0": 0.25, "1": 0.75}),
        ("Geld;Chance\n1.000 €;1/2\n2,5;1/2", {"1000": 0.5, "2.5": 0.5}),
        (
            '"Quantity","Value","Probability"\n"Fate","Escaped",0.8\n"Fate","Captured",0.2\n"Turns",1,1',
            {"escaped": 0.8, "captured": 0.2},
        ),
    ],
)
def test_a_key_is_read_as_it_was_typed(tmp_path, text, chances):
    assert read(tmp_path, text).chances == pytest.approx(chances)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a header row"),
        ("Lab 3\nHeads,Chance\n0,1", "its first row is 'Lab 3'"),
        ("0,0.5\n1,0.5", "first row must name the columns"),
        ("Heads,Chance\n0,0.5\n1,0.4", "add up to 0.9, not 1"),
        ("Heads,Chance\n0,0.33\n1,0.33\n2,0.32", "add up to 0.98, not 1. If they are rounded"),
        ("Heads,Chance\n0,half\n1,0.5", "on line 2, 'half' is not a chance"),
        ("Heads,Chance\n0,-0.5\n1,1.5", "'-0.5' is not a chance"),
        ("Heads,Chance\n#DIV/0!,1", "on line 2, '#DIV/0!' is a spreadsheet's error"),
        ("Heads,Chance\n0,1/0", "'1/0' is not a chance"),
        ("Heads,Chance\n0,0,5\n1,0,5", "on line 2, the cells don't match"),
        ("Heads,Chance\n1,0.5\n1.0,0.5", "on line 3, 1.0 is listed a second time"),
        ("Heads,Mine,Yours\n0,1,1", "name exactly one of them"),
        ("Heads,Chance\n0,1".encode("utf-16"), "CSV UTF-8"),
        ((RELEASED / "tally.csv").read_text(), "a simulation's counts"),
    ],
)
def test_a_bad_key_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(LabError, match=message):
        read(tmp_path, text)


def test_keys_that_a_release_saved_still_open():
    two_dice = {str(total): (6 - abs(total - 7)) / 36 for total in range(2, 13)}
    assert key.read(RELEASED / "fractions.csv").chances == pytest.approx(two_dice)
    assert key.read(RELEASED / "chase.csv").chances["escaped"] == pytest.approx(0.7978354681917765)
    until_a_six = key.read(RELEASED / "turns.csv")
    assert until_a_six.chances["3"] == pytest.approx(25 / 216)
    assert until_a_six.unlisted == pytest.approx((5 / 6) ** 152, rel=0.01, abs=0)


def test_a_saved_key_and_a_typed_one_mark_a_class(tmp_path):
    coins = "\ndef heads(coins): return sum(random.random() < {} for _ in range(coins))"
    files = {
        "right.py": student_lives.RIGHT + coins.format(0.5),
        "wrong.py": student_lives.FAILING["starts short"][0] + coins.format(0.53),
        "key.csv": "Heads,Chance\n0,1/4\n1,50%\n2,0.25\n",
    }
    calls = ["--call", "life(False)", "--odds", RELEASED / "career.csv", "--call", "heads(2)", "--odds", "key.csv"]
    printed = check(write(tmp_path, files), ".", *calls).stdout
    assert printed.startswith("pass  right.py"), printed
    assert "    life(False) gave " in printed
    assert "    heads(2) gave " in printed
    assert printed.endswith("Passed: 1 of 2 students. Failed: 1.\n")


def marks(tmp_path, key_text, bodies):
    """The row of each body of a function play()."""
    files = {f"{name}/a.py": f"from random import *\nseed(1)\ndef play():\n    {body}" for name, body in bodies.items()}
    write(tmp_path, {"key.csv": key_text} | files)
    printed = check(tmp_path, ".", "--call", "play()", "--odds", "key.csv").stdout
    return [row(printed, name) for name in bodies]


def starts(rows):
    return [line.split()[0] for line in rows]


@pytest.mark.parametrize("key_text", ["Won,Chance\nTrue,1/4\nFalse,3/4", "Won,Chance\n1,1/4\n0,3/4"])
def test_one_is_true_and_zero_is_false(tmp_path, key_text):
    bodies = {"bool": "return random() < 0.25", "int": "return int(random() < 0.25)", "not": "return random() > 0.25"}
    assert starts(marks(tmp_path, key_text, bodies)) == ["pass", "pass", "FAIL"]


def test_a_key_in_whole_percents_fails_only_what_its_rounding_cannot_explain(tmp_path):
    percents = "".join(f"\n{total},{round(100 * (6 - abs(total - 7)) / 36)}%" for total in range(2, 13))
    bodies = {"dice": "return randint(1, 6) + randint(1, 6)", "flat": "return randint(2, 12)"}
    assert starts(marks(tmp_path, "Total,Chance" + percents, bodies)) == ["pass", "FAIL"]


def test_a_keys_results_may_be_rounded_too(tmp_path):
    bodies = {"thirds": "return randint(1, 3) / 3", "quarters": "return randint(2, 4) / 4"}
    assert starts(marks(tmp_path, "Share,Chance\n0.33,1/3\n0.67,1/3\n1.0,1/3", bodies)) == ["pass", "FAIL"]


def test_too_few_runs_are_no_pass(tmp_path):
    (line,) = marks(tmp_path, "Heads,Chance\n1,1/2\n0,1/2", {"slow": "sum(range(4 * 10**6)); return random() < 0.56"})
    assert (line.startswith("undecided"), "is slow, so it ran" in line) == (True, True), line


def test_a_quick_function_gets_the_runs_to_show_a_small_mistake(tmp_path):
    # Craps is won 244 times in 495. With one flat draw it is 5 in 11, which is 3.8 points less.
    craps = """roll = lambda: {}
    if (point := roll()) in (2, 3, 7, 11, 12): return point in (7, 11)
    while (total := roll()) not in (point, 7): pass
    return total == point"""
    bodies = {
        "dice": craps.format("randint(1, 6) + randint(1, 6)"),
        "flat": craps.format("randint(2, 12)"),
        "a point out": "return random() < 244 / 495 + 0.01",
    }
    rows = marks(tmp_path, "Won,Chance\nTrue,244/495\nFalse,251/495", bodies)
    assert (starts(rows), "points could hide" in rows[0]) == (["pass", "FAIL", "FAIL"], True), rows


def test_one_call_that_returns_none_says_nothing_of_the_next(tmp_path):
    write(tmp_path, {"key.csv": "Heads,Chance\n1,1", "a.py": "def first(): pass\ndef second(): return 1"})
    calls = ["--call", "first()", "--odds", "key.csv", "--call", "second()", "--odds", "key.csv"]
    printed = check(tmp_path, "a.py", *calls).stdout
    assert "first() gave no answer: it returned None" in printed
    assert "second() fits the exact odds" in printed


SAMPLE = (RELEASED / "sample.csv").read_text()


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE,
        "\ufeff" + SAMPLE.replace("\n", ",\r\n"),
        SAMPLE.replace(".", ","),
        re.sub(r"(\d+)\.(\d+)", r'"\1,\2"', SAMPLE),
        re.sub(r"(?m)^(?=\d)", "$", SAMPLE),
    ],
    ids=["as saved", "an empty column", "decimal commas", "quoted decimal commas", "dollars"],
)
def test_a_saved_sample_is_read_however_a_spreadsheet_saves_it(tmp_path, text):
    sample, values = read(tmp_path, text), sorted(map(float, SAMPLE.split()[1:]))
    assert (sample.label, sample.games, sample.rounding) == ("Wait", 10_000, 0.0005)
    assert sample.ranked == values[5::10]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Wait\n1.5\n2.5", "at least 10,000 values, but it has 2"),
        (SAMPLE.partition("\n")[2], "must name the column"),
        (SAMPLE + "Mean", "on line 10002, 'Mean' is not a number"),
        (SAMPLE.replace("\n", "\nNaN\n", 1), "on line 2, 'NaN' is not a number"),
        ("Wait" + '\n"1,234"' * 10_000, "could have a decimal comma"),
        ("First,Second\n1.5,0.5\n2.5,0.5", "a sample of pairs"),
    ],
    ids=range(6),
)
def test_a_bad_sample_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(LabError, match=message):
        read(tmp_path, text)


def test_a_mistake_is_named_by_its_sample(tmp_path):
    homework = (
        '[[question]]\ncall = "wait(4)"\nodds = "right.csv"\nmistakes = {"It takes the mean for a rate" = "rate.csv"}'
    )
    rate = "\n".join(["Wait", *(str(float(it) / 16) for it in SAMPLE.split()[1:])])
    files = {"hw.toml": homework, "right.csv": SAMPLE, "rate.csv": rate, "a.py": student_waits.FAILING["the rate"][0]}
    printed = check(write(tmp_path, files), "a.py", "--homework", "hw.toml").stdout
    assert "Likely mistake: It takes the mean for a rate" in printed
