"""Matches scores to a gradebook's students, and writes the copy."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from ..judge import printable
from ..sites import Sender
from .names import may_be_one_person, spellings, words
from .sheet import AFRESH, Row, number_in

NO_MARK = ("", "-", "'-")


class Score(NamedTuple):
    # The name in the report: the site's, or a folder's or a file's.
    student: str
    sender: Sender | None
    # None if some question is undecided.
    points: Decimal | None


@dataclass(eq=False)
class Student:
    row: Row
    name: str
    # What tells two students of one name apart.
    id: str
    # Why the site must not be sent a mark, as in "is excused".
    bar: str = ""
    # Whether it is odd for them to have handed in nothing.
    is_expected: bool = True


def shown(number: Decimal) -> str:
    return f"{number.normalize():f}"


def one_for_each_student(scores: list[Score]) -> Iterator[Score]:
    """Gradescope names every partner in a hand-in."""
    for score in scores:
        if score.sender and score.sender.site == "Gradescope" and " and " in score.sender.name:
            for name in score.sender.name.split(" and "):
                yield Score(name, replace(score.sender, name=name), score.points)
        else:
            yield score


@dataclass
class Gradebook:
    # The rows above the students'.
    heads: list[list[str]]
    students: list[Student]
    # The place of the marks, and the places of all the columns that go into the copy.
    column: int
    kept: list[int]
    maximum: Decimal | None
    how_to_import: str
    # The site whose downloads have the students' IDs in their names.
    ids_from: str | None = None
    # The name that such a download gives to everyone when marking is anonymous.
    anonymous: str = ""
    has_byte_order_mark: bool = True

    def __post_init__(self) -> None:
        if not self.students:
            raise ValueError("it lists no students. Export it again with the whole class shown")
        if self.maximum is not None and self.maximum <= 0:
            raise ValueError("the assignment is worth no points. Give it points on the site, and export again")
        seen = set()
        for student in self.students:
            line, mark = student.row.line, student.row.cells[self.column].strip()
            if mark not in NO_MARK and not student.bar and number_in(mark) is None:
                raise ValueError(
                    f"on line {line}, the mark '{mark}' is not a number of points. "
                    "Have the site mark this assignment in points, and export again"
                )
            if self.ids_from and student.id in seen:
                raise ValueError(f"on line {line}, the ID {student.id} comes a second time. {AFRESH}")
            seen.add(student.id)

    def label(self, student: Student) -> str:
        is_shared = sum(it.name == student.name for it in self.students) > 1
        return f"{student.name} ({student.id})" if is_shared else student.name

    def id_in(self, score: Score) -> str:
        return score.sender.id if score.sender and score.sender.site == self.ids_from else ""

    def matches(self, scores: list[Score], notes: list[str]) -> Iterator[tuple[Score, Student]]:
        """The pairs that are beyond doubt. Everyone else gets a note."""
        spelled = {student: spellings(student.name) for student in self.students}
        fits = []
        for score in scores:
            # The report may have folders before a name, and what tells namesakes apart after it.
            names = [score.sender.name] if score.sender else re.sub(r" \(.*\)$", "", score.student).split("/")
            theirs = {spelling for name in names for spelling in spellings(name)}
            found = [student for student in self.students if spelled[student] & theirs]
            lack = f"{score.student} handed in work, but is not in the gradebook."
            if number := self.id_in(score):
                holder = next((student for student in self.students if student.id == number), None)
                is_anonymous = "".join(words(names[0])) == "".join(words(self.anonymous))
                doubt = "so no mark was filled in. Check that the gradebook and the download are of one assignment."
                if holder and (is_anonymous or may_be_one_person(names[0], holder.name, self.ids_from or "")):
                    found = [holder]
                elif holder:
                    found, lack = [], f"{score.student}'s ID, {number}, is {holder.name}'s in the gradebook, {doubt}"
                elif found:
                    found, lack = [], f"{score.student}'s ID, {number}, is not in the gradebook, {doubt}"
            fits.append(found)
            notes += [] if found else [lack]
        # A name that fits two rows casts no doubt on a hand-in that has the ID of one of them.
        claims = Counter(
            student
            for score, found in zip(scores, fits, strict=True)
            for student in found
            if len(found) == 1 or not any(self.id_in(other) == student.id for other in scores if self.id_in(other))
        )
        for score, found in zip(scores, fits, strict=True):
            rows = "; ".join(map(self.label, found))
            if len(found) > 1:
                notes.append(f"{score.student} fits several students ({rows}), so enter that mark yourself.")
            elif found and claims[found[0]] > 1:
                notes.append(f"{score.student} is one of several hand-ins that fit {rows}, so enter the mark yourself.")
            elif found:
                yield score, found[0]
        for student in self.students:
            if student.is_expected and student not in claims:
                bar = student.bar and f" and {student.bar}"
                notes.append(f"{self.label(student)} is in the gradebook{bar}, but no hand-in was matched to them.")

    def contents(self, marks: dict[Student, Decimal]) -> bytes:
        """With commas and decimal points, which both sites read in every language."""
        rows = list(self.heads)
        for student in self.students:
            cells = list(student.row.cells)
            mark = marks.get(student, number_in(cells[self.column]))
            cells[self.column] = cells[self.column].strip() if mark is None else shown(mark)
            rows.append(cells)
        text = io.StringIO()
        csv.writer(text).writerows([row[place] for place in self.kept] for row in rows)
        # Excel reads UTF-8 only after a byte-order mark.
        return text.getvalue().encode("utf-8-sig" if self.has_byte_order_mark else "utf-8")

    def filled(self, scores: list[Score], out_of: Decimal) -> tuple[bytes, list[str]]:
        """The copy's contents, and sentences for the teacher."""
        notes: list[str] = []
        marks: dict[Student, Decimal] = {}
        maximum = self.maximum or out_of
        for score, student in list(self.matches(list(one_for_each_student(scores)), notes)):
            who, old = self.label(student), number_in(student.row.cells[self.column])
            if student.bar:
                notes.append(f"{who} {student.bar}, so no mark was filled in.")
            elif score.points is None:
                notes.append(f"{who} has an undecided question, so no mark was filled in.")
            else:
                exact = score.points * maximum / out_of if out_of else score.points
                rounded = exact.quantize(Decimal("0.01"), ROUND_HALF_UP)
                # Moodle skips a mark that rounding has taken over the maximum.
                marks[student] = min(rounded, max(exact, maximum))
                if old is not None and old != marks[student]:
                    notes.append(f"{who}'s mark of {shown(old)} is replaced by {shown(marks[student])}.")
        if self.maximum is None:
            notes.append(
                f"The marks are out of {shown(out_of)}. This export doesn't give the site's maximum, "
                "so check that it is the same."
            )
        elif maximum != out_of:
            notes.append(f"The marks are scaled from {shown(out_of)} points to the site's {shown(maximum)}.")
        notes.append(self.how_to_import if marks else "No mark was filled in, so the copy has nothing to import.")
        return self.contents(marks), list(map(printable, notes))
