"""Filling in a gradebook, and naming feedback. The exports are made up, in the shapes that the sites write."""

import csv
import io
import re
from decimal import Decimal

import pytest

from impish_lab.check import gradebook
from impish_lab.check.gradebook import Score
from impish_lab.check.sites import feedback_name, gradescope_senders, sender_of, senders_of
from impish_lab.messages import LabError

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Homework 30 (70),Homework 3 (71),Current Score (2026),Final Score
,,,,,,,Manual Posting,,
    Points Possible,,,,,,5.00,10.00,(read only),(read only)
"Lima, Ana",101,007,alima,A,shy,4.00,,80.00,26.67
"Ng, Zoë",102,008,zng,A,,5.00,6.50,76.67,76.67
"O'Brien, Mary-Jo",103,009,mob,B,,,EX,,0.00
"Okafor, Ben",104,010,bok,B,,3.00,2.25,35.00,35.00
"Student, Test",105,,5f2b,A and B,,,,,0.00
"""
WORKSHEET = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 11","Ana Lima",al@example.org,Submitted,,10.00,Yes,"Monday, 2 March 2026, 9:00 AM",-,
"Participant 12","Zoë Ng",zn@example.org,Graded,6.50,10.00,Yes,-,"Monday, 2 March 2026, 9:30 AM"," Say ""why"";
twice "
"Participant 13","Ben Okafor",bo@example.org,Graded,2.25,10.00,No,-,"Monday, 2 March 2026, 9:31 AM",
"""
GERMAN_WORKSHEET = """\
ID,"Vollständiger Name",Matrikelnummer,Status,Bewertung,Bestwertung,"Bewertung kann geändert werden",\
"Zuletzt geändert (Abgabe)","Zuletzt geändert (Bewertung)","Feedback als Kommentar"
Teilnehmer/in11,"Ana Lima",501,Abgegeben,,"20,00",Ja,"Montag, 2. März 2026, 09:00",-,
Teilnehmer/in12,"Zoë Ng",502,Bewertet,"6,50","20,00",Nein,-,"Montag, 2. März 2026, 09:30",
"""
EXPORT = """\
"First name","Last name","ID number",Institution,Department,"Email address","Quiz: Homework 3 (Real)",\
"Assignment: Homework 3 (Real)","Assignment: Homework 3 (Percentage)","Assignment: Homework 3 (Feedback)",\
"Course total (Real)","Last downloaded from this course"
Ana,Lima,007,,,al@example.org,4.00,-,-,,4.00,1772442000
Zoë,Ng,008,,,zn@example.org,5.00,6.50,"65.00 %",Good,11.50,1772442000
"""
FRENCH_EXPORT = """\
Prénom,Nom,"Adresse de courriel","Devoir\u00a0: Homework 3 (Brut)","Total du cours (Brut)","Dernier téléchargement"
Ana,Lima,al@example.org,-,-,1772442000
Zoë,Ng,zn@example.org,6.50,6.50,1772442000
"""


def score(name, points):
    """From the name of a file in a download, or of a folder."""
    sender = sender_of(name)
    return Score(sender.name if sender else name, sender, None if points is None else Decimal(points))


