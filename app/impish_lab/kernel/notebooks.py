"""Runs whole notebooks, and saves them with their outputs."""

import json
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import nbformat

from .. import saving
from ..places import NOTEBOOKS
from . import provenance
from .session import Session, problems

PROGRESS_LINE = re.compile(r"^[A-Z][a-z]+ing: [\d,]+ .*(?: left|time left not known yet| to give up)\n", re.MULTILINE)


class NotebookError(Exception):
    """A cell failed."""

    def __init__(self, source: str, problems: list[str]) -> None:
        super().__init__("\n".join(["this cell failed:", source, "", *problems]))
        self.problems = problems


def all_notebooks() -> list[Path]:
    return sorted(NOTEBOOKS.glob("*.ipynb"))


def read(path: Path) -> Any:
    return nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)


def code_cells(notebook: Any) -> list[Any]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def has_tag(cell: Any, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def without_progress(outputs: list[Any]) -> list[Any]:
    """Saved, a progress line would look as if its cell were still running."""
    for output in outputs:
        if "text" in output:
            output.text = PROGRESS_LINE.sub("", output.text)
    return [output for output in outputs if output.get("text") != ""]


@contextmanager
def working_elsewhere(session: Session) -> Iterator[None]:
    """Sends a cell's files to a temporary folder. That has the name of the notebooks' own, which a save prints."""

    def move_to(folder: Path) -> None:
        source = f"std::env::set_current_dir({json.dumps(str(folder), ensure_ascii=False)}).unwrap();"
        if found := problems(session.run(source)):
            raise NotebookError(source, found)

    with tempfile.TemporaryDirectory() as above:
        (folder := Path(above, NOTEBOOKS.name)).mkdir()
        move_to(folder)
        yield
        move_to(session.folder)


def run_cells(cells: list[Any], session: Session) -> None:
    """Run the cells in turn and replace their outputs. Stop at the first that fails."""
    for number, cell in enumerate(cells, start=1):
        with working_elsewhere(session) if re.search(r"\.save(_csv)?\(", cell.source) else nullcontext():
            cell.outputs = session.run(cell.source)
            # Printed lines come by a route of their own, and may trail the end of their cell.
            if number == len(cells) or problems(cell.outputs) or not any("data" in it for it in cell.outputs[-1:]):
                cell.outputs += session.late_outputs()
            if found := problems(cell.outputs):
                raise NotebookError(cell.source, found)
        cell.outputs = without_progress(cell.outputs)
        # A saved number would look as if the reader had run the cell.
        for numbered in (cell, *(output for output in cell.outputs if "execution_count" in output)):
            numbered.execution_count = None


def refresh(path: Path) -> None:
    """Save the notebook with new outputs. If a cell fails, leave it as it was."""
    before, notebook = path.read_bytes(), read(path)
    with Session(path.parent) as session:
        run_cells(code_cells(notebook), session)
    for place, cell in enumerate(cells := code_cells(notebook)):
        if has_tag(cell, "setup"):
            cell.outputs = []
        provenance.stamp(cell, provenance.origin(cell.source, provenance.makers(it.source for it in cells[:place])))
    text = nbformat.writes(notebook) + "\n"
    # Someone may have edited it while its cells ran.
    saving.save(text.encode(), path, may_go=lambda old: old == before)
