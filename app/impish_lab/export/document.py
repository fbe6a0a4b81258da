"""Puts a page together: the notebook's prose, code and saved outputs, and for a live page its program."""

from typing import Any

from bs4 import BeautifulSoup

from ..kernel.notebooks import has_tag
from ..templates import render
from . import manual
from .code import coloured
from .embedding import packed, script
from .live.build import Live
from .outputs import shown, verbatim
from .prose import Surroundings, from_markdown, standing_alone
from .selection import LAB_ONLY, prose_of
from .site import INDEX

SCRIPTS = (
    "element.js",
    "link.js",
    "output.js",
    "field.js",
    "thread.js",
    "engine.js",
    "cell.js",
    "variables.js",
    "runner.js",
    "notebook.js",
)


def code_cell(cell: Any, number: int, around: Surroundings, live: Live | None) -> str:
    is_hidden = cell.metadata.get("jupyter", {}).get("source_hidden")
    return render(
        "cell.html",
        number=number,
        stretches=coloured(cell.source, live.fields_of(number) if live else {}),
        summary=cell.source.strip().splitlines()[0] if is_hidden else None,
        is_marked=has_tag(cell, "simulation") or cell.source.lstrip().startswith("// ==="),
        is_live=bool(live),
        obstacle=live and live.obstacles.get(number),
        outputs=[shown(output, around) for output in cell.outputs],
    )


def page(notebook: Any, around: Surroundings, live: Live | None) -> str:
    parts, prose, number = [], [], 0
    for cell in notebook.cells:
        number += cell.cell_type == "code"
        if has_tag(cell, LAB_ONLY):
            continue
        if cell.cell_type == "markdown":
            prose.append(standing_alone(from_markdown(prose_of(cell)), around, cell.get("attachments", {})))
            parts.append(str(prose[-1]))
        elif cell.source.strip():
            parts.append(code_cell(cell, number, around, live) if cell.cell_type == "code" else verbatim(cell.source))
    first = prose[0] if prose else BeautifulSoup("", "html.parser")
    title = first.h1.get_text() if first.h1 else around.notebook.stem
    index = INDEX if len(around.pages) > 1 else None
    values = {"title": title, "cells": parts, "index": index, "manual": manual.chapters(prose)}
    if not live:
        return render("notebook.html", **values)
    scripts = {"script": script(*SCRIPTS), "worker": script("wasm.js", "worker.js")}
    return render("live.html", **values, manifest=live.manifest, program=packed(live.wasm), **scripts)