@pytest.fixture
def read(tmp_path):
    def read(text, title="Homework 3", column=None):
        (tmp_path / "book.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return gradebook.read(tmp_path / "book.csv", title, column)

    return read


@pytest.fixture
def fill(read):
    def fill(text, points, out_of=10, **options):
        return read(text, **options).filled([score(*it) for it in points.items()], Decimal(out_of))

    return fill


def rows_of(contents, encoding="utf-8-sig"):
    return list(csv.reader(io.StringIO(contents.decode(encoding), newline="")))


def canvas_imports(contents):
    """Each mark by its assignment's and student's IDs. Canvas goes by the places of the first columns."""
    head, points, *rows = rows_of(contents, "utf-8")
    start = re.match(r"(Student|LastName,FirstName),ID,((SIS User ID,)?SIS Login ID,)?Section,", ",".join(head))
    assert start and "Points Possible" in points[0]
    return {
        int(re.search(r"\((\d+)\)$", head[place])[1]): {int(row[head.index("ID")]): row[place] for row in rows}
        for place in range(start[0].count(","), len(head))
    }


def moodle_imports(contents, grade="Grade", participant="Participant "):
    """Each mark by its participant. Moodle cuts off the word by its length, and skips an empty mark."""
    head, *rows = rows_of(contents)
    assert {len(row) for row in rows} == {len(head)}
    return {int(row[0][len(participant) :]): float(mark) for row in rows if (mark := row[head.index(grade)])}


def test_canvas_gets_only_this_assignment(fill):
    contents, notes = fill(
        CANVAS,
        {
            "limaana_101_900_a.py": "9.5",
            "ngzoë_LATE_102_901_a.py": 0,
            "obrienmaryjo_103_902_a.py": 10,
            "diazcy_106_903_a.py": 4,
        },
    )
    assert contents.decode().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Homework 3 (71)",
        "    Points Possible,,,,,10",
        '"Lima, Ana",101,007,alima,A,9.5',
        '"Ng, Zoë",102,008,zng,A,0',
        '"O\'Brien, Mary-Jo",103,009,mob,B,EX',
        '"Okafor, Ben",104,010,bok,B,2.25',
        '"Student, Test",105,,5f2b,A and B,',
    ]
    assert notes[:-1] == [
        "diazcy handed in work, but is not in the gradebook.",
        "Ben Okafor is in the gradebook, but no hand-in was matched to them.",
        "Zoë Ng's mark of 6.5 is replaced by 0.",
        "Mary-Jo O'Brien is excused, so no mark was filled in.",
    ]
    assert notes[-1].startswith("In Canvas, open Grades and choose Import.")


def test_canvas_with_names_in_two_columns(fill):
    text = "\ufeffLastName,FirstName,ID,SIS Login ID,Section,Homework 3 (71)\nPoints Possible,,,,,10\nLima,Ana,1,a,A,\n"
    assert canvas_imports(fill(text, {"Ana Lima": 7})[0]) == {71: {1: "7"}}


def test_an_undecided_or_unassigned_student_keeps_their_cell(fill):
    contents, notes = fill(CANVAS.replace("EX", "N/A"), {"Zoë Ng": None, "Mary-Jo O'Brien": 3, "Ben Okafor": "2.25"})
    assert canvas_imports(contents) == {71: {101: "", 102: "6.5", 103: "N/A", 104: "2.25", 105: ""}}
    assert notes[1:-1] == [
        "Zoë Ng has an undecided question, so no mark was filled in.",
        "Mary-Jo O'Brien is not assigned this homework, so no mark was filled in.",
    ]


def test_marks_are_scaled(fill):
    contents, notes = fill(CANVAS.replace("10.00", '"1,000.00"'), {"Ana Lima": 2, "Zoë Ng": 3}, out_of=3)
    assert canvas_imports(contents)[71].items() >= {101: "666.67", 102: "1000"}.items()
    assert "The marks are scaled from 3 points to the site's 1000." in notes


def test_rounding_stays_within_the_maximum(fill):
    assert moodle_imports(fill(WORKSHEET.replace("10.00", "6.667"), {"Ana Lima": 10})[0])[11] == 6.667


@pytest.mark.parametrize(
    "name",
    ["obrien_mary_jo", "MaryJo O’Brien", "O'BRIEN, Mary-Jo", "mary jo o brien", "Märy-Jø Obrien", "maryjoobrien"],
)
def test_a_name_fits_however_it_is_spelled(fill, name):
    assert canvas_imports(fill(CANVAS.replace("EX", ""), {name: 7})[0])[71][103] == "7"


@pytest.mark.parametrize("name", ["Ana", "Ana Li", "Ana Lima Costa", "Nia Alma", "___"])
def test_a_name_that_is_only_near_gets_no_mark(fill, name):
    notes = fill(CANVAS, {name: 7})[1]
    assert notes[0] == f"{name} handed in work, but is not in the gradebook."
    assert notes[-1] == "No mark was filled in, so the copy has nothing to import."


