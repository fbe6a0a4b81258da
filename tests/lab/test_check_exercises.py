"""./lab check on the picture, the race and the Game of Strife, and the feedback that it writes."""

import base64
import re
from functools import cache

import pytest
import student_lives
import student_pictures
import student_races
import student_waits
from marking import all_of, check, hand_in, row, verdicts, write

BOTH_WAYS = ["--call", "life(True)", "--odds", "college", "--call", "life(False)", "--odds", "career"]
EXERCISES = {
    "picture": (student_pictures, ["--exercise", "picture"]),
    "race": (student_races, ["--exercise", "race"]),
    "strife": (student_lives, BOTH_WAYS),
    "waits": (student_waits, ["--call", "wait(4)", "--odds", student_waits.KEY]),
}
ROWS = [(task, name) for task, (programs, _) in EXERCISES.items() for name in all_of(programs)]


@pytest.fixture(scope="module")
def marked_exercise(tmp_path_factory):
    @cache
    def marked(task):
        programs, flags = EXERCISES[task]
        result = check(hand_in(tmp_path_factory.mktemp(task), all_of(programs), "work"), ".", *flags)
        assert result.returncode == 1, result.stderr
        return result.stdout

    return marked


@pytest.mark.parametrize(("task", "name"), ROWS)
def test_each_program_gets_its_verdict_and_its_reason(marked_exercise, task, name):
    programs, line = EXERCISES[task][0], row(marked_exercise(task), name)
    assert line.startswith(verdicts(programs)[name]), line
    assert all_of(programs)[name][1] in line


def test_numpy_and_its_kin_are_there_for_a_hand_in_that_needs_them(marked_exercise):
    assert "skipped" not in marked_exercise("strife")


@pytest.mark.parametrize(
    ("usual", "changes", "flags"),
    [
        (student_pictures.RIGHT, {"50": "80", "49": "79"}, ["--exercise", "picture", "--set", "exit=80"]),
        (student_races.RIGHT, {"<= 5": "<= 6"}, ["--exercise", "race", "--set", "mario_moves=6/10"]),
        (student_lives.RIGHT, {"-20000": "-35000"}, [*BOTH_WAYS[:4], "--set", "college.starting_money=-35,000"]),
    ],
    ids=["picture", "race", "strife"],
)
def test_a_changed_setting_passes_this_years_program_and_fails_last_years(tmp_path, usual, changes, flags):
    write(tmp_path, {"new.py": student_races.changed(usual, *changes.items()), "old.py": usual})
    printed = check(tmp_path, ".", *flags).stdout
    assert re.findall(r"(?m)^(pass|FAIL)  (\w+)", printed) == [("pass", "new"), ("FAIL", "old")], printed


def test_the_advice_for_a_student_with_other_names_works(tmp_path):
    write(tmp_path, {"Ana Lima/a.py": student_lives.life(("def life", "def play")), "Ben/b.py": student_lives.RIGHT})
    call, odds = re.search(r'--call "(.+?)" --odds (\w+)', check(tmp_path, ".", *BOTH_WAYS[:4]).stdout).groups()
    result = check(tmp_path, ".", *BOTH_WAYS[:4], "--call", call.replace("NAME(…)", "play(True)"), "--odds", odds)
    assert result.stdout.endswith("Passed: 2 of 2 students. Failed: 0.\n"), result.stdout


def test_each_student_gets_a_page_of_their_own_with_a_chart(tmp_path):
    short = student_lives.FAILING["starts short"][0]
    markup = "def life(college): raise ValueError('<script>')"
    write(tmp_path, {"in/ana/a.py": short, "in/<b>en/b.py": markup, "out/ana.html": "the teacher's own"})
    check(tmp_path, "in", *BOTH_WAYS[4:], "--feedback", "out")
    pages = {path.stem: path.read_text() for path in (tmp_path / "out").iterdir()}
    assert (pages.keys(), pages["ana.old"]) == ({"ana", "ana.old", "_b_en"}, "the teacher's own")
    assert "every game ends $5,000 too low" in pages["ana"]
    (picture,) = re.findall(r'base64,([^"]+)', pages["ana"])
    assert base64.b64decode(picture).startswith(b"\x89PNG")
    assert "Feedback for &lt;b&gt;en" in pages["_b_en"]
    assert "ValueError: &lt;script&gt;" in pages["_b_en"]


def test_a_page_with_the_teachers_comments_is_kept(tmp_path):
    write(tmp_path, {"ana.py": student_lives.RIGHT})
    command = ["ana.py", *BOTH_WAYS[:4], "--feedback", "out"]
    check(tmp_path, *command)
    commented = (tmp_path / "out/ana.html").read_text().replace("</h1>", "</h1><p>Well done!</p>")
    write(tmp_path, {"out/ana.html": commented})
    assert "kept as ana.old.html" in check(tmp_path, *command).stderr
    assert (tmp_path / "out/ana.old.html").read_text() == commented
