"""./lab check on a class's download, as each course site makes it."""

import zipfile
from pathlib import Path

import pytest
from marking import check, saved_rows, write, zipped
from student_programs import RIGHT, notebook, program

from impish_lab.check import command, download
from impish_lab.check.homework import from_options
from impish_lab.messages import LabError
from impish_lab.places import NOTEBOOKS

WRONG = program(("return True", "return False"))
GRADESCOPE = """\
submission_11:
  :submitters:
  - :name: Ana Lima
    :sid: '1'
  :created_at: 2026-01-31 09:00:00.000000000 Z
  :history: !ruby/object:Unknown {}
submission_12:
  :submitters:
  - :name: Ben Okafor
  - :name: Zoë Ng
submission_13:
  :submitters:
  - :name: "No"
"""
ATTEMPT = "Lab_3 chase_{}_attempt_2026-01-31-09-00-0{}"
# Each layout has its files, and then each hand-in's student and number of files.
LAYOUTS = {
    "canvas": (
        ["limaana_123_456_ChaseSimple-1.py", "limaana_123_457_util.py", "okaforben_LATE_124_458_my_chase_2.py"],
        [("limaana", 2), ("okaforben", 1)],
    ),
    "canvas, odd names": (["o_brien_13_503_a.py", "zed/chase_2026_01_final.py"], [("o_brien", 1), ("zed", 1)]),
    "moodle": (
        ["Ana Lima_12_assignsubmission_file/a.py", "Ana Lima_13_assignsubmission_file_/src/a.py"],
        [("Ana Lima (12)", 1), ("Ana Lima (13)", 1)],
    ),
    "flat moodle": (
        [
            "Zoë Ng_12_assignsubmission_file_a.py",
            "Zoë Ng_12_assignsubmission_onlinetext_onlinetext.html",
            "Ben_13_assignsubmission_file_b_1.py",
        ],
        [("Ben", 1), ("Zoë Ng", 2)],
    ),
    "blackboard": (
        [ATTEMPT.format(*who) + end for who in (("al1", 0), ("al1", 1), ("bo2", 0)) for end in (".txt", "_a_b.py")],
        [("al1", 2), ("al1", 2), ("bo2", 2)],
    ),
    "gradescope": (
        ["export/submission_metadata.yml", "export/submission_11/a.py", "export/submission_12/a.py"],
        [("Ana Lima", 1), ("Ben Okafor and Zoë Ng", 1), ("No", 0)],
    ),
    "folders": (
        ["class/ana/src/a.py", "class/ana/docs/a.pdf", "class/ben/a.py", "class/ben/a (1).py"],
        [("ana", 2), ("ben/a (1)", 1), ("ben/a", 1)],
    ),
    "blackboard, underscores": (
        [ATTEMPT.format(who, 0) + "_a.py" for who in ("x_lee", "y_lee")],
        [("x_lee", 1), ("y_lee", 1)],
    ),
    "brightspace": (
        [
            "397063-2557369 - First Last - Sep 24, 2026 926 PM/a.py",
            "397063-2557369 - First Last - Sep 25, 2026 1001 AM/a.py",
            "397064-2557369 - Mary-Jo Ng - Sep 24, 2026 930 PM/a.py",
            "index.html",
        ],
        [("First Last", 1), ("First Last", 1), ("Mary-Jo Ng", 1)],
    ),
    "names like canvas's": (
        ["cs_101_2026_ana.py", "cs_101_2026_ben.py"],
        [("cs_101_2026_ana", 1), ("cs_101_2026_ben", 1)],
    ),
    "folders beside data": (
        ["lab3/a/h.py", "lab3/b/h.py", "lab3/c/h.py", "lab3/data/speeds.txt"],
        [("a", 1), ("b", 1), ("c", 1)],
    ),
    "files beside old": (
        ["Lab 3/A.py", "Lab 3/B.py", "Lab 3/C.py", "Lab 3/old/notes.txt"],
        [("A", 1), ("B", 1), ("C", 1)],
    ),
    "periods": (
        ["period1/a.py", "period1/b.py", "period2/c.py", "period2/d.py"],
        [(it, 1) for it in "abcd"],
    ),
    "people's names": (
        [
            "Room 9/Ana Lima.py",
            "Room 9/Bo Kim.pdf",
            "late/cy.py",
            "late/di.pdf",
            "ed/Chase Simple.py",
            "ed/Lab Report.pdf",
        ],
        [("Ana Lima", 1), ("Bo Kim", 1), ("ed", 2), ("cy", 1), ("di", 1)],
    ),
    "groups of files": (
        ["mon/a.py", "mon/b.py", "tue/a.py", "tue/d.py"],
        [(it, 1) for it in ["mon/a", "mon/b", "tue/a", "tue/d"]],
    ),
    "sections": (
        ["mon/ana/a.py", "mon/ben/a.py", "tue/cy/a.py", "tue/di/a.py"],
        [(it, 1) for it in ["ana", "ben", "cy", "di"]],
    ),
    "loose": (["ChaseSimple (1).py", "ChaseSimple.py"], [("ChaseSimple (1)", 1), ("ChaseSimple", 1)]),
}
LITTER = ["__MACOSX/ana/._a.py", ".DS_Store", ".ipynb_checkpoints/a-checkpoint.ipynb"]