def test_namesakes_are_told_apart_only_by_id(fill):
    text = CANVAS.replace("Okafor, Ben", "Lima, Ana")
    contents, notes = fill(text, {"ana_lima": 7, "limaana_104_900_a.py": 8})
    assert canvas_imports(contents)[71].items() >= {101: "", 104: "8"}.items()
    assert "ana_lima fits several students (Ana Lima (101); Ana Lima (104)), so enter that mark yourself." in notes


@pytest.mark.parametrize(
    "names", [("ana_lima", "Lima Ana"), ("Ana Lima/a", "Ana Lima/b"), ("Ana Lima (1)", "Ana Lima")]
)
def test_two_hand_ins_for_one_student_get_no_mark(fill, names):
    contents, notes = fill(CANVAS, dict.fromkeys(names, 7))
    assert canvas_imports(contents)[71][101] == ""
    assert notes[:2] == [
        f"{it} is one of several hand-ins that fit Ana Lima, so enter the mark yourself." for it in names
    ]


def test_canvas_goes_by_id_after_a_change_of_name(fill):
    contents, _ = fill(CANVAS, {"costaana_101_900_a.py": 7, "teamred_104_901_a.py": 8})
    assert canvas_imports(contents)[71].items() >= {101: "7", 104: "2.25"}.items()


def test_another_site_s_number_is_no_id(fill):
    contents, _ = fill(CANVAS, {"Ana Lima_104_assignsubmission_file": 7})
    assert canvas_imports(contents)[71].items() >= {101: "7", 104: "2.25"}.items()


@pytest.mark.parametrize("column", ["homework  30", "Homework 30 (70)"])
def test_a_column_can_be_named(fill, column):
    assert list(canvas_imports(fill(CANVAS, {"Ana Lima": 10}, column=column)[0])) == [70]


def test_a_worksheet_changes_only_in_its_marks(fill):
    points = {"Ana Maria Lima_11_assignsubmission_file": "9.5", "Ben Okafor_13_assignsubmission_file": 8}
    contents, notes = fill(WORKSHEET, points)
    assert moodle_imports(contents) == {11: 9.5, 12: 6.5, 13: 2.25}
    assert [row[:4] + row[5:] for row in rows_of(contents)] == [it[:4] + it[5:] for it in rows_of(WORKSHEET.encode())]
    assert notes[:-1] == [
        "Zoë Ng is in the gradebook, but no hand-in was matched to them.",
        "Ben Okafor has a grade that Moodle won't let you change, so no mark was filled in.",
    ]


def test_another_assignment_s_worksheet_gets_no_marks(fill):
    points = {"Ana Costa_11_assignsubmission_file": 1, "Zoë Ng_52_assignsubmission_file": 1}
    contents, notes = fill(WORKSHEET, points)
    assert moodle_imports(contents) == {12: 6.5, 13: 2.25}
    assert notes[0].startswith("Ana Costa's ID, 11, is Ana Lima's in the gradebook, so no mark was filled in. Check")
    assert notes[1].startswith("Zoë Ng's ID, 52, is not in the gradebook, so no mark was filled in. Check")


@pytest.mark.parametrize("has_names", [True, False])
def test_anonymous_marking(fill, has_names):
    text = WORKSHEET if has_names else re.sub(r'(?m)^(Identifier|"Participant \d+"),[^,]+,[^,]+', r"\1", WORKSHEET)
    assert moodle_imports(fill(text, {"Participant_11_assignsubmission_file": 7})[0])[11] == 7


def test_a_worksheet_in_another_language(fill):
    contents, notes = fill(GERMAN_WORKSHEET, {"Ana Lima_11_assignsubmission_file": "4.25", "Zoë Ng": 1})
    assert moodle_imports(contents, "Bewertung", "Teilnehmer/in") == {11: 8.5, 12: 6.5}
    assert "Zoë Ng has a grade that Moodle won't let you change, so no mark was filled in." in notes


