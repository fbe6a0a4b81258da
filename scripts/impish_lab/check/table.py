"""The results of a class: on the screen, and as CSV."""

import csv
import io
from pathlib import Path

from ..progress import LabError
from .judge import Result


def headline(result: Result) -> str:
    mistake = result.likely_mistake and f"likely mistake: {result.likely_mistake}"
    proof = result.details[0] if len(result.details) == 1 else "it follows no one reading of the rules throughout"
    return (result.reading or mistake or proof) + (" (it prints)" if result.remark else "")


def show(results: list[Result]) -> None:
    width = max(len(result.file) for result in results)
    for result in results:
        print(f"{result.verdict}  {result.file:{width}}  {headline(result)}")
    for result in results:
        if not result.reading or result.remark:
            mistake = result.likely_mistake and f"Likely mistake: {result.likely_mistake}"
            print("", result.file, sep="\n")
            for line in filter(None, [*result.details, mistake, result.remark]):
                print(f"    {line}")
    print(f"\nPassed: {sum(bool(result.reading) for result in results)} of {len(results)}.")


def as_text(field: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return "'" + field if field.lstrip().startswith(("=", "+", "-", "@")) else field


def save(results: list[Result], path: Path) -> None:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerow(["File", "Result", "Reading", "Likely mistake", "Details", "Remark"])
    for each in results:
        fields = [
            each.file,
            each.verdict.lower(),
            each.reading,
            each.likely_mistake,
            " ".join(each.details),
            each.remark,
        ]
        writer.writerow(map(as_text, fields))
    try:
        # Excel reads UTF-8 only after a byte-order mark.
        path.write_text(text.getvalue(), encoding="utf-8" if text.getvalue().isascii() else "utf-8-sig")
    except OSError as error:
        raise LabError(f"the table can't be saved in {path}: {error.strerror}") from None
