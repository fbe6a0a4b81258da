"""./lab check with a homework's file: points, attempts, the gradebook and feedback."""

import re
import shlex
import zipfile

import pytest
import student_lives
import student_pictures
import student_programs
import student_races
from marking import check, hand_in, saved_rows, write, zipped
from student_homeworks import ANSWERS, COINS, FILES, PI, RETURN_PI, SAVED_IN_WINDOWS_1252, TUNNEL, TWO, UNLUCKY, two

from impish_lab.check.guest.limits import Unanswerable
from impish_lab.check.guest.printed import Reader
from impish_lab.places import CHECKOUT

QUESTIONS = ["Coins", "Pi", "The tunnel"]
SHIPPED = CHECKOUT / "examples/homework"


@pytest.fixture(scope="module")
def marked_homework(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("homework"), FILES)
    hand_in(folder, {name: (text, "") for name, (text, *_) in ANSWERS.items()}, "hw3")
    # The homework and its keys lie among the hand-ins, and get no row.
    result = check(folder, ".", "--homework", "hw3.toml", "--csv", "marks.csv", "--feedback", "pages")
    assert result.returncode == 1, result.stderr
    return result.stdout, {row["Student"]: row for row in saved_rows(folder / "marks.csv")}, folder


@pytest.mark.parametrize("name", ANSWERS)
def test_each_question_earns_its_own_points(marked_homework, name):
    (printed, rows, _), (_, points, words) = marked_homework, ANSWERS[name]
    total = "" if None in points else str(sum(points))
    cells = dict(zip(QUESTIONS, ("" if it is None else str(it) for it in points), strict=True))
    assert rows[name] == {"Student": name, "ID": "", **cells, "Total": total}
    assert words in "".join(re.findall(rf"(?m)^  {name}: .*\n(?:      .*\n)+", printed))


def test_each_student_has_one_row_and_what_is_undecided_is_listed(marked_homework):
    printed, rows, _ = marked_homework
    assert (rows.keys(), list(rows["all"])) == (ANSWERS.keys(), ["Student", "ID", *QUESTIONS, "Total"])
    listed = re.findall(r"(?m)^  (\w[^:]*): (.*) \(", printed.partition("left blank for you to mark:")[2])
    wanted = [
        (name, it) for name in ANSWERS for it, got in zip(QUESTIONS, ANSWERS[name][1], strict=True) if got is None
    ]
    assert sorted(listed) == sorted(wanted)


def test_feedback_has_the_points_the_mistake_and_the_charts(marked_homework):
    page = (marked_homework[2] / "pages/three coins.html").read_text()
    assert all(it in page for it in ["Homework 3: 3 of 6 points.", "Coins: 0 of 2 points", "It tosses three coins"])
    assert page.count("<img") == 2


def test_the_unlucky_seed_is_unlucky():
    exec(UNLUCKY, names := {})
    assert abs(names["estimate_pi"](10000) - 3.1416) > 0.05


def test_the_advice_for_another_name_works(tmp_path):
    write(tmp_path, FILES | {"in/Ana $(date)/a.py": two(("def estimate_pi", "def darts_pi")) + TUNNEL})
    command = ["in", "--homework", "hw3.toml", "--by-folder"]
    advice = re.search(r"--call .*", check(tmp_path, *command).stdout)[0].replace("NAME(…)", "darts_pi(10000)")
    assert advice.startswith("--call '")
    assert check(tmp_path, *command, *shlex.split(advice)).returncode == 0


def test_a_canvas_download_fills_its_gradebook_and_names_the_feedback(tmp_path):
    files = {
        "limaana_101_9001_coins.py": TWO,
        "limaana_101_9002_tunnel.py": TUNNEL,
        "okaforben_LATE_102_9003_hw3.py": COINS,
        "newcy_103_9004_hw3.py": TWO,
    }
    zipped(tmp_path / "submissions.zip", files)
    book = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Homework 3 (77)\n    Points Possible,,,,,12.00\n"
        '"Lima, Ana",101,,alima,A,\n"Okafor, Ben",102,,bokafor,A,\n"Absent, Di",104,,dabsent,A,\n'
    )
    write(tmp_path, FILES | {"book.csv": book})
    flags = ["--homework", "hw3.toml", "--gradebook", "book.csv", "--csv", "marks.csv", "--feedback", "pages"]
    printed = check(tmp_path, "submissions.zip", *flags).stdout
    assert {row["ID"]: row["Total"] for row in saved_rows(tmp_path / "marks.csv")} == {
        "101": "6",
        "102": "2",
        "103": "5",
    }
    filled = {row["ID"]: row["Homework 3 (77)"] for row in saved_rows(tmp_path / "book-filled.csv")}
    assert (float(filled["101"]), float(filled["102"]), filled["104"], "103" in filled) == (12, 4, "", False)
    assert (tmp_path / "book.csv").read_text() == book
    after = printed.partition("book-filled.csv")[2]
    assert ("Di Absent" in after, "newcy" in after, "with no penalty: okaforben." in printed) == (True, True, True)
    names = ["limaana_101_9001_feedback.html", "newcy_103_9004_feedback.html", "okaforben_102_9003_feedback.html"]
    with zipfile.ZipFile(tmp_path / "pages/upload.zip") as upload:
        assert sorted(upload.namelist()) == names
        assert "6 of 6 points" in upload.read(names[0]).decode()