def test_moodle_s_gradebook_gets_only_this_item(fill):
    contents, notes = fill(EXPORT, {"Zoe Ng_12_assignsubmission_file": "9.5"})
    assert contents.decode("utf-8-sig").splitlines() == [
        "First name,Last name,ID number,Institution,Department,Email address,Assignment: Homework 3 (Real),"
        "Last downloaded from this course",
        "Ana,Lima,007,,,al@example.org,-,1772442000",
        "Zoë,Ng,008,,,zn@example.org,9.5,1772442000",
    ]
    assert notes[-2].startswith("The marks are out of 10. This export doesn't give the site's maximum")
    assert "Map 'Email address' to useremail, and 'Assignment: Homework 3 (Real)' to its grade item." in notes[-1]


def test_moodle_s_gradebook_in_another_language(fill):
    assert rows_of(fill(FRENCH_EXPORT, {"limaana_1_900_a.py": 7})[0])[1:] == [
        ["Ana", "Lima", "al@example.org", "7", "1772442000"],
        ["Zoë", "Ng", "zn@example.org", "6.5", "1772442000"],
    ]


def saved_again(text, change=lambda row: row, **dialect):
    saved = io.StringIO()
    csv.writer(saved, **dialect).writerows(map(change, rows_of(text.encode())))
    return saved.getvalue()


SAVES = {
    "byte-order mark and quotes": lambda text: "\ufeff" + saved_again(text, quoting=csv.QUOTE_ALL),
    "tabs": lambda text: saved_again(text, delimiter="\t"),
    "semicolons": lambda text: "sep=;\n" + saved_again(text, delimiter=";"),
    "decimal commas": lambda text: re.sub(r"(6|2)\.(50|25)", r"\1,\2", saved_again(text, delimiter=";")),
    "a title and empty rows": lambda text: f"Period 2, spring\n,,,\n\n{text},,,\n\n",
    "empty columns": lambda text: saved_again(text, lambda row: ["", *row, "", ""]),
    "no commas at the ends": lambda text: re.sub(r"(?m),+$", "", text),
    "formatted numbers": lambda text: text.replace("1772442000", '"1,772,442,000"').replace(",101,", ",101.00,"),
    "no last line break": str.rstrip,
}


@pytest.mark.parametrize("save", SAVES)
@pytest.mark.parametrize("text", [CANVAS, WORKSHEET, GERMAN_WORKSHEET, EXPORT, FRENCH_EXPORT], ids=range(5))
def test_a_file_that_was_saved_again_gives_the_same_copy(fill, text, save):
    assert fill(SAVES[save](text), {"Ana Lima": 7}) == fill(text, {"Ana Lima": 7})


