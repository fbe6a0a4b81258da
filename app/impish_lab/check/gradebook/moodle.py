"""Moodle's grading worksheet and its gradebook.

The worksheet's rules are those of mod/assign/gradingtable.php and mod/assign/feedback/offline, and the gradebook's
those of grade/export/txt and grade/import/csv. Headers are in the teacher's language, so columns are also found by
what they hold.
"""

import re

from .book import Gradebook, Student
from .sheet import AFRESH, Sheet, digits_in, number_in, plain

PARTICIPANT = re.compile(r"(\D+)([0-9]+)")
NO = re.compile(r"no|non|não|nein|nee|nej|nei|nie|ne|nem|ei|hayır|нет|ні|όχι|لا|否|いいえ")
ITEM = re.compile(r"(?s)(.+) \(([^()]+)\)")
# Any other word before a colon may be part of the title, or name a quiz.
ASSIGNMENT = re.compile(r"(?i)^(Assignment|Aufgabe|Devoir|Tarea|Tarefa|Trabalho|Compito|Opdracht|Задание)\s?: ")
EXPORTED = "Last downloaded from this course"
HOW_TO_IMPORT_A_WORKSHEET = (
    "In Moodle, open the assignment's submissions and choose Upload grading worksheet, before you upload any feedback. "
    'If it skips marks as modified more recently, though nobody has changed them, tick "Allow updating records".'
)


def is_worksheet(sheet: Sheet) -> bool:
    if sheet.place("Identifier") is not None:
        return sheet.place("Grade", "Status") is not None
    first = [cell.strip() for cell in sheet.rows[0].cells if cell.strip()] if sheet.rows else []
    return (
        len(first) > 4
        and sum(map(bool, sheet.head)) >= len(first)
        and bool(PARTICIPANT.fullmatch(first[0]))
        # The time of the last change.
        and any(re.search(r"^-$|\d:\d\d", cell) for cell in first)
        and not is_export(sheet)
    )


def columns_of_marks(sheet: Sheet) -> tuple[int, int]:
    """The places of the marks and of their maximum."""
    if sheet.place("Identifier") is not None:
        sheet.needed("Last modified (grade)")
        if sheet.place("Scale") is None:
            return sheet.needed("Grade"), sheet.needed("Maximum grade")
    else:
        # The maximum is the last number that every row has, and the marks come just before it.
        for place in range(len(sheet.head) - 3, 2, -1):
            maximums = {number_in(row.cells[place]) for row in sheet.rows}
            marks = [row.cells[place - 1] for row in sheet.rows if row.cells[place - 1].strip()]
            if len(maximums) == 1 and None not in maximums and None not in map(number_in, marks):
                return place - 1, place
    raise ValueError(
        "it has no maximum grade, as when an assignment is marked on a scale. "
        "In the assignment's settings, set the grade's type to Point, and download the worksheet again"
    )


def worksheet(sheet: Sheet) -> Gradebook:
    is_english = sheet.place("Identifier") is not None
    ids = sheet.needed("Identifier") if is_english else 0
    participants = []
    for row in sheet.rows:
        row.cells[ids] = row.cells[ids].strip()
        if not (found := PARTICIPANT.fullmatch(row.cells[ids])):
            raise ValueError(f"on line {row.line}, '{row.cells[ids]}' is not a participant's number. {AFRESH}")
        participants.append(found)
    marks, maximums = columns_of_marks(sheet)
    # An anonymous worksheet has no names.
    names = sheet.place("Full name") if is_english else 1 if marks > 2 else None
    locks = [sheet.place("Grade can be changed")] if is_english else [maximums + 1, maximums + 2]
    maximum = number_in(sheet.rows[0].cells[maximums])
    students = []
    for row, found in zip(sheet.rows, participants, strict=True):
        if maximum is None or number_in(row.cells[maximums]) != maximum:
            raise ValueError(f"on line {row.line}, '{row.cells[maximums]}' can't be the maximum grade. {AFRESH}")
        is_locked = any(NO.fullmatch(plain(row.cells[place])) for place in locks if place is not None)
        name = row.cells[ids if names is None else names].strip()
        students.append(Student(row, name, found[2], "has a grade that Moodle won't let you change" * is_locked))
    kept, anonymous = list(range(len(sheet.head))), participants[0][1]
    return Gradebook([sheet.head], students, marks, kept, maximum, HOW_TO_IMPORT_A_WORKSHEET, "Moodle", anonymous)


def is_export(sheet: Sheet) -> bool:
    if sheet.place("First name", "Last name", "Surname") is not None:
        return any(map(ITEM.fullmatch, sheet.head))
    first = [cell.strip() for cell in sheet.rows[0].cells if cell.strip()] if sheet.rows else []
    # The last cell is the time of the export, in seconds.
    return len(first) > 3 and len(digits_in(first[-1])) == 10 and any(map(ITEM.fullmatch, sheet.head[2:]))


def export(sheet: Sheet, title: str, column: str | None) -> Gradebook:
    items = {place: found for place, name in enumerate(sheet.head) if (found := ITEM.fullmatch(name))}
    titles = {
        place: [found[1], ASSIGNMENT.sub("", found[1])]
        for place, found in items.items()
        if plain(found[2]) not in ("percentage", "letter", "feedback")
    }
    if not titles:
        raise ValueError("it has no column of points. Export it again with the display type Real ticked")
    marks = sheet.column_for(titles, title, column)
    if sheet.place("First name", "Last name", "Surname") is None:
        names, exported = [0, 1], len(sheet.head) - 1
    else:
        names = [sheet.needed("First name"), sheet.needed("Last name" if sheet.place("Surname") is None else "Surname")]
        exported = sheet.needed(EXPORTED)
    about = [place for place in range(len(sheet.head)) if place not in (*items, exported)]
    # The importer needs something other than a name to know each student by.
    emails = [place for place in about if all("@" in row.cells[place] for row in sheet.rows)]
    students = []
    for row in sheet.rows:
        name, time = " ".join(row.cells[place].strip() for place in names).strip(), row.cells[exported]
        # Moodle would give the marks in a row of totals to the student above it.
        if sum(bool(row.cells[place].strip()) for place in about) < 2:
            raise ValueError(f"on line {row.line}, '{name}' is not a student's row. {AFRESH}")
        row.cells[exported] = digits_in(time)
        if len(row.cells[exported]) != 10:
            raise ValueError(f"on line {row.line}, Moodle would refuse '{time}' as the time of the export. {AFRESH}")
        students.append(Student(row, name, row.cells[emails[0]].strip() if emails else f"line {row.line}"))
    known_by = f"'{sheet.head[emails[0]]}' to useremail" if emails else "the students' ID numbers or user names"
    how_to_import = (
        f"In Moodle, open Grades, Import, CSV file. Map {known_by}, and '{sheet.head[marks]}' to its grade item. "
        "The copy has no other item's marks."
    )
    # The time of the export stays, since Moodle uses it to protect newer marks.
    return Gradebook([sheet.head], students, marks, [*about, marks, exported], None, how_to_import)