def test_each_question_counts_its_best_attempt(tmp_path):
    attempts = [two(("4 * hits", "hits")), "import random\n" + PI]
    files = {f"in/HW_alima_attempt_2026-01-0{day}-09-00-00_hw.py": text for day, text in enumerate(attempts, 1)}
    write(tmp_path, FILES | files | {"in/HW_bo_attempt_2026-01-01-09-00-00_hw.pdf": "%PDF"})
    printed = check(tmp_path, "in", "--homework", "hw3.toml", "--csv", "marks.csv").stdout
    rows = [list(row.values()) for row in saved_rows(tmp_path / "marks.csv")]
    assert rows == [["alima", "alima", "2", "3", "0", "5"], ["bo", "bo", "", "", "", ""]]
    assert "the best of several attempts counts: alima." in printed


def test_a_figure_may_take_a_second_a_call_and_a_percentage_is_named(tmp_path):
    homework = '[[question]]\ncall = "birthday(23)"\nnear = 0.5073\nwithin = 0.02\npoints = 0.5'
    slow = "import time\ndef birthday(n):\n  end = time.process_time() + 1\n  while time.process_time() < end: pass\n"
    files = {"in/slow.py": slow + "  return 0.51", "in/percent.py": "def birthday(n): return 50.7", "hw.toml": homework}
    printed = check(write(tmp_path, files), "in", "--homework", "hw.toml").stdout
    assert re.findall(r"(?m)^(slow|percent) +(\S+)", printed) == [("percent", "0"), ("slow", "0.5")]
    assert "Likely mistake: it gives a percentage" in printed


def test_a_mistake_with_a_larger_figure_may_stray_further(tmp_path):
    files = FILES | {"hw3.toml": FILES["hw3.toml"].replace("0.7854", '0.7854\n"It doesn\'t divide" = 31416')}
    files |= {"in/ana.py": two((RETURN_PI, "return 4 * hits")), "in/ben.py": two((RETURN_PI, "return 3.8 * hits"))}
    printed = check(write(tmp_path, files), "in", "--homework", "hw3.toml").stdout
    assert ["It doesn't divide" in part for part in printed.split("ben: Pi")] == [True, False]


def test_a_name_in_the_teachers_call_fails_nobody(tmp_path):
    files = FILES | {"hw3.toml": FILES["hw3.toml"].replace("heads(2)", "heads(coins)"), "in/ana.py": TWO}
    files["in/ben.py"] = two((RETURN_PI, "return 4 * hit / darts"))
    printed = check(write(tmp_path, files), "in", "--homework", "hw3.toml").stdout
    assert re.findall(r"(?m)^(ana|ben) +(\S+) +(\S+)", printed) == [("ana", "?", "3"), ("ben", "?", "0")]
    assert "in the call itself, name 'coins' is not defined" in printed


def test_numpys_seeds_repeat_within_a_run_and_drawings_dont_pile_up(tmp_path):
    draws = {
        "new": "np.random.default_rng(seed=1).random(200)",
        "old": "np.random.RandomState(1).rand(200)",
        "bits": "np.random.Generator(np.random.PCG64(1)).random(200)",
        "imported_bits": "np.random.default_rng(MT19937(seed=1)).random(200)",
        "keyed_bits": "np.random.Generator(np.random.Philox(key=1)).random(200)",
        "again": "OLD.seed(1) or OLD.rand(200)",
        "new_again": "(it := np.random.RandomState()).seed(1) or it.rand(200)",
        "in_scipy": "stats.uniform.rvs(size=200, random_state=np.random.default_rng(1))",
        "passed": "[np.random.default_rng(RNG).random() for _ in range(200)]",
        "plots": "plt.figure() and len(plt.get_fignums()) // 25 + RNG.random(200)",
        "loop_new": "[np.random.default_rng(1).random() for _ in range(200)]",
        "loop_old": "[np.random.seed(1) or np.random.rand() for _ in range(200)]",
        "loop_bits": "[np.random.Generator(np.random.PCG64(1)).random() for _ in range(200)]",
        "loop_again": "[OLD.seed(1) or OLD.rand() for _ in range(200)]",
    }
    start = "import numpy as np, matplotlib.pyplot as plt, time\nfrom scipy import stats\n"
    start += "from numpy.random import MT19937\nRNG, OLD = np.random.default_rng(2), np.random.RandomState(2)\n"
    # Each call takes 10 ms, so that a batch has at most 20 of them.
    start += "def mean():\n  end = time.process_time() + 0.01\n  while time.process_time() < end: pass\n"
    files = {f"in/{name}.py": f"{start}  return np.mean({it})" for name, it in draws.items()}
    files["hw.toml"] = '[[question]]\ncall = "mean()"\nnear = 0.5\nwithin = 0.06'
    printed = check(write(tmp_path, files), "in", "--homework", "hw.toml", "--csv", "marks.csv").stdout
    points = {row["Student"]: row["Total"] for row in saved_rows(tmp_path / "marks.csv")}
    assert points == {name: "0" if name.startswith("loop") else "1" for name in draws}, printed
    assert "Every run gave the same" not in printed


