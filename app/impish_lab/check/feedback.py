"""A web page for each student, which a teacher can hand back. It needs no other file, and names nobody else."""

import io
import re
import zipfile
from pathlib import Path
from typing import NamedTuple

from .. import saving
from ..messages import LabError, say
from ..templates import render
from .homework import Homework
from .judge import Result, printable
from .marks import Marks, shown
from .sites import feedback_name

# It tells our own pages from students' work, where they share a folder.
MADE_HERE = '<meta name="generator" content="impish feedback">'
UPLOAD = "upload.zip"


class Page(NamedTuple):
    student: str
    text: str
    # What the course site's upload needs it to be called.
    name_for_site: str | None = None


def page(student: str, summary: str, sections: list[tuple[str, Result]]) -> str:
    return render("feedback.html", student=printable(student), summary=summary, sections=sections, made_here=MADE_HERE)


def of_attempts(results: list[Result]) -> list[Page]:
    students: dict[tuple[str, ...], list[tuple[str, Result]]] = {}
    for result in results:
        students.setdefault(result.hand_in.identity, []).append((result.file.rpartition("/")[2], result))
    return [Page(name := its[0][1].hand_in.student, page(name, "", its)) for its in students.values()]


def of_marks(homework: Homework, marks: Marks) -> Page:
    def out_of(points: object, most: object) -> str:
        return f"{points} of {most} point{'s' * (most != '1')}"

    sections = [
        (f"{task.name}: {out_of(shown(points, '?'), shown(task.points))}", result)
        for (task, result), points in zip(marks.answers, marks.points, strict=True)
    ]
    total = (
        "part of it is still to be marked"
        if marks.total is None
        else out_of(shown(marks.total), shown(homework.points))
    )
    names = (feedback_name(it.sender) for it in marks.attempts if it.sender)
    return Page(
        marks.student, page(marks.student, f"{homework.title}: {total}.", sections), next(filter(None, names), None)
    )


def zipped(pages: list[Page]) -> bytes:
    with zipfile.ZipFile(contents := io.BytesIO(), "w") as archive:
        for _, text, name in pages:
            # With no date in it, the same marks make the same file.
            archive.writestr(zipfile.ZipInfo(str(name)), text.encode(errors="replace"), zipfile.ZIP_DEFLATED)
    return contents.getvalue()


def save(pages: list[Page], folder: Path) -> None:
    taken: set[str] = set()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise LabError(f"the feedback can't be saved in {folder}: {error.strerror}") from None
    for student, text, name_for_site in pages:
        stem = re.sub(r"[^\w ()-]", "_", student)[:60].strip() or "student"
        path, copies = folder / (name_for_site or f"{stem}.html"), 1
        while path.name.casefold() in taken:
            copies += 1
            path = folder / f"{stem} ({copies}).html"
        taken.add(path.name.casefold())
        saving.save(text.encode(errors="replace"), path)
    say(f"Saved a page for each student in {folder}.")
    if for_site := [it for it in pages if it.name_for_site]:
        saving.save(zipped(for_site), folder / UPLOAD)
        say(f"To hand them all back, upload {folder / UPLOAD} to your course site.")
        if others := [it.student for it in pages if not it.name_for_site]:
            say(f"The site has no place in that for these, so hand theirs back yourself: {'; '.join(others)}.")
