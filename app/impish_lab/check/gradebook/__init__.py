"""Fills a homework's marks into a teacher's export from Canvas or Moodle, as a copy that the site will import."""

import csv
from pathlib import Path

from ...messages import LabError
from ..judge import printable
from . import canvas, moodle
from .book import Gradebook, Score
from .sheet import sheets_in

__all__ = ["Gradebook", "Score", "read"]


def parse(path: Path, title: str, column: str | None) -> Gradebook:
    for sheet in sheets_in(path):
        if canvas.is_export(sheet):
            return canvas.export(sheet.tidied(), title, column)
        if moodle.is_worksheet(sheet):
            return moodle.worksheet(sheet.tidied())
        if moodle.is_export(sheet):
            return moodle.export(sheet.tidied(), title, column)
    raise ValueError(
        "it doesn't have the columns of Canvas's gradebook, or of Moodle's gradebook or grading worksheet. "
        "Export it from the site as CSV, and give that file unchanged"
    )


def read(path: Path, title: str, column: str | None) -> Gradebook:
    """The column to fill is the one that `column` names, or else the one with the homework's title."""
    try:
        return parse(path, title, column)
    except (ValueError, OSError, csv.Error) as error:
        cause = printable(str(getattr(error, "strerror", None) or error))
        raise LabError(f"the gradebook '{path}' can't be used: {cause}.") from None
