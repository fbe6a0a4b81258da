"""A homework's points: on the screen, and as CSV."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from . import table, work
from .hand_ins import HandIn
from .homework import Homework
from .judge import Result, Verdict, printable
from .task import Task


@dataclass(frozen=True)
class Marks:
    """One student's. For each question, it has the result of their best attempt."""

    answers: list[tuple[Task, Result]]
    attempts: list[HandIn]

    @property
    def student(self) -> str:
        return printable(self.attempts[0].student)

    @property
    def points(self) -> list[Decimal | None]:
        earned = {Verdict.PASS: Decimal(1), Verdict.FAIL: Decimal(0)}
        return [task.points * earned[it.verdict] if it.verdict in earned else None for task, it in self.answers]

    @property
    def total(self) -> Decimal | None:
        """There is none while a question is undecided, since it could be taken for the student's mark."""
        return None if None in self.points else sum(filter(None, self.points), Decimal(0))


def of_class(homework: Homework, results: list[list[Result]]) -> list[Marks]:
    """`results` has a list for each question."""
    students: dict[tuple[str, ...], list[list[Result]]] = {}
    for place, of_question in enumerate(results):
        for result in of_question:
            students.setdefault(result.hand_in.identity, [[] for _ in results])[place].append(result)
    return [
        Marks(
            [(task, best(tries)) for task, tries in zip(homework.tasks, theirs, strict=True)],
            list(dict.fromkeys(result.hand_in for result in theirs[0])),
        )
        for theirs in students.values()
    ]


def best(tries: list[Result]) -> Result:
    """An upload with no code in it, such as a report, is no attempt. Of equals, the last counts."""
    with_code = [result for result in tries if work.scripts_in(result.hand_in)] or tries
    return max(reversed(with_code), key=lambda result: result.verdict)


def shown(points: Decimal | None, undecided: str = "") -> str:
    return undecided if points is None else f"{points.normalize():f}"


def grid(homework: Homework, everyone: list[Marks]) -> Iterator[str]:
    rows = [["Student", *(printable(task.name) for task in homework.tasks), "Total"]]
    rows += [["Out of", *(shown(task.points) for task in homework.tasks), shown(homework.points)]]
    rows += [[marks.student, *(shown(it, "?") for it in [*marks.points, marks.total])] for marks in everyone]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "  ".join([name.ljust(first), *map(str.rjust, cells, widths)])


def notes(everyone: list[Marks], verdict: Verdict) -> Iterator[str]:
    """Questions that have the same thing said of them share an entry."""
    for marks in everyone:
        entries: dict[tuple[str, ...], list[str]] = {}
        for task, result in marks.answers:
            lines = result.remarks if verdict == Verdict.PASS else table.explanation(result)
            if result.verdict == verdict and lines:
                entries.setdefault((Path(result.file).name, *lines), []).append(printable(task.name))
        for (file, *lines), questions in entries.items():
            yield f"  {marks.student}: {', '.join(questions)}" + f" ({file})" * bool(file)
            yield from (f"      {line}" for line in lines)


def show(homework: Homework, everyone: list[Marks]) -> None:
    print(printable(homework.title), "", *grid(homework, everyone), sep="\n")
    headings = {
        Verdict.PASS: "Right, with a remark:",
        Verdict.FAIL: "Not right:",
        Verdict.UNDECIDED: "Undecided, and left blank for you to mark:",
    }
    for verdict, heading in headings.items():
        if lines := list(notes(everyone, verdict)):
            print("", heading, *lines, sep="\n")
    late = [it.student for it in everyone if any(one.sender and one.sender.is_late for one in it.attempts)]
    several = [it.student for it in everyone if len(it.attempts) > 1]
    undecided = sum(marks.total is None for marks in everyone)
    print(f"\nMarked in full: {len(everyone) - undecided} of {len(everyone)} student{'s' * (len(everyone) != 1)}.")
    if several:
        print(f"For each question, the best of several attempts counts: {'; '.join(several)}.")
    if late:
        print(f"Late, and marked with no penalty: {'; '.join(late)}.")


def save(homework: Homework, everyone: list[Marks], path: Path) -> None:
    rows = [["Student", "ID", *(printable(task.name) for task in homework.tasks), "Total"]]
    for marks in everyone:
        sender = marks.attempts[0].sender
        rows.append([marks.student, sender.id if sender else "", *map(shown, [*marks.points, marks.total])])
    table.save_rows(rows, path)
