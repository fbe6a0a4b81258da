"""The results of a class: on the screen, and as CSV."""

import csv
import io
from collections import Counter
from pathlib import Path

from .. import saving
from ..messages import say
from .judge import PRINTS, Result, Verdict, printable

# How the CSV of a check begins, and that of a homework.
MADE_HERE = ('"File","Result","Reading"', '"Student","ID",')
ON_SCREEN = {Verdict.PASS: "pass", Verdict.UNDECIDED: "undecided", Verdict.FAIL: "FAIL"}


def headline(result: Result) -> str:
    mistake = result.likely_mistake and f"likely mistake: {result.likely_mistake}"
    margin = result.margin and f" (a mistake under {result.margin} points could hide)"
    return (mistake or result.finding) + margin + " (it prints)" * (PRINTS in result.remarks)


def explanation(result: Result) -> list[str]:
    mistake = result.likely_mistake and f"Likely mistake: {result.likely_mistake}"
    return [line for line in [*result.details, mistake, *result.remarks] if line]


def label(result: Result) -> str:
    """The file's path, after the student's name unless the path begins with that."""
    student = printable(result.hand_in.student)
    is_plain = result.file.startswith((f"{student}/", f"{student}.")) or Path(result.file).stem == student
    return result.file if is_plain else f"{student}  {result.file}".strip()


def summary(results: list[Result]) -> str:
    best = {result.hand_in.identity: result.verdict for result in sorted(results, key=lambda result: result.verdict)}
    count = Counter(best.values())
    undecided = f" Undecided: {count[Verdict.UNDECIDED]}." if count[Verdict.UNDECIDED] else ""
    attempts = f" Of their {len(results)} attempts, each student's best counts." if len(results) > len(best) else ""
    students = f"{len(best)} student{'s' * (len(best) != 1)}"
    return f"Passed: {count[Verdict.PASS]} of {students}. Failed: {count[Verdict.FAIL]}.{undecided}{attempts}"


def show(results: list[Result]) -> None:
    longest = max(len(ON_SCREEN[result.verdict]) for result in results)
    starts = [f"{ON_SCREEN[result.verdict]:{longest}}  {label(result)}" for result in results]
    width = min(max(map(len, starts)), 76)
    for start, result in zip(starts, results, strict=True):
        print(f"{start:{width}}  {headline(result)}")
    for result in results:
        if (result.verdict != Verdict.PASS or result.remarks) and explanation(result) != [headline(result)]:
            print("", label(result), *(f"    {line}" for line in explanation(result)), sep="\n")
    print(f"\n{summary(results)}")


def as_text(field: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return "'" + field if field.lstrip().startswith(("=", "+", "-", "@")) else field


def save_rows(rows: list[list[str]], path: Path) -> None:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(map(as_text, row) for row in rows)
    # Excel reads UTF-8 only after a byte-order mark.
    saving.save(text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig", "replace"), path)
    say(f"Saved the table in {path}.")


def save(results: list[Result], path: Path) -> None:
    # A new column goes last, so that the others keep their places.
    rows = [["File", "Result", "Reading", "Likely mistake", "Details", "Remark", "Student"]]
    for each in results:
        reading = each.finding if each.verdict == Verdict.PASS else ""
        findings = [each.likely_mistake, " ".join(each.details), " ".join(each.remarks)]
        rows.append([each.file, each.verdict.name.lower(), reading, *findings, printable(each.hand_in.student)])
    save_rows(rows, path)