def files_in(path, tmp_path):
    return download.Download(tmp_path, set()).files_in(path)


@pytest.mark.parametrize("pack", [write, zipped])
@pytest.mark.parametrize("site", LAYOUTS)
def test_each_student_is_named_as_the_site_names_them(tmp_path, site, pack):
    names, expected = LAYOUTS[site]
    texts = {".yml": GRADESCOPE, ".py": RIGHT}
    files = {name: texts.get(Path(name).suffix, "Hello") for name in names + LITTER}
    path = pack(tmp_path / ("all" if pack is write else "all.zip"), files)
    chase = from_options(None, [], [], [], []).tasks
    hand_ins = command.collect([path], download.Download(tmp_path, set()), chase, by_folder=False)
    assert [(each.student, len(each.files)) for each in hand_ins] == expected
    assert len({each.identity for each in hand_ins}) == len({student for student, _ in expected})


def test_two_programs_in_a_folder_are_one_students_only_if_the_teacher_says_so(tmp_path):
    write(tmp_path, {"ana/first.py": WRONG, "ana/second.py": RIGHT, "ben/a.py": WRONG})
    apart = check(tmp_path, ".")
    assert (apart.stdout.endswith("Passed: 1 of 3 students. Failed: 2.\n"), "--by-folder" in apart.stderr) == (
        True,
        True,
    )
    assert "Passed: 1 of 2 students. Failed: 1. Of their 3 attempts" in check(tmp_path, ".", "--by-folder").stdout


def test_a_module_that_was_uploaded_later_is_no_attempt(tmp_path):
    upload = "397065-2557369 - Bo Kim - Jan 31, 2026 90{} AM/{}.py"
    main = program(("import random", "import helper as random"))
    write(tmp_path, {upload.format(0, "chase"): main, upload.format(1, "helper"): "from random import *"})
    assert check(tmp_path, ".").stdout.endswith("Passed: 1 of 1 student. Failed: 0.\n")


@pytest.mark.parametrize("pages", ["pages", "."])
def test_what_an_earlier_check_saved_is_no_student(tmp_path, pages):
    check(write(tmp_path, {"ana.py": RIGHT}), "ana.py", "--csv", "out.csv", "--feedback", pages)
    assert check(tmp_path, ".").stdout.endswith("Passed: 1 of 1 student. Failed: 0.\n")


def test_a_notebook_needs_no_extension(tmp_path):
    write(tmp_path, {"ana/Lab 3": notebook(RIGHT), "ben/Lab 3.1": notebook(RIGHT), "ben/notes": "Hello"})
    assert check(tmp_path, ".").stdout.endswith("Passed: 2 of 2 students. Failed: 0.\n")


