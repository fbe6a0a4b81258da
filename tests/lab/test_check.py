"""./lab check on chaseSimple, and its command line."""

import os
import subprocess
import sys

import pytest
import student_programs
from marking import all_of, check, hand_in, row, saved_rows, verdicts, write
from student_programs import FAILING, MUST_PASS, PASSING, RIGHT, UNDECIDED, notebook, program

from impish_lab.places import CHECKOUT, NOTEBOOKS

CLASS, VERDICTS = all_of(student_programs), verdicts(student_programs)


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = hand_in(tmp_path_factory.mktemp("class"), CLASS, "ChaseSimple")
    result = check(folder, ".", "--csv", "marks.csv")
    assert result.returncode == 1, result.stderr
    return result.stdout, folder


@pytest.mark.parametrize("name", CLASS)
def test_each_program_gets_its_verdict_and_its_reason(marked, name):
    line = row(marked[0], name)
    assert line.startswith(VERDICTS[name]), line
    assert CLASS[name][1] in line


def test_the_last_line_counts_the_class(marked):
    counts = f"Passed: {len(PASSING)} of {len(CLASS)} students. Failed: {len(FAILING)}. Undecided: {len(UNDECIDED)}.\n"
    assert marked[0].endswith(counts)


def test_a_pass_says_how_large_a_mistake_could_hide(marked):
    # Of 10,000 even chances, 4.42 standard deviations are allowed, and luck can hide 2.33 more: 3.4 points.
    assert row(marked[0], "plain").endswith("(a mistake under 3.4 points could hide)")


def test_what_was_skipped_at_the_top_level_is_said(marked):
    assert "skipped: on line 1, it imports no_such_module" in marked[0].split("\nunused module/")[1][:400]
    assert "skipped: on line 11, it was still running after 3 s" in marked[0].split("\nendless demo/")[1][:400]
    assert "skipped: on line 12, it used more than" in marked[0].split("\nhoards/")[1][:400]
    assert "on line 1 of cell 3, it has a syntax error" in marked[0].split("\nnotebook/")[1][:400]


def test_the_details_give_the_simplest_call(marked):
    assert "chaseSimple((1, 1), (1, 1), 1, 2) gave False; expected True." in marked[0].split("\ninverted/")[1][:200]
    assert "1, 2) gave True; by the same reading, expected False." in marked[0].split("\nexit passed/")[1][:300]
    assert marked[0].count("which the exercise forbids") == 1


def test_the_table_is_saved_and_nothing_else_is_left(marked):
    rows = saved_rows(marked[1] / "marks.csv")
    assert list(rows[0]) == ["File", "Result", "Reading", "Likely mistake", "Details", "Remark", "Student"]
    results = {row["File"].split("/")[0]: row["Result"] for row in rows}
    assert results == {name: verdict.lower() for name, verdict in VERDICTS.items()}
    assert sum(path.is_file() for path in marked[1].rglob("*")) == len(CLASS) + 1


def test_our_model_answer_is_no_pass_however_it_is_dressed(tmp_path):
    ours = (NOTEBOOKS / "ChaseSimple.py").read_text()
    write(tmp_path, {"=a.py": ours, "b.py": ours.replace("# Several", "# Mine: many"), "c.ipynb": notebook(ours)})
    result = check(tmp_path, ".", "--csv", "a.csv")
    assert (result.returncode, result.stdout.count("model answer")) == (3, 3), result.stdout
    assert (tmp_path / "a.csv").read_text().splitlines()[1].startswith('"\'=a.py","undecided"')


def test_the_readmes_first_check_shows_each_verdict():
    assert "`./lab check examples/class`" in (CHECKOUT / "README.md").read_text()
    printed = check(CHECKOUT, "examples/class").stdout
    assert printed in (CHECKOUT / "docs/check.md").read_text()
    assert printed.endswith("Passed: 1 of 3 students. Failed: 1. Undecided: 1.\n")


