"""What a page takes from a notebook: which cells, and which of their saved outputs."""

import re
from typing import Any

from ..kernel.notebooks import code_cells, has_tag
from ..kernel.provenance import Age, age
from ..messages import say

LAB_ONLY = "lab-only"
PAGE_ONLY = "page-only"
# What `save` printed. The page's reader has no such file.
SAVED = re.compile(r'(?m)^Saved ".*", in the folder .*\n?')


def prose_of(cell: Any) -> str:
    """JupyterLab shows every cell, so prose for pages alone may be inside a comment."""
    hidden = re.fullmatch(r"(?s)\s*<!--(.*)-->\s*", cell.source) if has_tag(cell, PAGE_ONLY) else None
    return str(hidden[1] if hidden else cell.source).strip("\n")


def sift_outputs(notebook: Any, name: str, *, is_live: bool) -> dict[int, Age]:
    """Takes out the outputs that would mislead, and gives the age that each code cell's had."""
    cells = code_cells(notebook)
    ages = {number: age(cell, cells[: number - 1]) for number, cell in enumerate(cells, start=1)}
    for number, cell in enumerate(cells, start=1):
        for output in cell.outputs:
            if "text" in output:
                output.text = SAVED.sub("", output.text)
        is_old = ages[number] == Age.OLDER_THAN_ITS_CODE
        cell.outputs = [] if is_old else [output for output in cell.outputs if output.get("text") != ""]
    if old := [str(number) for number, it in ages.items() if it == Age.OLDER_THAN_ITS_CODE]:
        then = "The page runs those cells as it opens" if is_live else "To have them, run the notebook and save it"
        say(f"In {name}, these cells' outputs are older than the code, and are left out: {', '.join(old)}. {then}.")
    return ages