def test_everyone_in_a_download_gets_a_row(tmp_path):
    inner = zipped(tmp_path / "inner.zip", {"work\\dice.py": "from random import *", "work\\run.py": RIGHT})
    files = {
        "ana_101_201_lab3-1.ipynb": notebook(program(("import random", "import dice as random"))),
        "ana_101_202_dice-2.py": "from random import *",
        "ben_LATE_102_203_chase.docx": "PK",
        "cy_103_204_photo.JPG": "JFIF",
        "di_104_205_first.py": WRONG,
        "di_104_206_second.py": RIGHT,
        "ed_105_207_work.zip": inner.read_bytes(),
        "flo_106_208_work.zip": "cut short",
        "gus_107_209_chase.ipynb": "{",
        "=1+1/chase.py": WRONG,
        "hal/": "",
    }
    result = check(tmp_path, zipped(tmp_path / "class.zip", files).name, "--csv", "marks.csv")
    expected = [
        ("ana", "pass", "level golem"),
        ("ben", "undecided", "chase.docx is a Word file"),
        ("cy", "undecided", "photo.JPG is a picture"),
        ("di", "fail", "caught whatever"),
        ("di", "pass", "level golem"),
        ("ed", "pass", "level golem"),
        ("flo", "undecided", "work.zip is a zip that can't be opened"),
        ("gus", "undecided", "not a notebook that Jupyter could open"),
        ("'=1+1", "fail", "caught whatever"),
        ("hal", "undecided", "hal is empty"),
    ]
    for saved, (student, verdict, words) in zip(saved_rows(tmp_path / "marks.csv"), expected, strict=True):
        assert (saved["Student"], saved["Result"], words in " ".join(saved.values())) == (student, verdict, True), saved
    assert result.stdout.splitlines()[-1].startswith("Passed: 3 of 9 students. Failed: 1. Undecided: 5.")


def test_neither_paperwork_nor_our_model_answer_changes_the_count(tmp_path):
    ours = (NOTEBOOKS / "ChaseSimple.py").read_text()
    write(tmp_path, {"README.txt": "Hello", "ana/mine.py": WRONG, "ana/ChaseSimple.py": ours, "ben/a.py": RIGHT})
    result = check(tmp_path, ".")
    assert "Passed: 1 of 2 students." in result.stdout
    assert "Skipped what doesn't look like a student's work: README.txt." in result.stderr


@pytest.mark.parametrize("name", ["../out.py", "a/../../out.py", "..\\out.py", "/out.py"])
def test_a_zip_whose_path_leaves_its_folder_is_refused(tmp_path, name):
    with pytest.raises(LabError, match="leaves its folder"):
        files_in(zipped(tmp_path / "a.zip", {name: RIGHT}), tmp_path)
    assert not list(tmp_path.rglob("out.py"))


def test_a_zip_past_the_size_is_refused_before_it_is_unpacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.py", RIGHT)
        archive.getinfo("a.py").file_size = 2_001 * 10**6
    with pytest.raises(LabError, match="at most 2,000 MB"):
        files_in(tmp_path / "a.zip", tmp_path)
    assert not list(tmp_path.rglob("a.py"))


def test_zips_within_zips_end(tmp_path):
    path = zipped(tmp_path / "a.zip", {"a.py": RIGHT})
    for _ in range(5):
        zipped(path, {"a.zip": path.read_bytes()})
    assert [file.problem for file in files_in(path, tmp_path)] == ["is a zip that is inside more than 3 others"]


def test_two_files_of_one_name_in_a_zip_are_both_kept(tmp_path):
    path = zipped(tmp_path / "a.zip", {"ana/a.py": RIGHT, "ana\\a.py": WRONG})
    assert {file.path.read_text() for file in files_in(path, tmp_path)} == {RIGHT, WRONG}