def test_a_students_own_modules_are_theirs_alone(tmp_path):
    helper = "from random import *\nname = input('Name?')\nage = int(input('Age?'))"
    files = {
        "ana/chase.py": program(("import random", "import helper as random")),
        "ana/helper.py": helper,
        "ben.py": program(("import random", "import random, secrets; secrets.token_hex()")),
        "secrets.py": RIGHT,
    }
    printed = check(write(tmp_path, files), ".").stdout
    assert printed.endswith("Passed: 3 of 3 students. Failed: 0.\n"), printed
    assert "token_hex" not in printed


def test_a_gradebook_is_kept_and_a_second_run_leaves_no_clutter(tmp_path):
    write(tmp_path, {"a.py": RIGHT, "marks.csv": "Ana,A+"})
    said = [check(tmp_path, ".", "--csv", "marks.csv") for _ in range(2)]
    assert ["kept as marks.old.csv" in run.stderr for run in said] == [True, False]
    assert said[1].stdout.endswith("Passed: 1 of 1 student. Failed: 0.\n")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.py", "marks.csv", "marks.old.csv"]
    assert (tmp_path / "marks.old.csv").read_text() == "Ana,A+"


def test_the_class_may_have_its_own_name_for_the_function_and_its_own_rule(tmp_path):
    renamed = ("def chaseSimple", "def run")
    write(tmp_path, {"level.py": program(renamed), "passing.py": program(renamed, MUST_PASS)})
    level, passing = check(tmp_path, ".", "--function", "run", "--set", "golem_must_pass=true").stdout.splitlines()[:2]
    assert (level[:4], "This class's rule is that the golem must pass" in level, passing[:4]) == ("FAIL", True, "pass")


def test_naming_one_students_function_fails_nobody_else(tmp_path):
    write(tmp_path, {f"{name}.py": program(("chaseSimple", name)) for name in ("chaseSimple", "run", "go")})
    assert check(tmp_path, ".", "--function", "run", "--function", "go").returncode == 0


def test_another_python_sees_its_users_packages(tmp_path):
    variables = os.environ | {"PYTHONUSERBASE": str(tmp_path / "user")}
    variables.pop("PYTHONNOUSERSITE", None)
    packages = subprocess.check_output([sys.executable, "-m", "site", "--user-site"], env=variables, text=True)
    write(tmp_path / packages.strip(), {"my_dice.py": "from random import *"})
    write(tmp_path, {"a.py": program(("import random", "import my_dice as random"))})
    assert check(tmp_path, "a.py", "--python", sys.executable, env=variables).returncode == 0
    assert "imports my_dice" in check(tmp_path, "a.py", env=variables).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "as in ./lab check my_chase.py"),
        (["b.py"], "no file or folder 'b.py'"),
        (["my_chase.py"], "Did you mean 'my_chase.py.py'?"),
        (["empty"], "has no files in it"),
        (["a.py", "--set", "exits=80"], "no such setting. The chase has imp_speed"),
        (["a.py", "--set", "finish=80"], "a setting of the race, which this check doesn't use"),
        (["a.py", "--set", "exit=5"], "head_start is 5"),
        (["a.py", "--exercise", "strife"], "give each call with its odds"),
        (["a.py", "--call", "life", "--odds", "college"], "with its brackets"),
        (["a.py", "--call", "life(", "--odds", "college"], "is not Python"),
        (["a.py", "--call", "life()", "--odds", "colege"], "or one of college, career"),
        (["a.py", "--call", "b: life()", "--odds", "college"], "the students are: 'a'"),
        (["a.py", "--exercise", "race", "--function", "go"], "as in --function moveMario=move_mario"),
        (["a.py", "--feedback", "a.py"], "not a folder"),
        (["a.py", "--csv", "a.py"], "must end in .csv"),
        (["a.py", "--csv", "no/a.csv"], "can't be written"),
        (["a.py", "--python", "no-such"], "no program"),
        (["a.py", "--cvs"], "--cvs"),
    ],
)
def test_bad_usage_is_named_before_anything_runs(tmp_path, arguments, message):
    write(tmp_path, {"a.py": RIGHT, "my_chase.py.py": RIGHT})
    (tmp_path / "empty").mkdir()
    result = check(tmp_path, *arguments)
    assert (result.returncode, result.stdout, message in result.stderr) == (2, "", True), result.stderr
