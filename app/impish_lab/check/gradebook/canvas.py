"""Canvas's gradebook, by the rules of its lib/gradebook_exporter.rb and lib/gradebook_importer.rb."""

import re

from .book import Gradebook, Student, shown
from .sheet import AFRESH, Sheet, digits_in, number_in, plain

BARS = {"ex": "is excused", "n/a": "is not assigned this homework"}
# The importer takes any column with these words for a total, and skips it.
TOTAL = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade)")
HOW_TO_IMPORT = (
    "In Canvas, open Grades and choose Import. The copy has only this assignment's column. "
    "Import it before you change any of its marks in Canvas, or it will change them back."
)


def is_export(sheet: Sheet) -> bool:
    return sheet.place("Student", "LastName") is not None and sheet.place("ID", "SIS Login ID") is not None


def export(sheet: Sheet, title: str, column: str | None) -> Gradebook:
    names = [sheet.needed(it) for it in (["LastName", "FirstName"] if sheet.place("Student") is None else ["Student"])]
    ids, section = sheet.needed("ID"), sheet.needed("Section")
    # The importer knows the first of these only if the second follows it.
    logins = [sheet.needed(it) for it in ("SIS User ID", "SIS Login ID") if sheet.place(it) is not None]
    logins = [] if sheet.place("SIS Login ID") is None else logins
    points = next((row.cells for row in sheet.rows if plain(row.cells[names[0]]) == "points possible"), None)
    if points is None:
        raise ValueError(f"it has no row of Points Possible. {AFRESH}")
    titles = {
        place: [found[1]]
        for place, name in enumerate(sheet.head)
        # A total's header may end in a year, but its points are "(read only)".
        if (found := re.fullmatch(r"(?s)(.*)\(\d+\)", name)) and not points[place].strip().startswith("(")
    }
    if not titles:
        raise ValueError("it has no assignment's column. Publish the assignment in Canvas, and export again")
    marks = sheet.column_for(titles, title, column)
    if found := TOTAL.search(sheet.head[marks]):
        raise ValueError(f"Canvas imports no column with '{found[0]}' in its name. Rename it there, and export again")
    # Canvas writes two decimals, so 1,000 is a spreadsheet's work, and may mean 1 or 1000.
    maximum = number_in(points[marks].strip() or "0")
    if maximum is None or re.fullmatch(r"\d{1,3}[.,]\d{3}", points[marks].strip()):
        raise ValueError(f"the assignment's Points Possible, '{points[marks]}', is not a plain number. {AFRESH}")
    students = []
    for row in sheet.rows:
        name = " ".join(" ".join(row.cells[place] for place in reversed(names)).split())
        number = row.cells[ids].strip()
        # The row that says how marks are posted has neither.
        if row.cells is points or not (name or number):
            continue
        if not digits_in(number):
            raise ValueError(f"on line {row.line}, '{name}' has '{number}' in place of Canvas's ID. {AFRESH}")
        row.cells[ids] = number = digits_in(number)
        name = " ".join(reversed(name.split(", ", 1)))
        bar = BARS.get(plain(row.cells[marks]), "")
        students.append(Student(row, name, number, bar, is_expected=plain(name) != "test student"))
    if {student.bar for student in students} == {BARS["n/a"]}:
        raise ValueError(
            "every mark for the assignment is N/A. In Canvas, assign it to the class, or post its marks if it is "
            "anonymous, and export again"
        )
    points[names[0]], points[marks] = "    Points Possible", shown(maximum)
    # Canvas would put back every other column's marks and notes as they were at the export, over any newer ones.
    kept = [*names, ids, *logins, section, marks]
    # After a byte-order mark, the importer doesn't know LastName.
    return Gradebook(
        [sheet.head, points], students, marks, kept, maximum, HOW_TO_IMPORT, "Canvas", has_byte_order_mark=False
    )