@pytest.mark.parametrize("saved", SAVED_IN_WINDOWS_1252)
def test_a_script_in_another_encoding_is_undecided_unless_it_says_which(tmp_path, saved):
    write(tmp_path, FILES | {"in/ana.py": saved, "in/ben.py": b"# coding: cp1252\n" + saved})
    printed = check(tmp_path, "in", "--homework", "hw3.toml").stdout
    assert re.findall(r"(?m)^(ana|ben) +(\S+) +(\S+)", printed) == [("ana", "?", "?"), ("ben", "2", "3")]
    assert "Is it saved as plain text, in UTF-8?" in printed


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("chase", {"a.py": student_programs.RIGHT, "b.py": student_pictures.RIGHT}),
        ("race", {"a.py": student_races.RIGHT}),
        ("strife", {"a.py": student_lives.RIGHT}),
        ("coins", {"a.py": TWO}),
    ],
)
def test_each_shipped_homework_passes_a_right_answer(tmp_path, name, files):
    write(tmp_path / "ana", files)
    result = check(tmp_path, ".", "--homework", SHIPPED / f"{name}.toml")
    assert (result.returncode, "Marked in full: 1 of 1 student." in result.stdout) == (0, True), result.stdout


@pytest.mark.parametrize(
    ("printed", "words", "answer"),
    [
        (["3.14"], [], 3.14),
        (["Pi is about 3.14."], [], 3.14),
        (["For 23 people: 50.7%"], [], 0.507),
        (["23 tosses gave 23 heads"], [], 23),
        (["1 head", "2 heads"], [], 2),
        (["There is 1 match", "There are 2 matches"], [], 2),
        (["Final: -$5,000"], [], -5000),
        (["d6 says 11/40"], [], 0.275),
        (["2.5e-05"], [], 0.000025),
        (["It is Heads!"], ["heads", "tails"], "heads"),
        (["True"], ["escaped", "captured"], "true"),
        (["3.14 (off by 0.002)"], [], None),
        (["3,14"], [], None),
        (["1 in 6"], [], None),
        (["You lost $5"], [], None),
        (["You won 5", "You gave away 5"], [], None),
        (["Done"], [], None),
        (["Heads or tails? Tails"], ["heads", "tails"], None),
        (["It has not escaped"], ["escaped", "captured"], None),
    ],
)
def test_a_printed_answer_is_read_only_if_it_is_unambiguous(printed, words, answer):
    reader = Reader("play(23)", words, is_a_chance=True)
    try:
        read = [*map(reader.answer_in, printed)][-1]
    except Unanswerable:
        read = None
    assert (read if words or read is None else float(read)) == answer


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["hw3.toml"], "put --homework in front of it"),
        (["--gradebook", "heads.csv"], "--gradebook needs --homework"),
        (["--homework", "hw3.toml", "--set", "exit=9"], "--set belongs in the homework's file"),
        (["--homework", "hw3.toml", "--call", "heads(3)"], "--call 'Ana: play(1)' --question 'Coins'"),
        (["--homework", "hw3.toml", "--call", "a: f()", "--question", "pie"], "that has a call: Coins, Pi."),
        (["--homework", "hw3.toml", "--csv", "heads.csv"], "would write over the key"),
        (["--homework", "hw3.toml", "--gradebook", "heads.csv"], "doesn't have the columns of Canvas's"),
    ],
)
def test_bad_usage_is_named_before_anything_runs(tmp_path, arguments, message):
    result = check(write(tmp_path, FILES | {"a.py": TWO}), "a.py", *arguments)
    assert (result.returncode, result.stdout, message in result.stderr) == (2, "", True), result.stderr
