"""A web page for each student, which a teacher can hand back. It needs no other file, and names nobody else."""

import re
from html import escape
from pathlib import Path

from .. import saving
from ..progress import LabError
from .judge import Result, Verdict, printable

# It tells our own pages from students' work, where they share a folder.
MADE_HERE = '<meta name="generator" content="impish feedback">'
STYLE = (
    "body{font:16px/1.5 system-ui,sans-serif;max-width:760px;margin:2em auto;padding:0 1em;color:#222;background:#fff}"
    "img{max-width:100%}h2,li{overflow-wrap:anywhere}h2{font-size:1.1em}.pass{color:#17692f}.fail{color:#a32014}"
    ".undecided{color:#7a5200}"
)
FAIRNESS = (
    "impish ran your program many times, and compared its results with the exact odds. "
    "A correct program fails by bad luck at most once in 10,000 checks."
)
WORDS = {
    Verdict.PASS: "It passes.",
    Verdict.UNDECIDED: "The check could not tell whether it is right, so a person must look at it.",
    Verdict.FAIL: "It is not right yet.",
}


def section(result: Result) -> str:
    verdict = f'<p class="{result.verdict.name.lower()}"><b>{WORDS[result.verdict]}</b></p>'
    parts = [f"<h2>{escape(Path(result.file).name)}</h2>", verdict]
    if result.likely_mistake:
        parts.append(f"<p><b>Likely mistake:</b> {escape(result.likely_mistake)}</p>")
    parts += ["<ul>", *(f"<li>{escape(line)}</li>" for line in result.details + result.remarks), "</ul>"]
    for picture, _, words in (chart.partition(" ") for chart in result.charts):
        parts.append(f'<img src="data:image/png;base64,{picture}" alt="{escape(words)}">')
    return "\n".join(parts)


def page(results: list[Result]) -> str:
    title = f"Feedback for {escape(printable(results[0].hand_in.student))}"
    head = f'<meta charset="utf-8">{MADE_HERE}<meta name="viewport" content="width=device-width"><title>{title}</title>'
    has_run = any(result.charts for result in results)
    body = "\n".join([f"<h1>{title}</h1>", *map(section, results), *[f"<p>{FAIRNESS}</p>"] * has_run])
    return (
        f'<!DOCTYPE html>\n<html lang="en"><head>{head}<style>{STYLE}</style></head>\n<body>\n{body}\n</body></html>\n'
    )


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
