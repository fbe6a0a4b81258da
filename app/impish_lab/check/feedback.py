"""A web page for each student, which a teacher can hand back. It needs no other file, and names nobody else."""

import re
from pathlib import Path

from .. import saving
from ..messages import LabError
from ..templates import render
from .judge import Result, printable

# It tells our own pages from students' work, where they share a folder.
MADE_HERE = '<meta name="generator" content="impish feedback">'


def page(results: list[Result]) -> str:
    return render("feedback.html", student=printable(results[0].hand_in.student), results=results, made_here=MADE_HERE)


def save(results: list[Result], folder: Path) -> None:
    students: dict[tuple[str, ...], list[Result]] = {}
    for result in results:
        students.setdefault(result.hand_in.identity, []).append(result)
    taken: set[str] = set()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for theirs in students.values():
            stem = re.sub(r"[^\w ()-]", "_", theirs[0].hand_in.student)[:60].strip() or "student"
            path, copies = folder / f"{stem}.html", 1
            while path.name.casefold() in taken:
                copies += 1
                path = folder / f"{stem} ({copies}).html"
            taken.add(path.name.casefold())
            saving.save(page(theirs).encode(errors="replace"), path)
    except OSError as error:
        raise LabError(f"the feedback can't be saved in {folder}: {error.strerror}") from None