FAULTS = [
    (CANVAS.replace("3 (71)", "3 redo (71)"), r"with --column: 'Homework 30 \(70\)', 'Homework 3 redo \(71\)'\. "),
    (CANVAS.replace("Homework 30", "Homework 3"), "fits several columns.*--column"),
    (EXPORT.replace("Assignment:", "Redo:"), "no column for 'Homework 3'"),
    (EXPORT.replace("Quiz:", "Assignment:"), "have one name"),
    (EXPORT.replace("(Real)", "(Letter)"), "display type Real"),
    (EXPORT.replace("1772442000", "1.77E+09"), "line 2, Moodle would refuse '1.77E"),
    (EXPORT.replace("6.50", "Competent"), "line 3, the mark 'Competent' is not a number"),
    (CANVAS.encode("cp1252"), "CSV UTF-8"),
    (CANVAS.encode("utf-16"), "CSV UTF-8"),
    (b"PK\x03\x04\x14\x00", "workbook.*Export CSV"),
    ("", "is empty"),
    (EXPORT + "Total,,,,,,9,6.5,,,15.5,3544884000\n", "line 4, 'Total' is not a student's row"),
    (GERMAN_WORKSHEET + "Summe,,,,6\n", "line 4, 'Summe' is not a participant's number"),
    ("Name,Points\nAna,3\n", "doesn't have the columns"),
    (CANVAS.partition('"')[0], "lists no students"),
    (CANVAS.replace("    Points Possible", ""), "no row of Points Possible"),
    (CANVAS.replace("10.00", "0.00"), "worth no points"),
    (CANVAS.replace("10.00", '"1,000"'), "'1,000', is not a plain number"),
    (CANVAS.replace("Section", "Period"), "no column 'Section'"),
    (CANVAS.replace(",102,", ",1.02E+14,"), r"line 5, 'Ng, Zoë' has '1.02E\+14' in place of Canvas's ID"),
    (CANVAS.replace(",102,", ",101,"), "line 5, the ID 101 comes a second time"),
    (CANVAS.replace('"Lima, Ana"', "Lima, Ana"), "line 4, '26.67' is in a column that has no name"),
    (CANVAS.replace("A and B", '"A and B'), "quotation mark after line 7 is never closed"),
    (WORKSHEET.replace('"Maximum grade"', "Scale"), "on a scale"),
    (GERMAN_WORKSHEET.replace('"20,00"', '"gut\nschlecht"'), "on a scale"),
    (WORKSHEET.replace("Last modified (grade)", "Changed"), r"no column 'Last modified \(grade\)'"),
    (WORKSHEET + "Average,,,,4.4\n", "line 6, 'Average' is not a participant's number"),
]


@pytest.mark.parametrize(("text", "cause"), FAULTS, ids=[cause for _, cause in FAULTS])
def test_a_fault_is_named(read, text, cause):
    with pytest.raises(LabError, match=cause):
        read(text)


def test_a_title_that_canvas_would_skip(read):
    with pytest.raises(LabError, match="imports no column with 'Final Score'"):
        read(CANVAS.replace("Homework 3 ", "Final Score Lab "), "Final Score Lab")


def test_a_missing_file(tmp_path):
    with pytest.raises(LabError, match="No such file"):
        gradebook.read(tmp_path / "none.csv", "Homework 3", None)


@pytest.mark.parametrize(
    ("name", "number", "is_late", "feedback"),
    [
        ("limaana_101_900_my_7_chase.py", "101", False, "limaana_101_900_feedback.html"),
        ("o_brien_LATE_103_902_a.py", "103", True, "o brien_103_902_feedback.html"),
        ("LATE_anon_x7Kp2_903_a.py", "", True, "anon_x7Kp2_903_feedback.html"),
        ("limaana_101_text.html", "101", False, None),
        ("Zoë Ng_12_assignsubmission_onlinetext", "12", False, "Zoë Ng_12_assignsubmission_file_feedback.html"),
        ("..\\~a_7:b_12_assignsubmission_file_", "12", False, "a 7 b_12_assignsubmission_file_feedback.html"),
        ("Lab 3_alima_attempt_2026-01-31-09-00-00_a.py", "alima", False, None),
        ("397063-2557369 - Ana Lima - Jan 31, 2026 900 AM", "397063", False, None),
    ],
)
def test_what_a_name_in_a_download_gives(name, number, is_late, feedback):
    sender = senders_of([name])[name]
    assert (sender.id, sender.is_late, feedback_name(sender)) == (number, is_late, feedback)


def test_gradescope_s_partners_each_get_the_mark(tmp_path, read):
    listing = tmp_path / "submission_metadata.yml"
    listing.write_text("submission_1:\n  :submitters:\n  - :name: Ana Lima\n    :sid: '007'\n  - :name: Ben Okafor\n")
    [sender] = gradescope_senders(listing, "list").values()
    assert (sender.site, sender.id, feedback_name(sender)) == ("Gradescope", "007", None)
    contents, _ = read(CANVAS).filled([Score(sender.name, sender, Decimal(7))], Decimal(10))
    assert canvas_imports(contents)[71].items() >= {101: "7", 104: "7"}.items()
