"""./lab roll, as a player runs it in a terminal."""

import re
import shlex
import subprocess

import pytest

from impish_lab.places import CHECKOUT

pytestmark = pytest.mark.xdist_group("roll")


def roll(*arguments):
    return subprocess.run([CHECKOUT / "lab", "roll", *arguments], capture_output=True, text=True, timeout=900)


def rows(output):
    return [re.split(r"  +", line) for line in output.splitlines() if re.match(r"-?\d[\d,]*( to [\d,]+)?  ", line)]


def test_the_manuals_example_is_what_it_prints():
    manual = (CHECKOUT / "docs/dice-and-cards.md").read_text()
    command, shown = re.search(r"\$ \./lab roll (.*)\n([^`]*)```", manual).groups()
    result = roll(*shlex.split(command))
    assert (result.returncode, result.stdout) == (0, shown)


def test_options_may_come_anywhere_and_dice_may_start_with_a_minus():
    assert [row[0] for row in rows(roll("-1d4+10", "--all", "-d2").stdout)] == ["-2", "-1", "6", "7", "8", "9"]


def test_a_long_table_is_gathered_and_loses_nothing():
    short, whole = roll("30d6").stdout, roll("--all", "30d6").stdout
    assert len(rows(short)) <= 60 and "Add --all" in short
    assert rows(short)[0][0].startswith("30 to ") and rows(short)[-1][0].endswith(" to 180")
    assert sum(float(row[1].strip("<%")) for row in rows(short)) == pytest.approx(100, abs=0.3)
    assert [row[0] for row in rows(whole)] == [str(total) for total in range(30, 181)]
    assert rows(whole)[-1] == ["180", "<0.01%", "<0.01%"]


@pytest.mark.parametrize(
    ("notation", "means"),
    [
        ("2d6r<2", ["9", "7.833"]),  # Two dice that show 3 to 6; and 47/6.
        ("3d6x2", ["21", "12.60"]),  # 10.5 * 2, and 10.5 * 6/5.
        ("1d20cs>=19+5", ["15.50", "5.100"]),
        ("3d6>=10", ["0.625", "0"]),  # 135 of the 216 throws.
    ],
)
def test_the_advice_works_when_pasted(notation: str, means: list[str]) -> None:
    refused = roll(notation + "[it's $HOME]")
    assert (refused.returncode, refused.stdout) == (1, "")
    commands = re.findall(r"use (\./lab roll .*)", refused.stderr)
    answers = [subprocess.check_output(command, shell=True, cwd=CHECKOUT, text=True) for command in commands]
    assert [float(re.search(r"Mean +(\S+)", answer)[1]) for answer in answers] == [float(mean) for mean in means]
    assert all("[it's $HOME]" in answer for answer in answers)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "as in ./lab roll '4d6kh3'"),
        (["--all"], "<DICE>"),
        (["--fate", "d6"], "no option --fate"),
        (["--roll20", "--foundry", "d6"], "cannot be used with"),
        (["d6", "2d"], "    2d\n      ^"),
        (["2d6", "+", "3"], "needs quotes around it"),
    ],
)
def test_a_mistake_is_named(arguments, cause):
    result = roll(*arguments)
    assert result.returncode == 1 and cause in result.stderr and not result.stdout
