"""A gradebook's rows and columns, as a site wrote them or a spreadsheet saved them again."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

AFRESH = "Export it again, and give that file unchanged"
# How .xlsx and .ods files begin, and .xls files.
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MOST_ROWS_ABOVE_THE_HEADER = 10


class Row(NamedTuple):
    line: int
    cells: list[str]


def plain(text: str) -> str:
    return " ".join(normalize("NFKC", text).casefold().split())


def number_in(cell: str) -> Decimal | None:
    """The last point or comma is the decimal one, as it is to Canvas. Moodle writes no other."""
    text = plain(cell).replace(" ", "").replace("−", "-").lstrip("'")
    if found := re.fullmatch(r"([-+]?\d{1,9})|([-+]?\d{0,9}(?:[.,]\d{3}){0,2})[.,](\d+)", text):
        return Decimal(found[1] or f"{re.sub('[.,]', '', found[2])}.{found[3]}")
    return None


def digits_in(cell: str) -> str:
    """A whole number without a spreadsheet's formatting, or nothing."""
    found = re.fullmatch(r"([0-9]+|[0-9]{1,3}(?:[., ][0-9]{3})+)(?:[.,]00?)?", plain(cell))
    return re.sub(r"\D", "", found[1]) if found else ""


@dataclass
class Sheet:
    head: list[str]
    rows: list[Row]

    def place(self, *names: str) -> int | None:
        wanted = set(map(plain, names))
        return next((place for place, name in enumerate(self.head) if plain(name) in wanted), None)

    def needed(self, name: str) -> int:
        """The place of a column that the importer looks for, which gets back its exact name."""
        if (place := self.place(name)) is None:
            raise ValueError(f"it has no column '{name}', which the site needs. {AFRESH}")
        self.head[place] = name
        return place

    def tidied(self) -> "Sheet":
        """With only the columns that have names, and a cell for each of them in every row."""
        named = [place for place, name in enumerate(self.head) if name]
        rows = []
        for line, cells in self.rows:
            if stray := [cell for place, cell in enumerate(cells) if cell.strip() and place not in named]:
                raise ValueError(f"on line {line}, '{stray[0][:40]}' is in a column that has no name. {AFRESH}")
            rows.append(Row(line, [cells[place] if place < len(cells) else "" for place in named]))
        if not rows:
            raise ValueError("it lists no students. Export it again with the whole class shown")
        return Sheet([self.head[place] for place in named], rows)

    def column_for(self, names: dict[int, list[str]], title: str, column: str | None) -> int:
        """`names` has what each assignment's column may be called, besides its header."""
        wanted = title if column is None else column
        fits = [place for place in names if plain(wanted) in map(plain, [self.head[place], *names[place]])]
        if len(fits) == 1:
            return fits[0]
        listed = ", ".join(f"'{self.head[place]}'" for place in fits or names)
        if len({plain(self.head[place]) for place in fits}) == 1:
            raise ValueError(f"its columns {listed} have one name. Export it again with only the one to fill")
        if fits:
            raise ValueError(f"'{wanted}' fits several columns: {listed}. Give the whole name of one with --column")
        raise ValueError(
            f"it has no column for '{wanted}'. Give one of these with --column: {listed}. "
            "If the assignment is not among them, add it on the site and export again"
        )


def sheets_in(path: Path) -> Iterator[Sheet]:
    """Each way to read the file: with each delimiter, and with each of the first rows as the header."""
    contents = path.read_bytes()
    if contents.startswith(WORKBOOKS):
        raise ValueError('it is a workbook or a zip. Export CSV from the site, which Moodle calls "Plain text file"')
    try:
        text = contents.decode("utf-8-sig")
    except UnicodeError:
        raise ValueError('it is not in UTF-8. In a spreadsheet, save it as "CSV UTF-8"') from None
    if not text.strip():
        raise ValueError(f"it is empty. {AFRESH}")
    # A cell of Moodle's worksheet may hold a student's whole essay.
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    for delimiter in ",;\t":
        reader = csv.reader(io.StringIO(f"{text}\n\0", newline=""), delimiter=delimiter, skipinitialspace=True)
        *rows, last = [Row(reader.line_num, cells) for cells in reader if "".join(cells).strip()]
        # A quote that is never closed takes in all the rows after it, and so the mark that was put at the end.
        if last.cells != ["\0"]:
            if len(rows) > 1 and len(rows[-1].cells) > 3:
                raise ValueError(f"a quotation mark after line {rows[-1].line} is never closed. {AFRESH}")
            continue
        for place, row in enumerate(rows[: MOST_ROWS_ABOVE_THE_HEADER + 1]):
            yield Sheet([name.strip() for name in row.cells], rows[place + 1 :])
