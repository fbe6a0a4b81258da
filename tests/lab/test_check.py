"""./lab check, as a teacher runs it. Each program seeds its own generator, so the results never vary."""

import csv
import subprocess
import sys

import pytest
from student_programs import BROKEN, PASSING, RIGHT, WRONG, inside

from impish_lab.places import CHECKOUT, NOTEBOOKS

MEMORY = {"memory": (inside("hoard = bytearray(2 * 10**9)"), "1,000 MB of memory")} if sys.platform == "linux" else {}
CLASS = PASSING | WRONG | BROKEN | MEMORY


def check(folder, *arguments):
    return subprocess.run([CHECKOUT / "lab", "check", *arguments], cwd=folder, capture_output=True, text=True)


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for name, (text, _) in CLASS.items():
        (folder / name).mkdir()
        (folder / name / "ChaseSimple.py").write_bytes(text.encode())
    result = check(folder, ".", "--csv", "marks.csv")
    assert result.returncode == 1, result.stderr
    return result.stdout, folder


@pytest.mark.parametrize("name", CLASS)
def test_each_program_gets_its_verdict_and_its_reason(marked, name):
    (line,) = (line for line in marked[0].splitlines()[: len(CLASS)] if line[6:].startswith(f"{name}/"))
    assert line.startswith("pass" if name in PASSING else "FAIL"), line
    assert CLASS[name][1] in line


def test_the_details_give_the_simplest_call(marked):
    assert "chaseSimple((1, 1), (1, 1), 1, 2) gave False; expected True." in marked[0].split("\ninverted/")[1][:200]
    assert "1, 2) gave True; by the same reading, expected False." in marked[0].split("\nexit passed/")[1][:300]
    assert marked[0].count("which the exercise forbids") == 1


def test_the_table_is_saved_and_nothing_else_is_left(marked):
    with (marked[1] / "marks.csv").open(encoding="utf-8-sig") as file:
        results = {row["File"].split("/")[0]: row["Result"] for row in csv.DictReader(file)}
    assert results == {name: "pass" if name in PASSING else "fail" for name in CLASS}
    assert sum(path.is_file() for path in marked[1].rglob("*")) == len(CLASS) + 1


def test_our_own_program_passes(tmp_path):
    (tmp_path / "=ours.py").write_text((NOTEBOOKS / "ChaseSimple.py").read_text() + "import random as r; r.seed(1)")
    result = check(tmp_path, "=ours.py", "--csv", "a.csv")
    assert (result.returncode, "no sandbox" in result.stderr) == (0, True), result.stdout
    assert (tmp_path / "a.csv").read_text().splitlines()[1].startswith('"\'=ours.py","pass","a level golem')


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "needs a file"),
        (["b.py"], "no file or folder 'b.py'"),
        (["."], "has no ChaseSimple.py"),
        (["a.py", "--csv", "a.py"], "must end in .csv"),
        (["a.py", "--csv", "no/a.csv"], "can't be written"),
        (["a.py", "--python", "no-such"], "no program"),
        (["a.py", "--cvs"], "--cvs"),
    ],
)
def test_bad_usage_is_named_before_anything_runs(tmp_path, arguments, message):
    (tmp_path / "a.py").write_text(RIGHT)
    result = check(tmp_path, *arguments)
    assert (result.returncode, result.stdout, message in result.stderr) == (2, "", True), result.stderr
